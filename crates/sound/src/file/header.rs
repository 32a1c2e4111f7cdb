//! What every kind of sound file says about itself.

use std::ops::Range;

pub struct Header {
    /// Frames a second. A frame is one sample for each channel.
    pub rate: u32,
    pub channels: usize,
    pub frames: u64,
    pub loop_points: LoopPoints,
    /// What is wrong with a file of which the rest plays.
    pub damage: Option<String>,
}

/// Where a file asks to be looped, in frames. They may lie outside it.
#[derive(Clone, Copy, Default)]
pub enum LoopPoints {
    #[default]
    Unset,
    Unreadable,
    /// The frame at `end` is not played. With none, the loop goes to the end of the file.
    Set {
        start: u64,
        end: Option<u64>,
    },
}

impl Header {
    pub fn check(&self) -> Result<(), String> {
        let Self { rate, channels, .. } = self;
        if !(1..=2).contains(channels) {
            Err(format!(
                "it has {channels} channels. Export it as mono or stereo"
            ))
        } else if !(1000..=768_000).contains(rate) {
            Err(format!("its sample rate is {rate} Hz. Export it at 48 kHz"))
        } else if self.frames == 0 {
            Err("it is empty".into())
        } else {
            Ok(())
        }
    }

    /// The frames that repeat, which are never none, or what is wrong with the loop points.
    pub fn looped(&self) -> Result<Range<u64>, &'static str> {
        match self.loop_points {
            LoopPoints::Unset => Ok(0..self.frames),
            LoopPoints::Unreadable => Err("its loop tags are not whole numbers of samples"),
            LoopPoints::Set { start, .. } if start >= self.frames => {
                Err("its loop starts after its end")
            }
            LoopPoints::Set { start, end } => match end.unwrap_or(self.frames) {
                end if end <= start => Err("its loop ends before it starts"),
                end => Ok(start..end.min(self.frames)),
            },
        }
    }
}

/// Why a file with a second file after it is refused, in place of playing only the first.
pub const JOINED: &str = "it is several files joined end to end. Export it as one";

/// Says where a file is damaged.
pub fn damaged_at(frame: u64, rate: u32) -> String {
    let second = frame / u64::from(rate.max(1));
    format!("it is damaged at {}:{:02}", second / 60, second % 60)
}
