//! The points that the game traces, drawn into its world.

use super::ui;
use crate::dev::deck::Deck;
use crate::dev::traces::Line;
use crate::run::Run;
use macroquad::prelude::*;
use std::ops::RangeInclusive;
use tickquad_graphics::{Canvas, target};

/// How far a trail reaches from the playhead, outside a loop and within one.
const SECONDS: u64 = 2;
const LOOPED_SECONDS: u64 = 10;

pub fn before_the_game_draws() {
    target::take_world_view();
}

pub fn draw_trails(deck: &Deck, run: &dyn Run, canvas: Canvas) {
    match target::take_world_view() {
        Some(view) => target::look(view),
        None => canvas.reset(),
    }
    // As thick at any zoom, and on any screen.
    let pixel = screen_dpi_scale().max(1.0) / target::grid().scale;
    let (now, rate) = (run.count(), run.config().tick_rate);
    let around = |seconds| {
        let reach = seconds * u64::from(rate);
        now.saturating_sub(reach)..=now + reach
    };
    let ticks = match deck.looped().filter(|it| (it.from..=it.to).contains(&now)) {
        Some(looped) => {
            let (first, last) = around(LOOPED_SECONDS).into_inner();
            looped.from.max(first)..=looped.to.min(last)
        }
        None => around(SECONDS),
    };
    // A longer step is a leap through a door, and gets no line.
    let longest = canvas.size().min_element() / 3.0;
    let trails = deck.traces.lines.iter().filter(|line| !line.is_graph);
    for (index, line) in trails.enumerate() {
        let before = deck.traces.before(line).map(|line| (line, WHITE));
        for (line, color) in before.into_iter().chain([(line, ui::ink(index))]) {
            // Dark underneath, to show on any background.
            draw_trail(
                line,
                ticks.clone(),
                longest,
                2.0 * pixel,
                BLACK.with_alpha(0.5),
            );
            draw_trail(line, ticks.clone(), longest, pixel, color);
            if let Some(at) = line.at(now) {
                draw_circle(at.x, at.y, 6.0 * pixel, BLACK);
                draw_circle(at.x, at.y, 4.5 * pixel, color);
            }
        }
    }
}

/// A line with a bead for each tick, whose spacing shows the speed.
fn draw_trail(line: &Line, ticks: RangeInclusive<u64>, longest: f32, width: f32, color: Color) {
    let mut last = None::<Vec2>;
    for point in ticks.map(|tick| line.at(tick)) {
        if let Some(at) = point.filter(|&at| Some(at) != last) {
            if let Some(from) = last.filter(|from| from.distance(at) <= longest) {
                draw_line(from.x, from.y, at.x, at.y, 1.5 * width, color);
            }
            draw_poly(at.x, at.y, 6, 1.8 * width, 0.0, color);
        }
        last = point;
    }
}
