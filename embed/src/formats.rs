//! Which of the library's optional decoders a file needs.

use std::io::{self, Read};
use std::{fs::File, path::Path};

/// The name of a function in `tickquad::formats`. Like the library, this goes by the contents.
pub fn needed_by(path: &Path) -> io::Result<Option<&'static str>> {
    let mut start = Vec::new();
    File::open(path)?.take(6).read_to_end(&mut start)?;
    Ok(match start[..] {
        [0xff, 0xd8, 0xff, ..] => Some("jpeg"),
        [_, _, _, _, 0xe0, 0xa5] => Some("aseprite"),
        _ => None,
    })
}
