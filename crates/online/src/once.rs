//! Keeps a correction from repeating a sound or a rumble.

use serde::{Deserialize, Serialize};

/// The effects that a player has lately been given.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Once(Vec<Given>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Given {
    tick: u32,
    kind: u64,
    /// Whether its tick was taken back, and no tick has asked for it again.
    is_spare: bool,
}

impl Once {
    /// Takes back the ticks from `tick` on.
    pub fn rewind(&mut self, tick: u32) {
        for given in &mut self.0 {
            given.is_spare |= given.tick >= tick;
        }
    }

    /// Whether an effect of this `kind`, which `tick` asks for, has yet to be given. A correction
    /// often moves an effect, so one of the same kind that was taken back stands for it.
    pub fn is_new(&mut self, tick: u32, kind: u64, within: u32) -> bool {
        let distance = |given: &Given| given.tick.abs_diff(tick);
        let spares = self
            .0
            .iter_mut()
            .filter(|it| it.is_spare && it.kind == kind);
        let nearest = spares.min_by_key(|given| distance(given));
        let is_spare = false;
        let now = Given {
            tick,
            kind,
            is_spare,
        };
        match nearest.filter(|given| distance(given) <= within) {
            Some(given) => *given = now,
            None => {
                self.0.push(now);
                return true;
            }
        }
        false
    }

    pub fn forget_before(&mut self, tick: u32) {
        self.0.retain(|given| given.tick >= tick);
    }
}
