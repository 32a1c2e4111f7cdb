mod finger;
mod party;

use crate::input::{Action, Bindings, Control, DEVICES, EDITS, Event, Input, Levels, Side};
use crate::input::{CHANNELS, Controller, PLAYERS, press_code};
use finger::Finger;
use macroquad::math::{Vec2, vec2};
use party::Party;
use tickquad_base::rng::Rng;

const LETTERS: [char; 6] = ['a', 'Z', '7', ' ', 'é', '猫'];

/// Seeded random input: it holds actions and sticks for a while, taps, drags, types, and looks away.
pub struct Monkey {
    rng: Rng,
    /// For sticks, devices and text fields, so that a seed presses the same with or without them.
    other_rng: Rng,
    /// How likely each action is to be pressed in a tick.
    urges: Vec<f32>,
    urge_to_look_away: f32,
    players: usize,
    party: Option<Party>,
    finger: Option<Finger>,
    levels: Levels,
    canvas: Vec2,
}

impl Monkey {
    pub fn new(seed: u64, bindings: &Bindings, canvas: Vec2) -> Self {
        // Pausing as often as anything else would keep the monkey in the menus.
        let urge = |action: Action| match action.player(1) {
            _ if bindings.is_kept_from_monkey(action) => 0.0,
            Action::PAUSE => 0.0005,
            Action::CANCEL | Action::CLICK => 0.01,
            Action::CONFIRM => 0.06,
            _ => 0.02,
        };
        let may_pause = !bindings.is_kept_from_monkey(Action::PAUSE);
        Self {
            rng: Rng::new(!seed), // not the numbers that the game draws
            other_rng: Rng::new(!seed ^ 1 << 63),
            urges: bindings.actions().map(urge).collect(),
            urge_to_look_away: if may_pause { 0.0002 } else { 0.0 },
            players: if bindings.has_seats() {
                PLAYERS
            } else {
                bindings.players().into()
            },
            party: bindings.has_seats().then(|| Party::new(seed, may_pause)),
            finger: Finger::new(seed, bindings, canvas),
            levels: Levels::default(),
            canvas,
        }
    }

    /// Adds the events of the tick that follows `input`'s.
    pub fn play(&mut self, input: &Input, events: &mut Vec<Event>) {
        self.press(input, events);
        if let Some(party) = &self.party {
            party.come_and_go(&input.seats, &mut self.other_rng, events);
        }
        self.fidget(events);
        // A tap would start the game before the others have sat down.
        let is_waiting = (self.party.as_ref()).is_some_and(|it| it.is_gathering(&input.seats));
        if let Some(finger) = self.finger.as_mut().filter(|_| !is_waiting) {
            finger.play(input, events);
        }
        self.push_sticks();
        // Sticks that the game never looks at would be half of the replay.
        let mut levels = self.levels;
        if !input.wants().any_analog() {
            levels.analog = input.levels.analog;
        }
        input.levels.change_to(&levels, events);
        let rng = &mut self.other_rng;
        if input.keys_taken && rng.chance(0.5) {
            events.extend(if rng.chance(0.7) {
                rng.pick(&LETTERS).copied().map(Event::Char)
            } else {
                rng.pick(&EDITS).copied().map(Event::Edit)
            });
        }
    }

    fn press(&mut self, input: &Input, events: &mut Vec<Event>) {
        let (rng, seats) = (&mut self.rng, &input.seats);
        let looks_away = rng.chance(self.urge_to_look_away);
        let is_waiting = (self.party.as_ref()).is_some_and(|party| party.is_gathering(seats));
        let count = if input.has_seats() { CHANNELS } else { 1 };
        for (channel, &down) in input.down()[..count].iter().enumerate() {
            let controller = Controller::ALL[channel];
            let player = seats.seat_of(controller);
            let plays = channel == 0 || player.is_some_and(|player| !seats.is_missing(player));
            for (index, &urge) in self.urges.iter().enumerate() {
                let is_down = down >> index & 1 == 1;
                if is_down && (looks_away || !plays || rng.chance(0.04)) {
                    events.push(Event::Release(press_code(channel, index)));
                } else if !is_down && plays && !is_waiting && !looks_away && rng.chance(urge) {
                    events.push(Event::Press(press_code(channel, index)));
                }
            }
        }
        events.extend(looks_away.then_some(Event::FocusLost));
    }

    fn fidget(&mut self, events: &mut Vec<Event>) {
        let rng = &mut self.rng;
        events.extend(match rng.range(0..200) {
            0 | 1 => {
                let mut near = |size: f32| rng.between(-8.0, size + 8.0) as i16;
                Some(Event::Pointer(near(self.canvas.x), near(self.canvas.y)))
            }
            2 => Some(Event::Wheel(if rng.chance(0.5) { 1 } else { -1 })),
            3 => rng.pick(&LETTERS).copied().map(Event::Char),
            4 => {
                let index = rng.range(0..Control::all().count() as i32);
                Control::all().nth(index as usize).map(Event::Control)
            }
            _ => None,
        });
    }

    /// Sticks and triggers rest, or are pushed all the way, as often as they are in between.
    fn push_sticks(&mut self) {
        let rng = &mut self.other_rng;
        for analog in self.levels.analog.iter_mut().take(self.players) {
            if !rng.chance(0.1) {
                continue;
            }
            let side = [Side::Left, Side::Right][usize::from(rng.chance(0.5))];
            let reach = rng.between(-1.0, 2.0).clamp(0.0, 1.0);
            if rng.chance(0.5) {
                let way = vec2(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0));
                analog.set_stick(side, way.normalize_or_zero() * reach);
            } else {
                analog.set_trigger(side, reach);
            }
        }
        if rng.chance(0.002) {
            self.levels.device = rng.pick(&DEVICES).copied().unwrap_or_default();
        }
    }
}
