//! Shows the table. Nothing here changes the game.

mod card;
mod fighter;
mod paint;
mod tips;

use crate::data::Data;
use crate::layout::{self, DISCARD_PILE, DRAW_PILE, MIDDLE, ORB};
use crate::rules::{Card, ENERGY, HERO, Phase, REST};
use crate::table::Table;
use crate::widgets::Id;
use macroquad::prelude::*;
use paint::{CREAM, GOLDEN, INK, glow, label, seconds};
use tickquad::{Frame, Pose};

#[cfg(test)]
pub use card::{TEXT, text};
pub use paint::style;

pub fn title(data: &Data, frame: &Frame) {
    backdrop(0, data, frame);
    glow(
        vec2(380.0, 375.0),
        Vec2::splat(520.0),
        GOLDEN.with_alpha(0.7),
        data,
    );
    fighter::sprite(0, vec2(230.0, 600.0), 1.5, WHITE, data, frame);
    fighter::sprite(1, vec2(1010.0, 590.0), 1.1, WHITE, data, frame);
    fighter::sprite(3, vec2(1120.0, 400.0), 0.7, WHITE, data, frame);
}

/// The game's name, which the screens show above their menu.
pub fn name(frame: &Frame) {
    let fit = 1100.0 / frame.font.with_size(1.0).width(frame.title);
    label(
        frame,
        frame.title,
        vec2(MIDDLE, 130.0),
        fit.min(116.0),
        GOLDEN,
    );
}

pub fn table(table: &Table, data: &Data, frame: &Frame) {
    let run = &table.run;
    let fight = run.fight.min(data.fights.len() - 1);
    backdrop(fight, data, frame);
    let (name, count) = (&data.fights[fight].name, data.fights.len());
    let heading = format!("{name}  ·  {} of {count}", fight + 1);
    frame
        .font
        .with_size(24.0)
        .draw(heading, vec2(22.0, 14.0), CREAM);
    for who in 0..run.fighters.len() {
        fighter::draw(table, who, data, frame);
    }
    if run.phase == Phase::Reward {
        frame.canvas.fill(INK.with_alpha(0.78));
        label(
            frame,
            "Add a card to your deck",
            vec2(MIDDLE, 84.0),
            52.0,
            GOLDEN,
        );
        let health = run.fighters[HERO].health;
        let rest = format!("A rest heals up to {REST}. You have {health} health.");
        label(frame, rest, vec2(MIDDLE, 142.0), 26.0, CREAM);
    } else {
        piles(table, data, frame);
        tips::hint(table, data, frame);
    }
    cards(table, data, frame);
    fighter::numbers(table, data, frame);
    table.ui.draw(frame);
    tips::shortcuts(table, frame);
    tips::tooltip(table, data, frame);
}

fn backdrop(fight: usize, data: &Data, frame: &Frame) {
    let (picture, size) = (&data.backdrops[fight], frame.canvas.size());
    picture.draw_posed(Pose::at(size / 2.0).stretch(size / picture.size()));
    // Fireflies. Their places follow from the time, so they need no state.
    for fly in 0..24 {
        let (n, time) = (fly as f32, seconds(frame));
        let home = vec2(n * 53.0, 120.0 + n * 97.0 % 280.0);
        let drift = vec2(
            (time * 0.23 + n).sin() * 60.0,
            (time * 0.37 + n * 2.0).cos() * 30.0,
        );
        let light = GOLDEN.with_alpha((time + n * 1.7).sin().max(0.0));
        glow(home + drift, Vec2::splat(26.0), light, data);
    }
}

fn piles(table: &Table, data: &Data, frame: &Frame) {
    let run = &table.run;
    let light = if run.energy > 0 { WHITE } else { GRAY };
    glow(
        ORB,
        Vec2::splat(260.0),
        ORANGE.with_alpha(run.energy as f32 * 0.2),
        data,
    );
    data.art
        .orb
        .draw_posed(Pose::at(ORB).scale(0.45).tint(light));
    label(
        frame,
        format_args!("{}/{ENERGY}", run.energy),
        ORB,
        42.0,
        WHITE,
    );
    for (id, place, cards, tint) in [
        (Id::DrawPile, DRAW_PILE, &run.draw_pile, WHITE),
        (Id::DiscardPile, DISCARD_PILE, &run.discard_pile, GRAY),
    ] {
        card::back(place, tint, table.ui.focus() == Some(id), data);
        label(frame, cards.len(), place.at + vec2(0.0, 32.0), 26.0, WHITE);
    }
}

fn cards(table: &Table, data: &Data, frame: &Frame) {
    let (run, ui) = (&table.run, &table.ui);
    let raised = ui.carried().or(ui.focus());
    let is_raised = |card: &Card| raised == Some(Id::Card(card.id));
    let all = [&run.draw_pile, &run.discard_pile, &run.hand, &run.rewards];
    let mut cards = Vec::from_iter(all.into_iter().flatten());
    cards.sort_by_key(|card| is_raised(card));
    for card in cards {
        let Some(place) = table.places.get(&card.id) else {
            continue;
        };
        let place = place.at(frame.alpha);
        if is_raised(card)
            && ui.drag().is_none()
            && let Some(Id::Fighter(who)) = ui.focus()
        {
            arc(place.at, layout::body(run, who, data).center(), data, frame);
        }
        card::draw(card, place, is_raised(card), run, data, frame);
    }
}

/// Sparks that run from a card to its target.
fn arc(from: Vec2, to: Vec2, data: &Data, frame: &Frame) {
    let bend = vec2(from.x, to.y - 120.0);
    for spark in 0..16 {
        let t = (spark as f32 + (seconds(frame) * 2.0).fract()) / 16.0;
        let at = from.lerp(bend, t).lerp(bend.lerp(to, t), t);
        data.art.orb.draw_posed(Pose::at(at).scale(0.04 + 0.05 * t));
    }
}
