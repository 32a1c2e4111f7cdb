//! What the tools say over the game.

use super::deck::Deck;
use super::switches::{NORMAL_SPEED, SPEEDS, Switches};
use super::timeline::ui::{self, Ui};
use crate::run::Run;
use macroquad::prelude::*;
use std::time::Duration;
use tickquad_base::error::Error;
use tickquad_base::platform::{self, BuildReport};

const NOTE_TIME: Duration = Duration::from_secs(15);
const DARK_RED: Color = Color::new(0.3, 0.06, 0.1, 0.95);
const DARK_AMBER: Color = Color::new(0.3, 0.2, 0.03, 0.95);
/// The width of a letter where they have to line up, as under rustc's `^^^`.
const COLUMN: f32 = 6.0;

#[derive(Default)]
pub struct Banners {
    /// Why the assets on disk are not the ones in use.
    reload_error: Option<String>,
    /// Each with the time at which it goes.
    notes: Vec<(String, Duration)>,
}

impl Banners {
    pub fn set_reload_error(&mut self, error: Option<Error>) {
        if let Some(error) = &error {
            platform::warn(&format!("not reloaded: {error}"));
        }
        self.reload_error = error.map(|error| format!("Not reloaded: {error}"));
    }

    pub fn add_notes(&mut self, notes: impl Iterator<Item = String>) {
        for note in notes {
            platform::warn(&note);
            self.notes.push((note, platform::clock() + NOTE_TIME));
        }
    }

    /// `clear` is the part of the window that the on-screen pad leaves.
    pub fn draw(&mut self, clear: Rect) {
        self.notes.retain(|&(_, until)| platform::clock() < until);
        let errors = self.reload_error.iter().map(|text| (text, DARK_RED));
        let notes = self.notes.iter().map(|(text, _)| (text, DARK_AMBER));
        let mut top = 0.0;
        for (text, color) in errors.chain(notes) {
            top += draw_banner(text, color, clear, top) + 1.0;
        }
    }
}

/// Returns its height.
fn draw_banner(text: &str, color: Color, clear: Rect, top: f32) -> f32 {
    let ui = Ui::begin();
    let (left, width) = ((clear.x / ui.scale).floor(), clear.w / ui.scale - 8.0);
    let height = ui.font.wrap(text, width).count() as f32 * ui::LINE;
    ui::fill(Rect::new(left, top, width + 8.0, height + 6.0), color);
    (ui.font).draw_wrapped(text, Rect::new(left + 4.0, top + 3.0, width, height), WHITE);
    height + 6.0
}

pub fn draw_note(text: &str) {
    let (width, height) = miniquad::window::screen_size();
    draw_banner(text, DARK_AMBER, Rect::new(0.0, 0.0, width, height), 0.0);
}

/// Says in a corner what keeps the game from playing as usual, while the timeline is closed.
pub fn draw_switches(switches: &Switches, deck: &Deck, run: &dyn Run) {
    let percent = |goal: u64| run.count() * 100 / goal.max(1);
    let said = [
        deck.goal()
            .map(|goal| format!("seeking {}%", percent(goal))),
        deck.looped().map(|_| "looping (F9)".into()),
        switches.paused.then(|| "paused".into()),
        (!switches.interpolates).then(|| "no interpolation".into()),
        (switches.speed != NORMAL_SPEED).then(|| format!("speed {}×", SPEEDS[switches.speed])),
    ];
    let said = Vec::from_iter(said.into_iter().flatten());
    if !said.is_empty() {
        draw_badge(&said.join("   "), 0.0);
    }
}

pub fn draw_badge(text: &str, top: f32) {
    let ui = Ui::begin();
    let width = ui.font.width(text) + 8.0;
    let badge = Rect::new(ui.size.x - width, top, width, 16.0);
    ui::fill(badge, BLACK);
    ui.font.draw(text, badge.point() + vec2(4.0, 2.0), GOLD);
}

/// Shows what `cargo dev` is doing: as much of a compile error as fits in half the window.
pub fn draw_build_report(report: BuildReport) {
    let log = match report {
        BuildReport::Fine => return,
        BuildReport::Building => return draw_badge("building…", 17.0),
        BuildReport::Failed(log) => log,
    };
    let ui = Ui::begin();
    let columns = ((ui.size.x - 8.0) / COLUMN).max(1.0) as usize;
    let mut rows = Vec::new();
    for line in log.lines().take((ui.size.y / 2.0 / ui::LINE) as usize) {
        let color = match line.trim_start() {
            start if start.starts_with("error") => GOLD,
            start if start.starts_with("-->") => SKYBLUE,
            _ => WHITE,
        };
        let letters = Vec::from_iter(line.chars().chain(line.is_empty().then_some(' ')));
        rows.extend(letters.chunks(columns).map(|row| (row.to_vec(), color)));
    }
    rows.truncate((ui.size.y / 2.0 / ui::LINE) as usize);
    let height = rows.len() as f32 * ui::LINE + 8.0;
    ui::fill(Rect::new(0.0, 0.0, ui.size.x, height), DARK_RED);
    for (y, (row, color)) in rows.iter().enumerate() {
        for (x, letter) in row.iter().enumerate() {
            let middle = vec2(7.0 + x as f32 * COLUMN, 4.0 + y as f32 * ui::LINE);
            ui.font.draw_centered(letter, middle, *color);
        }
    }
}
