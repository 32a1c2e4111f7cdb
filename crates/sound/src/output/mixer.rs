//! Adds voices up, for a native device or a file. In a page, `sound.js` has the browser do it.

use super::order::{GLIDE_SECONDS, Kind, Levels, Order};
use super::resampler::{Kernel, Resampler};
use crate::chunk::Stereo;

/// The frames that are mixed at a time, and that the limiter looks ahead.
const BLOCK: usize = 64;
const CEILING: f32 = 0.98;
const RECOVERY_SECONDS: f32 = 0.2;
const INAUDIBLE: f32 = 1e-5;
/// The most voices that a [slow](Mixer::is_slow) mixer resamples with care.
const CROWD: usize = 8;

type Block = [Stereo; BLOCK];

struct Voice {
    /// `None` once it has been stopped, and is dying away.
    id: Option<u32>,
    sound: Resampler,
    kind: Kind,
    levels: Levels,
    wanted: Levels,
}

pub struct Mixer {
    /// Set where unoptimised code must keep up with a device. A crowd of effects, which hide each
    /// other's faults, is then resampled roughly.
    pub is_slow: bool,
    kernel: Kernel,
    voices: Vec<Voice>,
    /// The block being given out, how much of it has been, and the next one before limiting.
    block: Block,
    given: usize,
    ahead: Block,
    limiter_gain: f32,
}

impl Mixer {
    pub fn new() -> Self {
        Self {
            is_slow: false,
            kernel: Kernel::new(),
            voices: Vec::new(),
            block: [[0.0; 2]; BLOCK],
            given: BLOCK,
            ahead: [[0.0; 2]; BLOCK],
            limiter_gain: 1.0,
        }
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Prepare(_) => {}
            Order::Start(id, source, levels) => self.voices.push(Voice {
                id: Some(id),
                sound: Resampler::new(source.chunks, &self.kernel),
                kind: source.kind,
                levels,
                wanted: levels,
            }),
            Order::Adjust(id, levels) => {
                if let Some(voice) = self.voice(id) {
                    voice.wanted = levels;
                }
            }
            Order::Stop(id) => {
                if let Some(voice) = self.voice(id) {
                    (voice.id, voice.wanted.gains) = (None, [0.0; 2]);
                }
            }
        }
    }

    fn voice(&mut self, id: u32) -> Option<&mut Voice> {
        self.voices.iter_mut().find(|voice| voice.id == Some(id))
    }

    /// The next frame, of which `rate` make a second.
    pub fn next_frame(&mut self, rate: u32) -> Stereo {
        if self.given == BLOCK {
            let mut sum = [[0.0; 2]; BLOCK];
            let is_crowded = self.is_slow && self.voices.len() > CROWD;
            self.voices.retain_mut(|voice| {
                voice.sound.is_rough = is_crowded && voice.kind != Kind::Music;
                voice.add_to(&mut sum, rate)
            });
            self.block = std::mem::replace(&mut self.ahead, sum);
            self.given = 0;
            self.limit(rate);
        }
        self.given += 1;
        self.block[self.given - 1]
    }

    /// Turns everything down just before it would clip, and slowly up again.
    fn limit(&mut self, rate: u32) {
        let (mut peak, mut index) = (CEILING, 0);
        while index < BLOCK {
            let ([a, b], [c, d]) = (self.block[index], self.ahead[index]);
            peak = peak.max(a.abs()).max(b.abs()).max(c.abs()).max(d.abs());
            index += 1;
        }
        let from = self.limiter_gain;
        let recovered = from + (1.0 - from) * BLOCK as f32 / (RECOVERY_SECONDS * rate as f32);
        self.limiter_gain = recovered.min(CEILING / peak);
        for (index, [left, right]) in self.block.iter_mut().enumerate() {
            let gain = from + (self.limiter_gain - from) * index as f32 / BLOCK as f32;
            *left *= gain;
            *right *= gain;
        }
    }
}

impl Voice {
    /// Returns whether it has more to add.
    fn add_to(&mut self, sum: &mut Block, rate: u32) -> bool {
        let glide = 1.0 / (GLIDE_SECONDS * rate as f32);
        let pitch = &mut self.levels.pitch;
        *pitch += (self.wanted.pitch - *pitch) * (glide * BLOCK as f32).min(1.0);
        let mut frames = [[0.0; 2]; BLOCK];
        let count = self
            .sound
            .fill(&mut frames, f64::from(rate) / f64::from(*pitch));

        let ([mut left, mut right], wanted) = (self.levels.gains, self.wanted.gains);
        let mut index = 0;
        while index < count {
            left += (wanted[0] - left) * glide;
            right += (wanted[1] - right) * glide;
            sum[index][0] += frames[index][0] * left;
            sum[index][1] += frames[index][1] * right;
            index += 1;
        }
        // Or a gain would shrink for ever, into numbers that processors are slow with.
        self.levels.gains = [left, right].map(|gain| if gain < INAUDIBLE { 0.0 } else { gain });
        let has_died = self.id.is_none() && (self.levels.gains == [0.0; 2] || count == 0);
        !has_died && !self.sound.has_ended()
    }
}
