/// What `update` asks of the devices, by calling the getters of these parts of its input.
///
/// Only such a call tells a game that takes typing from one whose replays must not hold any, and a
/// game that aims with a stick from one whose phone has no room for it. This decides what later
/// ticks are given. Whatever a tick is given is recorded, so no replay depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wants {
    /// Whether the last tick asked what was typed.
    pub text: bool,
    /// Whether the last tick asked which key or button went down.
    pub control: bool,
    /// Whether any tick so far has asked for each stick, by `Side`.
    pub sticks: [bool; 2],
    /// The same for each trigger.
    pub triggers: [bool; 2],
}

impl Wants {
    pub fn any_analog(&self) -> bool {
        self.sticks != [false; 2] || self.triggers != [false; 2]
    }
}
