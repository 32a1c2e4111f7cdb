use crate::input::{Bindings, Control, Event};
use macroquad::math::Vec2;
use std::collections::VecDeque;

/// Where a control is: one button can be down on two pads, or under two fingers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Device {
    Desk,
    Pad(u8),
    Touch,
}

/// Keeps device events, in order, until a tick takes them.
#[derive(Default)]
pub(crate) struct Latch {
    queue: VecDeque<Event>,
    /// What is down, and the actions it triggered then: rebinding must not strand them.
    down: Vec<(Device, Control, u64)>,
    /// The actions that are down once the whole queue is taken.
    actions: u64,
    /// Set around a change of fullscreen, for which X11 takes the focus away and gives it back.
    pub hides_focus_loss: bool,
}

impl Latch {
    /// Notes that a control is down or up. Saying the same twice, as key repeat does, is fine.
    pub fn set(&mut self, bindings: &Bindings, device: Device, control: Control, down: bool) {
        let known = (self.down.iter()).position(|&(d, c, _)| (d, c) == (device, control));
        match (known, down) {
            (None, true) => {
                let pad = if let Device::Pad(pad) = device {
                    pad
                } else {
                    0
                };
                (self.down).push((device, control, bindings.triggered_by(control, pad)));
                self.push(Event::Control(control));
            }
            (Some(index), false) => drop(self.down.swap_remove(index)),
            _ => return,
        }
        self.queue_changes();
    }

    pub fn point_at(&mut self, point: Vec2) {
        if let Some(Event::Pointer(..)) = self.queue.back() {
            self.queue.pop_back();
        }
        self.push(Event::Pointer(
            point.x.floor() as i16,
            point.y.floor() as i16,
        ));
    }

    pub fn push(&mut self, event: Event) {
        self.queue.push_back(event);
    }

    /// No release arrives for what is let go in another window, so let go of everything now.
    pub fn lose_focus(&mut self) {
        self.down.clear();
        self.queue_changes();
        if !self.hides_focus_loss {
            self.push(Event::FocusLost);
        }
    }

    /// Starts over from a game that has these actions down, as after a rewind.
    #[cfg(any(debug_assertions, test))]
    pub fn restart_from(&mut self, actions: u64) {
        self.queue.clear();
        self.actions = actions;
        self.queue_changes();
    }

    fn queue_changes(&mut self) {
        let now = self.down.iter().fold(0, |all, &(_, _, bits)| all | bits);
        for index in 0..64 {
            match (self.actions >> index & 1, now >> index & 1) {
                (0, 1) => self.push(Event::Press(index)),
                (1, 0) => self.push(Event::Release(index)),
                _ => {}
            }
        }
        self.actions = now;
    }

    /// Moves one tick's events to `events`. What a tick could not tell apart, such as a second
    /// press of one action, waits for the next.
    pub fn take(&mut self, events: &mut Vec<Event>) {
        let mut clicked = false;
        while let Some(&event) = self.queue.front() {
            match event {
                Event::Press(_) | Event::Release(_) if events.contains(&event) => break,
                // A click happens where the pointer was then.
                Event::Pointer(..) if clicked => break,
                Event::Pointer(..) => events.retain(|old| !matches!(old, Event::Pointer(..))),
                Event::Control(Control::Mouse(_)) => clicked = true,
                _ => {}
            }
            events.push(event);
            self.queue.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Action, Button, Input};
    use crate::rng::Rng;
    use macroquad::prelude::{KeyCode, MouseButton, vec2};

    struct Rig {
        bindings: Bindings,
        latch: Latch,
        input: Input,
    }

    impl Rig {
        fn new(bindings: Bindings) -> Self {
            Self {
                input: Input::new(&bindings, 60),
                latch: Latch::default(),
                bindings,
            }
        }

        fn set(&mut self, device: Device, control: Control, down: bool) {
            self.latch.set(&self.bindings, device, control, down);
        }

        fn key(&mut self, key: KeyCode, down: bool) {
            self.set(Device::Desk, Control::Key(key), down);
        }

        fn tick(&mut self) -> &Input {
            let mut events = Vec::new();
            self.latch.take(&mut events);
            self.input.advance(&events);
            &self.input
        }
    }

    #[test]
    fn each_press_and_release_reaches_exactly_one_tick() {
        let keys = [KeyCode::Up, KeyCode::Left, KeyCode::Enter];
        let actions = [Action::UP, Action::LEFT, Action::CONFIRM];
        for seed in 0..100 {
            let (mut rng, mut rig) = (Rng::new(seed), Rig::new(Bindings::default()));
            let (mut down, mut sent, mut seen) = ([false; 3], [[0; 2]; 3], [[0; 2]; 3]);
            for frame in 0..260 {
                let busy = frame < 200;
                for _ in 0..rng.range(0..6) * i32::from(busy) {
                    let (i, now) = (rng.range(0..3) as usize, rng.chance(0.5));
                    sent[i][usize::from(now)] += u32::from(down[i] != now);
                    down[i] = now;
                    rig.key(keys[i], now);
                }
                if busy && rng.chance(0.05) {
                    (0..3).for_each(|i| sent[i][0] += u32::from(std::mem::take(&mut down[i])));
                    rig.latch.lose_focus();
                }
                for _ in 0..*rng.pick(&[0, 0, 1, 1, 2, 15]).unwrap() {
                    let input = rig.tick();
                    for (i, action) in actions.into_iter().enumerate() {
                        seen[i][0] += u32::from(input.released(action));
                        seen[i][1] += u32::from(input.pressed(action));
                    }
                }
            }
            assert_eq!(seen, sent, "seed {seed}");
            assert_eq!(actions.map(|action| rig.input.held(action)), down);
        }
    }

    #[test]
    fn a_tap_within_one_frame_is_held_for_one_tick() {
        let mut rig = Rig::new(Bindings::default());
        rig.key(KeyCode::D, true);
        rig.key(KeyCode::D, false);
        assert_eq!(rig.tick().direction(), vec2(1.0, 0.0));
        assert_eq!(rig.tick().direction(), Vec2::ZERO);
    }

    #[test]
    fn an_action_stays_held_while_any_of_its_controls_is() {
        let mut rig = Rig::new(Bindings::default());
        rig.key(KeyCode::W, true);
        rig.set(Device::Pad(3), Control::Pad(Button::Up), true);
        rig.tick();
        rig.key(KeyCode::W, false);
        assert!(rig.tick().held(Action::UP));
        rig.latch.lose_focus();
        let input = rig.tick();
        assert!(input.released(Action::UP) && input.focus_lost() && !input.held(Action::UP));
    }

    #[test]
    fn two_players_have_their_own_keys_and_pads() {
        let mut rig = Rig::new(Bindings::two_players());
        rig.key(KeyCode::A, true);
        rig.key(KeyCode::Right, true);
        rig.set(Device::Pad(0), Control::Pad(Button::StickUp), true);
        rig.set(Device::Pad(1), Control::Pad(Button::Down), true);
        let input = rig.tick();
        assert_eq!(input.direction_of(1), vec2(-1.0, -1.0));
        assert_eq!(input.direction_of(2), vec2(1.0, 1.0));
    }

    #[test]
    fn a_click_keeps_its_place_when_the_pointer_moves_on() {
        let mut rig = Rig::new(Bindings::default());
        rig.latch.point_at(vec2(10.9, 20.0));
        rig.set(Device::Desk, Control::Mouse(MouseButton::Left), true);
        rig.latch.point_at(vec2(99.0, -0.5));
        let input = rig.tick();
        assert!(input.pressed(Action::CLICK) && input.pointer() == vec2(10.0, 20.0));
        assert_eq!(rig.tick().pointer(), vec2(99.0, -1.0));
    }

    #[test]
    fn a_held_action_repeats_after_a_delay() {
        let mut rig = Rig::new(Bindings::default());
        rig.key(KeyCode::Down, true);
        let repeats: Vec<_> = (0..32)
            .filter(|_| rig.tick().repeated(Action::DOWN))
            .collect();
        assert_eq!(repeats, [0, 20, 25, 30]);
    }

    #[test]
    fn a_restart_releases_what_only_the_past_held() {
        let mut rig = Rig::new(Bindings::default());
        rig.input.advance(&[Event::Press(0)]);
        rig.key(KeyCode::Left, true);
        rig.latch.restart_from(rig.input.down());
        assert_eq!(rig.tick().direction(), vec2(-1.0, 0.0));
    }
}
