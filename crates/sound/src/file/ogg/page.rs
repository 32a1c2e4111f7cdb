//! One page of an Ogg file.

use crate::file::bytes::array;

pub struct Page<'a> {
    pub whole: &'a [u8],
    /// The size of each piece of the body. One under 255 ends a packet.
    pub pieces: &'a [u8],
    pub body: &'a [u8],
}

impl<'a> Page<'a> {
    pub fn at(bytes: &'a [u8], at: usize) -> Option<Self> {
        let page = bytes.get(at..).filter(|page| page.starts_with(b"OggS\0"))?;
        let pieces = page.get(27..27 + usize::from(*page.get(26)?))?;
        let size: usize = pieces.iter().map(|&size| usize::from(size)).sum();
        let whole = page.get(..27 + pieces.len() + size)?;
        let body = &whole[27 + pieces.len()..];
        Some(Self {
            whole,
            pieces,
            body,
        })
    }

    /// Whether it begins with the rest of a packet.
    pub fn continues(&self) -> bool {
        self.whole[5] & 1 != 0
    }

    /// Whether it opens a stream.
    pub fn is_first(&self) -> bool {
        self.whole[5] & 2 != 0
    }

    pub fn is_last(&self) -> bool {
        self.whole[5] & 4 != 0
    }

    /// The frame after the last packet that ends here, if one does.
    pub fn time(&self) -> Option<u64> {
        i64::from_le_bytes(array(self.whole, 6)?).try_into().ok()
    }

    fn field(&self, at: usize) -> u32 {
        array(self.whole, at).map_or(0, u32::from_le_bytes)
    }

    pub fn stream(&self) -> u32 {
        self.field(14)
    }

    pub fn number(&self) -> u32 {
        self.field(18)
    }

    pub fn is_intact(&self) -> bool {
        // Ogg's checksum is the common CRC-32 with its bits in the other order, and not inverted.
        let mut mirrored: Vec<u8> = self.whole.iter().map(|byte| byte.reverse_bits()).collect();
        mirrored[22..26].fill(0);
        let mut hasher = crc32fast::Hasher::new_with_initial(!0);
        hasher.update(&mirrored);
        !hasher.finalize().reverse_bits() == self.field(22)
    }
}
