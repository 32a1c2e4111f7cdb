use super::file::{Encoding, Header};
use crate::output::{Chunks, Clip};
use std::borrow::Cow;
use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};

/// A WAV, Ogg Vorbis or MP3 file, in mono or stereo. Cheap to clone.
#[derive(Clone)]
pub struct Sound(Arc<File>);

struct File {
    name: String,
    /// Tells it from the same file as saved at another time.
    id: u32,
    bytes: Cow<'static, [u8]>,
    header: Header,
    /// The first thing found wrong, by whichever thread.
    damage: OnceLock<String>,
    /// Reached only from here, so that a game that loads no sound is linked with no decoder.
    decode: fn(Sound, u64, Option<u64>) -> Chunks,
}

impl Asset for Sound {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        assets.cached(name, || {
            let bytes = assets.bytes(name)?;
            let header = Header::read(&bytes).map_err(|why| Error::new(name, why))?;
            Ok(Self(Arc::new(File {
                name: name.into(),
                id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
                damage: header.damage.clone().map_or_else(OnceLock::new, Into::into),
                bytes,
                header,
                #[cfg(feature = "audio")]
                decode: super::decode::chunks,
                #[cfg(not(feature = "audio"))]
                decode: |_, _, _| Box::new(std::iter::empty()),
            })))
        })
    }
}

impl Sound {
    /// The name it was loaded by.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(super) fn id(&self) -> u32 {
        self.0.id
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    pub(super) fn header(&self) -> &Header {
        &self.0.header
    }

    /// Its length, in parts of which `rate` make a second.
    pub(super) fn length_at(&self, rate: u32) -> f64 {
        self.header().frames as f64 * f64::from(rate) / f64::from(self.header().rate)
    }

    pub(super) fn clip(&self) -> Clip {
        Clip {
            id: self.id(),
            rate: self.header().rate,
            frames: self.header().frames,
        }
    }

    /// Its frames from `seconds` on, and then for ever from `loop_frame` if there is one.
    pub(super) fn chunks(&self, seconds: f64, loop_frame: Option<u64>) -> Chunks {
        let from = (seconds * f64::from(self.header().rate)) as u64;
        (self.0.decode)(self.clone(), from, loop_frame)
    }

    pub(super) fn note_damage(&self, why: String) {
        self.0.damage.get_or_init(|| why);
    }

    /// What has been found wrong with it so far.
    pub(super) fn damage(&self) -> Option<Error> {
        let why = self.0.damage.get()?;
        Some(Error::new(
            self.name(),
            format!("{why}. Export or copy it again"),
        ))
    }

    /// Goes through the whole file, decoding it too where there are decoders.
    #[doc(hidden)]
    pub fn find_damage(&self) -> Option<Error> {
        if let Encoding::Vorbis(layout) = &self.header().encoding
            && let Err(why) = layout.verify(self.bytes(), self.header().rate)
        {
            self.note_damage(why);
        }
        self.chunks(0.0, None).for_each(drop);
        self.damage()
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sound({:?})", self.name())
    }
}
