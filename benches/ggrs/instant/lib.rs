//! As much of the `instant` crate as ggrs uses, on a clock that moves only when it is told to.

use std::cell::Cell;
pub use std::time::Duration;

thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });

pub fn advance(by: Duration) {
    NOW.set(NOW.get() + by);
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(NOW.get())
    }
}

impl std::ops::Add<Duration> for Instant {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0 + duration)
    }
}
