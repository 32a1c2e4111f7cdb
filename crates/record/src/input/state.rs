use super::action::{ANYONE, Action};
use super::bindings::Bindings;
use super::control::{Control, Device};
use super::controller::{CHANNELS, Controller, Down, split_code};
use super::event::{Event, Levels};
use super::presses::Presses;
use super::seats::Seats;
use super::wants::Wants;
use crate::aim::Aims;
use macroquad::math::{Vec2, vec2};
use std::cell::Cell;
use std::rc::Rc;

/// All that reaches one tick from outside.
///
/// Each press and each release is seen by exactly one tick, however many ticks a frame runs.
/// An action with no binding is never pressed.
#[derive(Clone, Debug)]
pub struct Input {
    /// Who is playing, in a game [with seats](Bindings::with_seats).
    pub seats: Seats,
    /// The widgets of this tick, for tests and the monkey to aim at.
    #[doc(hidden)]
    pub aims: Aims,
    /// The text and the most letters of a field that wants a phone's keyboard.
    #[doc(hidden)]
    pub phone_field: Option<(String, usize)>,
    /// With seats, one for each controller. Otherwise one for all.
    pub(super) channels: Vec<Presses>,
    rate: u32,
    /// How many ticks have begun.
    pub(super) now: u64,
    pointer: Vec2,
    pointer_moved: bool,
    second_finger: Option<Vec2>,
    click_cancelled: bool,
    /// Whether the game has called `cancel_drag` in this tick.
    drag_cancelled: bool,
    wheel: i32,
    escaped: bool,
    focus_lost: bool,
    text: String,
    control: Option<Control>,
    /// The `Char` and `Edit` events, in order.
    typing: Vec<Event>,
    pub(crate) levels: Levels,
    /// Whether a text field has the keys in the next tick.
    pub(crate) keys_taken: bool,
    /// Shared with clones, since a game may read a clone to get round the borrow checker.
    wants: Rc<Cell<Wants>>,
}

impl Input {
    #[doc(hidden)]
    pub fn new(bindings: &Bindings, rate: u32) -> Self {
        let channels = if bindings.has_seats() { CHANNELS } else { 1 };
        Self {
            seats: Seats::default(),
            aims: Aims::default(),
            phone_field: None,
            channels: vec![Presses::new(bindings.actions()); channels],
            rate,
            now: 0,
            pointer: Vec2::ZERO,
            pointer_moved: false,
            second_finger: None,
            click_cancelled: false,
            drag_cancelled: false,
            wheel: 0,
            escaped: false,
            focus_lost: false,
            text: String::new(),
            control: None,
            typing: Vec::new(),
            levels: Levels::default(),
            keys_taken: false,
            wants: Rc::default(),
        }
    }

    /// Whether `action` is down. Even the shortest tap is held for one tick.
    pub fn held(&self, action: Action) -> bool {
        self.ask(action, |on, action| on.has(on.down | on.pressed, action))
    }

    /// Whether `action` went down in this tick.
    pub fn pressed(&self, action: Action) -> bool {
        self.ask(action, |on, action| on.has(on.pressed, action))
    }

    /// Whether `action` came up in this tick.
    pub fn released(&self, action: Action) -> bool {
        self.ask(action, |on, action| on.has(on.released, action))
    }

    /// True when `action` is pressed, and again and again once it has been held a while.
    pub fn repeated(&self, action: Action) -> bool {
        let (delay, period) = ((self.rate / 3).max(1), (self.rate / 12).max(1));
        let repeats = |pressed_at: u64| {
            let late = (self.now - pressed_at).checked_sub(delay.into());
            late.is_some_and(|late| late % u64::from(period) == 0)
        };
        self.pressed(action) || self.ask(action, |on, action| on.any(on.down, action, repeats))
    }

    /// Whether `action` was pressed in this tick as the second half of a double press or click:
    /// within 0.3 s of the first, or for [`Action::CLICK`] within 0.5 s and a few pixels.
    pub fn doubled(&self, action: Action) -> bool {
        if !self.pressed(action) {
            false
        } else if action.covers(Action::CLICK) {
            self.is_clicking_on()
        } else {
            self.ask(action, |on, action| {
                let first = on.last_press.by_key(self.now, self.rate);
                on.has(first & on.pressed, action)
            })
        }
    }

    /// Whether a click in this tick would be a double.
    #[doc(hidden)]
    pub fn is_clicking_on(&self) -> bool {
        let is_finger = self.device() == Device::Touch;
        let on = &self.channels[0];
        let first = (on.last_press).by_click(self.now, self.rate, self.pointer, is_finger);
        on.has(first, Action::CLICK)
    }

    /// Whether Escape went down in this tick, whatever it is bound to. Menus go back on it.
    pub fn escaped(&self) -> bool {
        self.escaped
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

    /// Where a second finger is, while the first is down too.
    pub fn second_finger(&self) -> Option<Vec2> {
        self.second_finger
    }

    /// Whether the mouse button or the first finger is down at the end of this tick.
    #[doc(hidden)]
    pub fn is_click_down(&self) -> bool {
        self.ask(Action::CLICK, |on, action| on.has(on.down, action))
    }

    /// Whether the pointer moved in this tick.
    pub fn pointer_moved(&self) -> bool {
        self.pointer_moved
    }

    /// Whether a drag has ended that the player did not end: the system took the finger for a
    /// gesture of its own, the window lost focus, or a pause came between. The drag should go back.
    pub fn click_cancelled(&self) -> bool {
        let is_forced = self.click_cancelled || self.focus_lost;
        self.drag_cancelled || is_forced && self.released(Action::CLICK)
    }

    /// Makes [`click_cancelled`](Self::click_cancelled) true for the rest of this tick. The screens
    /// call it when play goes on after they have kept the end of a drag from the game.
    pub fn cancel_drag(&mut self) {
        self.drag_cancelled = true;
    }

    /// Steps of the mouse wheel in this tick; up is positive.
    pub fn wheel(&self) -> i32 {
        self.wheel
    }

    /// What was typed in this tick, without control characters. The keys trigger their actions
    /// too, unless a `TextField` has them.
    ///
    /// Call it in every tick in which you wait for text. Typing reaches only a tick that follows
    /// such a call, so that replays hold no other.
    pub fn text(&self) -> &str {
        self.want(|wants| wants.text = true);
        &self.text
    }

    /// The key or button that went down in this tick, bound or not: for rebinding. Like
    /// [`text`](Self::text), call it in every tick in which you wait for one.
    pub fn control(&self) -> Option<Control> {
        self.want(|wants| wants.control = true);
        self.control
    }

    /// What the player used last.
    pub fn device(&self) -> Device {
        self.levels.device
    }

    /// Whether the window lost focus in this tick. That also releases every action.
    pub fn focus_lost(&self) -> bool {
        self.focus_lost
    }

    pub(crate) fn has_seats(&self) -> bool {
        self.channels.len() > 1
    }

    /// Whether `test` holds on a channel that plays `action`'s player.
    fn ask(&self, action: Action, test: impl Fn(&Presses, Action) -> bool) -> bool {
        if let [only] = &self.channels[..] {
            return test(only, action);
        }
        // There is one pointer, and menus ask about it without naming a player.
        let is_anyones = action.player == ANYONE || action == Action::CLICK;
        self.channels
            .iter()
            .zip(Controller::ALL)
            .any(|(on, controller)| {
                test(on, action.player(1))
                    && (is_anyones || self.seats.player_at(controller) == Some(action.player))
            })
    }

    /// Whether no action is held, and neither the pointer, the wheel nor Escape has stirred.
    #[doc(hidden)]
    pub fn is_idle(&self) -> bool {
        self.channels.iter().all(|on| on.down | on.pressed == 0)
            && self.wheel == 0
            && !self.pointer_moved
            && !self.escaped
    }

    /// The actions that are down.
    #[doc(hidden)]
    pub fn down(&self) -> Down {
        std::array::from_fn(|channel| self.channels.get(channel).map_or(0, |on| on.down))
    }

    /// What the game has asked of the devices.
    #[doc(hidden)]
    pub fn wants(&self) -> Wants {
        self.wants.get()
    }

    pub(super) fn want(&self, change: impl FnOnce(&mut Wants)) {
        let mut wants = self.wants.get();
        change(&mut wants);
        self.wants.set(wants);
    }

    /// This tick's `Char` and `Edit` events.
    #[doc(hidden)]
    pub fn typing(&self) -> &[Event] {
        &self.typing
    }

    /// Has the keys type in the next tick, and trigger no actions.
    #[doc(hidden)]
    pub fn take_keys(&mut self) {
        self.keys_taken = true;
        self.want(|wants| wants.text = true);
    }

    /// Moves on to the next tick, which `events` reach.
    #[doc(hidden)]
    pub fn advance(&mut self, events: &[Event]) {
        for on in &mut self.channels {
            on.end_tick(self.now, self.pointer);
        }
        assert!(
            self.has_seats() || self.seats.next_room() == 0,
            "to let players join, end `Game::bindings` with `.with_seats()`"
        );
        self.seats.begin_tick();
        self.now += 1;
        (self.wheel, self.control) = (0, None);
        (
            self.pointer_moved,
            self.click_cancelled,
            self.drag_cancelled,
        ) = (false, false, false);
        (self.escaped, self.focus_lost, self.keys_taken) = (false, false, false);
        self.text.clear();
        self.typing.clear();
        self.aims.clear();
        self.phone_field = None;
        self.want(|wants| (wants.text, wants.control) = (false, false));
        for &event in events {
            self.apply(event);
        }
        self.second_finger = self.second_finger.filter(|_| self.is_click_down());
        if self.has_seats() && !self.escaped {
            self.seat_newcomers();
        }
    }

    /// The press that takes a seat does nothing else.
    fn seat_newcomers(&mut self) {
        for (on, controller) in self.channels.iter_mut().zip(Controller::ALL) {
            // A pad's Pause is its Start, with which players expect to join.
            let is_pad = matches!(controller, Controller::Pad(_));
            let pauses = !is_pad && on.has(on.pressed, Action::PAUSE);
            let is_asking = on.pressed != 0 && !on.has(on.pressed, Action::CANCEL) && !pauses;
            if is_asking && self.seats.offer(controller) {
                on.pressed = 0;
            }
        }
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Press(code) => {
                let (channel, index) = split_code(code);
                self.channels[channel].press(index, self.now);
            }
            Event::Release(code) => {
                let (channel, index) = split_code(code);
                self.channels[channel].release(index);
            }
            Event::Knock(controller) => _ = self.seats.offer(controller),
            Event::Unplugged(pads) => self.seats.set_unplugged(pads),
            Event::Pointer(x, y) => {
                self.pointer = vec2(x.into(), y.into());
                self.pointer_moved = true;
            }
            Event::SecondFinger(at) => self.second_finger = at.map(|it| it.map(f32::from).into()),
            Event::ClickCancelled => self.click_cancelled = true,
            Event::Wheel(steps) => self.wheel += i32::from(steps),
            Event::Char(letter) => {
                self.text.push(letter);
                self.typing.push(event);
            }
            Event::Edit(_) => self.typing.push(event),
            Event::Analog(slot, analog) => self.levels.analog[usize::from(slot)] = analog,
            Event::Device(device) => self.levels.device = device,
            Event::Control(control) => self.control = Some(control),
            Event::Escape => self.escaped = true,
            Event::FocusLost => self.focus_lost = true,
            Event::WriteFailed | Event::Written | Event::SavedElsewhere(_) | Event::Arrived(_) => {}
        }
    }
}
