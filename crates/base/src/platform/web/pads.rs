use crate::platform::pads::PadState;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn tickquad_pad(index: usize, state: &mut PadState);
    safe fn tickquad_rumble(index: usize, strength: f32, millis: u32);
}

pub struct Pads;

impl Pads {
    pub fn new() -> Self {
        Self
    }

    pub fn poll(&mut self) -> [PadState; 4] {
        std::array::from_fn(|index| {
            let mut state = PadState::default();
            tickquad_pad(index, &mut state);
            state
        })
    }

    pub fn rumble(&mut self, index: usize, strength: f32, time: std::time::Duration) {
        tickquad_rumble(index, strength, time.as_millis() as u32);
    }
}
