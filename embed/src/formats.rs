//! Which of the library's optional decoders a file needs.

use std::io::{self, Read};
use std::{fs::File, path::Path};

/// Names of functions in `tickquad::formats`. Like the library, this goes by the contents.
pub fn needed_by(path: &Path) -> io::Result<Vec<&'static str>> {
    let mut start = Vec::new();
    File::open(path)?.take(6).read_to_end(&mut start)?;
    Ok(match start[..] {
        [0xff, 0xd8, 0xff, ..] => vec!["jpeg"],
        [_, _, _, _, 0xe0, 0xa5] => vec!["aseprite"],
        _ => for_a_map(&std::fs::read_to_string(path).unwrap_or_default()),
    })
}

/// What a text needs if it is one of Tiled's files. A wrong guess costs only size.
fn for_a_map(text: &str) -> Vec<&'static str> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let json = text.starts_with('{').then_some("tiled_json");
    let zstd = text.contains("zstd").then_some("zstd");
    json.into_iter().chain(zstd).collect()
}

#[test]
fn a_map_needs_what_it_is_written_in() {
    assert!(for_a_map("<data compression='zlib'>").is_empty());
    assert_eq!(for_a_map("<data compression='zstd'>"), ["zstd"]);
    let json = "\u{feff}\r\n{\"compression\": \"zstd\"}";
    assert_eq!(for_a_map(json), ["tiled_json", "zstd"]);
}
