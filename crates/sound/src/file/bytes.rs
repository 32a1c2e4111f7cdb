//! Looking into a file, at places that may lie past its end.

/// Passes over any ID3v2 tags at `at`. Taggers put them in front of every kind of file.
pub fn after_tags(bytes: &[u8], mut at: usize) -> usize {
    while let Some([b'I', b'D', b'3', 2..=4, _, flags, size @ ..]) = array::<10>(bytes, at) {
        let size = size
            .iter()
            .fold(0, |size, &byte| size << 7 | usize::from(byte & 0x7f));
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        at += 10 + size + footer;
    }
    at
}

pub fn array<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

pub fn has(bytes: &[u8], at: usize, text: &[u8]) -> bool {
    bytes.get(at..).is_some_and(|rest| rest.starts_with(text))
}
