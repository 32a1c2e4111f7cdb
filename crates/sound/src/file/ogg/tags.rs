//! The loop points in a Vorbis stream's tags, as RPG Maker and the tools around it write them.

use crate::file::header::LoopPoints;

/// Reads the packet of tags, which `packet` begins with.
pub fn loop_points(packet: &[u8]) -> LoopPoints {
    let (mut start, mut length, mut end) = (None, None, None);
    for tag in tags(packet).into_iter().flatten() {
        let mut parts = tag.splitn(2, |&byte| byte == b'=');
        let (name, value) = (parts.next().unwrap_or(tag), parts.next().unwrap_or(&[]));
        let mut name = name.to_ascii_uppercase();
        name.retain(u8::is_ascii_alphanumeric); // `LOOP_START` is common too
        let place = match &name[..] {
            _ if value.trim_ascii().is_empty() => continue,
            b"LOOPSTART" => &mut start,
            b"LOOPLENGTH" => &mut length,
            b"LOOPEND" => &mut end,
            _ => continue,
        };
        let Ok(frames) = String::from_utf8_lossy(value).trim().parse::<u64>() else {
            return LoopPoints::Unreadable;
        };
        // Editors write 0 for a length or an end that was not chosen.
        *place = Some(frames).filter(|&frames| frames > 0);
    }
    let start = start.unwrap_or(0);
    let end = length.map(|length| start.saturating_add(length)).or(end);
    LoopPoints::Set { start, end }
}

/// Each `NAME=value`.
fn tags(packet: &[u8]) -> Option<impl Iterator<Item = &[u8]>> {
    let mut rest = packet.strip_prefix(b"\x03vorbis")?;
    take_text(&mut rest)?; // the encoder's name
    let count = take_number(&mut rest)?;
    Some((0..count).map_while(move |_| take_text(&mut rest)))
}

fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let number = bytes.split_off(..4)?.first_chunk()?;
    Some(u32::from_le_bytes(*number) as usize)
}

fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_number(bytes)?;
    bytes.split_off(..length)
}
