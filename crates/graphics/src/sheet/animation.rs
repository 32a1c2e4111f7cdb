//! Which frame shows when. It is all whole numbers, so every platform agrees.

use std::rc::Rc;
use tickquad_decode::Tag;

/// How long a frame shows: a whole number is ticks, and a float is seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FrameTime {
    /// This many ticks.
    Ticks(u32),
    /// This many seconds, to the millisecond, at any tick rate.
    Seconds(f32),
}

impl From<u32> for FrameTime {
    fn from(ticks: u32) -> Self {
        Self::Ticks(ticks)
    }
}

impl From<f32> for FrameTime {
    fn from(seconds: f32) -> Self {
        Self::Seconds(seconds)
    }
}

#[derive(Clone, Debug)]
pub struct Animation {
    pub name: String,
    /// Otherwise it is timed in ticks.
    in_milliseconds: bool,
    /// One cycle: each frame, and the time at which it ends.
    steps: Rc<[(u32, u64)]>,
    /// The time of each step, if they are all alike, which spares a search.
    each: Option<u64>,
    /// The time at which it stops, unless it loops for ever.
    end: Option<u64>,
}

impl Animation {
    /// `frames` must not be empty.
    pub fn even(name: &str, frames: &[u32], each: FrameTime, looped: bool) -> Self {
        let (each, in_milliseconds) = match each {
            FrameTime::Ticks(ticks) => (ticks, false),
            FrameTime::Seconds(seconds) => ((seconds * 1000.0).round() as u32, true),
        };
        let mut animation = Self {
            name: name.into(),
            in_milliseconds,
            steps: steps(frames, |_| each),
            each: Some(each.max(1).into()),
            end: None,
        };
        if !looped {
            animation.end = Some(animation.cycle());
        }
        animation
    }

    /// The tag's frames must all have a time in `milliseconds`.
    pub fn from_tag(tag: Tag, milliseconds: &[u32]) -> Self {
        let mut frames = Vec::from_iter(tag.first..=tag.last);
        if tag.reverse {
            frames.reverse();
        }
        let (pass, repeats) = (frames.len(), tag.repeats as usize);
        let mut shown = pass as u64 * repeats as u64;
        if tag.ping_pong && pass > 1 {
            // Each way is one repeat, and the frame at which it turns is shown only once.
            let back = Vec::from_iter(frames[1..pass - 1].iter().rev().copied());
            frames.extend(back);
            shown = 1 + (pass as u64 - 1) * repeats as u64;
        }
        let time_of = |frame: u32| milliseconds[frame as usize].max(1);
        let first = time_of(tag.first);
        let is_even = frames.iter().all(|&frame| time_of(frame) == first);
        let mut animation = Self {
            name: tag.name,
            in_milliseconds: true,
            steps: steps(&frames, time_of),
            each: is_even.then_some(first.into()),
            end: None,
        };
        if repeats > 0 {
            let (last, count) = (shown - 1, frames.len() as u64);
            let within = animation.steps[(last % count) as usize].1;
            animation.end = Some(last / count * animation.cycle() + within);
        }
        animation
    }

    fn cycle(&self) -> u64 {
        self.steps[self.steps.len() - 1].1
    }

    pub fn frame(&self, ticks: u64, tick_rate: u32) -> u32 {
        // From the start each time, so that no rounding adds up.
        let mut time = ticks;
        if self.in_milliseconds {
            time = ticks.saturating_mul(1000) / u64::from(tick_rate);
        }
        if let Some(end) = self.end {
            time = time.min(end - 1);
        }
        time %= self.cycle();
        let step = match self.each {
            Some(each) => (time / each) as usize,
            None => self.steps.partition_point(|&(_, end)| end <= time),
        };
        self.steps[step].0
    }

    pub fn loops(&self) -> bool {
        self.end.is_none()
    }

    /// The first tick that is past its end, or past its first cycle.
    pub fn duration(&self, tick_rate: u32) -> u64 {
        let time = self.end.unwrap_or(self.cycle());
        if self.in_milliseconds {
            time.saturating_mul(tick_rate.into()).div_ceil(1000)
        } else {
            time
        }
    }
}

fn steps(frames: &[u32], time_of: impl Fn(u32) -> u32) -> Rc<[(u32, u64)]> {
    let mut end = 0;
    let step = |&frame| {
        end += u64::from(time_of(frame).max(1));
        (frame, end)
    };
    frames.iter().map(step).collect()
}
