//! Ogg (RFC 3533): pages that carry Vorbis packets, each page with a checksum and a time.

use super::{Encoding, Header, array, damaged_at, has};

/// The most frames that the 255 packets of a page can hold.
const MOST_FRAMES_IN_A_PAGE: u64 = 255 * 4096;

pub struct Layout {
    /// Where each page of the Vorbis stream is.
    pub pages: Vec<usize>,
    /// The time at which the sound begins: not 0 in a file that was cut from a longer one.
    pub origin: u64,
}

pub struct Page<'a> {
    whole: &'a [u8],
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

    fn is_last(&self) -> bool {
        self.whole[5] & 4 != 0
    }

    /// The frame after the last packet that ends here, if one does.
    pub fn time(&self) -> Option<u64> {
        i64::from_le_bytes(array(self.whole, 6)?).try_into().ok()
    }

    fn field(&self, at: usize) -> u32 {
        array(self.whole, at).map_or(0, u32::from_le_bytes)
    }

    fn stream(&self) -> u32 {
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

pub fn read(bytes: &[u8], start: usize) -> Result<Header, String> {
    let page = |at: usize| Page::at(bytes, at);
    let next = |from: usize| (from..bytes.len()).find_map(|at| Some((at, page(at)?)));
    let all = std::iter::successors(next(start), |(at, page)| next(at + page.whole.len()));
    let mut all = all.skip_while(|(_, page)| !page.body.starts_with(b"\x01vorbis"));
    let Some((at, first)) = all.next().filter(|(_, page)| page.body.len() >= 30) else {
        return Err(if has(bytes, start + 28, b"OpusHead") {
            "it is Opus. Export it as Ogg Vorbis".into()
        } else {
            "this Ogg file holds no Vorbis sound. Export it as Ogg Vorbis".into()
        });
    };
    let rate = array(first.body, 12).map_or(0, u32::from_le_bytes);
    let stream = first.stream();
    let mut pages = vec![at];
    pages.extend(all.filter_map(|(at, page)| (page.stream() == stream).then_some(at)));

    let time = |&at: &usize| {
        let page = page(at)?;
        page.time().filter(|&time| time > 0 && page.is_intact())
    };
    let (Some(earliest), Some(latest)) = (
        pages.iter().find_map(time),
        pages.iter().rev().find_map(time),
    ) else {
        return Err("it is empty, or cut short. Export or copy it again".into());
    };
    let is_excerpt = earliest > MOST_FRAMES_IN_A_PAGE;
    let origin = if is_excerpt { earliest } else { 0 };
    let most = pages.len() as u64 * MOST_FRAMES_IN_A_PAGE;
    // Some encoders mark no page as the last, so only half a page shows that there was more.
    let last = pages[pages.len() - 1];
    let is_cut = page(last).is_some_and(|page| {
        let end = last + page.whole.len();
        !page.is_last() && bytes.get(end) == Some(&b'O')
    });
    Ok(Header {
        rate,
        channels: first.body[11].into(),
        frames: latest.saturating_sub(origin).min(most),
        encoding: Encoding::Vorbis(Layout { pages, origin }),
        damage: is_cut.then(|| "it is cut short".into()),
    })
}

impl Layout {
    /// Checks every page, which is too slow to do on each load.
    pub fn verify(&self, bytes: &[u8], rate: u32) -> Result<(), String> {
        let (mut frame, mut expected) = (0, None);
        for page in self.pages.iter().filter_map(|&at| Page::at(bytes, at)) {
            // An excerpt keeps its pages' numbers, which so jump after the headers.
            let follows = frame == 0 || expected == Some(page.number());
            if !page.is_intact() || !follows {
                return Err(damaged_at(frame, rate));
            }
            expected = page.number().checked_add(1);
            frame = page
                .time()
                .map_or(frame, |time| time.saturating_sub(self.origin));
        }
        Ok(())
    }
}
