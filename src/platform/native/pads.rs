use crate::platform::PadState;
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};

/// gilrs's buttons in the order of [`crate::Button`].
#[rustfmt::skip]
const BUTTONS: [Button; 17] = {
    use Button::*;
    [
        South, East, West, North, LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2, Select,
        Start, LeftThumb, RightThumb, DPadUp, DPadDown, DPadLeft, DPadRight, Mode,
    ]
};

pub struct Pads {
    /// `None` where the system offers no gamepads at all.
    gilrs: Option<Gilrs>,
    /// A pad keeps its slot, and so its player, while others come and go.
    slots: [Option<GamepadId>; 4],
}

impl Pads {
    pub fn new() -> Self {
        let builder = gilrs::GilrsBuilder::new().with_force_feedback(false);
        Self {
            gilrs: builder.build().ok(),
            slots: [None; 4],
        }
    }

    pub fn poll(&mut self) -> [PadState; 4] {
        let mut states = [PadState::default(); 4];
        let Some(gilrs) = &mut self.gilrs else {
            return states;
        };
        // A press counts as down for this frame even if it has already been released.
        while let Some(event) = gilrs.next_event() {
            let slot = self.slots.iter().position(|&id| id == Some(event.id));
            if let (Some(slot), EventType::ButtonPressed(pressed, _)) = (slot, event.event) {
                states[slot].buttons |= bits(|button| button == pressed);
            }
        }
        for slot in &mut self.slots {
            slot.take_if(|id| gilrs.connected_gamepad(*id).is_none());
        }
        for (id, pad) in gilrs.gamepads() {
            let find = |wanted| self.slots.iter().position(|&slot| slot == wanted);
            let Some(slot) = find(Some(id)).or(find(None)) else {
                continue;
            };
            self.slots[slot] = Some(id);
            states[slot].buttons |= bits(|button| pad.is_pressed(button));
            states[slot].axes = [
                pad.value(Axis::LeftStickX),
                -pad.value(Axis::LeftStickY),
                pad.value(Axis::RightStickX),
                -pad.value(Axis::RightStickY),
            ];
        }
        states
    }
}

fn bits(is_down: impl Fn(Button) -> bool) -> u32 {
    BUTTONS
        .iter()
        .rfold(0, |bits, &button| bits << 1 | u32::from(is_down(button)))
}
