//! The replay file, version 1:
//!
//! ```text
//! tickquad replay 1\n
//! the `Replay` as one line of JSON\n
//! a 32-bit hash for each 60 ticks that completed, after their count
//! events, each after the ticks since the last one; most take two bytes in all
//! CRC-32 of all the above
//! ```
//!
//! Hashes and the CRC are little-endian, and other numbers LEB128.

use super::{CHECK_EVERY, Replay};
use crate::error::{Error, Result};
use crate::input::Control;
use crate::input::Event;

const MAGIC: &str = "tickquad replay ";
const VERSION: u32 = 1;
/// Over 190 days at 60 ticks a second.
const MAX_TICKS: u64 = 1_000_000_000;
const MAX_BYTES: usize = 64 << 20;

// An event's first byte. Below RELEASE it is a press; both add the action's number.
const RELEASE: u8 = 64;
const POINTER: u8 = 128;
const WHEEL: u8 = 129;
const CHAR: u8 = 130;
const CONTROL: u8 = 131;
const FOCUS_LOST: u8 = 132;

impl Replay {
    pub fn encode(&self) -> Vec<u8> {
        let header = serde_json::to_string(self).expect("the header is plain data");
        let mut out = format!("{MAGIC}{VERSION}\n{header}\n").into_bytes();
        put(&mut out, self.checks.len() as u64);
        out.extend(self.checks.iter().flat_map(|check| check.to_le_bytes()));
        let mut last = 0;
        for &(tick, event) in &self.events {
            put(&mut out, tick - std::mem::replace(&mut last, tick));
            let (kind, values): (u8, &[u64]) = match event {
                Event::Press(action) => (action, &[]),
                Event::Release(action) => (RELEASE + action, &[]),
                Event::Pointer(x, y) => (POINTER, &[(x as u16).into(), (y as u16).into()]),
                Event::Wheel(steps) => (WHEEL, &[(steps as u8).into()]),
                Event::Char(letter) => (CHAR, &[letter.into()]),
                Event::Control(control) => {
                    let index = Control::all().position(|other| other == control);
                    (CONTROL, &[index.unwrap_or_default() as u64])
                }
                Event::FocusLost => (FOCUS_LOST, &[]),
            };
            out.push(kind);
            values.iter().for_each(|&value| put(&mut out, value));
        }
        out.extend(crc32fast::hash(&out).to_le_bytes());
        out
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        let refuse = |message: &str| Err(Error::new(name, message));
        let damaged = "the replay is truncated or damaged";
        let Some(mut rest) = bytes.strip_prefix(MAGIC.as_bytes()) else {
            return refuse("this is not a tickquad replay");
        };
        match line(&mut rest).and_then(|text| text.parse().ok()) {
            Some(VERSION) => {}
            Some(newer @ 2..) => {
                return refuse(&format!(
                    "the replay has the newer format {newer}; this build reads up to {VERSION}"
                ));
            }
            _ => return refuse(damaged),
        }
        if bytes.len() > MAX_BYTES {
            return refuse("the replay is over the limit of 64 MiB");
        }
        let Some((mut rest, &crc)) = rest.split_last_chunk() else {
            return refuse(damaged);
        };
        let header = line(&mut rest).and_then(|json| serde_json::from_str::<Self>(json).ok());
        let Some(mut replay) = header else {
            return refuse(damaged);
        };
        if replay.ticks > MAX_TICKS || !(1..=10_000).contains(&replay.start.tick_rate) {
            return refuse("the replay claims an absurd length or tick rate");
        }
        let intact = crc32fast::hash(&bytes[..bytes.len() - 4]) == u32::from_le_bytes(crc);
        match intact.then(|| replay.decode_body(rest)).flatten() {
            Some(()) => Ok(replay),
            None => refuse(damaged),
        }
    }

    fn decode_body(&mut self, mut rest: &[u8]) -> Option<()> {
        // The checks tie the claimed length to the file's size. A panic can cost the last one.
        let count = get(&mut rest)?;
        if (self.ticks / CHECK_EVERY).checked_sub(count)? > 1 {
            return None;
        }
        let checks = rest.split_off(..count as usize * 4)?.as_chunks().0;
        self.checks = checks.iter().copied().map(u32::from_le_bytes).collect();
        let mut tick = 0_u64;
        while !rest.is_empty() {
            tick = tick
                .checked_add(get(&mut rest)?)
                .filter(|&tick| tick < self.ticks)?;
            let kind = *rest.split_off_first()?;
            let mut value = || get(&mut rest);
            let action = |n: u8| (usize::from(n) < self.actions.len()).then_some(n);
            let event = match kind {
                ..RELEASE => Event::Press(action(kind)?),
                RELEASE..POINTER => Event::Release(action(kind - RELEASE)?),
                POINTER => Event::Pointer(value()? as i16, value()? as i16),
                WHEEL => Event::Wheel(value()? as i8),
                CHAR => Event::Char(char::from_u32(value()? as u32)?),
                CONTROL => Event::Control(Control::all().nth(value()? as usize)?),
                FOCUS_LOST => Event::FocusLost,
                _ => return None,
            };
            self.events.push((tick, event));
        }
        Some(())
    }
}

fn line<'a>(rest: &mut &'a [u8]) -> Option<&'a str> {
    let end = rest.iter().position(|&byte| byte == b'\n')?;
    Some(str::from_utf8(rest.split_off(..=end)?).ok()?.trim_end())
}

fn put(out: &mut Vec<u8>, mut n: u64) {
    while n >= 0x80 {
        out.push(n as u8 | 0x80);
        n >>= 7;
    }
    out.push(n as u8);
}

fn get(rest: &mut &[u8]) -> Option<u64> {
    let mut n = 0;
    for shift in (0..64).step_by(7) {
        let byte = *rest.split_off_first()?;
        n |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(n);
        }
    }
    None
}
