//! How the on-screen pad and the canvas share the window.
//!
//! The pad is two blocks in the bottom corners. The canvas goes between them or above them,
//! whichever leaves it larger. Sizes are in CSS pixels, in which a finger needs 44.

use super::widget::{Kind, Needs, Widget};
use macroquad::math::{Rect, Vec2, vec2};
use tickquad_base::config::Config;
use tickquad_graphics::Canvas;
use tickquad_record::input::{Bindings, Button, Wants};

/// The squares that a stick or cross, and a button, each have to themselves.
const STICK: f32 = 120.0;
const BUTTON: f32 = 60.0;
/// Between a disc and the edge of its square.
const MARGIN: f32 = 4.0;
/// Under the pad, where a phone has its own gestures.
const FOOT: f32 = 16.0;
/// How far outside a disc a finger still hits it.
const REACH: f32 = 16.0;
/// Pixel art takes a whole-number scale if that leaves this much of its size.
const WORTH_ROUNDING: f32 = 0.9;

pub struct Layout {
    pub canvas: Canvas,
    /// What the pad leaves of the window.
    pub free: Rect,
    pub window: Vec2,
    pub widgets: Vec<Widget>,
    /// Physical pixels to one of the sizes above.
    unit: f32,
}

impl Layout {
    /// `window` is in physical pixels, of which `dpi` make a CSS pixel.
    pub fn new(config: &Config, bindings: &Bindings, wants: Wants, window: Vec2, dpi: f32) -> Self {
        let (needs, window) = (Needs::of(bindings, wants), window.max(Vec2::ONE));
        // The pad shrinks in a window smaller than any phone, and grows where that costs nothing.
        let least = dpi.min(window.min_element() / 280.0);
        let mut best = Self::arrange(config, &needs, window, least, false);
        for growth in [1.0, 1.1, 1.2, 1.3, 1.4] {
            for below in [false, true] {
                let other = Self::arrange(config, &needs, window, least * growth, below);
                if other.fits() && (!best.fits() || other.canvas.scale() >= best.canvas.scale()) {
                    best = other;
                }
            }
        }
        best
    }

    /// Puts the pad `below` the canvas, or on both sides of it.
    fn arrange(config: &Config, needs: &Needs, window: Vec2, unit: f32, below: bool) -> Self {
        let size = window / unit;
        let floor = size.y - FOOT;
        let mut widgets = Vec::new();
        let mut add = |kind, x: f32, y: f32, side: f32| {
            let centre = (vec2(x, y) + side / 2.0) * unit;
            let radius = (side / 2.0 - MARGIN) * unit;
            widgets.push(Widget {
                kind,
                centre,
                radius,
            });
            Rect::new(x, y, side, side)
        };

        let mut left = Rect::new(0.0, size.y, 0.0, 0.0);
        if let Some(kind) = needs.left {
            left = add(kind, 0.0, floor - STICK, STICK);
        }
        if needs.has_start {
            // Well away from the thumb.
            let y = if below {
                left.y.min(floor) - BUTTON - REACH
            } else {
                0.0
            };
            left = left.combine_with(add(Kind::Button(Button::Start), 0.0, y, BUTTON));
        }

        let mut right = Rect::new(size.x, size.y, 0.0, 0.0);
        if let Some(kind) = needs.right {
            right = add(kind, size.x - STICK, floor - STICK, STICK);
        }
        let (count, base) = (needs.buttons.len(), right.y.min(floor));
        let most_rows = (base / BUTTON).clamp(1.0, 3.0) as usize;
        let least_columns = if below || needs.right.is_some() { 2 } else { 1 };
        let columns = count.div_ceil(most_rows).max(least_columns);
        for (index, &button) in needs.buttons.iter().enumerate() {
            let (column, row) = ((index % columns) as f32, (index / columns) as f32);
            let x = size.x - (columns.min(count) as f32 - column) * BUTTON;
            let y = base - (row + 1.0) * BUTTON;
            right = right.combine_with(add(Kind::Button(button), x, y, BUTTON));
        }

        let free = if below {
            Rect::new(0.0, 0.0, window.x, left.y.min(right.y) * unit)
        } else {
            Rect::new(left.w * unit, 0.0, (right.x - left.w) * unit, window.y)
        };
        Self {
            canvas: canvas_in(free, config, window),
            free,
            window,
            widgets,
            unit,
        }
    }

    /// Whether every widget is in the window, and clear of the others.
    fn fits(&self) -> bool {
        self.widgets.iter().enumerate().all(|(index, a)| {
            let is_clear = |b: &Widget| a.centre.distance(b.centre) > a.radius + b.radius;
            a.centre.min_element() >= a.radius && self.widgets[..index].iter().all(is_clear)
        })
    }

    /// The widget that a finger at `point` means.
    pub fn at(&self, point: Vec2) -> Option<Widget> {
        if self.canvas.viewport().contains(point) {
            return None;
        }
        let gap = |widget: &Widget| widget.centre.distance(point) - widget.radius;
        let near = self.widgets.iter().filter(|w| gap(w) < REACH * self.unit);
        near.min_by(|a, b| gap(a).total_cmp(&gap(b))).copied()
    }
}

/// The largest canvas in `free`, as near to the window's centre as that allows.
fn canvas_in(free: Rect, config: &Config, window: Vec2) -> Canvas {
    let room = free.size().max(Vec2::ONE);
    let mut scale = (room / config.size()).min_element();
    // A phone's pixels are too small to show an uneven scale, and its screen too small to waste.
    if config.pixel_art && scale.floor() >= scale * WORTH_ROUNDING {
        scale = scale.floor();
    }
    let size = config.size() * scale;
    let centred = (window - size) / 2.0;
    let corner = centred.min(free.point() + room - size).max(free.point());
    Canvas::placed(config.size(), window, corner.floor(), scale)
}
