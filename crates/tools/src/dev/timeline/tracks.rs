//! The bar of the whole run, the close-up under it, and dragging on both.

use super::close_up::{self, Scale};
use super::graphs;
use super::shown::Shown;
use super::ui::{self, Ui};
use crate::dev::command::Command;
use crate::dev::place::Stretch;
use crate::dev::switches::Switches;
use macroquad::prelude::*;

const BAR: f32 = 10.0;
const STRIP: f32 = 12.0;
const RULER: f32 = 12.0;
const GAP: f32 = 2.0;
/// How near the pointer must be to an end of the loop to take hold of it.
const GRIP: f32 = 5.0;

#[derive(Default)]
pub struct Tracks {
    drag: Option<Drag>,
    /// The loop that the close-up was last fitted to.
    fitted: Option<Stretch>,
}

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    WholeRun,
    CloseUp,
    /// A loop, of which this end stays.
    Loop(u64),
}

/// The heights of the input's lanes and of the graphs. A low window gets less.
fn sizes(ui: &Ui, shown: &Shown) -> (f32, f32) {
    let lanes = if ui.size.y < 300.0 { 1.0 } else { 2.0 };
    let has_graphs = shown.traces.lines.iter().any(|line| line.is_graph);
    let graphs = (ui.size.y / 8.0).clamp(26.0, 80.0).floor();
    (lanes * close_up::LANE, f32::from(has_graphs) * graphs)
}

impl Tracks {
    pub(super) fn height(ui: &Ui, shown: &Shown) -> f32 {
        let (lanes, graphs) = sizes(ui, shown);
        BAR + GAP + STRIP + RULER + lanes + graphs
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        area: Rect,
        shown: &Shown,
        switches: &mut Switches,
        commands: &mut Vec<Command>,
    ) {
        let (lanes, graphs) = sizes(ui, shown);
        let under = |above: Rect, gap, h| Rect::new(area.x, above.bottom() + gap, area.w, h);
        let bar = Rect { h: BAR, ..area };
        let strip = under(bar, GAP, STRIP);
        let ruler = under(strip, 0.0, RULER);
        let lanes = under(ruler, 0.0, lanes);
        let graphs = under(lanes, 0.0, graphs);
        let well = ruler.combine_with(graphs);

        self.aim(ui.wheel_over(area), shown, switches);
        let whole = Scale::new(area, 0.0, shown.end.max(1) as f64);
        let near = Scale::new(
            area,
            switches.left,
            switches.seconds * f64::from(shown.rate),
        );
        let pointed = |scale: Scale| scale.tick_at(ui.pointer.x).min(shown.end);
        if ui.pressed {
            let grips = |tick| (near.x(tick) - ui.pointer.x).abs() <= GRIP;
            let fixed_end = match shown.looped {
                Some(looped) if grips(looped.to) => looped.from,
                Some(looped) if grips(looped.from) => looped.to,
                _ => pointed(near),
            };
            let parts = [
                (bar, Drag::WholeRun),
                (strip, Drag::Loop(fixed_end)),
                (well, Drag::CloseUp),
            ];
            let part = parts.into_iter().find(|&(part, _)| ui.is_over(part));
            self.drag = part.map(|(_, drag)| drag);
        }
        let mut looped = shown.looped;
        match self.drag {
            Some(Drag::WholeRun) => commands.push(Command::GoTo(pointed(whole))),
            Some(Drag::CloseUp) => commands.push(Command::GoTo(pointed(near))),
            Some(Drag::Loop(fixed)) if fixed.abs_diff(pointed(near)) > 1 => {
                let (from, to) = (fixed.min(pointed(near)), fixed.max(pointed(near)));
                looped = Some(Stretch { from, to });
                // The game shows the end that is being placed.
                commands.push(Command::GoTo(pointed(near)));
                commands.extend(looped.filter(|_| !ui.held).map(Command::Loop));
            }
            _ => {}
        }
        self.drag = self.drag.filter(|_| ui.held);

        draw_whole_run(bar, whole, near, shown, looped);
        close_up::draw_loop(ui, strip, well, near, shown, looped);
        close_up::draw_ruler(ui, well, near, shown);
        close_up::draw_input(ui, lanes, near, shown);
        graphs::draw(ui, graphs, near, shown);
        close_up::draw_playhead(well, near, shown);
    }

    /// Zooms the close-up, and keeps the playhead in it.
    fn aim(&mut self, wheel: f32, shown: &Shown, switches: &mut Switches) {
        let (rate, playhead) = (f64::from(shown.rate), shown.playhead as f64);
        let seconds = (switches.seconds * 0.8_f64.powf(wheel.into())).clamp(0.5, 60.0);
        switches.left = playhead - (playhead - switches.left) * seconds / switches.seconds;
        switches.seconds = seconds;

        if std::mem::replace(&mut self.fitted, shown.looped) != shown.looped
            && let Some(Stretch { from, to }) = shown.looped
        {
            switches.seconds = seconds.max((to - from) as f64 * 1.2 / rate).min(60.0);
            let right = switches.left + switches.seconds * rate;
            if (from as f64) < switches.left || right < to as f64 {
                switches.left = ((from + to) as f64 - switches.seconds * rate) / 2.0;
            }
        }
        let span = switches.seconds * rate;
        let margin = span * 0.02;
        if !(switches.left - margin..=switches.left + span + margin).contains(&playhead) {
            switches.left = playhead - span / 2.0;
        }
        let left = (switches.left).clamp(playhead + margin - span, playhead - margin);
        switches.left = left.min(shown.end as f64 + margin - span).max(0.0);
    }
}

fn draw_whole_run(bar: Rect, whole: Scale, near: Scale, shown: &Shown, looped: Option<Stretch>) {
    ui::fill(bar, ui::WELL);
    ui::fill(whole.band(bar, near.first(), near.last()), ui::RAISED);
    // How busy the player was, which is what one remembers a run by.
    let events_before = |x| {
        let tick = whole.tick_at(bar.x + x);
        shown.input.events.partition_point(|&(at, _)| at < tick)
    };
    let edges = Vec::from_iter((0..=bar.w as usize / 2).map(|n| events_before(2.0 * n as f32)));
    let counts = edges.windows(2).map(|pair| (pair[1] - pair[0]) as f32);
    let most = counts.clone().fold(3.0, f32::max);
    for (n, count) in counts.enumerate() {
        let height = ((count / most).sqrt() * (bar.h - 2.0)).ceil();
        let (x, y) = (bar.x + 2.0 * n as f32, bar.bottom() - height);
        ui::fill(Rect::new(x, y, 2.0, height), ui::DIM.with_alpha(0.5));
    }
    if let Some(Stretch { from, to }) = looped {
        ui::fill(whole.band(bar, from, to), ui::LOOP.with_alpha(0.6));
    }
    for edition in shown.input.editions.iter().skip(1) {
        let mark = whole.band(bar, edition.from, edition.from);
        ui::fill(Rect { h: 4.0, ..mark }, ui::CHANGED);
    }
    let x = whole.x(shown.playhead);
    ui::fill(
        Rect::new(x - 1.0, bar.y - 1.0, 3.0, bar.h + 2.0),
        ui::PLAYHEAD,
    );
}
