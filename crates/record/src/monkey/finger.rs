//! The monkey's taps and drags. Most are aimed at widgets.

use crate::aim::Aim;
use crate::input::{Action, Bindings, Event, Input, press_code};
use macroquad::math::{Vec2, vec2};
use tickquad_base::rng::Rng;

/// Longer than a long press, at the usual tick rate.
const LONG: u32 = 40;

pub(super) struct Finger {
    rng: Rng,
    /// The code of Click.
    click: u16,
    canvas: Vec2,
    stroke: Option<Stroke>,
}

struct Stroke {
    ticks_left: u32,
    is_drag: bool,
    is_pinch: bool,
}

impl Finger {
    /// `None` if the monkey cannot click.
    pub fn new(seed: u64, bindings: &Bindings, canvas: Vec2) -> Option<Self> {
        let index = bindings.actions().position(|it| it == Action::CLICK)?;
        (!bindings.is_kept_from_monkey(Action::CLICK)).then(|| Self {
            rng: Rng::new(!seed ^ 1 << 62),
            click: press_code(0, index),
            canvas,
            stroke: None,
        })
    }

    /// Adds to the monkey's other `events` of this tick, and drops those that would spoil a stroke.
    pub fn play(&mut self, input: &Input, events: &mut Vec<Event>) {
        let (press, release) = (Event::Press(self.click), Event::Release(self.click));
        let urge = if input.aims.is_empty() { 0.001 } else { 0.05 };
        let stroke = self.stroke.take().filter(|_| input.is_click_down());
        let begins = !input.is_click_down() && self.rng.chance(urge);
        if stroke.is_none() && !begins || events.contains(&Event::FocusLost) {
            return;
        }
        events.retain(|it| ![press, release].contains(it) && !matches!(it, Event::Pointer(..)));
        let Some(mut stroke) = stroke else {
            let (point, aim) = self.choose(input, |_| true);
            let urge_to_drag = aim.map_or(0.9, |aim| if aim.is_draggable { 0.8 } else { 0.15 });
            let is_long = self.rng.chance(0.03);
            self.stroke = Some(Stroke {
                ticks_left: if is_long { LONG } else { 3 },
                is_drag: self.rng.chance(urge_to_drag),
                is_pinch: self.rng.chance(0.03),
            });
            return events.extend([pointer(point), press]);
        };
        stroke.ticks_left -= 1;
        if stroke.ticks_left == 0 {
            events.push(release);
            return events.extend(self.rng.chance(0.02).then_some(Event::ClickCancelled));
        }
        // Chosen afresh in each tick, since the targets may depend on what was picked up.
        if stroke.is_drag && stroke.ticks_left < 3 {
            events.push(pointer(self.choose(input, |aim| aim.is_target).0));
        }
        if stroke.is_pinch {
            let (point, _) = self.choose(input, |_| false);
            events.push(Event::SecondFinger(Some([point.x as i16, point.y as i16])));
        }
        self.stroke = Some(stroke);
    }

    /// Usually a point on a widget that `suits`, and otherwise any point.
    fn choose(&mut self, input: &Input, suits: impl Fn(&Aim) -> bool) -> (Vec2, Option<Aim>) {
        let (aims, rng) = (&input.aims, &mut self.rng);
        let suitable = || (aims.iter().enumerate()).filter(|(_, (_, aim))| suits(aim));
        let count = suitable().count() as i32;
        if count > 0
            && rng.chance(0.9)
            && let Some((index, (_, aim))) = suitable().nth(rng.range(0..count) as usize)
            && let Some(point) = aims.point_on(index, self.canvas)
        {
            return (point, Some(aim));
        }
        let share = vec2(rng.between(0.0, 1.0), rng.between(0.0, 1.0));
        (share * self.canvas, None)
    }
}

fn pointer(point: Vec2) -> Event {
    Event::Pointer(point.x as i16, point.y as i16)
}
