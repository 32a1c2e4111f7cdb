//! Players who join, and pads that go, in a test.

use super::Harness;
use crate::game::Game;
use tickquad_record::input::{Controller, Event, slot_of};

impl<G: Game> Harness<G> {
    /// Presses a button on `controller` that does nothing else, which takes one tick. It gets a
    /// seat if the game [lets players join](crate::Seats::let_join), or a pad is missing.
    pub fn join(&mut self, controller: Controller) -> &mut Self {
        let seats = self.tick().input.seats;
        if seats.next_room() == 0 && seats.missing().is_none() {
            self.wait(1); // a lobby that has only just opened has not said so yet
        }
        self.events.push(Event::Knock(controller));
        self.wait(1)
    }

    /// Unplugs a pad, counted from 1, which takes one tick. At first all four are plugged in.
    #[track_caller]
    pub fn unplug(&mut self, pad: u8) -> &mut Self {
        let slot = slot_of(pad).expect("pads are counted from 1 to 4");
        self.down[Controller::Pad(pad).channel()] = 0;
        self.hands
            .let_go_of_pad(self.simulation.tick.settings.bindings(), slot);
        self.set_unplugged(self.tick().input.seats.unplugged() | 1 << slot)
    }

    /// Plugs a pad in again, which takes one tick.
    #[track_caller]
    pub fn plug_in(&mut self, pad: u8) -> &mut Self {
        let slot = slot_of(pad).expect("pads are counted from 1 to 4");
        self.set_unplugged(self.tick().input.seats.unplugged() & !(1 << slot))
    }

    fn set_unplugged(&mut self, pads: u8) -> &mut Self {
        self.events.push(Event::Unplugged(pads));
        self.wait(1)
    }

    /// What `player` presses with. Without a seat, player 1 has the first channel.
    #[track_caller]
    pub(super) fn controller_of(&self, player: u8) -> Controller {
        match self.tick().input.seats.controller(player) {
            Some(controller) => controller,
            None if player == 1 => Controller::Pointer,
            None => {
                panic!("player {player} has no seat: call `join` while the game lets players join")
            }
        }
    }
}
