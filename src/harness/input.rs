//! Keys, buttons and sticks in a test, which go through the bindings as a player's do.

use super::Harness;
use crate::game::Game;
use macroquad::input::KeyCode;
use macroquad::math::Vec2;
use tickquad_base::platform::PadState;
use tickquad_record::input::{Action, Control, Device, Event, Pad, Rumble, Side, Source};
use tickquad_record::input::{Analog, Controller, slot_of};

impl<G: Game> Harness<G> {
    /// Holds a stick at `push` from the next tick on, as [`Input::stick`](crate::Input::stick) will give it. Past
    /// half way it triggers its actions too. It runs no tick itself.
    pub fn stick(&mut self, side: Side, push: Vec2) -> &mut Self {
        self.stick_of(1, side, push)
    }

    /// [`stick`](Self::stick) for one of several players, counted from 1.
    #[track_caller]
    pub fn stick_of(&mut self, player: u8, side: Side, push: Vec2) -> &mut Self {
        self.move_pad(player, |analog| analog.set_stick(side, push))
    }

    /// Holds a trigger at `pull` from the next tick on. Past half way it triggers its actions
    /// too. It runs no tick itself.
    pub fn trigger(&mut self, side: Side, pull: f32) -> &mut Self {
        self.trigger_of(1, side, pull)
    }

    /// [`trigger`](Self::trigger) for one of several players, counted from 1.
    #[track_caller]
    pub fn trigger_of(&mut self, player: u8, side: Side, pull: f32) -> &mut Self {
        self.move_pad(player, |analog| analog.set_trigger(side, pull))
    }

    /// Makes `device` the one used last, from the next tick on. It runs no tick itself.
    pub fn use_device(&mut self, device: Device) -> &mut Self {
        self.hands.latch.device = device;
        self
    }

    /// Taps a real key or button, which does whatever it is bound to. It takes two ticks: one
    /// to reach for it, and one with it down.
    pub fn tap(&mut self, control: Control) -> &mut Self {
        self.stroke(Some(control), None)
    }

    /// Types `text` with a [`tap`](Self::tap) for each letter, on a US keyboard. `\n` is Enter.
    /// Unlike [`type_text`](Self::type_text), it shows whether typing triggers actions.
    pub fn type_keys(&mut self, text: &str) -> &mut Self {
        self.use_device(Device::Keyboard);
        for letter in text.chars() {
            self.stroke(key_for(letter), Some(letter).filter(|l| !l.is_control()));
        }
        self
    }

    /// Ends a drag as a phone does when it takes the finger for a gesture of its own: see
    /// [`click_cancelled`](crate::Input::click_cancelled). It takes one tick.
    #[track_caller]
    pub fn cancel_click(&mut self) -> &mut Self {
        self.events.push(Event::ClickCancelled);
        self.up(Action::CLICK).wait(1)
    }

    /// The rumbles asked for so far.
    pub fn rumbles(&self) -> &[Rumble] {
        &self.hands.rumbles
    }

    fn stroke(&mut self, control: Option<Control>, letter: Option<char>) -> &mut Self {
        self.wait(1);
        if let Some(control) = control {
            self.set_control(control, true);
        }
        self.events.extend(letter.map(Event::Char));
        self.wait(1);
        if let Some(control) = control {
            self.set_control(control, false);
        }
        self
    }

    fn set_control(&mut self, control: Control, down: bool) {
        let (source, device) = match control {
            Control::Key(_) => (Source::Desk, Device::Keyboard),
            Control::Mouse(_) => (Source::Desk, Device::Mouse),
            _ => (Source::Pad(0), Device::Pad),
        };
        let bindings = self.simulation.tick.settings.bindings();
        self.hands.latch.set(bindings, source, control, down);
        self.use_device(device);
    }

    #[track_caller]
    fn move_pad(&mut self, player: u8, change: impl FnOnce(&mut Analog)) -> &mut Self {
        let bindings = self.simulation.tick.settings.bindings();
        let seats = &self.simulation.tick.input.seats;
        let number = match seats.controller(player) {
            Some(Controller::Pad(number)) => number,
            _ if bindings.players() == 1 && seats.lone_player() == Some(player) => 1,
            _ if bindings.has_seats() => panic!("player {player} has not joined with a pad"),
            _ => player,
        };
        let Some(slot) =
            slot_of(number).filter(|_| bindings.has_seats() || player <= bindings.players())
        else {
            panic!("player {player} has no pad: `Game::bindings` has no action of theirs");
        };
        change(&mut self.hands.analog[slot]);
        let analog = self.hands.analog[slot];
        let (left, right) = (analog.stick(Side::Left), analog.stick(Side::Right));
        let mut pad = Pad::default().then(&PadState {
            axes: [left.x, left.y, right.x, right.y],
            triggers: [Side::Left, Side::Right].map(|side| analog.trigger(side)),
            ..PadState::default()
        });
        pad.analog = analog;
        let source = Source::Pad(slot as u8);
        self.hands.latch.set_pad(bindings, source, pad);
        self.use_device(Device::Pad)
    }
}

/// The key that types `letter`, with or without Shift, on a US keyboard.
fn key_for(letter: char) -> Option<Control> {
    const SHIFTED: &str = "~!@#$%^&*()_+{}|:\"<>?";
    const PLAIN: &str = "`1234567890-=[]\\;',./";
    let key = match letter {
        ' ' => KeyCode::Space,
        '\n' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        _ => {
            let unshifted = SHIFTED.find(letter).and_then(|at| PLAIN.chars().nth(at));
            let name = unshifted.unwrap_or(letter).to_ascii_uppercase().to_string();
            return Control::all().find(|control| !control.is_pad() && control.name() == name);
        }
    };
    Some(Control::Key(key))
}
