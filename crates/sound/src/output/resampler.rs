//! Changes a sound's rate and pitch with a windowed sinc. Straight lines or cubics between the
//! samples would add tones that are plain to hear in a 22 kHz file.

use crate::chunk::{Chunks, Stereo};
use std::f32::consts::PI;
use std::sync::Arc;

/// The frames on each side that make up an output frame.
const SIDE: usize = 10;
/// The kernel's entries from one frame to the next.
const STEPS: usize = 2048;
/// Going faster, the kernel widens to keep out what would be too high. This bounds the cost.
const WIDEST: usize = 3;
const REACH: usize = SIDE * WIDEST + 1;
/// A sound fades in and out over this long, in case its file begins or ends in mid-wave.
const EDGE_SECONDS: f32 = 0.002;

/// The windowed sinc, as a table that an output's voices share.
#[derive(Clone)]
pub struct Kernel(Arc<[f32]>);

impl Kernel {
    pub fn new() -> Self {
        let mut table = vec![0.0; 2 * SIDE * STEPS];
        table[SIDE * STEPS] = 1.0;
        for step in 1..SIDE * STEPS {
            let x = PI * step as f32 / STEPS as f32;
            let cosine = (x / SIDE as f32).cos();
            let blackman = 0.34 + 0.5 * cosine + 0.16 * cosine * cosine;
            let weight = blackman * x.sin() / x;
            (table[SIDE * STEPS - step], table[SIDE * STEPS + step]) = (weight, weight);
        }
        Self(table.into())
    }
}

pub struct Resampler {
    /// Draws straight lines after all, for a fraction of the work.
    pub is_rough: bool,
    kernel: Kernel,
    /// `None` once they have run out.
    chunks: Option<Chunks>,
    /// The rate at `position`, and that of `input` from `change_at` on: an intro's may differ.
    rate: u32,
    next_rate: u32,
    change_at: f64,
    input: Vec<Stereo>,
    /// The place in `input` of the next output frame.
    position: f64,
    frames_taken: usize,
}

impl Resampler {
    pub fn new(chunks: Chunks, kernel: &Kernel) -> Self {
        Self {
            is_rough: false,
            kernel: kernel.clone(),
            chunks: Some(chunks),
            rate: 0,
            next_rate: 0,
            change_at: 0.0,
            input: vec![[0.0; 2]; REACH],
            position: REACH as f64,
            frames_taken: 0,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.chunks.is_none() && self.position >= self.end()
    }

    /// Fills `output` with sound at `rate`, and returns how many frames there were to give.
    pub fn fill(&mut self, output: &mut [Stereo], rate: f64) -> usize {
        let mut done = 0;
        while done < output.len() && (self.position < self.end() || self.take_chunk()) {
            let mut end = self.end();
            if self.position < self.change_at {
                end = end.min(self.change_at);
            } else {
                self.rate = self.next_rate;
            }
            let step = f64::from(self.rate) / rate;
            let left = ((end - self.position) / step).ceil() as usize;
            let count = left.min(output.len() - done);
            if self.is_rough {
                self.resample_roughly(&mut output[done..done + count], step);
            } else {
                self.resample(&mut output[done..done + count], step);
            }
            done += count;
        }
        done
    }

    fn edge(&self) -> usize {
        (EDGE_SECONDS * self.next_rate as f32) as usize
    }

    /// How far `position` can go with the input that there is.
    fn end(&self) -> f64 {
        let may_yet_fade = if self.chunks.is_some() {
            self.edge()
        } else {
            0
        };
        self.input.len() as f64 - (REACH + may_yet_fade) as f64
    }

    /// Returns whether that changed anything.
    fn take_chunk(&mut self) -> bool {
        let Some(chunks) = &mut self.chunks else {
            return false;
        };
        let Some(mut chunk) = chunks.next() else {
            self.chunks = None;
            let edge = self.edge();
            fade(self.input.iter_mut().rev(), 0, edge);
            self.input.extend([[0.0; 2]; REACH]);
            return true;
        };
        if chunk.frames.is_empty() {
            return false;
        }
        if chunk.rate != self.next_rate {
            (self.next_rate, self.change_at) = (chunk.rate, self.input.len() as f64);
        }
        fade(chunk.frames.iter_mut(), self.frames_taken, self.edge());
        self.frames_taken = self.frames_taken.saturating_add(chunk.frames.len());
        let used = (self.position as usize - REACH).min(self.input.len());
        self.input.drain(..used);
        self.position -= used as f64;
        self.change_at -= used as f64;
        self.input.append(&mut chunk.frames);
        true
    }

    // Plain `while` loops, which are several times faster than iterators in a debug build.
    fn resample(&mut self, output: &mut [Stereo], step: f64) {
        let (input, kernel, count) = (&self.input[..], &self.kernel.0[..], output.len());
        if step == 1.0 && self.position.fract() == 0.0 {
            output.copy_from_slice(&input[self.position as usize..][..count]);
            self.position += count as f64;
            return;
        }
        let stride = (STEPS as f64 / step.clamp(1.0, WIDEST as f64)).ceil() as usize;
        let (gain, entries) = (stride as f32 / STEPS as f32, kernel.len());
        let reach = (SIDE * STEPS) as f64 / stride as f64;
        let mut done = 0;
        while done < count {
            let start = self.position - reach;
            let mut frame = start as usize + 1;
            let mut entry = ((frame as f64 - start) * stride as f64 + 0.5) as usize;
            let (mut left, mut right) = (0.0, 0.0);
            while entry < entries {
                let (weight, sample) = (kernel[entry], input[frame]);
                left += weight * sample[0];
                right += weight * sample[1];
                frame += 1;
                entry += stride;
            }
            output[done] = [left * gain, right * gain];
            self.position += step;
            done += 1;
        }
    }

    fn resample_roughly(&mut self, output: &mut [Stereo], step: f64) {
        let (input, count, mut done) = (&self.input[..], output.len(), 0);
        while done < count {
            let frame = self.position as usize;
            let share = (self.position - frame as f64) as f32;
            let ([a, b], [c, d]) = (input[frame], input[frame + 1]);
            output[done] = [a + (c - a) * share, b + (d - b) * share];
            self.position += step;
            done += 1;
        }
    }
}

/// Scales `frames` as the part of a fade-in of `length` frames that begins at `from`.
fn fade<'a>(frames: impl Iterator<Item = &'a mut Stereo>, from: usize, length: usize) {
    for (index, frame) in (from..length).zip(frames) {
        let gain = 0.5 - 0.5 * (PI * index as f32 / length as f32).cos();
        *frame = frame.map(|sample| sample * gain);
    }
}
