//! The game's side of `--online`, and of the peers in a test.

use crate::game::Tick;
use serde::{Deserialize, Serialize};
use tickquad_online::script::{DOOR, Monkeys, Order, Report};
use tickquad_online::status::Status;
use tickquad_online::timeline::{pack, unpack};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Script {
    /// A match starts by itself when the room has this many players.
    pub players: Option<u8>,
    pub monkeys: Option<Monkeys>,
    /// The ticks for which something has been wrong.
    troubled: u32,
}

impl Script {
    /// Takes this tick's orders, and returns the room to enter if there is one.
    pub fn obey(&mut self, goal: &mut Option<u32>, tick: &mut Tick) -> Option<String> {
        let mut place = None;
        for order in tick.received(DOOR).iter().filter_map(|bytes| unpack(bytes)) {
            match order {
                Order::Meet { room, players } => {
                    (place, self.players) = (Some(room), Some(players))
                }
                Order::Reach(ticks) => *goal = Some(ticks),
                Order::Monkeys(are_on) => {
                    self.monkeys = are_on.then(|| Monkeys::new(tick.rng.next_u32().into()));
                }
            }
            tick.send(DOOR, pack(&Report::Heard));
        }
        place
    }

    pub fn report(&mut self, status: Status, reached: Option<(u32, u64)>, tick: &mut Tick) {
        if let Some((ticks, hash)) = reached {
            tick.send(DOOR, pack(&Report::Reached { ticks, hash }));
        }
        let Status::Trouble(problem) = status else {
            self.troubled = 0;
            return;
        };
        self.troubled = self.troubled.saturating_add(1);
        if self.troubled == tick.ticks_in(1.0) {
            tick.send(DOOR, pack(&Report::Trouble(problem)));
        }
    }
}
