use crate::chunk::Chunks;
use crate::file::{File, Header};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;

/// A WAV, Ogg Vorbis or MP3 file, in mono or stereo. Cheap to clone.
#[derive(Clone)]
pub struct Sound {
    file: Arc<File>,
    /// Reached only from here, so that a game that loads no sound is linked with no decoder.
    decode: fn(Arc<File>, u64, Option<Range<u64>>) -> Chunks,
}

impl Asset for Sound {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.cached(name, || {
            let file = File::read(name, assets.bytes(name)?);
            let file = file.map_err(|why| Error::new(name, why))?;
            if let Err(why) = file.header.looped() {
                platform::warn(&format!("warning: {name}: {why}, so all of it loops"));
            }
            Ok(Self {
                file: Arc::new(file),
                #[cfg(feature = "audio")]
                decode: crate::decode::chunks,
                #[cfg(not(feature = "audio"))]
                decode: |_, _, _| Box::new(std::iter::empty()),
            })
        })
    }
}

impl Sound {
    /// The name it was loaded by.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// False for the same file as saved at another time.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file)
    }

    pub(crate) fn header(&self) -> &Header {
        &self.file.header
    }

    /// The frames that repeat when it loops.
    pub(crate) fn looped(&self) -> Range<u64> {
        self.header().looped().unwrap_or(0..self.header().frames)
    }

    /// Its length, in parts of which `rate` make a second.
    pub(crate) fn length_at(&self, rate: u32) -> f64 {
        self.header().frames as f64 * f64::from(rate) / f64::from(self.header().rate)
    }

    /// Its frames from `seconds` on: to its end, or round and round in `looped`.
    pub(crate) fn chunks(&self, seconds: f64, looped: Option<Range<u64>>) -> Chunks {
        let from = (seconds * f64::from(self.header().rate)) as u64;
        (self.decode)(Arc::clone(&self.file), from, looped)
    }

    /// What has been found wrong with it so far.
    pub(crate) fn damage(&self) -> Option<Error> {
        let why = format!("{}. Export or copy it again", self.file.damage.get()?);
        Some(Error::new(self.name(), why))
    }

    /// Goes through the whole file, decoding it too where there are decoders.
    pub(crate) fn find_damage(&self) -> Option<Error> {
        self.file.verify();
        self.chunks(0.0, None).for_each(drop);
        self.damage()
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sound({:?})", self.name())
    }
}

/// For `--check-sounds`: names every damaged sound, and fails with the last.
pub fn check(sounds: &[Sound]) -> Result<()> {
    let mut problems: Vec<_> = sounds.iter().filter_map(Sound::find_damage).collect();
    let last = problems.pop();
    for problem in problems {
        platform::warn(&format!("error: {problem}"));
    }
    last.map_or(Ok(()), Err)
}
