//! Whole steps, from a wheel's notches or from a trackpad's stream of small movements.

use std::time::Duration;
use tickquad_base::platform::WheelUnits;

/// A movement after this much quiet is a new gesture. Frames count too, as one can be that slow.
const QUIET: Duration = Duration::from_millis(250);
const QUIET_FRAMES: u32 = 5;

#[derive(Default)]
pub(super) struct Wheel {
    now: Duration,
    /// When it last moved, and how many frames ago, until it has been quiet.
    last: Option<(Duration, u32)>,
    /// What has gathered towards the next step.
    sum: f32,
}

impl Wheel {
    pub fn start_frame(&mut self, now: Duration) {
        self.now = now;
        if let Some((time, frames)) = &mut self.last {
            *frames += 1;
            if now - *time > QUIET && *frames > QUIET_FRAMES {
                self.last = None;
            }
        }
    }

    /// The step that `delta` completes, if any.
    pub fn turn(&mut self, delta: f32, units: WheelUnits) -> Option<i8> {
        if delta == 0.0 {
            return None;
        }
        let is_first = self.last.replace((self.now, 0)).is_none();
        if is_first || self.sum * delta < 0.0 {
            self.sum = 0.0;
        }
        self.sum += delta;
        let needed = if is_first { units.lone } else { units.step };
        (self.sum.abs() >= needed).then(|| std::mem::take(&mut self.sum).signum() as i8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps from one delta in each frame at 60 Hz, in a browser's units.
    fn steps(deltas: &[f32]) -> i32 {
        let (step, lone) = (50.0, 4.0);
        let mut wheel = Wheel::default();
        let turns = (0..).zip(deltas).filter_map(|(frame, &delta)| {
            wheel.start_frame(Duration::from_secs(frame) / 60);
            wheel.turn(delta, WheelUnits { step, lone })
        });
        turns.map(i32::from).sum()
    }

    #[test]
    fn a_notch_is_a_step_and_a_trackpad_gathers_them() {
        assert_eq!(steps(&[100.0, 120.0, 53.0, -100.0]), 2);
        assert_eq!(steps(&[-2.0; 60]), -2);
        assert_eq!(steps(&[3.0, -3.0].repeat(30)), 0, "resting fingers");
        let mut slow_notch_on_a_mac = [0.0; 20];
        slow_notch_on_a_mac[0] = 4.0;
        assert_eq!(steps(&slow_notch_on_a_mac.repeat(3)), 3);
    }
}
