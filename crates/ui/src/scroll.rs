use super::gestures::Gesture;
use super::paint;
use crate::host::{UiFrame, UiTick};
use macroquad::math::{Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// How quickly a glide slows, and how quickly its speed follows the finger's, per second.
const FRICTION: f32 = 3.0;
const GRIP: f32 = 25.0;
/// A glide ends below this share of the canvas's longer side in a second.
const CREEP: f32 = 0.05;

/// Something larger than its window, which a swipe or the wheel moves. A swipe glides on.
///
/// Use it for a text or a picture. For widgets, see [`Ui::scroll_within`](super::Ui::scroll_within).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scroll {
    #[serde(with = "tickquad_record::storage::serde_rect")]
    window: Rect,
    /// The largest offset.
    range: Vec2,
    offset: Vec2,
    speed: Vec2,
    /// How far the last tick's swipe or glide moved it.
    #[serde(skip)]
    step: Vec2,
}

impl Scroll {
    /// Contents of `size`, with their top left corner at that of `window`.
    pub fn new(window: Rect, size: Vec2) -> Self {
        let mut scroll = Self::default();
        scroll.resize(window, size);
        scroll
    }

    /// Changes the window or the size of the contents, and keeps the place.
    pub fn resize(&mut self, window: Rect, size: Vec2) {
        (self.window, self.range) = (window, (size - window.size()).round().max(Vec2::ZERO));
        self.offset = self.offset.min(self.range);
    }

    /// The part of the canvas that shows the contents.
    pub fn window(&self) -> Rect {
        self.window
    }

    /// How far it has scrolled. Take this from each position that you draw at.
    pub fn offset(&self) -> Vec2 {
        self.offset.round()
    }

    /// The [`offset`](Self::offset) between two ticks, for a glide that is smooth on any display.
    pub fn offset_at(&self, alpha: f32) -> Vec2 {
        (self.offset - self.step * (1.0 - alpha)).round()
    }

    /// Scrolls right and down by `pixels`, as far as there is room.
    pub fn scroll_by(&mut self, pixels: Vec2) {
        (self.speed, self.step) = (Vec2::ZERO, Vec2::ZERO);
        self.shift(pixels);
    }

    /// Scrolls just enough to show `area`, which is given as if nothing had scrolled.
    pub fn reveal(&mut self, area: Rect) {
        let start = area.point() - self.window.point();
        let end = start + area.size() - self.window.size();
        self.scroll_by(self.offset.max(end).min(start) - self.offset);
    }

    /// Follows the wheel and this tick's `gesture`, or glides on.
    pub fn update(&mut self, gesture: Option<Gesture>, tick: &dyn UiTick) {
        self.follow_swipe(gesture, tick);
        self.follow_wheel(tick);
    }

    pub(super) fn follow_swipe(&mut self, gesture: Option<Gesture>, tick: &dyn UiTick) {
        let (delta, before) = (tick.delta(), self.offset);
        match gesture {
            Some(Gesture::Drag { from, by, .. }) if self.window.contains(from) => {
                self.speed = self.speed.lerp(-by / delta, (GRIP * delta).min(1.0));
                self.shift(-by);
            }
            Some(Gesture::Press(_) | Gesture::Tap(_) | Gesture::Cancel) => self.speed = Vec2::ZERO,
            _ if self.speed.length() < CREEP * tick.size().max_element() => self.speed = Vec2::ZERO,
            _ => {
                self.shift(self.speed * delta);
                self.speed /= 1.0 + FRICTION * delta;
            }
        }
        self.step = self.offset - before;
    }

    pub(super) fn follow_wheel(&mut self, tick: &dyn UiTick) {
        let steps = -tick.input().wheel() as f32;
        if steps != 0.0 && self.window.contains(tick.input().pointer()) {
            let axis = if self.range.y > 0.0 { Vec2::Y } else { Vec2::X };
            self.scroll_by(axis * steps * self.window.size() / 5.0);
        }
    }

    fn shift(&mut self, pixels: Vec2) {
        let wanted = self.offset + pixels;
        self.offset = wanted.clamp(Vec2::ZERO, self.range);
        self.speed = Vec2::select(self.offset.cmpeq(wanted), self.speed, Vec2::ZERO);
    }

    pub(super) fn is_gliding(&self) -> bool {
        self.speed != Vec2::ZERO
    }

    /// Whether it scrolls along the axis that `way` is nearest to.
    pub(super) fn goes(&self, way: Vec2) -> bool {
        self.range[usize::from(way.y.abs() >= way.x.abs())] > 0.0
    }

    /// Draws an arrow outside each edge of the window that has more beyond it.
    pub fn draw_arrows(&self, frame: &dyn UiFrame) {
        self.draw_arrows_of(frame, frame.style().skin.cursor);
    }

    #[doc(hidden)]
    pub fn draw_arrows_of(&self, frame: &dyn UiFrame, size: f32) {
        let (near, far) = (self.offset(), self.range - self.offset());
        let reach = self.window.size() / 2.0 + size;
        for (way, hidden) in [
            (vec2(-1.0, 0.0), near.x),
            (vec2(0.0, -1.0), near.y),
            (vec2(1.0, 0.0), far.x),
            (vec2(0.0, 1.0), far.y),
        ] {
            if hidden > 0.0 {
                paint::arrow(frame, self.window.center() + way * reach, way * size);
            }
        }
    }
}
