//! Numbers the voices, and gathers the orders for them.

use crate::output::order::{Levels, Order, Source};

pub struct Voice {
    id: u32,
    levels: Levels,
}

#[derive(Default)]
pub struct Voices {
    pub orders: Vec<Order>,
    last_id: u32,
}

impl Voices {
    pub fn start(&mut self, source: Source, levels: Levels) -> Voice {
        self.last_id = self.last_id.wrapping_add(1);
        let id = self.last_id;
        self.orders.push(Order::Start(id, source, levels));
        Voice { id, levels }
    }

    pub fn adjust(&mut self, voice: &mut Voice, levels: Levels) {
        if voice.levels != levels {
            voice.levels = levels;
            self.orders.push(Order::Adjust(voice.id, levels));
        }
    }

    pub fn stop(&mut self, voice: Voice) {
        self.orders.push(Order::Stop(voice.id));
    }
}

/// A volume that a game asked for, within bounds.
pub fn gain(volume: f32) -> f32 {
    if volume > 0.0 { volume.min(4.0) } else { 0.0 }
}
