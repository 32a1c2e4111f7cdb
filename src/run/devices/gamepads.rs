use std::time::Duration;
use tickquad_base::platform;
use tickquad_record::input::{Bindings, Latch, PLAYERS, Pad, Rumble, Source};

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
        let mut used = false;
        for (index, state) in self.system.poll().iter().enumerate() {
            let (before, now) = (self.pads[index], self.pads[index].then(state));
            if now.buttons & !before.buttons != 0 {
                (used, self.last_used) = (true, index);
            }
            self.pads[index] = now;
            latch.set_pad(bindings, Source::Pad(index as u8), now);
        }
        used
    }

    /// A pad does one rumble at a time, so a shot must not cut an explosion short.
    pub fn rumble(&mut self, rumble: Rumble, bindings: &Bindings) {
        let index = match bindings.players() {
            1 if rumble.player == 1 => self.last_used,
            1 => return,
            _ => usize::from(rumble.player - 1),
        };
        let (now, (strength, until)) = (platform::clock(), self.shaking[index]);
        if rumble.strength >= strength || now >= until {
            let time = Duration::from_secs_f32(rumble.seconds);
            self.shaking[index] = (rumble.strength, now + time);
            self.system.rumble(index, rumble.strength, time);
        }
    }
}
