use crate::host::UiTick;
use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};
use tickquad_record::input::{Action, Device};

const LONG_PRESS_SECONDS: f32 = 0.5;
/// How far a tap may stray before it is a drag, as a share of the canvas's longer side.
const MOUSE_SLOP: f32 = 0.01;
const FINGER_SLOP: f32 = 0.02;

/// What the mouse or the fingers did in one tick. Points are on the canvas.
///
/// Each press ends in one `Tap`, `Drop` or `Cancel`. A very short one has no `Press` before that.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gesture {
    /// The mouse moved here with its button up.
    Hover(Vec2),
    /// The button or a finger went down here.
    Press(Vec2),
    /// It went down here, and came up soon and nearby.
    Tap(Vec2),
    /// It has stayed down here for half a second. A drag may follow.
    LongPress(Vec2),
    /// In every tick of a drag, also while it rests.
    Drag {
        /// Where it went down.
        from: Vec2,
        /// Where it is now.
        to: Vec2,
        /// How far it has moved since the last `Drag`.
        by: Vec2,
    },
    /// It came up after a drag or a long press.
    Drop {
        /// Where it went down.
        from: Vec2,
        /// Where it came up.
        to: Vec2,
    },
    /// A pause, the system or a second finger ended the press. Put back whatever it moved.
    Cancel,
    /// In every tick with two fingers down.
    Pinch {
        /// The point between them.
        center: Vec2,
        /// How far that point moved in this tick.
        by: Vec2,
        /// How many times as far apart they are as in the last tick.
        zoom: f32,
    },
}

/// Turns the pointer into [`Gesture`]s. A [`Ui`](super::Ui) has its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gestures {
    press: Option<Press>,
    fingers: Option<[Vec2; 2]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Press {
    from: Vec2,
    /// As far as has been reported, which is `from` until it is a drag.
    to: Vec2,
    began: u64,
    seen: u64,
    is_drag: bool,
    is_long: bool,
}

impl Gestures {
    /// Follows this tick's input. A press is cancelled if this misses a tick, as in a pause.
    pub fn update(&mut self, tick: &dyn UiTick) -> Option<Gesture> {
        let (input, now) = (tick.input(), tick.count());
        let at = input.pointer();
        let fingers = input.second_finger().map(|second| [at, second]);
        let before = std::mem::replace(&mut self.fingers, fingers);
        let is_forced = input.click_cancelled() || fingers.is_some();
        let (is_down, is_fresh) = (input.is_click_down(), input.pressed(Action::CLICK));

        let earlier = self.press.take();
        if is_fresh && is_down && !is_forced {
            self.press = Some(Press::new(at, now));
        }
        match earlier {
            Some(press) if is_forced || press.seen + 1 < now => Some(Gesture::Cancel),
            // It came up and went down again, and the pointer is at the second of these.
            Some(press) if is_fresh && press.began != now => Some(press.end(press.to, tick)),
            Some(press) if !is_down => Some(press.end(at, tick)),
            Some(press) => self.press.insert(press).go_on(at, tick),
            None if is_forced => before.zip(fingers).map(pinch),
            None if is_fresh && is_down => Some(Gesture::Press(at)),
            None if is_fresh => Some(Gesture::Tap(at)),
            None => {
                let hovers = input.pointer_moved() && !is_down && input.device() != Device::Touch;
                hovers.then_some(Gesture::Hover(at))
            }
        }
    }
}

impl Press {
    fn new(at: Vec2, now: u64) -> Self {
        Self {
            from: at,
            to: at,
            began: now,
            seen: now,
            is_drag: false,
            is_long: false,
        }
    }

    fn has_strayed(&self, at: Vec2, tick: &dyn UiTick) -> bool {
        let is_finger = tick.input().device() == Device::Touch;
        let slop = if is_finger { FINGER_SLOP } else { MOUSE_SLOP };
        self.is_drag || self.from.distance(at) > slop * tick.size().max_element()
    }

    fn go_on(&mut self, to: Vec2, tick: &dyn UiTick) -> Option<Gesture> {
        (self.seen, self.is_drag) = (tick.count(), self.has_strayed(to, tick));
        let from = self.from;
        if self.is_drag {
            let by = to - std::mem::replace(&mut self.to, to);
            return Some(Gesture::Drag { from, to, by });
        }
        let is_due = self.seen == self.began + u64::from(tick.ticks_in(LONG_PRESS_SECONDS));
        self.is_long |= is_due;
        is_due.then_some(Gesture::LongPress(from))
    }

    fn end(self, to: Vec2, tick: &dyn UiTick) -> Gesture {
        let from = self.from;
        if self.has_strayed(to, tick) {
            Gesture::Drop { from, to }
        } else if self.is_long {
            Gesture::Drop { from, to: from }
        } else {
            Gesture::Tap(from)
        }
    }
}

fn pinch((before, now): ([Vec2; 2], [Vec2; 2])) -> Gesture {
    let middle = |[first, second]: [Vec2; 2]| first.midpoint(second);
    let span = |[first, second]: [Vec2; 2]| first.distance(second).max(1.0);
    Gesture::Pinch {
        center: middle(now),
        by: middle(now) - middle(before),
        zoom: span(now) / span(before),
    }
}
