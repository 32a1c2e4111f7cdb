use crate::audio::{Audio, Command, Sound};
use crate::error::Error;
use crate::platform;
use crate::storage::Settings;

/// Turns each frame's [`Audio`] into commands.
pub(crate) struct Speaker {
    output: platform::SoundOutput,
    music: Option<Sound>,
    volume: f32,
}

impl Speaker {
    pub fn new() -> Self {
        Self {
            output: platform::SoundOutput::new(),
            music: None,
            volume: 0.0,
        }
    }

    /// Decodes `sounds` in the background, the short ones first.
    pub fn load(&mut self, sounds: &[Sound]) {
        let mut sounds = sounds.to_vec();
        sounds.sort_unstable_by_key(|sound| sound.bytes().len());
        sounds
            .into_iter()
            .for_each(|sound| self.output.send(Command::Load(sound)));
    }

    pub fn play(&mut self, audio: &mut Audio, settings: &Settings) {
        for (index, cue) in audio.effects.iter().enumerate() {
            let sound = &cue.sound;
            // Twenty coins in one frame would only be one very loud coin.
            if audio.effects[..index]
                .iter()
                .all(|other| other.sound.name() != sound.name())
            {
                (self.output).send(Command::Effect(sound.clone(), settings.effects_volume()));
            }
        }
        audio.effects.clear();
        self.set_music(audio.music(), settings.music_volume());
    }

    pub fn set_music(&mut self, music: Option<&Sound>, volume: f32) {
        if (music.map(Sound::name), volume) != (self.music.as_ref().map(Sound::name), self.volume) {
            (self.music, self.volume) = (music.cloned(), volume);
            self.output.send(Command::Music(self.music.clone(), volume));
        }
    }

    /// Call it once a frame. Returns a sound that turned out not to decode.
    pub fn poll(&mut self) -> Option<Error> {
        self.output.poll()
    }
}
