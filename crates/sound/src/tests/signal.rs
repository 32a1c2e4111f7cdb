//! Making tones, and measuring what became of them. The unit and window tests share it.
#![allow(dead_code)]

use std::f64::consts::TAU;

/// The rate of all that the tests listen to.
pub const RATE: usize = 48_000;

/// A WAV file of the given kind (1 for whole numbers, 3 for floats).
pub fn wav(kind: u16, channels: u16, rate: u32, bits: u16, samples: &[u8]) -> Vec<u8> {
    let frame = channels * bits / 8;
    let fields: [&[u8]; 12] = [
        b"RIFF",
        &(36 + samples.len() as u32).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &kind.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame)).to_le_bytes(),
        &frame.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &(samples.len() as u32).to_le_bytes(),
        samples,
    ];
    fields.concat()
}

/// A mono cosine at half of full scale: it starts at its peak, as the worst file would.
pub fn tone(hertz: f64, rate: u32, frames: usize) -> Vec<u8> {
    let sample = |index| 16384.0 * (TAU * hertz * index as f64 / f64::from(rate)).cos();
    let bytes = (0..frames).flat_map(|index| (sample(index).round() as i16).to_le_bytes());
    wav(1, 1, rate, 16, &bytes.collect::<Vec<_>>())
}

/// The parts of `samples` that go with a sine and with a cosine.
fn phases(samples: &[f32], hertz: f64) -> (f64, f64) {
    let (mut sine, mut cosine) = (0.0, 0.0);
    for (index, &sample) in samples.iter().enumerate() {
        let angle = TAU * hertz * index as f64 / RATE as f64;
        sine += f64::from(sample) * angle.sin();
        cosine += f64::from(sample) * angle.cos();
    }
    let scale = 2.0 / samples.len() as f64;
    (sine * scale, cosine * scale)
}

/// The amplitude of a tone, of which `samples` should hold whole cycles.
pub fn level(samples: &[f32], hertz: f64) -> f64 {
    let (sine, cosine) = phases(samples, hertz);
    sine.hypot(cosine)
}

/// A tone against all else, in decibels. One missing frame spoils it.
pub fn purity(samples: &[f32], hertz: f64) -> f64 {
    let wanted = level(samples, hertz).powi(2) / 2.0;
    let squares = samples.iter().map(|&sample| f64::from(sample).powi(2));
    let rest = squares.sum::<f64>() / samples.len() as f64 - wanted;
    10.0 * (wanted / rest.max(1e-13)).log10()
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, it| it.abs().max(peak))
}

/// The largest change from one sample to the next: a click is a large one.
pub fn largest_step(samples: &[f32]) -> f32 {
    let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
    steps.fold(0.0, f32::max)
}
