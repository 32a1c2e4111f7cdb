use tickquad_record::input::{
    Analog, Bindings, Down, Event, Input, Latch, PLAYERS, Pad, Rumble, Source,
};

/// The devices of a test.
#[derive(Default)]
pub(super) struct Hands {
    pub latch: Latch,
    pub analog: [Analog; PLAYERS],
    pub rumbles: Vec<Rumble>,
}

impl Hands {
    /// Adds the next tick's events but for presses and releases, and returns the actions down.
    pub fn take(&mut self, input: &Input, events: &mut Vec<Event>) -> Down {
        let mut taken = Vec::new();
        self.latch.take(input, &mut taken);
        taken.retain(|event| !matches!(event, Event::Press(_) | Event::Release(_)));
        events.append(&mut taken);
        self.latch.actions()
    }

    pub fn let_go_of_pad(&mut self, bindings: &Bindings, slot: usize) {
        self.analog[slot] = Analog::default();
        self.latch
            .set_pad(bindings, Source::Pad(slot as u8), Pad::default());
    }

    pub fn lose_focus(&mut self) {
        let device = self.latch.device;
        (self.latch, self.analog) = Default::default();
        self.latch.device = device;
    }
}
