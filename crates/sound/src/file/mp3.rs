//! MP3: packets one after another, each with a header that gives its size, and tags around them.

use super::bytes::{after_tags, array, has};
use super::header::{Header, JOINED, LoopPoints, damaged_at};
use std::ops::Range;

/// How far the first packet may be from the tags.
const MOST_PADDING: usize = 1 << 16;
/// The frames by which every decoder's output is late.
const DECODER_DELAY: u64 = 529;

pub struct Layout {
    pub packets: Vec<Range<usize>>,
    pub frames_per_packet: u64,
    /// The frames of silence that encoding put in front.
    pub delay: u64,
}

#[derive(Clone, Copy)]
struct Packet {
    size: usize,
    rate: u32,
    channels: usize,
}

impl Packet {
    fn at(bytes: &[u8], at: usize) -> Option<Self> {
        let [first, version, speed, mode] = array(bytes, at)?;
        // Eleven bits that are set, two for the version, and two that say "layer III".
        if first != 0xff || version & 0b1110_0110 != 0b1110_0010 {
            return None;
        }
        let divisor = [Some(4), None, Some(2), Some(1)][usize::from(version >> 3 & 3)]?;
        let rate = [44_100, 48_000, 32_000].get(usize::from(speed >> 2 & 3))? / divisor;
        let kilobits = if divisor == 1 {
            [
                32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
            ]
        } else {
            [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160]
        };
        let bytes_a_second = 125 * kilobits.get(usize::from(speed >> 4).checked_sub(1)?)?;
        let padding = usize::from(speed >> 1 & 1);
        Some(Self {
            size: (frames_per_packet(rate) * bytes_a_second / u64::from(rate)) as usize + padding,
            rate,
            channels: if mode >> 6 == 3 { 1 } else { 2 },
        })
    }

    fn is_like(self, other: Self) -> bool {
        (self.rate, self.channels) == (other.rate, other.channels)
    }

    /// Where the first packet keeps the encoder's notes, if it is not sound.
    fn notes_offset(self) -> usize {
        match (self.rate >= 32_000, self.channels) {
            (true, 2) => 36,
            (false, 1) => 13,
            _ => 21,
        }
    }
}

fn frames_per_packet(rate: u32) -> u64 {
    if rate >= 32_000 { 1152 } else { 576 }
}

/// The packet at `at`, if more follow it. Four bytes can look like a header by chance.
fn run_at(bytes: &[u8], mut at: usize) -> Option<Packet> {
    let first = Packet::at(bytes, at)?;
    for count in 0..4 {
        if count > 1 && (at == bytes.len() || has(bytes, at, b"TAG")) {
            break;
        }
        at += Packet::at(bytes, at).filter(|it| it.is_like(first))?.size;
    }
    Some(first)
}

pub fn find_start(bytes: &[u8], from: usize) -> Option<usize> {
    (from..from + MOST_PADDING).find(|&at| run_at(bytes, at).is_some())
}

pub fn read(bytes: &[u8], start: usize) -> Result<(Header, Layout), String> {
    let first = Packet::at(bytes, start).ok_or("it is empty")?;
    let frames_per_packet = frames_per_packet(first.rate);
    let notes = Notes::read(bytes, start + first.notes_offset());
    let has_notes = notes.is_some() || has(bytes, start + 36, b"VBRI");
    let notes = notes.unwrap_or_default();

    let (mut packets, mut damage) = (Vec::new(), None);
    let mut at = if has_notes { start + first.size } else { start };
    loop {
        let packet = Packet::at(bytes, at).filter(|packet| packet.is_like(first));
        if let Some(packet) = packet.filter(|packet| at + packet.size <= bytes.len()) {
            packets.push(at..at + packet.size);
            at += packet.size;
            continue;
        }
        // Files that were joined have tags between them. Whatever follows the last is harmless.
        let id3v1 = if has(bytes, at, b"TAG") { 128 } else { 0 };
        let tags_end = after_tags(bytes, at + id3v1);
        let run = |at: usize| Some((at, run_at(bytes, at)?));
        let Some((next, packet)) = (tags_end.max(at + 1)..bytes.len()).find_map(run) else {
            break;
        };
        if !packet.is_like(first) {
            return Err(JOINED.into());
        }
        if next != tags_end {
            let frame = packets.len() as u64 * frames_per_packet;
            damage.get_or_insert(damaged_at(frame, first.rate));
        }
        at = next;
    }
    // Some encoders count the packet with the notes too.
    if packets.len() + 1 < notes.packets {
        damage.get_or_insert("it is cut short".into());
    }
    let (delay, padding) = notes.silence.unwrap_or_default();
    let header = Header {
        rate: first.rate,
        channels: first.channels,
        frames: (packets.len() as u64 * frames_per_packet).saturating_sub(delay + padding),
        loop_points: LoopPoints::Unset,
        damage,
    };
    let layout = Layout {
        packets,
        frames_per_packet,
        delay: notes.silence.map_or(0, |_| delay + DECODER_DELAY),
    };
    Ok((header, layout))
}

/// What LAME and FFmpeg write into the first packet.
#[derive(Default)]
struct Notes {
    packets: usize,
    /// The frames that were added before and after the sound. A loop must leave them out.
    silence: Option<(u64, u64)>,
}

impl Notes {
    fn read(bytes: &[u8], mut at: usize) -> Option<Self> {
        if !has(bytes, at, b"Xing") && !has(bytes, at, b"Info") {
            return None;
        }
        let flags = u32::from_be_bytes(array(bytes, at + 4)?);
        let mut notes = Self::default();
        at += 8;
        if flags & 1 != 0 {
            notes.packets = u32::from_be_bytes(array(bytes, at)?) as usize;
        }
        // The counts of packets and of bytes, a table for seeking, and the quality.
        for (bit, size) in [(1, 4), (2, 4), (4, 100), (8, 4)] {
            at += if flags & bit != 0 { size } else { 0 };
        }
        if has(bytes, at, b"LAME") || has(bytes, at, b"Lav") {
            let [a, b, c] = array(bytes, at + 21)?.map(u64::from);
            notes.silence = Some((a << 4 | b >> 4, (b & 0xf) << 8 | c));
        }
        Some(notes)
    }
}
