//! Sound for a game in a window or a page.

use crate::audio::Audio;
use crate::conductor::{Conductor, Volumes};
use crate::output::SoundOutput;
use crate::sound::Sound;
use tickquad_base::error::Error;

/// Plays an [`Audio`] on the player's device.
pub struct Speaker {
    conductor: Conductor,
    output: SoundOutput,
}

impl Speaker {
    pub fn new() -> Self {
        Self {
            conductor: Conductor::new(),
            output: SoundOutput::new(),
        }
    }

    /// Makes `sounds` ready in the background. They replace any of the same name that are playing.
    pub fn load(&mut self, sounds: &[Sound]) {
        self.conductor.load(sounds);
    }

    /// Call it after each tick whose effects are to be heard.
    pub fn hear(&mut self, audio: &Audio) {
        self.conductor.hear(audio);
    }

    /// Call it once a frame. It starts those effects, and follows the music and lasting sounds.
    pub fn play(&mut self, audio: &Audio, volumes: Volumes) {
        let orders = self.conductor.orders(audio, volumes, self.output.now());
        self.output.update(orders);
    }

    /// Stops the music and the lasting sounds.
    pub fn hush(&mut self) {
        self.play(&Audio::default(), Volumes::default());
    }

    /// A sound that has turned out to be damaged. Each is told once.
    pub fn poll(&mut self) -> Option<Error> {
        self.conductor.next_problem()
    }
}
