//! Which machine plays which of a round's players. The host decides, and tells the others.

use crate::link::PeerId;
use serde::{Deserialize, Serialize};
use tickquad_record::input::PLAYERS;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub peer: PeerId,
    /// Which of that machine's players it is, from 0.
    pub local: u8,
    /// Otherwise the seat is kept for their return, until a newcomer needs it.
    pub is_here: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seats(pub [Option<Seat>; PLAYERS]);

impl Seats {
    pub fn is_sound(&self) -> bool {
        self.taken()
            .all(|(_, seat)| usize::from(seat.local) < PLAYERS)
    }

    /// Each seat that is taken, with its index.
    pub fn taken(self) -> impl Iterator<Item = (usize, Seat)> {
        (0..)
            .zip(self.0)
            .filter_map(|(index, seat)| Some((index, seat?)))
    }

    pub fn of(self, peer: PeerId) -> impl Iterator<Item = (usize, Seat)> {
        self.taken().filter(move |(_, seat)| seat.peer == peer)
    }

    pub fn has(self, peer: PeerId) -> bool {
        self.of(peer).next().is_some()
    }

    pub fn is_full(self) -> bool {
        self.taken().filter(|(_, seat)| seat.is_here).count() == PLAYERS
    }

    /// Seats the players of `machines`, each of which has a bit for each of its own, as far as there
    /// is room. Everyone else is marked as gone.
    pub fn fill(&mut self, machines: &[(PeerId, u8)]) {
        let is_wanted = |peer, local| {
            (machines.iter()).any(|&(id, players)| id == peer && players >> local & 1 == 1)
        };
        for seat in self.0.iter_mut().flatten() {
            seat.is_here = is_wanted(seat.peer, seat.local);
        }
        for &(peer, _) in machines {
            for local in (0..PLAYERS as u8).filter(|&local| is_wanted(peer, local)) {
                if self.of(peer).any(|(_, seat)| seat.local == local) {
                    continue;
                }
                let unused = self.0.iter().position(Option::is_none);
                let left = || Some(self.taken().find(|(_, seat)| !seat.is_here)?.0);
                if let Some(index) = unused.or_else(left) {
                    self.0[index] = Some(Seat {
                        peer,
                        local,
                        is_here: true,
                    });
                }
            }
        }
    }

    /// Frees the seats of those who have gone.
    pub fn clear_the_absent(&mut self) {
        self.0 = self.0.map(|seat| seat.filter(|seat| seat.is_here));
    }
}
