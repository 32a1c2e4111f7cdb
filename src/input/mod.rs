//! Input as plain data: the [`Event`]s that reach one tick make up its [`Input`].

mod action;
mod bindings;
mod control;

pub use action::Action;
pub use bindings::Bindings;
pub(crate) use control::BUTTONS;
pub use control::{Button, Control};

use macroquad::math::{Vec2, vec2};
use std::cell::Cell;

/// One change in the input. Actions go by their position in the [`Bindings`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Press(u8),
    Release(u8),
    Pointer(i16, i16),
    Wheel(i8),
    Char(char),
    Control(Control),
    FocusLost,
    /// The last save did not reach the disk. It is no input, but a replay must hold it.
    WriteFailed,
}

/// All that reaches one tick from outside.
///
/// Each press and each release is seen by exactly one tick, however many ticks a frame runs.
/// An action with no binding is never pressed.
#[derive(Clone, Debug)]
pub struct Input {
    /// Each action, and for how many ticks before this one it has been held.
    actions: Vec<(Action, u32)>,
    rate: u32,
    down: u64,
    pressed: u64,
    released: u64,
    pointer: Vec2,
    pointer_moved: bool,
    wheel: i32,
    focus_lost: bool,
    text: String,
    control: Option<Control>,
    // Replays leave out what nobody read: they stay small, and hold no stray typing.
    text_read: Cell<bool>,
    control_read: Cell<bool>,
}

impl Input {
    pub(crate) fn new(bindings: &Bindings, rate: u32) -> Self {
        Self {
            actions: bindings.actions().map(|action| (action, 0)).collect(),
            rate,
            down: 0,
            pressed: 0,
            released: 0,
            pointer: Vec2::ZERO,
            pointer_moved: false,
            wheel: 0,
            focus_lost: false,
            text: String::new(),
            control: None,
            text_read: Cell::new(false),
            control_read: Cell::new(false),
        }
    }

    /// Whether `action` is down. Even the shortest tap is held for one tick.
    pub fn held(&self, action: Action) -> bool {
        self.has(self.down | self.pressed, action)
    }

    /// Whether `action` went down in this tick.
    pub fn pressed(&self, action: Action) -> bool {
        self.has(self.pressed, action)
    }

    /// Whether `action` came up in this tick.
    pub fn released(&self, action: Action) -> bool {
        self.has(self.released, action)
    }

    /// True when `action` is pressed, and again and again once it has been held a while.
    pub fn repeated(&self, action: Action) -> bool {
        let (delay, period) = ((self.rate / 3).max(1), (self.rate / 12).max(1));
        let repeats = |&(other, held): &(Action, u32)| {
            other == action && held >= delay && (held - delay) % period == 0
        };
        self.pressed(action) || self.held(action) && self.actions.iter().any(repeats)
    }

    /// The four direction actions as a vector: each axis is -1, 0 or 1, and y points down.
    pub fn direction(&self) -> Vec2 {
        self.direction_of(1)
    }

    /// [`direction`](Self::direction) for one of several players, counted from 1.
    pub fn direction_of(&self, player: u8) -> Vec2 {
        let held = |action: Action| f32::from(self.held(action.player(player)));
        vec2(
            held(Action::RIGHT) - held(Action::LEFT),
            held(Action::DOWN) - held(Action::UP),
        )
    }

    /// Where the mouse or the last touch is, in whole canvas pixels. It can be off the canvas.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Whether the pointer moved in this tick.
    pub fn pointer_moved(&self) -> bool {
        self.pointer_moved
    }

    /// Steps of the mouse wheel in this tick; up is positive.
    pub fn wheel(&self) -> i32 {
        self.wheel
    }

    /// What was typed in this tick, without control characters.
    pub fn text(&self) -> &str {
        self.text_read.set(true);
        &self.text
    }

    /// The key or button that went down in this tick, bound or not: for rebinding.
    pub fn control(&self) -> Option<Control> {
        self.control_read.set(true);
        self.control
    }

    /// Whether the window lost focus in this tick. That also releases every action.
    pub fn focus_lost(&self) -> bool {
        self.focus_lost
    }

    fn has(&self, bits: u64, action: Action) -> bool {
        let is_set = |(index, &(other, _)): (usize, _)| bits >> index & 1 == 1 && other == action;
        bits != 0 && self.actions.iter().enumerate().any(is_set)
    }

    /// The actions that are down, a bit for each.
    pub(crate) fn down(&self) -> u64 {
        self.down
    }

    /// Moves on to the next tick, which `events` reach.
    pub(crate) fn advance(&mut self, events: &[Event]) {
        (self.pressed, self.released, self.wheel) = (0, 0, 0);
        (self.pointer_moved, self.focus_lost, self.control) = (false, false, None);
        self.text.clear();
        self.text_read.set(false);
        self.control_read.set(false);
        for (_, held) in &mut self.actions {
            *held = held.wrapping_add(1);
        }
        for &event in events {
            match event {
                Event::Press(index) => {
                    self.down |= 1 << index;
                    self.pressed |= 1 << index;
                    self.actions[usize::from(index)].1 = 0;
                }
                Event::Release(index) => {
                    self.down &= !(1 << index);
                    self.released |= 1 << index;
                }
                Event::Pointer(x, y) => {
                    self.pointer = vec2(x.into(), y.into());
                    self.pointer_moved = true;
                }
                Event::Wheel(steps) => self.wheel += i32::from(steps),
                Event::Char(letter) => self.text.push(letter),
                Event::Control(control) => self.control = Some(control),
                Event::FocusLost => self.focus_lost = true,
                Event::WriteFailed => {}
            }
        }
    }

    /// Whether this tick's `event` can have made a difference.
    pub(crate) fn mattered(&self, event: Event) -> bool {
        match event {
            Event::Char(_) => self.text_read.get(),
            Event::Control(_) => self.control_read.get(),
            _ => true,
        }
    }
}
