//! The buttons, their keys, and where the playhead is.

use super::shown::Shown;
use super::ui::{self, Ui};
use crate::dev::command::Command;
use crate::dev::place::clock_face;
use crate::dev::switches::{NORMAL_SPEED, SPEEDS, Switches};
use macroquad::prelude::*;
use std::time::Duration;
use tickquad_base::platform;

const ROW: f32 = 18.0;
const GAP: f32 = 2.0;
/// The width of each button, in the order of [`buttons`], and then the least that the time needs.
const WIDTHS: [f32; 10] = [15.0, 15.0, 68.0, 78.0, 42.0, 28.0, 36.0, 46.0, 50.0, 150.0];
const REPEAT_AFTER: Duration = Duration::from_millis(300);
const REPEAT_EVERY: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct Toolbar {
    /// When a held arrow steps again.
    repeats_at: Option<Duration>,
}

struct Button {
    label: &'static str,
    key_name: &'static str,
    /// `None` for those that are read elsewhere.
    key: Option<KeyCode>,
    command: Command,
    is_lit: bool,
}

fn buttons(shown: &Shown, switches: &Switches) -> [Button; 9] {
    use Command::*;
    use KeyCode::*;
    let button = |label, key_name, key, command| Button {
        label,
        key_name,
        key,
        command,
        is_lit: false,
    };
    let lit = |is_lit, button| Button { is_lit, ..button };
    let is_over = switches.paused && shown.playhead == shown.end && shown.looped.is_none();
    let pause = match (switches.replays, switches.paused) {
        // With nothing after the playhead, what there is to play is the last few seconds.
        _ if is_over => button("Play", "Space", Some(Space), ToggleLoop),
        (true, true) => button("Play", "Space", Some(Space), TogglePause),
        (true, false) => button("Pause", "Space", Some(Space), TogglePause),
        (false, _) => button("Pause", "F2", None, TogglePause),
    };
    [
        button("←", "", None, GoTo(shown.playhead.saturating_sub(1))),
        button("→", "", None, GoTo(shown.playhead + 1)),
        pause,
        lit(
            !switches.replays,
            button("Play on", "Enter", Some(Enter), PlayOn),
        ),
        lit(
            shown.looped.is_some(),
            button("Loop", "L", Some(L), ToggleLoop),
        ),
        button("In", "I", Some(I), LoopFromHere),
        button("Out", "O", Some(O), LoopToHere),
        lit(
            switches.shows_state,
            button("State", "T", Some(T), ToggleState),
        ),
        button("Close", "F9", None, ToggleTimeline),
    ]
}

/// Where each button goes, and then the time: in rows, as many as `width` needs.
fn places(width: f32) -> [Rect; 10] {
    let mut at = Vec2::ZERO;
    WIDTHS.map(|w| {
        if at.x > 0.0 && at.x + w > width {
            at = vec2(0.0, at.y + ROW);
        }
        at.x += w + GAP;
        Rect::new(at.x - w - GAP, at.y, w, ROW - 3.0)
    })
}

impl Toolbar {
    pub(super) fn height(width: f32) -> f32 {
        places(width)[9].y + ROW
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        area: Rect,
        shown: &Shown,
        switches: &Switches,
        commands: &mut Vec<Command>,
    ) {
        let [places @ .., time] = places(area.w).map(|place| place.offset(area.point()));
        for (button, place) in buttons(shown, switches).into_iter().zip(places) {
            draw_button(ui, &button, place, switches.replays);
            let is_typed = switches.replays && button.key.is_some_and(is_key_pressed);
            if is_typed || ui.pressed && ui.is_over(place) {
                commands.push(button.command);
            }
        }
        let w = area.right() - time.x;
        draw_time(ui, Rect { w, ..time }, shown, switches);
        if switches.replays {
            commands.extend(self.read_arrows(shown).map(Command::GoTo));
        }
    }

    fn read_arrows(&mut self, shown: &Shown) -> Option<u64> {
        use KeyCode::*;
        if is_key_pressed(Home) {
            return Some(shown.looped.map_or(0, |looped| looped.from));
        }
        if is_key_pressed(End) {
            return Some(shown.looped.map_or(shown.end, |looped| looped.to));
        }
        let now = platform::clock();
        let key = if let Some(key) = [Left, Right].into_iter().find(|&key| is_key_pressed(key)) {
            self.repeats_at = Some(now + REPEAT_AFTER);
            key
        } else {
            // An arrow that was already held for the game does not count.
            let held = [Left, Right].into_iter().find(|&key| is_key_down(key));
            self.repeats_at = self.repeats_at.filter(|_| held.is_some());
            self.repeats_at.filter(|&at| at <= now)?;
            self.repeats_at = Some(now + REPEAT_EVERY);
            held?
        };
        let is_shifted = is_key_down(LeftShift) || is_key_down(RightShift);
        let stride = if is_shifted { shown.rate.into() } else { 1 };
        Some(match key {
            Left => shown.playhead.saturating_sub(stride),
            _ => shown.playhead + stride,
        })
    }
}

fn draw_button(ui: &Ui, button: &Button, place: Rect, has_keys: bool) {
    let face = if ui.is_over(place) {
        ui::HOVERED
    } else {
        ui::RAISED
    };
    ui::fill(place, face);
    if button.is_lit {
        let underline = Rect::new(place.x, place.bottom() - 1.0, place.w, 1.0);
        ui::fill(underline, ui::LOOP);
    }
    // While the game has the keys, only the function keys work here.
    let works = has_keys || button.key_name.starts_with('F');
    let key = if works { button.key_name } else { "" };
    let gap = if key.is_empty() { 0.0 } else { 3.0 };
    let (label_width, key_width) = (ui.font.width(button.label), ui.font.width(key));
    let left = ((place.w + 1.0 - label_width - gap - key_width) / 2.0).floor();
    let at = place.point() + vec2(left, 1.0);
    let color = if button.is_lit { ui::LOOP } else { ui::TEXT };
    ui.font.draw(button.label, at, color);
    (ui.font).draw(key, at + vec2(label_width + gap, 0.0), ui::DIM);
}

fn draw_time(ui: &Ui, area: Rect, shown: &Shown, switches: &Switches) {
    let news = if let Some(progress) = shown.progress {
        format!("seeking {:.0}%", progress * 100.0)
    } else if shown.has_old_files {
        "older files".into()
    } else if switches.speed != NORMAL_SPEED {
        format!("speed {}×", SPEEDS[switches.speed])
    } else if !switches.interpolates {
        "no interpolation".into()
    } else {
        String::new()
    };
    let mut at = area.point() + vec2(4.0, 1.0);
    // Each has its own place, so that the digits' uneven widths move nothing.
    for (text, width, color) in [
        (clock_face(shown.playhead, shown.rate), 50.0, ui::TEXT),
        (format!("tick {}", shown.playhead), 66.0, ui::DIM),
        (news, 0.0, ui::CHANGED),
    ] {
        at.x += (ui.text(&text, at, area.right() - at.x, color) + 4.0).max(width);
    }
}
