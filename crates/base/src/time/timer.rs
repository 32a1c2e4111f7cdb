//! Things that take a number of ticks. Call each one's `tick` once in every `update`.

use crate::rng::Rng;
use crate::time::{Interpolated, Lerp};
use macroquad::math::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// Counts ticks, once or over and over. The default one has already finished.
///
/// ```
/// let mut spawner = tickquad::Timer::repeating(3);
/// let fired = [(); 6].map(|()| spawner.tick());
/// assert_eq!(fired, [false, false, true, false, false, true]);
/// ```
#[derive(Clone, Copy, Debug, Default, Eq, Serialize, Deserialize)]
pub struct Timer {
    length: u32,
    left: u32,
    repeats: bool,
    /// Whether it fired in its last tick. Only `draw` needs this, so it is not part of the state.
    #[serde(skip)]
    fired: bool,
}

impl PartialEq for Timer {
    fn eq(&self, other: &Self) -> bool {
        (self.length, self.left, self.repeats) == (other.length, other.left, other.repeats)
    }
}

impl Timer {
    /// Fires once, in `ticks` ticks (at least one).
    pub fn new(ticks: u32) -> Self {
        let length = ticks.max(1);
        Self {
            length,
            left: length,
            repeats: false,
            fired: false,
        }
    }

    /// Fires every `ticks` ticks.
    pub fn repeating(ticks: u32) -> Self {
        Self {
            repeats: true,
            ..Self::new(ticks)
        }
    }

    /// Counts one tick, and returns whether the timer fired in it.
    pub fn tick(&mut self) -> bool {
        self.fired = self.left == 1;
        self.left = if self.fired && self.repeats {
            self.length
        } else {
            self.left.saturating_sub(1)
        };
        self.fired
    }

    /// Whether it has yet to fire.
    pub fn is_running(&self) -> bool {
        self.left > 0
    }

    /// The ticks until it fires.
    pub fn left(&self) -> u32 {
        self.left
    }

    /// The ticks since it started.
    pub fn elapsed(&self) -> u32 {
        self.length - self.left
    }

    /// From 0 at the start to 1 at the end.
    pub fn progress(&self) -> f32 {
        1.0 - self.left as f32 / self.length.max(1) as f32
    }

    /// The [`progress`](Self::progress) to draw in a frame with this `alpha`. Like an
    /// [`Interpolated`], it lies between the last two ticks.
    pub fn at(&self, alpha: f32) -> f32 {
        let left_before = match self.left {
            _ if self.fired => 1,
            left if left == 0 || left == self.length => return self.progress(),
            left => left + 1,
        };
        1.0 - (left_before as f32 - alpha) / self.length as f32
    }
}

/// How a [`Tween`] speeds up and slows down. All are polynomials, so they replay exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ease {
    /// Constant speed.
    #[default]
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    InOut,
    /// Goes a little too far, and comes back.
    Overshoot,
}

impl Ease {
    /// Maps progress from 0 to 1 onto the curve.
    pub fn apply(self, t: f32) -> f32 {
        let left = 1.0 - t;
        match self {
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => 1.0 - left * left,
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::Overshoot => 1.0 + left * left * (2.0 - 3.0 * left),
        }
    }
}

/// A value on its way from one state to another.
///
/// ```
/// use tickquad::{Ease, Tween};
///
/// let mut y = Tween::new(0.0, 100.0, 2, Ease::Out);
/// y.tick();
/// assert_eq!(y.get(), 75.0);
/// assert!(y.tick());
/// assert_eq!(y.get(), 100.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tween<T> {
    from: T,
    to: T,
    ease: Ease,
    timer: Timer,
    value: Interpolated<T>,
}

impl<T: Lerp> Tween<T> {
    /// Goes from `from` to `to` in `ticks` ticks.
    pub fn new(from: T, to: T, ticks: u32, ease: Ease) -> Self {
        let (timer, value) = (Timer::new(ticks), Interpolated::new(from));
        Self {
            from,
            to,
            ease,
            timer,
            value,
        }
    }

    /// Moves on one tick, and returns whether it arrived in it.
    pub fn tick(&mut self) -> bool {
        let arrived = self.timer.tick();
        self.value.set(match self.timer.is_running() {
            true => (self.from).lerp_to(self.to, self.ease.apply(self.timer.progress())),
            false => self.to,
        });
        arrived
    }

    /// Whether it has yet to arrive.
    pub fn is_running(&self) -> bool {
        self.timer.is_running()
    }

    /// The value as of the last tick.
    pub fn get(&self) -> T {
        self.value.get()
    }

    /// The value to draw in a frame with this `alpha`.
    pub fn at(&self, alpha: f32) -> T {
        self.value.at(alpha)
    }
}

/// A screen shake that dies down. Add its [`offset`](Self::offset) to the camera's corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shake {
    pixels: f32,
    timer: Timer,
    offset: Interpolated<Vec2>,
}

impl Shake {
    /// Shakes by up to `pixels` for `ticks` ticks.
    pub fn start(&mut self, pixels: f32, ticks: u32) {
        (self.pixels, self.timer) = (pixels, Timer::new(ticks));
    }

    /// Moves on one tick.
    pub fn tick(&mut self) {
        self.timer.tick();
        let reach = self.pixels * (1.0 - self.timer.progress());
        // Its own generator, so that adding a shake does not change the game's dice.
        let mut rng = Rng::new(self.timer.left().into());
        self.offset
            .set(vec2(rng.between(-reach, reach), rng.between(-reach, reach)));
    }

    /// How far to move the camera in a frame with this `alpha`.
    pub fn offset(&self, alpha: f32) -> Vec2 {
        self.offset.at(alpha)
    }
}
