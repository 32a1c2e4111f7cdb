//! What tells the player how to play.

use super::paint::{CREAM, label};
use crate::data::Data;
use crate::layout::{self, MIDDLE};
use crate::rules::{HERO, Phase};
use crate::table::{END_TURN, Table, UNDO};
use crate::widgets::Id;
use macroquad::prelude::*;
use tickquad::{Action, Device, Frame, Text, ui};

/// Shown in the first turn of the first fight.
pub fn hint(table: &Table, data: &Data, frame: &Frame) {
    let run = &table.run;
    if (run.fight, run.turn) != (0, 0) || !run.is_players_turn() {
        return;
    }
    let confirm = frame.prompt(Action::CONFIRM);
    let hint = match frame.device {
        _ if !run.hand.iter().any(|card| run.can_play(card, data)) => {
            "End your turn. Each foe then does what its icon shows.".into()
        }
        Device::Mouse | Device::Touch => {
            "Drag a red card onto a foe, or a blue one onto yourself.".into()
        }
        _ => format!("Pick a card with {confirm}, and then its target."),
    };
    label(frame, hint, vec2(MIDDLE, 76.0), 28.0, CREAM);
}

/// The key or the pad's button for each of the table's buttons.
pub fn shortcuts(table: &Table, frame: &Frame) {
    if table.run.phase == Phase::Reward || matches!(frame.device, Device::Mouse | Device::Touch) {
        return;
    }
    for (action, area) in [(END_TURN, layout::END_TURN), (UNDO, layout::UNDO)] {
        let corner = vec2(area.right() - 14.0, area.y + 6.0);
        frame
            .font
            .with_size(18.0)
            .draw_right(frame.prompt(action), corner, frame.style.dim);
    }
}

/// Explains the keywords of the card or the fighter that the player rests on.
pub fn tooltip(table: &Table, data: &Data, frame: &Frame) -> Option<()> {
    let (run, id) = (&table.run, table.ui.tip_to_draw(frame)?);
    let (mut lines, mut keywords) = (Vec::new(), Vec::new());
    let beside = if let Id::Fighter(who) = id {
        lines.push("[#ffd166]{name}[/]".to_owned());
        if who != HERO {
            let intent = run.intent(who, data);
            let (icon, amount) = (intent.keyword.name(), run.fighters[who].strength(intent));
            lines.push(format!("Next turn: {amount} [{icon}]"));
            keywords.push(intent.keyword);
        }
        keywords.extend(run.fighters[who].statuses().iter().map(|status| status.0));
        // All its height, so that the tooltip goes at its side and hides neither plan nor health.
        Rect {
            y: 0.0,
            h: 720.0,
            ..layout::body(run, who, data)
        }
    } else {
        let card = table.card(id)?;
        keywords.extend(data.card(&card.name).effects.iter().map(|it| it.keyword));
        layout::CARD_TIP
    };
    let (beside, width) = match run.phase {
        Phase::Reward => (layout::REWARD_TIP, 450.0),
        _ => (beside, 250.0),
    };
    keywords.sort_by_key(|&keyword| keyword as u32);
    keywords.dedup();
    for keyword in keywords {
        let (icon, meaning) = (keyword.name(), keyword.meaning());
        lines.push(format!("[{icon}] [#ffd166]{keyword:?}[/]\n{meaning}"));
    }
    let name = if let Id::Fighter(who) = id {
        &run.fighters[who].name
    } else {
        ""
    };
    let text = Text::rich(&frame.font.with_size(22.0), &data.tags, &lines.join("\n"));
    let text = text.with("name", name).wrap(width);
    text.draw(ui::tooltip(frame, beside, text.size()).point(), CREAM);
    Some(())
}
