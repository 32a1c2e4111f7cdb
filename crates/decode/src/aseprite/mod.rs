//! Aseprite's own files, as its `docs/ase-file-specs.md` describes them.
//!
//! The crates that read them leave out z-order, tilemaps or blended groups, and trust the sizes
//! that a file claims.

mod blend;
mod bytes;
mod file;
mod read;
mod render;

use crate::picture::{Format, Picture, Result};

pub fn open(bytes: &[u8]) -> Result<Picture<'_>> {
    let (file, timeline) = read::read(bytes)?;
    Ok(Picture {
        format: Format::Aseprite,
        size: file.size,
        timeline,
        decode: Box::new(|count| {
            file.check_limits(count)?;
            Ok(Box::new((0..count).map(move |index| file.image(index))))
        }),
    })
}
