use macroquad::prelude::{Color, Rect, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A value that can be blended with another.
pub trait Lerp: Copy {
    /// `self` when `t` is 0, `to` when it is 1.
    fn lerp_to(self, to: Self, t: f32) -> Self;
}

macro_rules! linear {
    ($($type:ty),*) => {$(
        impl Lerp for $type {
            #[inline]
            fn lerp_to(self, to: Self, t: f32) -> Self {
                self + (to - self) * t
            }
        }
    )*};
}
linear!(f32, Vec2, Vec3);

impl Lerp for Color {
    fn lerp_to(self, to: Self, t: f32) -> Self {
        Self::from_vec(self.to_vec().lerp(to.to_vec(), t))
    }
}

impl Lerp for Rect {
    fn lerp_to(self, to: Self, t: f32) -> Self {
        let point = self.point().lerp_to(to.point(), t);
        let size = self.size().lerp_to(to.size(), t);
        Self::new(point.x, point.y, size.x, size.y)
    }
}

/// A value's last two states, so that `draw` can show it between them.
///
/// Call [`set`](Self::set) once in every tick, also when the value stays the same; otherwise
/// the last movement is drawn again and again.
///
/// ```
/// let mut x = tickquad::Interpolated::new(0.0);
/// x.set(8.0);
/// assert_eq!(x.at(0.25), 2.0);
/// x.jump(100.0);
/// assert_eq!(x.at(0.25), 100.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Interpolated<T> {
    previous: T,
    current: T,
}

impl<T: Lerp> Interpolated<T> {
    /// A value at rest.
    pub fn new(value: T) -> Self {
        Self {
            previous: value,
            current: value,
        }
    }

    /// The value as of the last tick: the one for game rules.
    pub fn get(&self) -> T {
        self.current
    }

    /// Moves to `value` over this tick.
    pub fn set(&mut self, value: T) {
        self.previous = self.current;
        self.current = value;
    }

    /// Moves to `value` at once, so that a warp does not slide across the map.
    pub fn jump(&mut self, value: T) {
        *self = Self::new(value);
    }

    /// The value to draw in a frame with this `alpha`.
    pub fn at(&self, alpha: f32) -> T {
        self.previous.lerp_to(self.current, alpha)
    }
}
