//! Sound with no device, for `--wav`.

use crate::audio::Audio;
use crate::conductor::{Conductor, Volumes};
use crate::output::Mixer;
use crate::sound::Sound;
use std::path::{Path, PathBuf};
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;

const RATE: u32 = 48_000;
/// It is all held in memory, at 0.7 GB an hour.
const LONGEST_SECONDS: u64 = 3600;

/// What a run would have sounded like.
pub struct WavFile {
    path: PathBuf,
    conductor: Conductor,
    mixer: Mixer,
    bytes: Vec<u8>,
    tick_rate: u64,
    ticks: u64,
    frames: u64,
}

impl WavFile {
    /// For a run of `ticks` ticks, if that is known.
    pub fn new(path: &Path, sounds: &[Sound], tick_rate: u32, ticks: Option<u64>) -> Result<Self> {
        if !cfg!(feature = "audio") || !platform::IS_NATIVE {
            let why = "--wav needs a native build with the `audio` feature";
            return Err(Error::new(path.display(), why));
        }
        let tick_rate = u64::from(tick_rate);
        if ticks > Some(LONGEST_SECONDS * tick_rate) {
            let why = "that would be over an hour of sound. End it sooner with --ticks";
            return Err(Error::new(path.display(), why));
        }
        let mut conductor = Conductor::new();
        conductor.load(sounds);
        Ok(Self {
            path: path.into(),
            conductor,
            mixer: Mixer::new(),
            bytes: header(0),
            tick_rate,
            ticks: 0,
            frames: 0,
        })
    }

    /// Call it after each tick.
    pub fn add_tick(&mut self, audio: &Audio, volumes: Volumes) {
        let now = self.frames as f64 / f64::from(RATE);
        self.conductor.hear(audio);
        for order in self.conductor.orders(audio, volumes, now) {
            self.mixer.obey(order);
        }
        self.ticks += 1;
        while self.frames < self.ticks * u64::from(RATE) / self.tick_rate {
            for sample in self.mixer.next_frame(RATE) {
                let sample = (sample * 32767.0).round() as i16;
                self.bytes.extend(sample.to_le_bytes());
            }
            self.frames += 1;
        }
    }

    /// Writes the file, and warns of any damaged sound that was played.
    pub fn save(mut self) -> Result<()> {
        while let Some(problem) = self.conductor.next_problem() {
            platform::warn(&format!("warning: {problem}"));
        }
        let header = header(self.frames as u32);
        self.bytes[..header.len()].copy_from_slice(&header);
        platform::write_file(&self.path, &self.bytes)
    }
}

/// For 16-bit stereo.
fn header(frames: u32) -> Vec<u8> {
    let size = frames * 4;
    let fields: [&[u8]; 10] = [
        b"RIFF",
        &(36 + size).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &[1, 0, 2, 0], // whole numbers, in two channels
        &RATE.to_le_bytes(),
        &(RATE * 4).to_le_bytes(),
        &[4, 0, 16, 0], // the bytes in a frame, and the bits in a sample
        b"data",
        &size.to_le_bytes(),
    ];
    fields.concat()
}
