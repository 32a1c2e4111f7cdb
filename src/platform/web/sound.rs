use crate::audio::Sound;
use crate::audio::{Command, mixer::Mixer};
use crate::error::Error;
use std::time::Duration;

pub struct SoundOutput {
    mixer: Mixer,
    /// quad-snd tells nobody when decoding fails, so each sound gets a deadline.
    decoding: Vec<(Sound, Duration)>,
}

impl SoundOutput {
    pub fn new() -> Self {
        let mixer = Mixer::new(quad_snd::Sound::is_loaded);
        Self {
            mixer,
            decoding: Vec::new(),
        }
    }

    pub fn send(&mut self, command: Command) {
        if let Command::Load(sound) = &command {
            self.decoding
                .push((sound.clone(), super::clock() + Duration::from_secs(10)));
        }
        self.mixer.run(command);
    }

    pub fn poll(&mut self) -> Option<Error> {
        self.mixer.sync_music();
        self.decoding
            .retain(|(sound, _)| self.mixer.ready(sound).is_none());
        let (sound, _) = self
            .decoding
            .pop_if(|(_, deadline)| super::clock() > *deadline)?;
        Some(Error::new(sound.name(), "this browser cannot play it"))
    }
}
