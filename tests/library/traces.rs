//! Synthetic frame timings, and how well a loop follows them. The pacing benchmark shares this.

use std::f64::consts::TAU;
use std::time::Duration;
use tickquad::{FixedLoop, FramePacer, Rng};

/// The frames at the start of a trace that are not scored.
pub const WARM_UP: usize = 120;

pub struct Frame {
    /// When the display showed it, in seconds.
    pub shown: f64,
    /// What the game's clock read.
    pub clock: Duration,
}

/// How a clock misreads the time of a refresh.
#[derive(Clone, Copy, Debug)]
pub enum Noise {
    /// A thread that wakes about 0.4 ms late, and at worst 2 ms.
    Late,
    /// A browser that rounds down to this many seconds.
    Rounded(f64),
    /// `Date.now()` on a busy machine: late, now and then by up to this many seconds, and rounded.
    Spiky(f64),
    /// Late by anything up to this many seconds.
    Even(f64),
    /// Early or late, with this standard deviation in seconds.
    Bell(f64),
}

impl Noise {
    fn read(self, time: f64, rng: &mut Rng) -> f64 {
        match self {
            Self::Late => time + (0.7 * normal(rng) - 0.9).exp().min(2.0) / 1000.0,
            Self::Rounded(grain) => time - time % grain,
            Self::Spiky(worst) => {
                let spike = rng.chance(0.03);
                let noise = if spike { Self::Even(worst) } else { Self::Late };
                Self::Rounded(0.001).read(noise.read(time, rng), rng)
            }
            Self::Even(worst) => time + worst * f64::from(rng.fraction()),
            Self::Bell(deviation) => time + deviation * normal(rng),
        }
    }
}

fn normal(rng: &mut Rng) -> f64 {
    let (a, b) = (f64::from(rng.fraction()), f64::from(rng.fraction()));
    (-2.0 * (1.0 - a).ln()).sqrt() * (TAU * b).cos()
}

/// Frames for `seconds`, each coming `gap(time so far, rng)` after the last.
pub fn trace(
    seconds: f64,
    noise: Noise,
    seed: u64,
    mut gap: impl FnMut(f64, &mut Rng) -> f64,
) -> Vec<Frame> {
    let mut rng = Rng::new(seed);
    let start = 1.0 + f64::from(rng.fraction());
    let (mut shown, mut frames) = (start, Vec::new());
    while shown < start + seconds {
        let clock = Duration::from_secs_f64(noise.read(shown, &mut rng));
        frames.push(Frame { shown, clock });
        shown += gap(shown - start, &mut rng);
    }
    frames
}

/// 30 seconds of a display at `hz`, on which the game misses a `dropped` share of the refreshes.
pub fn steady(hz: f64, dropped: f32, noise: Noise, seed: u64) -> Vec<Frame> {
    trace(30.0, noise, seed, |_, rng| {
        let missed = (0..).take_while(|_| rng.chance(dropped)).count();
        (1 + missed) as f64 / hz
    })
}

/// 15 seconds on one monitor, then 15 on another.
pub fn switch(from_hz: f64, to_hz: f64, seed: u64) -> Vec<Frame> {
    trace(30.0, Noise::Late, seed, |time, _| {
        1.0 / if time < 15.0 { from_hz } else { to_hz }
    })
}

/// 30 seconds of variable refresh: each frame is shown when its work is done.
pub fn variable(min_ms: f32, max_ms: f32, seed: u64) -> Vec<Frame> {
    trace(30.0, Noise::Late, seed, |_, rng| {
        f64::from(rng.between(min_ms, max_ms)) / 1000.0
    })
}

/// The game time after each frame of a 60 Hz loop, whose timestamps pass through `filter`.
pub fn play(frames: &[Frame], mut filter: impl FnMut(Duration) -> Duration) -> Vec<f64> {
    let mut clock = FixedLoop::default();
    let game_time = |frame: &Frame| {
        clock.advance(filter(frame.clock));
        (clock.ticks() as f64 + f64::from(clock.alpha())) / clock.rate()
    };
    frames.iter().map(game_time).collect()
}

pub fn plain(frames: &[Frame]) -> Vec<f64> {
    play(frames, |raw| raw)
}

pub fn paced(frames: &[Frame]) -> Vec<f64> {
    let mut pacer = FramePacer::default();
    play(frames, |raw| pacer.smooth(raw))
}

/// For each scored frame, how much further the game moved than the display did, in seconds.
pub fn errors(frames: &[Frame], game: &[f64]) -> Vec<f64> {
    (WARM_UP..frames.len())
        .map(|n| (game[n] - game[n - 1]) - (frames[n].shown - frames[n - 1].shown))
        .collect()
}

/// The root mean square of [`errors`].
pub fn judder(frames: &[Frame], game: &[f64]) -> f64 {
    let errors = errors(frames, game);
    (errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64).sqrt()
}

/// The furthest that game time gets from the time passed on the clock, in seconds.
pub fn lag(frames: &[Frame], game: &[f64]) -> f64 {
    let passed = |n: usize| frames[n].clock.as_secs_f64() - frames[0].clock.as_secs_f64();
    (WARM_UP..frames.len())
        .map(|n| (game[n] - passed(n)).abs())
        .fold(0.0, f64::max)
}
