//! The window's events as a list. macroquad's `is_key_pressed` lasts a frame and has no order.

use super::drag::Drag;
use super::raw::Raw;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::math::vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase, window};
use tickquad_base::platform;

pub(super) struct Subscriber {
    id: usize,
    system: platform::KeysAndMouse,
    drag: Drag,
    events: Vec<Raw>,
}

impl Subscriber {
    pub fn new() -> Self {
        Self {
            id: register_input_subscriber(),
            system: platform::KeysAndMouse::new(),
            drag: Drag::default(),
            events: Vec::new(),
        }
    }

    /// All since the last call.
    pub fn take(&mut self) -> Vec<Raw> {
        let keys = self.system.take_own_events().into_iter();
        self.events = keys.map(|(key, down)| Raw::Key(key, down)).collect();
        let id = self.id;
        repeat_all_miniquad_input(self, id);
        let mut events = std::mem::take(&mut self.events);
        let mouse = self.system.follow_drag(self.drag.is_on(&events));
        (self.drag).correct(&mut events, mouse, window::screen_size().into());
        events
    }

    fn key(&mut self, key: KeyCode, down: bool) {
        let key = self.system.correct(key);
        self.events.extend(key.map(|key| Raw::Key(key, down)));
    }
}

impl EventHandler for Subscriber {
    fn update(&mut self) {}
    fn draw(&mut self) {}

    // The repeat flag is not trusted: X11 leaves it set for a key let go in another window.
    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, _repeat: bool) {
        self.key(key, true);
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.key(key, false);
    }

    fn char_event(&mut self, letter: char, mods: KeyMods, _repeat: bool) {
        // Windows reports AltGr, which does type, as Ctrl with Alt.
        let is_shortcut = mods.logo || mods.ctrl && !mods.alt;
        // macOS types the arrows and function keys as private-use characters.
        let is_function_key = ('\u{f700}'..='\u{f8ff}').contains(&letter);
        if !letter.is_control() && !is_shortcut && !is_function_key {
            self.events.push(Raw::Char(letter));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(Raw::Motion(vec2(x, y)));
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        self.events.push(Raw::Wheel(y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.events.push(Raw::Button(button, true));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.events.push(Raw::Button(button, false));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        self.events.push(Raw::Touch(phase, id, vec2(x, y)));
    }

    fn window_minimized_event(&mut self) {
        if !platform::keeps_focus() {
            self.events.push(Raw::Focus(false));
        }
    }

    fn window_restored_event(&mut self) {
        self.events.push(Raw::Focus(true));
    }
}
