//! Finds and follows a display's refresh beat in noisy frame times. Times are in seconds.

use std::f64::consts::TAU;
use std::ops::Range;

/// The share of a period by which a frame can be early. The rest is for being late: a thread
/// often wakes well after a refresh, never before it.
const EARLY_SHARE: f64 = 0.3;
/// How many refreshes the fitted line remembers. More is smoother; fewer follows drift sooner.
const MEMORY: f64 = 1000.0;
/// The coarsest rounding that a clock is expected to have.
const GRAIN: f64 = 0.001;
/// Lateness that is no surprise on any machine.
const USUAL: Range<f64> = -0.0006..0.0016;
/// Frames × agreement² that chance does not reach: a clean beat is found sooner than a noisy one.
const EVIDENCE: f64 = 32.0;
/// The agreement below which the beat is gone.
const LOST: f64 = 0.2;

/// A line fitted to frame time against refresh number.
#[derive(Clone, Debug)]
pub(super) struct Beat {
    period: f64,
    /// How long after the line the last frame came.
    lateness: f64,
    /// How many refreshes the line rests on.
    weight: f64,
    /// The extremes of lateness seen.
    earliest: f64,
    latest: f64,
    /// The running mean cosine of the frames' phase: 1 on the beat, 0 with no relation to it.
    agreement: f64,
}

impl Beat {
    /// Looks for a beat in the times of consecutive frames.
    pub(super) fn find(times: &[f64]) -> Option<Self> {
        let frames = times.len() as f64;
        let span = times.last()? - times.first()?;
        if span <= 0.0 {
            return None;
        }

        // How many refreshes does the span hold? More than frames, if some were dropped.
        // Try every half, then close in on the best.
        let strength = |refreshes: f64| resonance(times, span / refreshes).0;
        let halves = (times.len() * 2 - 4..times.len() * 3).map(|n| n as f64 / 2.0);
        let mut refreshes = best(halves, strength)?;
        for halvings in 2..11 {
            let step = 0.5_f64.powi(halvings);
            refreshes = best([refreshes - step, refreshes, refreshes + step], strength)?;
        }

        let period = span / refreshes;
        let (agreement, origin) = resonance(times, period);
        let (mut earliest, mut latest, mut lateness) = (USUAL.start, USUAL.end, 0.0);
        let (mut scatter, mut jitter) = (0.0, 0.0);
        for time in times {
            let previous = lateness;
            lateness = time - origin - whole_periods(time - origin, period) * period;
            (earliest, latest) = (earliest.min(lateness), latest.max(lateness));
            scatter += lateness.powi(2) / frames;
            let step = (lateness - previous).abs();
            jitter += step.min(period - step).powi(2) / frames;
        }
        // Noise jumps about the line from frame to frame, and rounding adds GRAIN² / 12 at most.
        // Variable refresh wanders off it in steps that are small beside the distance.
        let steady = scatter < jitter + GRAIN * GRAIN / 10.0;
        (frames * agreement * agreement > EVIDENCE && steady).then_some(Self {
            period,
            lateness,
            weight: refreshes,
            earliest,
            latest,
            agreement,
        })
    }

    /// Takes the time since the last frame and returns the whole refreshes' worth that it stands
    /// for, or `None` if the display has left this beat.
    pub(super) fn follow(&mut self, gap: f64) -> Option<f64> {
        let refreshes = whole_periods(self.lateness + gap, self.period).max(1.0);
        let shown_for = refreshes * self.period;
        let noise = gap - shown_for;
        let late = self.lateness + noise;

        self.agreement += ((TAU * late / self.period).cos() - self.agreement) / 20.0;
        // Half a frame late happens on any busy machine.
        let latest = (2.25 * self.latest).max(0.53 * self.period);
        let plausible = (2.0 * self.earliest..latest).contains(&late);
        // A slower display looks like dropped frames, but ones that miss the beat.
        let missed = refreshes > 1.0 && noise.abs() > 1.25 * (self.latest - self.earliest);
        if self.agreement < LOST || !plausible || missed {
            return None;
        }

        // Widen by a part only, or the first frames of a new display would excuse the next.
        self.earliest += (late - self.earliest).min(0.0) / 8.0;
        self.latest += (late - self.latest).max(0.0) / 8.0;

        // What one more point does to a least-squares line through `weight` of them.
        self.weight = (self.weight + refreshes).min(MEMORY);
        self.lateness = late - late * 4.0 / self.weight;
        self.period += late * 6.0 / self.weight.powi(2);
        Some(shown_for)
    }

    /// How long after its refresh the last frame's clock was read, less the average of that.
    pub(super) fn lateness(&self) -> f64 {
        self.lateness
    }
}

/// The number of the refresh that a frame at `time` belongs to.
fn whole_periods(time: f64, period: f64) -> f64 {
    (time / period + EARLY_SHARE).floor()
}

/// Winds the times round a circle of one period. Returns how tightly they bunch, from 0 to 1,
/// and a time at the middle of the bunch.
fn resonance(times: &[f64], period: f64) -> (f64, f64) {
    let (mut x, mut y) = (0.0, 0.0);
    for time in times {
        let (sin, cos) = (TAU * (time - times[0]) / period).sin_cos();
        (x, y) = (x + cos, y + sin);
    }
    let middle = times[0] + y.atan2(x) / TAU * period;
    (x.hypot(y) / times.len() as f64, middle)
}

fn best(candidates: impl IntoIterator<Item = f64>, score: impl Fn(f64) -> f64) -> Option<f64> {
    let scored = candidates.into_iter().map(|it| (score(it), it));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it)
}
