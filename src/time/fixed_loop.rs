use std::time::Duration;

const SECOND: u64 = 1_000_000_000;

/// Turns frame timestamps into a number of fixed steps to simulate. It needs no window.
///
/// ```
/// use std::time::Duration;
///
/// let mut clock = tickquad::FixedLoop::with_step(Duration::from_millis(16));
/// assert_eq!(clock.advance(Duration::ZERO), 0); // the first frame only sets the clock
/// assert_eq!(clock.advance(Duration::from_millis(50)), 3);
/// assert_eq!(clock.alpha(), 0.125); // 2 ms are left over
/// ```
#[derive(Clone, Debug)]
pub struct FixedLoop {
    // Time is counted in units of 1/`units_per_nano` ns, so that a step of 1/60 s is a
    // whole number and nothing is ever rounded away.
    units_per_nano: u64,
    step: u64,
    leftover: u64,
    ticks: u64,
    last_frame: Option<Duration>,
    running: bool,
    /// False until a frame has set the clock, at creation and after each stop.
    clock_is_set: bool,
}

impl FixedLoop {
    /// The most time that one frame adds, so a stall is not followed by a spiral of catching up.
    pub const MAX_FRAME: Duration = Duration::from_millis(250);

    /// A running loop of `rate` ticks a second.
    ///
    /// # Panics
    /// Unless `rate` is from 1 to 10,000.
    #[track_caller]
    pub fn new(rate: u32) -> Self {
        assert!(
            (1..=10_000).contains(&rate),
            "the tick rate must be from 1 to 10000 ticks a second, not {rate}"
        );
        Self::in_units(rate.into(), SECOND)
    }

    /// A running loop whose ticks last `step`.
    ///
    /// # Panics
    /// Unless `step` is from 100 µs to one hour.
    #[track_caller]
    pub fn with_step(step: Duration) -> Self {
        assert!(
            (Duration::from_micros(100)..=Duration::from_secs(3600)).contains(&step),
            "the step must be from 100 µs to one hour, not {step:?}"
        );
        Self::in_units(1, step.as_nanos() as u64)
    }

    fn in_units(units_per_nano: u64, step: u64) -> Self {
        Self {
            units_per_nano,
            step,
            leftover: 0,
            ticks: 0,
            last_frame: None,
            running: true,
            clock_is_set: false,
        }
    }

    /// Takes a frame's timestamp, from any monotonic clock, and returns how many ticks are due.
    pub fn advance(&mut self, now: Duration) -> u32 {
        let last = self.last_frame.replace(now).unwrap_or(now);
        if !std::mem::replace(&mut self.clock_is_set, self.running) {
            return 0;
        }
        let passed = now.saturating_sub(last).min(Self::MAX_FRAME);
        self.leftover += passed.as_nanos() as u64 * self.units_per_nano;
        let due = self.leftover / self.step;
        self.leftover %= self.step;
        self.ticks += due;
        due as u32
    }

    /// How far this frame is from the last tick to the next, in [0, 1).
    pub fn alpha(&self) -> f32 {
        let alpha = (self.leftover as f64 / self.step as f64) as f32;
        alpha.min(1.0_f32.next_down()) // rounding to f32 can reach 1
    }

    /// How many ticks have been due so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// One step, to the nearest nanosecond.
    pub fn delta(&self) -> Duration {
        self.time_of(1)
    }

    /// Simulated time: all steps so far. Rounded once, so it does not drift.
    pub fn elapsed(&self) -> Duration {
        self.time_of(self.ticks)
    }

    pub(crate) fn time_of(&self, ticks: u64) -> Duration {
        let per_nano = u128::from(self.units_per_nano);
        let nanos = (u128::from(ticks) * u128::from(self.step) + per_nano / 2) / per_nano;
        let second = u128::from(SECOND);
        Duration::new((nanos / second) as u64, (nanos % second) as u32)
    }

    /// Ticks a second.
    pub fn rate(&self) -> f64 {
        (SECOND * self.units_per_nano) as f64 / self.step as f64
    }

    /// The timestamp last given to [`advance`](Self::advance).
    pub fn last_frame(&self) -> Option<Duration> {
        self.last_frame
    }

    /// Stops time: no ticks are due, and alpha holds still.
    pub fn stop(&mut self) {
        self.running = false;
        self.clock_is_set = false;
    }

    /// Undoes [`stop`](Self::stop). The next frame only sets the clock, so no burst follows.
    pub fn start(&mut self) {
        self.running = true;
    }

    /// False between [`stop`](Self::stop) and [`start`](Self::start).
    pub fn is_running(&self) -> bool {
        self.running
    }
}

impl Default for FixedLoop {
    /// 60 ticks a second.
    fn default() -> Self {
        Self::new(60)
    }
}
