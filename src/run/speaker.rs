use tickquad_base::error::Error;
use tickquad_record::storage::Settings;
use tickquad_sound::output::SoundOutput;
use tickquad_sound::{Audio, Conductor, Sound, Volumes};

/// Plays each frame's [`Audio`].
pub(crate) struct Speaker {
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

    /// Call it once a frame.
    pub fn play(&mut self, audio: &mut Audio, settings: &Settings) {
        self.conduct(audio, volumes(settings));
    }

    /// Stops the music and the lasting sounds.
    pub fn hush(&mut self) {
        self.conduct(&mut Audio::default(), Volumes::default());
    }

    fn conduct(&mut self, audio: &mut Audio, volumes: Volumes) {
        let orders = self.conductor.conduct(audio, volumes, self.output.now());
        self.output.update(orders);
    }

    /// A sound that has turned out to be damaged.
    pub fn poll(&mut self) -> Option<Error> {
        self.conductor.next_problem()
    }
}

pub(super) fn volumes(settings: &Settings) -> Volumes {
    Volumes {
        music: settings.music_volume(),
        effects: settings.effects_volume(),
    }
}
