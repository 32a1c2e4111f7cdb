use super::file::Header;
use crate::assets::{Asset, Assets};
use crate::error::{Error, Result};
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

/// A WAV, Ogg Vorbis or MP3 file, in mono or stereo. Cheap to clone.
#[derive(Clone)]
pub struct Sound(Arc<File>);

struct File {
    name: String,
    bytes: Cow<'static, [u8]>,
    header: Header,
}

impl Sound {
    /// The name it was loaded by.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    pub(super) fn header(&self) -> &Header {
        &self.0.header
    }

    /// Its length, in parts of which `rate` make a second.
    pub(super) fn length_at(&self, rate: u32) -> f64 {
        self.header().frames as f64 * f64::from(rate) / f64::from(self.header().rate)
    }
}

impl Asset for Sound {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.cached(name, || {
            let bytes = assets.bytes(name)?;
            Ok(Self(Arc::new(File {
                name: name.into(),
                header: Header::read(&bytes).map_err(|why| Error::new(name, why))?,
                bytes,
            })))
        })
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sound({:?})", self.name())
    }
}
