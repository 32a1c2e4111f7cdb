//! From a window's devices to the latch, which hands each tick its events.

mod desk;
mod drag;
mod gamepads;
mod phone_keys;
mod raw;
mod subscriber;
mod target;
#[cfg(test)]
mod tests;
mod touch;
mod wheel;

use desk::Desk;
use gamepads::Gamepads;
use macroquad::math::Rect;
use macroquad::miniquad::window;
use phone_keys::PhoneKeys;
use raw::Raw;
use std::cell::Cell;
use subscriber::Subscriber;
use target::Target;
use tickquad_base::config::Config;
use tickquad_base::platform;
use tickquad_graphics::Canvas;
use tickquad_record::input::{Bindings, Claims, Device, Input, Latch, Rumble};
use touch::Layout;

/// The keyboard, mouse, touch screen and gamepads of a real window.
pub struct Devices {
    /// What the frame being drawn asks for. The next [`poll`](Self::poll) takes it.
    pub claims: Cell<Claims>,
    subscriber: Subscriber,
    gamepads: Gamepads,
    desk: Desk,
    phone_keys: PhoneKeys,
    hides_cursor: bool,
    uses_ime: bool,
}

impl Devices {
    /// Starts listening. It needs an open window.
    pub fn listen() -> Self {
        // Otherwise a thumb on the pad would click as well.
        macroquad::input::simulate_mouse_with_touch(false);
        let mut desk = Desk::default();
        if platform::is_touch_screen() {
            desk.device = Device::Touch;
        }
        Self {
            claims: Cell::default(),
            subscriber: Subscriber::new(),
            gamepads: Gamepads::new(),
            desk,
            phone_keys: PhoneKeys::default(),
            hides_cursor: false,
            uses_ime: false,
        }
    }

    /// This frame's canvas. For a player who touches, it makes room for the on-screen pad.
    pub fn canvas(&mut self, config: &Config, bindings: &Bindings, input: &Input) -> Canvas {
        let window = window::screen_size().into();
        let layout = (self.desk.device == Device::Touch)
            .then(|| Layout::new(config, bindings, input.wants(), window, window::dpi_scale()));
        let canvas = match &layout {
            Some(layout) => layout.canvas,
            None if config.pixel_art => Canvas::pixel_perfect(config.size(), window),
            None => Canvas::fit(config.size(), window),
        };
        self.desk.touch.layout = layout;
        canvas
    }

    /// Moves all that happened since the last frame into `latch`. Returns whether the window
    /// lost or regained focus.
    pub fn poll(&mut self, latch: &mut Latch, bindings: &Bindings, canvas: Canvas) -> bool {
        let claims = self.claims.take();
        if self.hides_cursor != claims.hides_cursor {
            self.hides_cursor = claims.hides_cursor;
            window::show_mouse(!claims.hides_cursor);
        }
        if self.gamepads.poll(latch, bindings) {
            self.desk.device = Device::Pad;
        }
        self.phone_keys.poll(latch);
        let events = self.subscriber.take();
        let focus_changed = events.iter().any(|raw| matches!(raw, Raw::Focus(_)));
        let mut to = Target {
            latch,
            bindings,
            canvas,
        };
        self.desk.frame(events, claims, platform::clock(), &mut to);
        focus_changed
    }

    /// Does what this frame's ticks asked for. `input` is the last one's.
    pub fn answer(&mut self, input: &Input, rumbles: &[Rumble], bindings: &Bindings) {
        self.phone_keys.follow(&input.phone_field);
        // Windows's IME types Japanese and Chinese, but takes WASD for itself while it is on.
        if cfg!(windows) && self.uses_ime != input.wants().text {
            self.uses_ime = input.wants().text;
            window::set_ime_enabled(self.uses_ime);
        }
        let is_on_pad = self.desk.device == Device::Pad;
        for &rumble in rumbles {
            let pad = (self.gamepads).held_by(rumble.player, bindings, &input.seats, is_on_pad);
            if let Some(pad) = pad {
                self.gamepads.rumble(pad, rumble);
            }
        }
    }

    /// The part of the window that the on-screen pad leaves free, in physical pixels.
    pub fn clear_area(&self) -> Rect {
        let (width, height) = window::screen_size();
        let layout = self.desk.touch.layout.as_ref();
        layout.map_or(Rect::new(0.0, 0.0, width, height), |layout| layout.free)
    }

    pub fn draw_touch_pad(&self) {
        self.desk.touch.draw();
    }
}
