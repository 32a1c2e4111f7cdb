//! Ogg (RFC 3533): pages that carry Vorbis packets, each page with a checksum and a time.

mod page;
mod tags;

pub use page::Page;

use super::bytes::{array, has};
use super::header::{Header, JOINED};

/// The most frames that the 255 packets of a page can hold.
const MOST_FRAMES_IN_A_PAGE: u64 = 255 * 4096;

pub struct Layout {
    /// Where each page of the Vorbis stream is.
    pub pages: Vec<usize>,
    /// The time at which the sound begins: not 0 in a file that was cut from a longer one.
    pub origin: u64,
}

pub fn read(bytes: &[u8], start: usize) -> Result<(Header, Layout), String> {
    let page = |at: usize| Page::at(bytes, at);
    let next = |from: usize| (from..bytes.len()).find_map(|at| Some((at, page(at)?)));
    let all = std::iter::successors(next(start), |(at, page)| next(at + page.whole.len()));
    let all: Vec<_> = all.collect();
    // Streams that play together all open at the start. One that opens later follows the others.
    let mut later = all.iter().skip_while(|(_, page)| page.is_first());
    if later.any(|(_, page)| page.is_first() && page.is_intact()) {
        return Err(format!("{JOINED}, not as a chained Ogg"));
    }
    let mut all = (all.into_iter()).skip_while(|(_, page)| !page.body.starts_with(b"\x01vorbis"));
    let Some((at, first)) = all.next().filter(|(_, page)| page.body.len() >= 30) else {
        return Err(if has(bytes, start + 28, b"OpusHead") {
            "it is Opus. Export it as Ogg Vorbis".into()
        } else if has(bytes, start + 28, b"\x7fFLAC") {
            "it is FLAC. Export it as Ogg Vorbis".into()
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
    // The tags begin on the second page, and a picture among them fills many more.
    let after_first = pages[1..].iter().filter_map(|&at| page(at));
    let headers = after_first.take_while(|page| page.time().unwrap_or(0) == 0);
    let headers = Vec::from_iter(headers.map(|page| page.body)).concat();
    let header = Header {
        rate,
        channels: first.body[11].into(),
        frames: latest.saturating_sub(origin).min(most),
        loop_points: tags::loop_points(&headers),
        damage: is_cut.then(|| "it is cut short".into()),
    };
    Ok((header, Layout { pages, origin }))
}

impl Layout {
    /// Checks every page, and returns the frame at which one is broken or missing.
    pub fn first_damage(&self, bytes: &[u8]) -> Option<u64> {
        let (mut frame, mut expected) = (0, None);
        for page in self.pages.iter().filter_map(|&at| Page::at(bytes, at)) {
            // An excerpt keeps its pages' numbers, which so jump after the headers.
            let follows = frame == 0 || expected == Some(page.number());
            if !page.is_intact() || !follows {
                return Some(frame);
            }
            expected = page.number().checked_add(1);
            frame = page
                .time()
                .map_or(frame, |time| time.saturating_sub(self.origin));
        }
        None
    }
}
