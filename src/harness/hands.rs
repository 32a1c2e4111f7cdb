use tickquad_record::input::{Analog, Event, Input, Latch, PLAYERS, Rumble};

/// The devices of a test.
#[derive(Default)]
pub(super) struct Hands {
    pub latch: Latch,
    pub analog: [Analog; PLAYERS],
    pub rumbles: Vec<Rumble>,
}

impl Hands {
    /// Adds the next tick's events but for presses and releases, and returns the actions down.
    pub fn take(&mut self, input: &Input, events: &mut Vec<Event>) -> u64 {
        let mut taken = Vec::new();
        self.latch.take(input, &mut taken);
        taken.retain(|event| !matches!(event, Event::Press(_) | Event::Release(_)));
        events.append(&mut taken);
        self.latch.actions()
    }

    pub fn lose_focus(&mut self) {
        let device = self.latch.device;
        (self.latch, self.analog) = Default::default();
        self.latch.device = device;
    }
}
