//! Which player holds which controller.
//!
//! Replays store what each controller did. The seats follow from that and from the game's calls.

use super::analog::{PLAYERS, slot_of};
use super::controller::{Controller, Scheme};
use serde::{Deserialize, Serialize};

/// Who is playing, and with what. A seat's number is its player's, counted from 1.
///
/// End `Game::bindings` with [`with_seats`](super::Bindings::with_seats), and find this in
/// `tick.input.seats` and `frame.seats`. While nobody is seated, player 1 has every device. So has
/// a lone player, except while others may join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seats {
    taken: [Option<Controller>; PLAYERS],
    changes: [Option<SeatChange>; PLAYERS],
    /// A bit for each pad that is absent.
    unplugged: u8,
    /// How many players there is room for in this tick, and in the next. Outside a lobby it is 0.
    room: u8,
    next_room: u8,
}

/// What has happened to a seat in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatChange {
    /// A player took it.
    Joined,
    /// Its pad was unplugged, or went to sleep.
    Lost,
    /// Its pad came back, or a free controller took that pad's place.
    Back,
}

impl Seats {
    /// Lets a press on a free controller take the first free seat, until `most` are taken. Call it
    /// in every tick of your lobby. The game does not see that press. Cancel and the keys that pause
    /// never join. A click or a tap seats a lone player, who gives way to the first pad or key.
    pub fn let_join(&mut self, most: u8) {
        self.next_room = most;
    }

    /// The players who have a seat, in order.
    pub fn players(&self) -> impl Iterator<Item = u8> + use<> {
        (1..)
            .zip(self.taken)
            .filter_map(|(player, seat)| seat.and(Some(player)))
    }

    /// How many seats are taken.
    pub fn count(&self) -> usize {
        self.taken.iter().flatten().count()
    }

    /// Whether `player` has joined.
    pub fn is_taken(&self, player: u8) -> bool {
        self.controller(player).is_some()
    }

    /// What `player` joined with.
    pub fn controller(&self, player: u8) -> Option<Controller> {
        self.taken[slot_of(player)?]
    }

    /// What happened to the seat of `player` in this tick.
    pub fn change(&self, player: u8) -> Option<SeatChange> {
        self.changes[slot_of(player)?]
    }

    /// Whether the pad of `player` has gone. The seat is kept until that pad comes back, a free
    /// controller is pressed, or you make the player [`leave`](Self::leave).
    pub fn is_missing(&self, player: u8) -> bool {
        matches!(self.controller(player), Some(Controller::Pad(pad)) if !self.is_plugged(pad))
    }

    /// The first player who [is missing](Self::is_missing).
    pub fn missing(&self) -> Option<u8> {
        self.players().find(|&player| self.is_missing(player))
    }

    /// Frees the seat of `player`. The others keep theirs.
    pub fn leave(&mut self, player: u8) {
        if let Some(slot) = slot_of(player) {
            self.taken[slot] = None;
        }
    }

    /// Frees every seat.
    pub fn clear(&mut self) {
        self.taken = Default::default();
    }

    /// Whether the mouse and the touch screen are `player`'s. They go with the keyboard, or else
    /// to the first player.
    pub fn has_pointer(&self, player: u8) -> bool {
        self.player_at(Controller::Pointer) == Some(player)
    }

    /// The controls that `player` can rebind. A player who joined by pointer has none.
    pub fn scheme(&self, player: u8) -> Option<Scheme> {
        match self.controller(player)? {
            Controller::Pointer => None,
            Controller::LeftKeys => Some(Scheme::LeftKeys),
            Controller::RightKeys => Some(Scheme::RightKeys),
            Controller::Pad(_) => Some(Scheme::Pad(player)),
        }
    }

    /// The player who has every device, if one has.
    #[doc(hidden)]
    pub fn lone_player(&self) -> Option<u8> {
        match self.count() {
            0 => Some(1),
            1 if self.room < 2 => self.players().next(),
            _ => None,
        }
    }

    /// The player whom `controller` plays.
    pub(crate) fn player_at(&self, controller: Controller) -> Option<u8> {
        let player = self.seat_of(controller).or(self.lone_player());
        if player.is_some() || controller != Controller::Pointer {
            return player;
        }
        (self.seat_of(Controller::LeftKeys))
            .or(self.seat_of(Controller::RightKeys))
            .or(self.players().next())
    }

    pub(crate) fn seat_of(&self, controller: Controller) -> Option<u8> {
        self.players()
            .find(|&player| self.controller(player) == Some(controller))
    }

    /// How many players the next tick has room for.
    #[doc(hidden)]
    pub fn next_room(&self) -> usize {
        self.next_room.into()
    }

    #[doc(hidden)]
    pub fn unplugged(&self) -> u8 {
        self.unplugged
    }

    pub(crate) fn is_plugged(&self, pad: u8) -> bool {
        slot_of(pad).is_some_and(|slot| self.unplugged >> slot & 1 == 0)
    }

    pub(super) fn begin_tick(&mut self) {
        self.room = std::mem::take(&mut self.next_room);
        self.changes = Default::default();
    }

    pub(super) fn set_unplugged(&mut self, unplugged: u8) {
        let before = *self;
        self.unplugged = unplugged;
        for player in self.players() {
            match (before.is_missing(player), self.is_missing(player)) {
                (false, true) => self.note(player, SeatChange::Lost),
                (true, false) => self.note(player, SeatChange::Back),
                _ => {}
            }
        }
    }

    /// Answers a press on `controller`. Returns whether that gave it a seat.
    pub(super) fn offer(&mut self, controller: Controller) -> bool {
        let is_taken = self.seat_of(controller).is_some();
        let Some((player, change)) = self.place_for(controller).filter(|_| !is_taken) else {
            return false;
        };
        self.taken[usize::from(player - 1)] = Some(controller);
        if let Some(change) = change {
            self.note(player, change);
        }
        true
    }

    fn place_for(&self, controller: Controller) -> Option<(u8, Option<SeatChange>)> {
        // With others at the table, a click is for the menu.
        let may_sit = |others: usize| controller != Controller::Pointer || others == 0;
        if let Some(player) = self.missing() {
            return may_sit(self.count() - 1).then_some((player, Some(SeatChange::Back)));
        }
        // The click may only have been to wake the window.
        if let Some(player) = self.seat_of(Controller::Pointer) {
            return (self.room > 0).then_some((player, None));
        }
        let free = (1..=PLAYERS as u8).find(|&player| !self.is_taken(player))?;
        let has_room = self.count() < usize::from(self.room);
        (has_room && may_sit(self.count())).then_some((free, Some(SeatChange::Joined)))
    }

    fn note(&mut self, player: u8, change: SeatChange) {
        self.changes[usize::from(player - 1)] = Some(change);
    }
}
