use super::{Command, Sound};
use quad_snd::{AudioContext, PlaySoundParams};

/// Carries out commands with quad-snd. macroquad's own audio would open the device whether or
/// not there is one, and wait for ever on a sound that a browser cannot decode.
pub(crate) struct Mixer {
    context: AudioContext,
    sounds: Vec<(Sound, quad_snd::Sound)>,
    wanted: Option<Sound>,
    volume: f32,
    /// The index of the music that is looping.
    playing: Option<usize>,
    /// Whether a sound has been decoded: on the web that takes a while.
    is_ready: fn(&quad_snd::Sound) -> bool,
}

impl Mixer {
    pub fn new(is_ready: fn(&quad_snd::Sound) -> bool) -> Self {
        Self {
            context: AudioContext::new(),
            sounds: Vec::new(),
            wanted: None,
            volume: 0.0,
            playing: None,
            is_ready,
        }
    }

    pub fn has(&self, sound: &Sound) -> bool {
        (self.index(sound)).is_some_and(|index| self.sounds[index].0.bytes() == sound.bytes())
    }

    fn index(&self, sound: &Sound) -> Option<usize> {
        self.sounds
            .iter()
            .position(|(other, _)| other.name() == sound.name())
    }

    pub fn ready(&self, sound: &Sound) -> Option<usize> {
        self.index(sound)
            .filter(|&index| (self.is_ready)(&self.sounds[index].1))
    }

    pub fn run(&mut self, command: Command) {
        match command {
            Command::Load(sound) if self.has(&sound) => {}
            Command::Load(sound) => {
                let decoded = quad_snd::Sound::load(&self.context, sound.bytes());
                match self.index(&sound) {
                    Some(index) => {
                        self.sounds[index].1.delete(&self.context);
                        self.sounds[index] = (sound, decoded);
                        self.playing.take_if(|playing| *playing == index);
                    }
                    None => self.sounds.push((sound, decoded)),
                }
            }
            Command::Effect(sound, volume) => {
                if let Some(index) = self.ready(&sound) {
                    self.play(index, false, volume);
                }
            }
            Command::Music(music, volume) => {
                (self.wanted, self.volume) = (music, volume);
                if let Some(index) = self.playing {
                    self.sounds[index].1.set_volume(&self.context, volume);
                }
            }
        }
        self.sync_music();
    }

    /// Starts the wanted music as soon as it is ready.
    pub fn sync_music(&mut self) {
        let wanted = self.wanted.as_ref().and_then(|music| self.ready(music));
        if wanted != self.playing {
            if let Some(index) = std::mem::replace(&mut self.playing, wanted) {
                self.sounds[index].1.stop(&self.context);
            }
            if let Some(index) = wanted {
                self.play(index, true, self.volume);
            }
        }
    }

    fn play(&self, index: usize, looped: bool, volume: f32) {
        (self.sounds[index].1).play(&self.context, PlaySoundParams { looped, volume });
    }
}
