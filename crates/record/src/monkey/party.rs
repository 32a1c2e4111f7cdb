//! Monkeys who take seats, and lose their pads.

use crate::input::{Controller, Event, PLAYERS, Seats};
use tickquad_base::rng::Rng;

pub(super) struct Party {
    /// How many want to play. It differs from seed to seed.
    size: usize,
    urge_to_unplug: f32,
}

impl Party {
    /// A lost pad pauses the game, so that happens only if it `may_pause`.
    pub fn new(seed: u64, may_pause: bool) -> Self {
        Self {
            size: (seed % PLAYERS as u64) as usize + 1,
            urge_to_unplug: if may_pause { 0.0005 } else { 0.0 },
        }
    }

    /// Whether some are still to join. The others do not start without them.
    pub fn is_gathering(&self, seats: &Seats) -> bool {
        seats.count() < self.size.min(seats.next_room())
    }

    pub fn come_and_go(&self, seats: &Seats, rng: &mut Rng, events: &mut Vec<Event>) {
        // A game may not start until it is full, so a latecomer turns up in the end.
        let has_room = seats.count() < seats.next_room() || seats.missing().is_some();
        if self.is_gathering(seats) || has_room && rng.chance(0.01) {
            let is_there =
                |it: &Controller| !matches!(*it, Controller::Pad(pad) if !seats.is_plugged(pad));
            let controller = rng.pick(&Controller::ALL).copied().filter(is_there);
            events.extend(controller.map(Event::Knock));
        }
        if seats.unplugged() != 0 && rng.chance(0.02) {
            events.push(Event::Unplugged(0));
        } else if rng.chance(self.urge_to_unplug) {
            events.push(Event::Unplugged(rng.range(1..1 << PLAYERS) as u8));
        }
    }
}
