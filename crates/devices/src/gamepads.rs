use std::time::Duration;
use tickquad_base::platform;
use tickquad_record::input::{Bindings, Controller, Latch, PLAYERS, Pad, Rumble, Seats, Source};

pub(super) struct Gamepads {
    system: platform::Pads,
    pads: [Pad; PLAYERS],
    last_used: usize,
    /// How hard each pad shakes, and until when.
    shaking: [(f32, Duration); PLAYERS],
}

impl Gamepads {
    pub fn new() -> Self {
        Self {
            system: platform::Pads::new(),
            pads: Default::default(),
            last_used: 0,
            shaking: Default::default(),
        }
    }

    /// Returns whether a pad was used. A stick that only drifts is not in use.
    pub fn poll(&mut self, latch: &mut Latch, bindings: &Bindings) -> bool {
        let (mut used, mut unplugged) = (false, 0);
        for (index, state) in self.system.poll().iter().enumerate() {
            let (before, now) = (self.pads[index], self.pads[index].then(state));
            if now.buttons & !before.buttons != 0 {
                (used, self.last_used) = (true, index);
            }
            self.pads[index] = now;
            unplugged |= u8::from(!state.is_present) << index;
            latch.set_pad(bindings, Source::Pad(index as u8), now);
        }
        latch.unplugged = Some(unplugged);
        used
    }

    /// The pad to shake for `player`. `is_in_use` says whether a pad is what was used last.
    pub fn held_by(
        &self,
        player: u8,
        bindings: &Bindings,
        seats: &Seats,
        is_in_use: bool,
    ) -> Option<usize> {
        if bindings.players() > 1 {
            return Some(usize::from(player - 1));
        }
        match (seats.lone_player(), seats.controller(player)) {
            // A lone player who is on the keys has left the pad lying on the desk.
            (Some(lone), _) => (player == lone && is_in_use).then_some(self.last_used),
            (None, Some(Controller::Pad(pad))) => Some(usize::from(pad - 1)),
            (None, _) => None,
        }
    }

    /// A pad does one rumble at a time, so a shot must not cut an explosion short.
    pub fn rumble(&mut self, index: usize, rumble: Rumble) {
        let (now, (strength, until)) = (platform::clock(), self.shaking[index]);
        if rumble.strength >= strength || now >= until {
            let time = Duration::from_secs_f32(rumble.seconds);
            self.shaking[index] = (rumble.strength, now + time);
            self.system.rumble(index, rumble.strength, time);
        }
    }
}
