//! The numbers that the game graphs, each stretched to the full height.

use super::close_up::Scale;
use super::shown::Shown;
use super::ui::{self, Ui};
use crate::dev::traces::Line;
use macroquad::prelude::*;

pub(super) fn draw(ui: &Ui, area: Rect, near: Scale, shown: &Shown) {
    let plot = Rect::new(
        area.x,
        area.y + ui::LINE + 1.0,
        area.w,
        area.h - ui::LINE - 3.0,
    );
    let stride = ((near.last() - near.first()) as f32 / area.w).max(1.0) as usize;
    // From a multiple of the stride, or the ticks that are skipped would change as it scrolls.
    let ticks = (near.first().next_multiple_of(stride as u64)..=near.last()).step_by(stride);
    let values = |line: &Line| Vec::from_iter(ticks.clone().map(|tick| Some(line.at(tick)?.y)));
    let mut legend = area.point() + vec2(3.0, 0.0);

    let graphs = shown.traces.lines.iter().filter(|line| line.is_graph);
    for (index, line) in graphs.enumerate() {
        let (ink, before) = (ui::ink(index), shown.traces.before(line));
        let (now, was) = (values(line), before.map(values).unwrap_or_default());
        let all = now.iter().chain(&was).flatten().copied();
        let low = all.clone().fold(f32::MAX, f32::min);
        let high = all.fold(f32::MIN, f32::max);
        let point = |(tick, value): (u64, &Option<f32>)| {
            let share = if high > low {
                ((*value)? - low) / (high - low)
            } else {
                0.5
            };
            value.map(|_| vec2(near.exact_x(tick), plot.bottom() - share * plot.h))
        };
        for (values, color) in [(&was, WHITE.with_alpha(0.4)), (&now, ink)] {
            let points = Vec::from_iter(ticks.clone().zip(values).map(point));
            for pair in points.windows(2) {
                if let [Some(a), Some(b)] = pair {
                    draw_line(a.x, a.y, b.x, b.y, 1.0, color);
                }
            }
        }

        let here = |line: &Line| line.at(shown.playhead).map(|value| short(value.y));
        let value = here(line).unwrap_or("–".into());
        let old = before.and_then(here).filter(|old| *old != value);
        let label = format!("{} {value}", line.name);
        let room = area.right() - legend.x;
        let used = ui.text(&label, legend, room, ink) + 4.0;
        if let Some(old) = old {
            let at = legend + vec2(used, 0.0);
            ui.text(&format!("was {old}"), at, room - used, ui::DIM);
        }
        legend.x += ui.font.width(&line.name) + if before.is_some() { 110.0 } else { 50.0 };
    }
}

/// About four digits of `value`.
fn short(value: f32) -> String {
    let decimals = (3.0 - value.abs().log10().floor()).clamp(0.0, 4.0) as usize;
    let text = format!("{:.decimals$}", value + 0.0);
    if decimals == 0 {
        return text;
    }
    text.trim_end_matches('0').trim_end_matches('.').into()
}
