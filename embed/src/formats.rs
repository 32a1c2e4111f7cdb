//! Which of the library's optional decoders a game needs. A release is linked without the others.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::io::{self, Read};
use std::{fs, path::Path};

/// A field of the library's `Decoders`. Like the library, this goes by the file's contents.
pub fn needed_by(path: &Path) -> io::Result<Option<&'static str>> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(6).read_to_end(&mut start)?;
    Ok(match start[..] {
        [0xff, 0xd8, 0xff, ..] => Some("jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("gif"),
        [_, _, _, _, 0xe0, 0xa5] => Some("aseprite"),
        // A map names its compression. A wrong guess costs only size.
        _ if fs::read_to_string(path).is_ok_and(|text| text.contains("zstd")) => Some("zstd"),
        _ => None,
    })
}

/// Statements that leave `config` with only the decoders that are `needed`.
pub fn code(needed: &BTreeSet<&str>) -> String {
    let mut code = String::from("config.decoders = ::tickquad::Decoders::NONE;\n");
    for name in needed {
        let _ = writeln!(
            code,
            "config.decoders.{name} = ::tickquad::Decoders::ALL.{name};"
        );
    }
    code
}

#[test]
fn a_file_needs_the_decoder_of_its_contents() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (contents, decoder) in [
        (&b""[..], None),
        (b"\x89PNG\r\n\x1a\nzstd", None),
        (b"\xff\xd8\xff\xe0", Some("jpeg")),
        (b"GIF87a", Some("gif")),
        (b"size\xe0\xa5", Some("aseprite")),
        (b"<data compression='zlib'>", None),
        (b"\xef\xbb\xbf{\"compression\": \"zstd\"}", Some("zstd")),
    ] {
        fs::write(&file, contents).unwrap();
        assert_eq!(needed_by(file.path()).unwrap(), decoder);
    }
}
