//! Sound with no device: `--wav` and `--check-sounds`.

use super::session::Session;
use super::speaker::volumes;
use crate::game::Game;
use std::path::Path;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_sound::output::Mixer;
use tickquad_sound::{Conductor, Sound};

const RATE: u32 = 48_000;
/// It is all held in memory, at 0.7 GB an hour.
const LONGEST_SECONDS: u64 = 3600;

/// Runs the session to its end, and writes what would have been heard.
pub(super) fn render<G: Game>(session: &mut Session<G>, path: &Path) -> Result<()> {
    if !cfg!(feature = "audio") || !platform::IS_NATIVE {
        let why = "--wav needs a native build with the `audio` feature";
        return Err(Error::new(path.display(), why));
    }
    let tick_rate = u64::from(session.simulation.tick.config.tick_rate);
    if session.last_tick > Some(LONGEST_SECONDS * tick_rate) {
        let why = "that would be over an hour of sound. End it sooner with --ticks";
        return Err(Error::new(path.display(), why));
    }
    let (mut conductor, mut mixer) = (Conductor::new(), Mixer::new());
    conductor.load(&session.simulation.loaded.sounds);
    let (mut file, mut frames) = (header(0), 0);
    while !session.is_over() {
        session.step()?;
        let tick = &mut session.simulation.tick;
        let now = frames as f64 / f64::from(RATE);
        for order in conductor.conduct(&mut tick.audio, volumes(&tick.settings), now) {
            mixer.obey(order);
        }
        while frames < tick.count * u64::from(RATE) / tick_rate {
            for sample in mixer.next_frame(RATE) {
                file.extend(((sample * 32767.0).round() as i16).to_le_bytes());
            }
            frames += 1;
        }
        session.simulation.discard_requests();
    }
    while let Some(problem) = conductor.next_problem() {
        platform::warn(&format!("warning: {problem}"));
    }
    let header = header(frames as u32);
    file[..header.len()].copy_from_slice(&header);
    platform::write_file(path, &file)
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

/// Names every damaged sound, and fails with the last.
pub(super) fn check(sounds: &[Sound]) -> Result<()> {
    let mut problems: Vec<_> = sounds.iter().filter_map(Sound::find_damage).collect();
    let last = problems.pop();
    for problem in problems {
        platform::warn(&format!("error: {problem}"));
    }
    last.map_or(Ok(()), Err)
}
