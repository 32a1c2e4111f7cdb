//! Gamepads, with or without the `gamepad` feature.

/// What a pad reports, in the web's standard mapping. An absent pad is all zeros.
#[derive(Clone, Copy, Default)]
#[repr(C)] // the page writes into it
pub struct PadState {
    pub buttons: u32,
    /// Left x, left y, right x, right y; right and down are positive.
    pub axes: [f32; 4],
    /// Left and right, from 0 to 1.
    pub triggers: [f32; 2],
    pub is_present: bool,
}

#[cfg(not(feature = "gamepad"))]
pub struct Pads;

#[cfg(not(feature = "gamepad"))]
impl Pads {
    pub fn new() -> Self {
        Self
    }

    pub fn poll(&mut self) -> [PadState; 4] {
        Default::default()
    }

    pub fn rumble(&mut self, _index: usize, _strength: f32, _time: std::time::Duration) {}
}
