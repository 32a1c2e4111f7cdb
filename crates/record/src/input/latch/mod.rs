//! Between the devices, which report once a frame, and the ticks, of which a frame has any number.

#[cfg(test)]
mod tests;

use super::analog::{Analog, PLAYERS, slot_of};
use super::bindings::Bindings;
use super::control::{BUTTONS, Control, Device, Source};
use super::controller::{CHANNELS, Controller, Down, press_code};
use super::event::{Edit, Event, Levels};
use super::pad::Pad;
use super::seats::Seats;
use super::state::Input;
use macroquad::input::KeyCode;
use macroquad::math::Vec2;
use std::collections::VecDeque;

#[derive(Clone, Copy)]
struct Held {
    source: Source,
    control: Control,
    controller: Controller,
    /// What it triggered when it went down: rebinding must not strand them.
    actions: u64,
}

#[derive(Clone, Copy)]
enum Queued {
    Down(Held),
    Up(Source, Control),
    AllUp,
    Event(Event),
}

impl Queued {
    fn is_pointer(&self) -> bool {
        matches!(self, Self::Event(Event::Pointer(..)))
    }

    fn is_typing(&self) -> bool {
        match self {
            Self::Down(held) => matches!(held.control, Control::Key(_)),
            _ => matches!(self, Self::Event(Event::Char(_))),
        }
    }
}

/// What the tick that is being filled has been given so far.
#[derive(Default)]
struct Given {
    pressed: Down,
    released: Down,
    /// Whether a mouse button or a finger has gone down or come up.
    has_click: bool,
}

#[derive(Clone, Copy, Default)]
struct Plugged {
    /// As it last reported.
    pad: Pad,
    /// As the game has it: at rest, after the focus is lost.
    analog: Analog,
    /// In a game without seats.
    player: u8,
}

/// Keeps device events, in order, until a tick takes them.
#[derive(Default)]
pub struct Latch {
    queue: VecDeque<Queued>,
    /// What is down as of the last tick, and the actions that the tick was told are down.
    held: Vec<Held>,
    actions: Down,
    /// The real pads, then the on-screen one.
    pads: [Plugged; PLAYERS + 1],
    /// As of the last tick. A pad has the controls of its seat.
    seats: Seats,
    /// The pads that are absent, a bit for each, once that is known.
    pub unplugged: Option<u8>,
    /// On the canvas, as of this frame, once it is known.
    pointer: Option<Vec2>,
    /// What was used last.
    pub device: Device,
    /// Set around a change of fullscreen, for which X11 takes the focus away and gives it back.
    pub hides_focus_loss: bool,
}

impl Latch {
    /// Notes that a control is down or up. Saying the same twice, as key repeat does, is fine.
    pub fn set(&mut self, bindings: &Bindings, source: Source, control: Control, down: bool) {
        self.queue.push_back(if down {
            let (controller, actions) = bindings.route(control, source, &self.seats);
            Queued::Down(Held {
                source,
                control,
                controller,
                actions,
            })
        } else {
            Queued::Up(source, control)
        });
    }

    /// Notes all of a pad at once.
    pub fn set_pad(&mut self, bindings: &Bindings, source: Source, pad: Pad) {
        let plugged = match source {
            Source::Pad(index) => &mut self.pads[usize::from(index)],
            _ => &mut self.pads[PLAYERS],
        };
        let before = std::mem::replace(&mut plugged.pad, pad);
        if before == pad {
            return;
        }
        (plugged.analog, plugged.player) = (pad.analog, bindings.player_at(source));
        for button in BUTTONS {
            if pad.is_down(button) != before.is_down(button) {
                self.set(bindings, source, Control::Pad(button), pad.is_down(button));
            }
        }
    }

    pub fn point_at(&mut self, point: Vec2) {
        let before = self.pointer.replace(point);
        if before.map(Vec2::floor) == Some(point.floor()) {
            return;
        }
        if self.queue.back().is_some_and(Queued::is_pointer) {
            self.queue.pop_back();
        }
        self.push(pointer_event(point));
    }

    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    pub fn push(&mut self, event: Event) {
        self.queue.push_back(Queued::Event(event));
    }

    /// No release arrives for what is let go in another window, so let go of everything now.
    pub fn lose_focus(&mut self) {
        self.queue.push_back(Queued::AllUp);
        for plugged in &mut self.pads {
            plugged.analog = Analog::default();
        }
        if !self.hides_focus_loss {
            self.push(Event::FocusLost);
        }
    }

    /// Starts over from a game that has these actions down, as after a rewind.
    pub fn restart_from(&mut self, actions: Down) {
        for queued in std::mem::take(&mut self.queue) {
            self.held = self.held_after(queued, false);
        }
        self.actions = actions;
    }

    /// The actions that are down, as of the last [`take`](Self::take).
    pub fn actions(&self) -> Down {
        self.actions
    }

    /// Moves to `events` those for the tick that follows `input`'s. What a tick could not tell
    /// apart, such as a second press of one action, waits for the next.
    pub fn take(&mut self, input: &Input, events: &mut Vec<Event>) {
        self.seats = input.seats;
        let is_news = |&pads: &u8| input.has_seats() && pads != input.seats.unplugged();
        events.extend(self.unplugged.filter(is_news).map(Event::Unplugged));
        if input.keys_taken {
            let is_key = |held: &&mut Held| matches!(held.control, Control::Key(_));
            self.held
                .iter_mut()
                .filter(is_key)
                .for_each(|key| key.actions = 0);
        }
        let mut given = Given::default();
        self.change_actions(actions_of(&self.held), &mut given, events);
        if let Some(point) = self.pointer
            && pointer_event(point) != pointer_event(input.pointer())
            && !self.queue.iter().any(Queued::is_pointer)
        {
            events.push(pointer_event(point)); // the game has gone back to before it moved
        }
        while let Some(&queued) = self.queue.front() {
            if !self.take_one(queued, input, &mut given, events) {
                break;
            }
            self.queue.pop_front();
        }
        let (analog, device) = (self.analog_by_player(input), self.device);
        input.levels.change_to(&Levels { analog, device }, events);
    }

    /// Returns false if `queued` has to wait for the next tick.
    fn take_one(
        &mut self,
        queued: Queued,
        input: &Input,
        given: &mut Given,
        events: &mut Vec<Event>,
    ) -> bool {
        // Only after its first tick is it known whether the game wants what was typed.
        if input.now == 0 && queued.is_typing() {
            return false;
        }
        if let Queued::Event(event) = queued {
            match event {
                // A press or a release happens where the pointer was then.
                Event::Pointer(..) if given.has_click => return false,
                Event::Pointer(..) => events.retain(|old| !matches!(old, Event::Pointer(..))),
                Event::Char(_) if !input.wants().text => return true,
                _ => {}
            }
            events.push(event);
            return true;
        }
        let held = self.held_after(queued, input.keys_taken);
        let actions = actions_of(&held);
        for (at, on) in input.channels.iter().enumerate() {
            // Letting go and pressing again in the tick after a press would not count as a double.
            let cannot_press = given.pressed[at] | given.released[at] & on.pressed;
            let (before, after) = (self.actions[at], actions[at]);
            if after & !before & cannot_press != 0 || before & !after & given.released[at] != 0 {
                return false;
            }
        }
        let is_news = held.len() != self.held.len();
        if let Queued::Down(Held { control, .. }) | Queued::Up(_, control) = queued {
            given.has_click |= is_news && matches!(control, Control::Mouse(_));
        }
        if let Queued::Down(new @ Held { control, .. }) = queued {
            let is_free = input.has_seats() && input.seats.seat_of(new.controller).is_none();
            let knocks = is_news && is_free && control.is_pad() && new.actions == 0;
            events.extend(knocks.then_some(Event::Knock(new.controller)));
            let is_wanted = is_news && input.wants().control;
            events.extend(is_wanted.then_some(Event::Control(control)));
            events.extend(key_event(control, is_news, input.keys_taken));
        }
        self.change_actions(actions, given, events);
        self.held = held;
        true
    }

    fn held_after(&self, queued: Queued, typing: bool) -> Vec<Held> {
        let mut held = self.held.clone();
        let is = |held: &Held, source, control| held.source == source && held.control == control;
        match queued {
            Queued::Down(mut new) if !held.iter().any(|old| is(old, new.source, new.control)) => {
                if typing && matches!(new.control, Control::Key(_)) {
                    new.actions = 0;
                }
                held.push(new);
            }
            Queued::Up(source, control) => held.retain(|old| !is(old, source, control)),
            Queued::AllUp => held.clear(),
            Queued::Down(_) | Queued::Event(_) => {}
        }
        held
    }

    fn change_actions(&mut self, now: Down, given: &mut Given, events: &mut Vec<Event>) {
        for (channel, down) in now.into_iter().enumerate() {
            let mut changed = self.actions[channel] ^ down;
            given.pressed[channel] |= changed & down;
            given.released[channel] |= changed & !down;
            while changed != 0 {
                let index = changed.trailing_zeros() as usize;
                events.push(match down >> index & 1 {
                    1 => Event::Press(press_code(channel, index)),
                    _ => Event::Release(press_code(channel, index)),
                });
                changed &= changed - 1;
            }
        }
        self.actions = now;
    }

    /// What the pads add up to for each player.
    fn analog_by_player(&self, input: &Input) -> [Analog; PLAYERS] {
        let mut analog = [Analog::default(); PLAYERS];
        for (number, plugged) in (1..).zip(&self.pads) {
            let player = match number {
                _ if plugged.analog == Analog::default() => None,
                _ if !input.has_seats() => Some(plugged.player),
                1..=4 => input.seats.player_at(Controller::Pad(number)),
                _ => input.seats.player_at(Controller::Pointer),
            };
            if let Some(slot) = player.and_then(slot_of) {
                analog[slot] = analog[slot].join(plugged.analog);
            }
        }
        analog
    }
}

fn actions_of(held: &[Held]) -> Down {
    let mut down = [0; CHANNELS];
    for held in held {
        down[held.controller.channel()] |= held.actions;
    }
    down
}

/// What a key that has gone down, or repeats, means apart from its actions.
fn key_event(control: Control, is_new: bool, typing: bool) -> Option<Event> {
    let Control::Key(key) = control else {
        return None;
    };
    if typing {
        let edit = Edit::of(key).filter(|edit| is_new || edit.repeats());
        return edit.map(Event::Edit);
    }
    (is_new && key == KeyCode::Escape).then_some(Event::Escape)
}

fn pointer_event(point: Vec2) -> Event {
    Event::Pointer(point.x.floor() as i16, point.y.floor() as i16)
}
