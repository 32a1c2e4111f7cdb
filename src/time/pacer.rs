//! Takes the clock's noise out of frame timestamps.

use super::beat::Beat;
use std::time::Duration;

/// The fewest and the most frames that a search for the beat looks at.
const MIN_WINDOW: usize = 48;
const MAX_WINDOW: usize = 112;
/// How many frames pass between searches while there is no beat.
const RETRY: usize = 16;
/// Seconds over which the output eases onto its target: too slowly to be seen.
const EASING: f64 = 2.0;
/// The most, in seconds, that the output strays from the clock: under a 60 Hz tick.
const MAX_LAG: f64 = 0.016;
/// A longer gap is a broken clock. Counting it all could leave no room for later frames.
const MAX_GAP: Duration = Duration::from_secs(u32::MAX as u64);

/// Turns noisy frame timestamps into the even ones at which the frames are shown.
///
/// A display refreshes on an even beat, but a game reads its clock a little late, by a different
/// amount each frame, and interpolation shows that as judder. The pacer finds the beat from the
/// timestamps alone. Where there is none, as with variable refresh, it passes them through.
///
/// ```
/// use std::time::Duration;
/// use tickquad::{FixedLoop, FramePacer};
///
/// let (mut pacer, mut clock) = (FramePacer::default(), FixedLoop::default());
/// for raw in [0, 17, 33, 51].map(Duration::from_millis) {
///     clock.advance(pacer.smooth(raw));
/// }
/// assert_eq!(clock.ticks(), 3);
/// ```
#[derive(Clone, Debug)]
pub struct FramePacer {
    last_raw: Duration,
    /// The raw time, with its backward jumps left out.
    clock: Duration,
    last_output: Duration,
    /// Seconds by which the output is behind `clock`.
    lag: f64,
    beat: Option<Beat>,
    /// The latest frames' times in seconds, kept while there is no beat.
    recent: Vec<f64>,
}

impl Default for FramePacer {
    fn default() -> Self {
        Self {
            last_raw: Duration::ZERO,
            clock: Duration::ZERO,
            last_output: Duration::ZERO,
            lag: 0.0,
            beat: None,
            recent: Vec::with_capacity(MAX_WINDOW),
        }
    }
}

impl FramePacer {
    /// Takes a frame's timestamp and returns the one to give to
    /// [`FixedLoop::advance`](crate::FixedLoop::advance). Call it once a frame.
    ///
    /// The result stays within 16 ms of the clock and never goes backwards. If `raw` does, that
    /// frame takes no time and the next ones count on from there.
    pub fn smooth(&mut self, raw: Duration) -> Duration {
        let gap = raw.saturating_sub(self.last_raw).min(MAX_GAP);
        self.last_raw = raw;
        self.clock = self.clock.saturating_add(gap);

        let gap = gap.as_secs_f64();
        let (noise, lateness) = self.listen(gap);
        self.lag += noise;
        self.lag += (lateness - self.lag) * (gap / EASING).min(1.0);
        self.lag = self.lag.clamp(-MAX_LAG, MAX_LAG);

        let shift = Duration::from_secs_f64(self.lag.abs());
        let output = if self.lag > 0.0 {
            self.clock.saturating_sub(shift)
        } else {
            self.clock.saturating_add(shift)
        };
        self.last_output = self.last_output.max(output);
        self.last_output
    }

    /// Returns how much of `gap` is noise, and how late on the beat this frame is.
    /// Both are zero without a beat.
    fn listen(&mut self, gap: f64) -> (f64, f64) {
        if let Some(beat) = &mut self.beat {
            if let Some(shown_for) = beat.follow(gap) {
                return (gap - shown_for, beat.lateness());
            }
            // The search starts with the frame that broke the beat. If that was only very late,
            // the next beat knows to expect such frames.
            self.beat = None;
            self.recent.clear();
        }
        self.recent.push(self.clock.as_secs_f64());
        let frames = self.recent.len();
        if frames >= MIN_WINDOW && frames.is_multiple_of(RETRY) {
            self.beat = Beat::find(&self.recent);
        }
        if frames == MAX_WINDOW {
            self.recent.drain(..RETRY);
        }
        // On finding a beat, go straight to it: that undoes this frame's noise and no more.
        let lateness = self.beat.as_ref().map_or(0.0, Beat::lateness);
        (lateness, lateness)
    }
}
