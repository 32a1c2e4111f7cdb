//! What comes out of the mixer, for what a game asks and for each kind of file.

mod files;
mod loops;
mod requests;
mod signal;

use crate::conductor::Conductor;
use crate::output::Mixer;
use crate::{Audio, Sound, Volumes};
use signal::RATE;
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::Result;

const TICK: usize = RATE / 60;

fn try_load(name: &'static str, bytes: &[u8]) -> Result<Sound> {
    let files = vec![(name, &*bytes.to_vec().leak())];
    Sound::load(&Assets::embedded(files.leak()), name)
}

fn load(name: &'static str, bytes: &[u8]) -> Sound {
    try_load(name, bytes).unwrap()
}

/// An `Audio`, and all that has been heard of it.
struct Studio {
    audio: Audio,
    conductor: Conductor,
    mixer: Mixer,
    left: Vec<f32>,
    right: Vec<f32>,
}

impl Studio {
    fn new() -> Self {
        Self {
            audio: Audio::new(60),
            conductor: Conductor::new(),
            mixer: Mixer::new(),
            left: Vec::new(),
            right: Vec::new(),
        }
    }

    /// Runs `ticks` ticks of `update`, and returns what the left speaker gave in them.
    fn run(&mut self, ticks: usize, mut update: impl FnMut(&mut Audio)) -> &[f32] {
        let start = self.left.len();
        for _ in 0..ticks {
            update(&mut self.audio);
            self.audio.end_tick();
            self.conductor.hear(&self.audio);
            let (music, effects) = (1.0, 1.0);
            let (volumes, now) = (
                Volumes { music, effects },
                self.left.len() as f64 / RATE as f64,
            );
            for order in self.conductor.orders(&self.audio, volumes, now) {
                self.mixer.obey(order);
            }
            self.stall(1);
            self.audio.begin_tick(); // so that a test can ask between two runs
        }
        &self.left[start..]
    }

    fn wait(&mut self, ticks: usize) -> &[f32] {
        self.run(ticks, |_| {})
    }

    /// Lets the time of `ticks` ticks go by without them.
    fn stall(&mut self, ticks: usize) {
        for _ in 0..ticks * TICK {
            let [left, right] = self.mixer.next_frame(RATE as u32);
            self.left.push(left);
            self.right.push(right);
        }
    }

    /// The next tenth of a second after changes have settled.
    fn settled(&mut self) -> &[f32] {
        self.wait(6);
        self.wait(6)
    }
}
