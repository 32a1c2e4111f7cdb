use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::{Bound, RangeBounds};

/// A seeded random generator (SplitMix64).
///
/// A seed gives the same numbers on every platform and in every release: replays rely on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng(u64);

impl Rng {
    /// A generator that starts from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 32 random bits.
    pub fn next_u32(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (mix(self.0) >> 32) as u32
    }

    /// A whole number in `range`, such as `1..=6`.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn range(&mut self, range: impl RangeBounds<i32>) -> i32 {
        let low = match range.start_bound() {
            Bound::Included(&n) => i64::from(n),
            Bound::Excluded(&n) => i64::from(n) + 1,
            Bound::Unbounded => i64::from(i32::MIN),
        };
        let end = match range.end_bound() {
            Bound::Included(&n) => i64::from(n) + 1,
            Bound::Excluded(&n) => i64::from(n),
            Bound::Unbounded => i64::from(i32::MAX) + 1,
        };
        assert!(low < end, "no number is in the range {low}..{end}");
        (low + self.below((end - low) as u64) as i64) as i32
    }

    /// A number in [0, 1).
    pub fn fraction(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.fraction()
    }

    /// A direction with a length of 1. Every angle is as likely as any other.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.fraction() * std::f32::consts::TAU)
    }

    /// True with the given probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// One of `items`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    fn below(&mut self, count: u64) -> u64 {
        (u64::from(self.next_u32()) * count) >> 32
    }
}

/// Spreads each bit of `n` over the whole result.
#[inline(always)] // even in a build for size, since `hash` calls it for every value
pub fn mix(mut n: u64) -> u64 {
    n = (n ^ (n >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    n = (n ^ (n >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    n ^ (n >> 31)
}
