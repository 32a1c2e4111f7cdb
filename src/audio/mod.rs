//! Sound as the simulation sees it: files, and requests to play them.

#[cfg(feature = "audio")]
pub(crate) mod mixer;

use crate::assets::{Asset, Assets};
use crate::error::{Error, Result};
use crate::platform;
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

/// A WAV or Ogg Vorbis file, the two kinds that play on every platform. Cheap to clone.
#[derive(Clone)]
pub struct Sound(Arc<(String, Cow<'static, [u8]>)>);

impl Sound {
    /// The name it was loaded by.
    pub fn name(&self) -> &str {
        &self.0.0
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0.1
    }
}

impl Asset for Sound {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.cached(name, || Self::read(assets, name))
    }
}

impl Sound {
    fn read(assets: &Assets, name: &str) -> Result<Self> {
        let bytes = assets.bytes(name)?;
        let has = |at: usize, magic: &[u8]| bytes.get(at..at + magic.len()) == Some(magic);
        // A browser would take an MP3 too, and the native build would then fail on its own.
        if !(has(0, b"RIFF") && has(8, b"WAVE") || has(0, b"OggS") && has(29, b"vorbis")) {
            return Err(Error::new(
                name,
                "not a WAV or Ogg Vorbis file; convert it to one",
            ));
        }
        platform::check_sound(&bytes).map_err(|why| {
            Error::new(
                name,
                format!("cannot be played: {why}. Export it as 16-bit PCM WAV, or as Ogg Vorbis"),
            )
        })?;
        let sound = Self(Arc::new((name.into(), bytes)));
        Ok(sound)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sound({:?})", self.name())
    }
}

/// What `update` wants to be heard. The runner plays it at the player's volumes, and plays
/// nothing in tests, while catching up, or when there is no sound device.
#[derive(Clone, Debug, Default)]
pub struct Audio {
    pub(crate) effects: Vec<Sound>,
    music: Option<Sound>,
}

impl Audio {
    /// Plays a sound effect once.
    pub fn play(&mut self, sound: &Sound) {
        self.effects.push(sound.clone());
    }

    /// Loops `music` in place of what was playing. Asking again for the same does not restart it.
    pub fn play_music(&mut self, music: &Sound) {
        self.music = Some(music.clone());
    }

    /// Stops the music.
    pub fn stop_music(&mut self) {
        self.music = None;
    }

    /// The music that is playing.
    pub fn music(&self) -> Option<&Sound> {
        self.music.as_ref()
    }
}

/// An order for the platform's sound output.
#[cfg_attr(not(feature = "audio"), allow(dead_code))]
pub(crate) enum Command {
    Load(Sound),
    Effect(Sound, f32),
    Music(Option<Sound>, f32),
}
