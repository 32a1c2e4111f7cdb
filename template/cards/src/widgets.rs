//! What the player can point at, or move to with the keys.

use crate::data::Data;
use crate::layout::{self, DISCARD_PILE, DRAW_PILE};
use crate::rules::{Card, HERO, Phase, Run};
use serde::{Deserialize, Serialize};
use tickquad::ui::Widget;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Id {
    /// In the hand or among the rewards, by `Card::id`.
    Card(u32),
    Fighter(usize),
    DrawPile,
    DiscardPile,
    EndTurn,
    Undo,
    Skip,
}

/// `carried` is the card that the player has picked up.
pub fn all(run: &Run, carried: Option<&Card>, can_undo: bool, data: &Data) -> Vec<Widget<Id>> {
    let mut widgets = Vec::new();
    if run.phase == Phase::Reward {
        for (index, card) in run.rewards.iter().enumerate() {
            let area = layout::reward(index, run.rewards.len()).area();
            widgets.push(Widget::area(Id::Card(card.id), &card.name, area));
        }
        widgets.push(Widget::button(Id::Skip, "Take none", layout::SKIP));
        return widgets;
    }

    let is_attack = carried.map(|card| data.card(&card.name).is_attack());
    for who in [HERO].into_iter().chain(run.living_foes()) {
        // A card for the hero can be let go anywhere above the hand.
        let area = match (who, is_attack) {
            (HERO, Some(false)) => layout::STAGE,
            (_, Some(false)) => continue,
            _ => layout::body(run, who, data),
        };
        let widget = Widget::area(Id::Fighter(who), &run.fighters[who].name, area);
        widgets.push(widget.target().enabled(is_attack != Some(who == HERO)));
    }
    let piles = [
        (Id::DrawPile, "Draw pile", DRAW_PILE, &run.draw_pile),
        (
            Id::DiscardPile,
            "Discard pile",
            DISCARD_PILE,
            &run.discard_pile,
        ),
    ];
    for (id, name, place, cards) in piles {
        widgets.push(Widget::area(id, name, place.area()).tip(&contents(name, cards)));
    }
    // A card's box stays in the fan while the card rises, or it would slip from under the pointer.
    for (index, card) in run.hand.iter().enumerate() {
        let place = layout::in_hand(index, run.hand.len());
        let widget = Widget::area(Id::Card(card.id), &card.name, place.area()).turned(place.turn);
        widgets.push(widget.draggable().enabled(run.can_play(card, data)));
    }
    let is_ours = run.is_players_turn();
    widgets.push(Widget::button(Id::EndTurn, "End turn", layout::END_TURN).enabled(is_ours));
    widgets.push(Widget::button(Id::Undo, "Undo", layout::UNDO).enabled(is_ours && can_undo));
    widgets
}

/// Sorted, so that it does not give away which card is next.
fn contents(pile: &str, cards: &[Card]) -> String {
    let mut names = Vec::from_iter(cards.iter().map(|card| &card.name));
    names.sort();
    let mut text = String::from(pile);
    for same in names.chunk_by(|a, b| a == b) {
        text += &format!("\n{} × {}", same.len(), same[0]);
    }
    text
}
