//! From a window's devices to the latch, which hands each tick its events.

mod latch;
mod pad;
mod touch;

pub(crate) use latch::{Device, Latch};

use crate::graphics::Canvas;
use crate::input::{BUTTONS, Bindings, Control, Event};
use crate::platform;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use macroquad::prelude::{Vec2, vec2};
use touch::TouchPad;

/// The keyboard, mouse, touch screen and gamepads of a real window.
pub(crate) struct Devices {
    subscriber: usize,
    pads: platform::Pads,
    /// The buttons that are down on each gamepad, and on the on-screen pad.
    pads_down: [u32; 4],
    touch_down: u32,
    fingers: Vec<Finger>,
    /// From the first touch until a key is used.
    shows_touch_pad: bool,
}

struct Finger {
    id: u64,
    start: Vec2,
    on_pad: bool,
    buttons: u32,
}

impl Devices {
    pub fn new() -> Self {
        // Otherwise a thumb on the pad would click as well.
        macroquad::input::simulate_mouse_with_touch(false);
        Self {
            // `is_key_pressed` lasts a frame and has no order; a subscriber gets every event.
            subscriber: register_input_subscriber(),
            pads: platform::Pads::new(),
            pads_down: [0; 4],
            touch_down: 0,
            fingers: Vec::new(),
            shows_touch_pad: false,
        }
    }

    /// Moves all that happened since the last frame into `latch`. Returns whether the window
    /// lost or regained focus.
    pub fn poll(&mut self, latch: &mut Latch, bindings: &Bindings, canvas: Canvas) -> bool {
        for (index, state) in self.pads.poll().into_iter().enumerate() {
            let down = &mut self.pads_down[index];
            let now = pad::down(&state, *down);
            set_buttons(latch, bindings, Device::Pad(index as u8), down, now);
        }
        let subscriber = self.subscriber;
        let mut handler = Handler {
            devices: self,
            latch,
            bindings,
            canvas,
            focus_changed: false,
            wheel: 0.0,
        };
        repeat_all_miniquad_input(&mut handler, subscriber);
        // Platforms disagree on the size of a step, by a factor of 120; they agree on its sign.
        if handler.wheel != 0.0 {
            handler
                .latch
                .push(Event::Wheel(handler.wheel.signum() as i8));
        }
        handler.focus_changed
    }

    pub fn draw_touch_pad(&self, bindings: &Bindings) {
        if self.shows_touch_pad {
            touch_pad(bindings).draw(self.touch_down);
        }
    }
}

fn touch_pad(bindings: &Bindings) -> TouchPad<'_> {
    let window = miniquad::window::screen_size().into();
    TouchPad { window, bindings }
}

fn set_buttons(latch: &mut Latch, bindings: &Bindings, device: Device, down: &mut u32, now: u32) {
    let changed = std::mem::replace(down, now) ^ now;
    for (bit, button) in BUTTONS.into_iter().enumerate() {
        if changed >> bit & 1 == 1 {
            latch.set(bindings, device, Control::Pad(button), now >> bit & 1 == 1);
        }
    }
}

struct Handler<'a> {
    devices: &'a mut Devices,
    latch: &'a mut Latch,
    bindings: &'a Bindings,
    canvas: Canvas,
    focus_changed: bool,
    wheel: f32,
}

impl Handler<'_> {
    fn set(&mut self, device: Device, control: Control, down: bool) {
        if Control::all().any(|known| known == control) {
            self.latch.set(self.bindings, device, control, down);
        }
    }

    /// Brings the on-screen pad and the click in line with the fingers.
    fn sync_fingers(&mut self) {
        let Devices {
            fingers,
            touch_down,
            ..
        } = self.devices;
        let now = fingers.iter().fold(0, |all, finger| all | finger.buttons);
        let clicking = fingers.iter().any(|finger| !finger.on_pad);
        set_buttons(self.latch, self.bindings, Device::Touch, touch_down, now);
        self.set(Device::Touch, Control::Mouse(MouseButton::Left), clicking);
    }
}

impl EventHandler for Handler<'_> {
    fn update(&mut self) {}
    fn draw(&mut self) {}

    // The repeat flag is not trusted: X11 leaves it set for a key let go in another window.
    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, _repeat: bool) {
        self.devices.shows_touch_pad = false;
        self.set(Device::Desk, Control::Key(key), true);
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.set(Device::Desk, Control::Key(key), false);
    }

    fn char_event(&mut self, letter: char, _: KeyMods, _repeat: bool) {
        // macOS types the arrows and function keys as private-use characters.
        if !letter.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&letter) {
            self.latch.push(Event::Char(letter));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.latch.point_at(self.canvas.to_canvas(vec2(x, y)));
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        self.wheel += y;
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        // A release outside the window can go unreported; this is a new click all the same.
        self.set(Device::Desk, Control::Mouse(button), false);
        self.set(Device::Desk, Control::Mouse(button), true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _x: f32, _y: f32) {
        self.set(Device::Desk, Control::Mouse(button), false);
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let (point, pad) = (vec2(x, y), touch_pad(self.bindings));
        let Devices {
            fingers,
            shows_touch_pad,
            ..
        } = self.devices;
        if phase != TouchPhase::Moved {
            fingers.retain(|finger| finger.id != id);
        }
        if phase == TouchPhase::Started {
            *shows_touch_pad = true;
            fingers.push(Finger {
                id,
                start: point,
                on_pad: pad.covers(point),
                buttons: 0,
            });
        }
        match fingers.iter_mut().find(|finger| finger.id == id) {
            Some(finger) if finger.on_pad => finger.buttons = pad.down(finger.start, point),
            Some(_) => self.mouse_motion_event(x, y),
            None => {}
        }
        self.sync_fingers();
    }

    fn window_minimized_event(&mut self) {
        if platform::keeps_focus() {
            return;
        }
        self.devices.fingers.clear();
        self.sync_fingers();
        self.latch.lose_focus();
        self.focus_changed = true;
    }

    fn window_restored_event(&mut self) {
        self.focus_changed = true;
    }
}
