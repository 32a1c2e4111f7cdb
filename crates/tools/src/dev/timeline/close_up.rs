//! The few seconds around the playhead: the loop, the time and the input.

use super::shown::Shown;
use super::ui::{self, Ui};
use crate::dev::place::Stretch;
use crate::dev::place::clock_face;
use macroquad::prelude::*;
use tickquad_record::input::{Event, split_code};

pub const LANE: f32 = 13.0;
/// How far before the close-up to look for the press of something that is still held.
const LOOK_BACK: u64 = 3600;

/// Where ticks are across the window.
#[derive(Clone, Copy)]
pub struct Scale {
    x: f32,
    width: f32,
    left: f64,
    span: f64,
}

impl Scale {
    pub fn new(area: Rect, left: f64, span: f64) -> Self {
        Self {
            x: area.x,
            width: (area.w - 1.0).max(1.0),
            left,
            span,
        }
    }

    pub fn first(self) -> u64 {
        self.left.ceil() as u64
    }

    pub fn last(self) -> u64 {
        (self.left + self.span) as u64
    }

    pub fn exact_x(self, tick: u64) -> f32 {
        self.x + ((tick as f64 - self.left) / self.span) as f32 * self.width
    }

    pub fn x(self, tick: u64) -> f32 {
        self.exact_x(tick).round()
    }

    pub fn tick_at(self, x: f32) -> u64 {
        let share = ((x - self.x) / self.width).clamp(0.0, 1.0);
        (self.left + f64::from(share) * self.span).round() as u64
    }

    /// The part of `row` from one tick to another: a pixel at least, or none if it is out of view.
    pub fn band(self, row: Rect, from: u64, to: u64) -> Rect {
        let x = self.x(from).max(row.x);
        let right = self.x(to).max(self.x(from) + 1.0).min(row.right());
        Rect::new(x, row.y, (right - x).max(0.0), row.h)
    }
}

pub(super) fn draw_loop(
    ui: &Ui,
    strip: Rect,
    well: Rect,
    near: Scale,
    shown: &Shown,
    looped: Option<Stretch>,
) {
    let face = ui::LOOP.with_alpha(if ui.is_over(strip) { 0.25 } else { 0.1 });
    ui::fill(
        Rect {
            h: strip.h - 1.0,
            ..strip
        },
        face,
    );
    ui::fill(near.band(well, 0, shown.end), ui::WELL);
    let Some(Stretch { from, to }) = looped else {
        let hint = "drag along here to loop a stretch";
        ui.text(hint, strip.point() + vec2(3.0, -1.0), strip.w, ui::DIM);
        return;
    };
    let band = near.band(strip, from, to);
    ui::fill(near.band(well, from, to), ui::LOOP.with_alpha(0.13));
    ui::fill(
        Rect {
            h: band.h - 1.0,
            ..band
        },
        ui::LOOP,
    );
    let label = format!("loop {:.2} s", (to - from) as f32 / shown.rate as f32);
    ui.text(
        &label,
        band.point() + vec2(3.0, -1.0),
        band.w - 4.0,
        ui::WELL,
    );
}

pub(super) fn draw_ruler(ui: &Ui, well: Rect, near: Scale, shown: &Shown) {
    let ticks_in = |seconds: f32| ((seconds * shown.rate as f32) as u64).max(1);
    let has_room = |&ticks: &u64| near.exact_x(ticks) - near.exact_x(0) >= 56.0;
    let strides = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0].map(ticks_in);
    let stride = strides.into_iter().find(has_room).unwrap_or(ticks_in(30.0));
    let first = near.first().next_multiple_of(stride);
    for tick in (first..=near.last()).step_by(stride as usize) {
        let (line, time) = (near.band(well, tick, tick), clock_face(tick, shown.rate));
        ui::fill(line, ui::RAISED);
        let time = time.trim_end_matches(".00");
        if line.x + 3.0 + ui.font.width(time) <= well.right() {
            ui.font.draw(time, line.point() + vec2(3.0, 0.0), ui::DIM);
        }
    }
    for edition in shown.input.editions.iter().skip(1) {
        let line = near.band(well, edition.from, edition.from);
        ui::fill(line, ui::CHANGED.with_alpha(0.7));
    }
}

/// An action, or the several that one key stands for, from its press to its release.
#[derive(Clone)]
struct Hold {
    action: u16,
    name: String,
    from: u64,
    to: u64,
}

fn holds_in_view(near: Scale, shown: &Shown) -> Vec<Hold> {
    let (events, start) = (&shown.input.events, near.first().saturating_sub(LOOK_BACK));
    let events = &events[events.partition_point(|&(at, _)| at < start)..];
    let mut holds = Vec::new();
    for &(at, event) in events.iter().take_while(|&&(at, _)| at <= near.last()) {
        match event {
            Event::Press(action) => holds.push(Hold {
                action,
                name: shown.input.actions[split_code(action).1].clone(),
                from: at,
                to: shown.end,
            }),
            Event::Release(action) => {
                if let Some(hold) = holds.iter_mut().rfind(|hold| hold.action == action) {
                    hold.to = at.max(hold.from + 1);
                }
            }
            _ => {}
        }
    }
    holds.retain(|hold| hold.to >= near.first());
    // The later is the game's own, such as Jump after Confirm, so its name goes first.
    holds.dedup_by(|later, kept| {
        let is_one_key = (later.from, later.to) == (kept.from, kept.to);
        if is_one_key {
            kept.name = format!("{}, {}", later.name, kept.name);
        }
        is_one_key
    });
    holds
}

pub(super) fn draw_input(ui: &Ui, area: Rect, near: Scale, shown: &Shown) {
    // Each hold takes the first lane that is free, or else the one that will be soonest.
    let mut lanes = vec![Vec::<Hold>::new(); (area.h / LANE) as usize];
    for hold in holds_in_view(near, shown) {
        let free_at = |lane: &&mut Vec<Hold>| lane.last().map_or(0, |it| it.to).max(hold.from);
        if let Some(lane) = lanes.iter_mut().min_by_key(free_at) {
            lane.push(hold);
        }
    }
    for (index, lane) in lanes.iter().enumerate() {
        let row = Rect::new(area.x, area.y + index as f32 * LANE, area.w, LANE - 1.0);
        for (n, hold) in lane.iter().enumerate() {
            let band = near.band(row, hold.from, hold.to);
            let is_held = (hold.from + 1..=hold.to).contains(&shown.playhead);
            let hue = (0.6 + f32::from(hold.action) * 0.382).fract();
            let lightness = if is_held { 0.42 } else { 0.27 };
            ui::fill(band, macroquad::color::hsl_to_rgb(hue, 0.45, lightness));
            // A tap is narrower than its name, which may run on as far as the next.
            let next = lane.get(n + 1).map_or(row.right(), |it| near.x(it.from));
            let at = band.point() + vec2(2.0, 0.0);
            ui.text(&hold.name, at, next - at.x, ui::TEXT);
        }
    }
}

pub(super) fn draw_playhead(well: Rect, near: Scale, shown: &Shown) {
    let line = near.band(well, shown.playhead, shown.playhead);
    ui::fill(line, ui::PLAYHEAD);
    for (down, half) in [(0.0, 3.0), (1.0, 2.0), (2.0, 1.0)] {
        let step = Rect::new(line.x - half, line.y + down, 2.0 * half + 1.0, 1.0);
        ui::fill(step, ui::PLAYHEAD);
    }
}
