use crate::platform::pads::PadState;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};
use std::time::Duration;

/// gilrs's buttons in the order of `Button`.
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
    /// The pad that each slot had last, so that two which come back do not swap players.
    last_ids: [Option<GamepadId>; 4],
    /// Each slot's last rumble, which would stop if it were dropped.
    effects: [Option<Effect>; 4],
}

impl Pads {
    pub fn new() -> Self {
        // The default filters have a dead zone, which would add to ours.
        let builder = GilrsBuilder::new().with_default_filters(false);
        Self {
            gilrs: builder.set_update_state(false).build().ok(),
            slots: [None; 4],
            last_ids: [None; 4],
            effects: Default::default(),
        }
    }

    pub fn poll(&mut self) -> [PadState; 4] {
        let mut states = [PadState::default(); 4];
        let Some(gilrs) = &mut self.gilrs else {
            return states;
        };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            // A press counts as down for this frame even if it has already been released.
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
            let own = (0..4).find(|&at| self.slots[at].is_none() && self.last_ids[at] == Some(id));
            let Some(slot) = find(Some(id)).or(own).or(find(None)) else {
                continue;
            };
            (self.slots[slot], self.last_ids[slot]) = (Some(id), Some(id));
            states[slot].is_present = true;
            states[slot].buttons |= bits(|button| pad.is_pressed(button));
            states[slot].axes = [
                pad.value(Axis::LeftStickX),
                -pad.value(Axis::LeftStickY),
                pad.value(Axis::RightStickX),
                -pad.value(Axis::RightStickY),
            ];
            states[slot].triggers = [Button::LeftTrigger2, Button::RightTrigger2]
                .map(|trigger| pad.button_data(trigger).map_or(0.0, |data| data.value()));
        }
        states
    }

    /// A pad that is absent, or has no motors, does nothing.
    pub fn rumble(&mut self, slot: usize, strength: f32, time: Duration) {
        let (Some(gilrs), Some(id)) = (&mut self.gilrs, self.slots[slot]) else {
            return;
        };
        let magnitude = (strength * f32::from(u16::MAX)) as u16;
        // gilrs counts in steps of 50 ms, and plays two more than it is told. Those are silent.
        let scheduling = Replay {
            after: Ticks::default(),
            play_for: Ticks::from(time).max(Ticks::from_ms(1)),
            with_delay: Ticks::from_ms(100),
        };
        let motor = |kind| BaseEffect {
            kind,
            scheduling,
            ..BaseEffect::default()
        };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude }))
            .add_effect(motor(BaseEffectType::Weak { magnitude }))
            .repeat(Repeat::For(scheduling.play_for))
            .gamepads(&[id])
            .finish(gilrs);
        self.effects[slot] = effect.ok().filter(|effect| effect.play().is_ok());
    }
}

fn bits(is_down: impl Fn(Button) -> bool) -> u32 {
    BUTTONS
        .iter()
        .rfold(0, |bits, &button| bits << 1 | u32::from(is_down(button)))
}
