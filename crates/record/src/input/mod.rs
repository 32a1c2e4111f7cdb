//! Input as plain data: the [`Event`]s that reach one tick make up its [`Input`].

mod action;
mod analog;
mod bindings;
mod claims;
mod control;
mod doubled;
mod event;
mod latch;
mod names;
mod pad;
mod reads;
mod rumble;

pub use action::Action;
pub use analog::Side;
pub use bindings::Bindings;
pub use control::{Button, Control, Device};
pub use rumble::Rumble;

pub use analog::{Analog, PLAYERS, slot_of};
pub use claims::Claims;
pub use control::{BUTTONS, DEVICES};
pub use event::{EDITS, Edit, Event, Levels};
pub use latch::{Latch, Source};
pub use pad::{Pad, past_dead_zone};
pub use reads::{Part, Parts};
pub use rumble::Rumbles;

use macroquad::math::{Vec2, vec2};
use reads::Reads;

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
    last_press: doubled::LastPress,
    pointer: Vec2,
    pointer_moved: bool,
    wheel: i32,
    focus_lost: bool,
    text: String,
    control: Option<Control>,
    /// The `Char` and `Edit` events, in order.
    typing: Vec<Event>,
    /// Whether a text field has the keys in the next tick.
    keys_taken: bool,
    levels: Levels,
    /// The levels as the replay has them.
    recorded: Levels,
    reads: Reads,
}

impl Input {
    #[doc(hidden)]
    pub fn new(bindings: &Bindings, rate: u32) -> Self {
        Self {
            actions: bindings.actions().map(|action| (action, 0)).collect(),
            rate,
            down: 0,
            pressed: 0,
            released: 0,
            last_press: Default::default(),
            pointer: Vec2::ZERO,
            pointer_moved: false,
            wheel: 0,
            focus_lost: false,
            text: String::new(),
            control: None,
            typing: Vec::new(),
            keys_taken: false,
            levels: Levels::default(),
            recorded: Levels::default(),
            reads: Reads::default(),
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

    /// What was typed in this tick, without control characters. The keys trigger their actions
    /// too, unless a `TextField` has them.
    pub fn text(&self) -> &str {
        self.reads.note(Part::Text);
        &self.text
    }

    /// The key or button that went down in this tick, bound or not: for rebinding.
    pub fn control(&self) -> Option<Control> {
        self.reads.note(Part::Control);
        self.control
    }

    /// What the player used last.
    pub fn device(&self) -> Device {
        self.reads.note(Part::Device);
        self.levels.device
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
    #[doc(hidden)]
    pub fn down(&self) -> u64 {
        self.down
    }

    /// The sticks, triggers and device. It does not count as a read, so it is not for `update`.
    #[doc(hidden)]
    pub fn levels(&self) -> &Levels {
        &self.levels
    }

    /// The parts that the game has read at any time.
    #[doc(hidden)]
    pub fn ever_read(&self) -> Parts {
        self.reads.ever
    }

    /// Whether the last tick was waiting for text.
    #[doc(hidden)]
    pub fn wants_text(&self) -> bool {
        self.keys_taken || self.reads.last.has(Part::Text)
    }

    /// This tick's `Char` and `Edit` events.
    #[doc(hidden)]
    pub fn typing(&self) -> &[Event] {
        self.reads.note(Part::Text);
        &self.typing
    }

    /// Keeps the keys from triggering actions in the next tick.
    #[doc(hidden)]
    pub fn take_keys(&mut self) {
        self.keys_taken = true;
    }

    /// Whether a text field has the keys in the next tick.
    pub(crate) fn keys_taken(&self) -> bool {
        self.keys_taken
    }

    /// Moves on to the next tick, which `events` reach.
    #[doc(hidden)]
    pub fn advance(&mut self, events: &[Event]) {
        self.remember_press();
        (self.pressed, self.released, self.wheel) = (0, 0, 0);
        (self.pointer_moved, self.focus_lost, self.control) = (false, false, None);
        self.text.clear();
        self.typing.clear();
        self.keys_taken = false;
        self.reads.start_tick();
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
                Event::Char(letter) => {
                    self.text.push(letter);
                    self.typing.push(event);
                }
                Event::Edit(_) => self.typing.push(event),
                Event::Analog(slot, analog) => self.levels.analog[usize::from(slot)] = analog,
                Event::Device(device) => self.levels.device = device,
                Event::Control(control) => self.control = Some(control),
                Event::FocusLost => self.focus_lost = true,
                Event::WriteFailed => {}
            }
        }
    }

    /// Call it after `update`. A level that went unread is left out of the replay, so it goes
    /// back to the value that a replay would have; its source will offer the change again.
    #[doc(hidden)]
    pub fn end_tick(&mut self) {
        self.reads.end_tick();
        let read = self.reads.to_record;
        for slot in (0..PLAYERS).filter(|&slot| read.has(Part::Analog(slot))) {
            self.recorded.analog[slot] = self.levels.analog[slot];
        }
        if read.has(Part::Device) {
            self.recorded.device = self.levels.device;
        }
        self.levels = self.recorded;
    }

    /// Whether `event` can have made a difference to the tick that has just ended.
    #[doc(hidden)]
    pub fn mattered(&self, event: Event) -> bool {
        let read = self.reads.to_record;
        match event {
            Event::Char(_) | Event::Edit(_) => read.has(Part::Text),
            Event::Control(_) => read.has(Part::Control),
            Event::Device(_) => read.has(Part::Device),
            Event::Analog(slot, _) => read.has(Part::Analog(slot.into())),
            _ => true,
        }
    }
}
