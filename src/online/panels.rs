//! What the lobby shows above its items.

use crate::game::Frame;
use crate::ui;
use macroquad::math::{Rect, vec2};
use tickquad_online::status::{Member, Problem, Status};
use tickquad_record::input::PLAYERS;

pub(super) fn draw_notice(frame: &Frame, area: Rect, status: Status) {
    let text = match status {
        Status::Trouble(problem @ Problem::Desync { tick }) => {
            let when = frame
                .translate("That was in tick {}.")
                .replace("{}", &tick.to_string());
            format!("{} {when}", frame.translate(problem.message()))
        }
        Status::Trouble(problem) => frame.translate(problem.message()).into(),
        _ => frame.translate("Connecting...").into(),
    };
    ui::panel(frame, area);
    let (font, inside) = (frame.style.widget_font(), frame.style.skin.inside(area));
    let lines = Vec::from_iter(font.wrap(&text, inside.w));
    let top = inside.center().y - lines.len() as f32 * font.line_height() / 2.0;
    for (row, line) in lines.into_iter().enumerate() {
        let at = vec2(inside.center().x, top + row as f32 * font.line_height());
        font.draw_centered(line, at.floor(), frame.style.text);
    }
}

/// A line for each seat: who is in it, and their ping.
pub(super) fn draw_members(frame: &Frame, area: Rect, members: &[Member]) {
    ui::panel(frame, area);
    let (style, font) = (frame.style, frame.style.widget_font());
    let inside = style.skin.inside(area);
    let with = |text, number: u32| frame.translate(text).replace("{}", &number.to_string());
    for player in 1..=PLAYERS as u8 {
        let left = inside.point() + vec2(0.0, f32::from(player - 1) * font.line_height());
        let Some(member) = members.iter().find(|member| member.player == player) else {
            font.draw(frame.translate("Free"), left, style.dim);
            continue;
        };
        let name = if member.is_host {
            "Player {} (host)"
        } else {
            "Player {}"
        };
        let (whose, color) = match (member.local, member.ping) {
            (Some(_), _) => (frame.translate("You").into(), style.highlight),
            (None, Some(ping)) => (with("{} ms", ping), style.text),
            (None, None) => (String::new(), style.text),
        };
        font.draw(with(name, player.into()), left, color);
        font.draw_right(whose, vec2(inside.right(), left.y), color);
    }
}
