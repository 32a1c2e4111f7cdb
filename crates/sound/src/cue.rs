use crate::sound::Sound;

/// A sound, and how it is to be played. Its methods set the fields, which a test can read.
///
/// ```ignore
/// tick.audio.play_with(&data.step).volume(0.5).pan(-0.3).vary_pitch(0.05);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cue {
    /// What is played.
    pub sound: Sound,
    /// See [`volume`](Self::volume()).
    pub volume: f32,
    /// See [`pitch`](Self::pitch()).
    pub pitch: f32,
    /// See [`pan`](Self::pan()).
    pub pan: f32,
    pub(crate) variation: f32,
}

impl Cue {
    #[doc(hidden)]
    pub fn new(sound: &Sound) -> Self {
        Self {
            sound: sound.clone(),
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            variation: 0.0,
        }
    }

    /// From 0 to 4, where 1 is as recorded. The player's volume applies on top.
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.volume = volume;
        self
    }

    /// The speed, from 1/8 to 8: 2 is an octave up, and takes half as long.
    pub fn pitch(&mut self, pitch: f32) -> &mut Self {
        self.pitch = pitch;
        self
    }

    /// From -1, the left speaker alone, to 1, the right.
    pub fn pan(&mut self, pan: f32) -> &mut Self {
        self.pan = pan;
        self
    }

    /// Moves the pitch up or down at random, by up to this share of it: 0.05 suits footsteps.
    /// It does not draw from `tick.rng`, so adding it changes no replay.
    pub fn vary_pitch(&mut self, share: f32) -> &mut Self {
        self.variation = share;
        self
    }
}
