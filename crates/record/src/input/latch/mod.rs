//! Between the devices, which report once a frame, and the ticks, of which a frame has any number.

#[cfg(test)]
mod tests;

use super::{Analog, BUTTONS, Bindings, Control, Device, Edit, Event, Input, Levels, PLAYERS, Pad};
use macroquad::math::Vec2;
use std::collections::VecDeque;

/// Where a control is: one button can be down on two pads, or under two fingers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Desk,
    Pad(u8),
    Touch,
}

#[derive(Clone, Copy)]
struct Held {
    source: Source,
    control: Control,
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
}

#[derive(Clone, Copy, Default)]
struct Plugged {
    /// As it last reported.
    pad: Pad,
    /// As the game has it: at rest, after the focus is lost.
    analog: Analog,
    player: u8,
}

/// Keeps device events, in order, until a tick takes them.
#[derive(Default)]
pub struct Latch {
    queue: VecDeque<Queued>,
    /// What is down as of the last tick, and the actions that the tick was told are down.
    held: Vec<Held>,
    actions: u64,
    /// The real pads, then the on-screen one.
    pads: [Plugged; PLAYERS + 1],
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
            Queued::Down(Held {
                source,
                control,
                actions: bindings.triggered_by(control, source),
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
    pub fn restart_from(&mut self, actions: u64) {
        for queued in std::mem::take(&mut self.queue) {
            self.held = self.held_after(queued, false);
        }
        self.actions = actions;
    }

    /// The actions that are down, as of the last [`take`](Self::take).
    pub fn actions(&self) -> u64 {
        self.actions
    }

    /// Moves to `events` those for the tick that follows `input`'s. What a tick could not tell
    /// apart, such as a second press of one action, waits for the next.
    pub fn take(&mut self, input: &Input, events: &mut Vec<Event>) {
        let typing = input.keys_taken();
        for held in &mut self.held {
            if typing && matches!(held.control, Control::Key(_)) {
                held.actions = 0;
            }
        }
        self.change_actions(actions_of(&self.held), events);
        if let Some(point) = self.pointer
            && !self.queue.iter().any(Queued::is_pointer)
            && pointer_event(point) != pointer_event(input.pointer())
        {
            events.push(pointer_event(point)); // the game has gone back to before it moved
        }
        while let Some(&queued) = self.queue.front() {
            if !self.take_one(queued, typing, events) {
                break;
            }
            self.queue.pop_front();
        }
        input.levels().change_to(&self.levels(), events);
    }

    /// Returns false if `queued` has to wait for the next tick.
    fn take_one(&mut self, queued: Queued, typing: bool, events: &mut Vec<Event>) -> bool {
        if let Queued::Event(event) = queued {
            if let Event::Pointer(..) = event {
                // A click happens where the pointer was then.
                let is_click = |old: &Event| matches!(old, Event::Control(Control::Mouse(_)));
                if events.iter().any(is_click) {
                    return false;
                }
                events.retain(|old| !matches!(old, Event::Pointer(..)));
            }
            events.push(event);
            return true;
        }
        let held = self.held_after(queued, typing);
        if changes(self.actions, actions_of(&held)).any(|change| events.contains(&change)) {
            return false;
        }
        if let Queued::Down(Held { control, .. }) = queued {
            let is_new = held.len() > self.held.len();
            events.extend(is_new.then_some(Event::Control(control)));
            if let Control::Key(key) = control {
                let edit = Edit::of(key).filter(|edit| typing && (is_new || edit.repeats()));
                events.extend(edit.map(Event::Edit));
            }
        }
        self.change_actions(actions_of(&held), events);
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

    fn change_actions(&mut self, now: u64, events: &mut Vec<Event>) {
        events.extend(changes(self.actions, now));
        self.actions = now;
    }

    fn levels(&self) -> Levels {
        let mut levels = Levels {
            device: self.device,
            ..Levels::default()
        };
        for plugged in &self.pads {
            if let Some(slot) = super::slot_of(plugged.player) {
                levels.analog[slot] = levels.analog[slot].join(plugged.analog);
            }
        }
        levels
    }
}

fn actions_of(held: &[Held]) -> u64 {
    held.iter().fold(0, |all, held| all | held.actions)
}

/// The presses and releases that lead from one set of actions to another.
fn changes(before: u64, now: u64) -> impl Iterator<Item = Event> {
    let changed = before ^ now;
    let indices = 0..(u64::BITS - changed.leading_zeros()) as u8;
    indices
        .filter(move |index| changed >> index & 1 == 1)
        .map(move |index| match now >> index & 1 {
            1 => Event::Press(index),
            _ => Event::Release(index),
        })
}

fn pointer_event(point: Vec2) -> Event {
    Event::Pointer(point.x.floor() as i16, point.y.floor() as i16)
}
