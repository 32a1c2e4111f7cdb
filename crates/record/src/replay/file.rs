//! The replay file:
//!
//! ```text
//! tickquad replay 3\n
//! the `Replay` as one line of JSON\n
//! the two trees of each checkpoint, which only a run that was resumed has
//! a 32-bit hash for each 60 ticks that completed, after their count
//! events, each after the ticks since the last one; most take two bytes in all
//! CRC-32 of all the above
//! ```
//!
//! Hashes and the CRC are little-endian, and other numbers LEB128. Formats 1 and 2 are laid out
//! the same, with fewer kinds of event and no editions.

use super::{CHECK_EVERY, FORMAT, Replay, editions};
use crate::door::Letter;
use crate::input::{Analog, CHANNELS, Control, Controller, DEVICES, EDITS, Event, split_code};
use crate::leb128::{get, get_bytes, put, put_bytes};
use std::rc::Rc;
use tickquad_base::error::{Error, Result};
use tickquad_base::hash::Tree;

const MAGIC: &str = "tickquad replay ";
/// More than the largest file can hold the hashes of.
const MAX_TICKS: u64 = 100_000_000_000;

// An event's first byte. Below RELEASE it is a press; both add the action's number.
const RELEASE: u8 = 64;
const POINTER: u8 = 128;
const WHEEL: u8 = 129;
const CHAR: u8 = 130;
const CONTROL: u8 = 131;
const FOCUS_LOST: u8 = 132;
const WRITE_FAILED: u8 = 133;
const WRITTEN: u8 = 134;
const SAVED_ELSEWHERE: u8 = 135;
const SECOND_FINGER: u8 = 136;
const SECOND_LIFTED: u8 = 137;
const DEVICE: u8 = 140;
const EDIT: u8 = 141;
const ESCAPE: u8 = 142;
const CLICK_CANCELLED: u8 = 143;
/// The name of the door for the letters that follow: its length, and its bytes.
const DOOR: u8 = 160;
/// A letter: its length, and its bytes.
const ARRIVED: u8 = 161;
/// A press or a release on another channel than the first.
const SEAT_PRESS: u8 = 150;
const SEAT_RELEASE: u8 = 151;
const KNOCK: u8 = 152;
const UNPLUGGED: u8 = 153;
/// Plus 16 for each player after the first, plus four bits for the values that follow.
const ANALOG: u8 = 192;

impl Replay {
    /// The file to keep or to pass on. Of the text files it has those that were saved in the run,
    /// and of the saves those that the run read.
    pub fn encode(&self) -> Vec<u8> {
        let mut public = self.clone();
        public.editions = editions::only_changes(&self.editions);
        public.start.storage = self.start.storage.as_used();
        public.start.arrivals = self.start.arrivals.as_used(&self.events);
        (public.checkpoints).drain(..self.checkpoints.len().saturating_sub(1));
        for checkpoint in &mut public.checkpoints {
            checkpoint.storage = checkpoint.storage.as_used();
        }
        public.encode_whole()
    }

    /// The file for another process of the author's own.
    pub fn encode_whole(&self) -> Vec<u8> {
        let header = serde_json::to_string(self).expect("the header is plain data");
        let mut out = format!("{MAGIC}{FORMAT}\n{header}\n").into_bytes();
        for checkpoint in &self.checkpoints {
            checkpoint.state.pack(&mut out);
            checkpoint.surroundings.pack(&mut out);
        }
        put(&mut out, self.checks.len() as u64);
        out.extend(self.checks.iter().flat_map(|check| check.to_le_bytes()));
        let (mut last, mut door) = (0, None);
        for &(tick, event) in &self.events {
            put(&mut out, tick - std::mem::replace(&mut last, tick));
            let (kind, values): (u8, &[u64]) = match event {
                Event::Press(action @ ..64) => (action as u8, &[]),
                Event::Release(action @ ..64) => (RELEASE + action as u8, &[]),
                Event::Press(code) => (SEAT_PRESS, &[code.into()]),
                Event::Release(code) => (SEAT_RELEASE, &[code.into()]),
                Event::Knock(controller) => (KNOCK, &[controller.channel() as u64]),
                Event::Unplugged(pads) => (UNPLUGGED, &[pads.into()]),
                Event::Pointer(x, y) => (POINTER, &[(x as u16).into(), (y as u16).into()]),
                Event::Wheel(steps) => (WHEEL, &[(steps as u8).into()]),
                Event::Char(letter) => (CHAR, &[letter.into()]),
                Event::Control(control) => {
                    let index = Control::all().position(|other| other == control);
                    (CONTROL, &[index.unwrap_or_default() as u64])
                }
                Event::FocusLost => (FOCUS_LOST, &[]),
                Event::WriteFailed => (WRITE_FAILED, &[]),
                Event::Written => (WRITTEN, &[]),
                Event::SavedElsewhere(index) => (SAVED_ELSEWHERE, &[index.into()]),
                Event::Device(device) => (DEVICE, &[device as u64]),
                Event::Edit(edit) => (EDIT, &[edit as u64]),
                Event::Escape => (ESCAPE, &[]),
                Event::SecondFinger(Some(at)) => (SECOND_FINGER, &at.map(|it| (it as u16).into())),
                Event::SecondFinger(None) => (SECOND_LIFTED, &[]),
                Event::ClickCancelled => (CLICK_CANCELLED, &[]),
                Event::Arrived(index) => {
                    let letter = self.start.mail.get(index).unwrap_or(Letter::new("", &[]));
                    if door.replace(letter.door.clone()).as_ref() != Some(&letter.door) {
                        out.push(DOOR);
                        put_bytes(&mut out, letter.door.as_bytes());
                        put(&mut out, 0);
                    }
                    out.push(ARRIVED);
                    put_bytes(&mut out, &letter.message);
                    continue;
                }
                Event::Analog(slot, analog) => {
                    let kind_at = out.len();
                    out.push(0);
                    out[kind_at] = ANALOG + 16 * slot + analog.write(&mut out);
                    continue;
                }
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
        let format = match line(&mut rest).and_then(|text| text.parse().ok()) {
            Some(format @ 1..=FORMAT) => format,
            Some(newer @ 1..) => {
                return refuse(&format!(
                    "the replay has the newer format {newer}; this build reads up to {FORMAT}"
                ));
            }
            _ => return refuse(damaged),
        };
        let Some((mut rest, &crc)) = rest.split_last_chunk() else {
            return refuse(damaged);
        };
        let header = line(&mut rest).and_then(|json| serde_json::from_str::<Self>(json).ok());
        let Some(mut replay) = header else {
            return refuse(damaged);
        };
        replay.is_of_older_format = format < FORMAT;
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
        let mut earlier = 0;
        for checkpoint in &mut self.checkpoints {
            earlier = Some(checkpoint.tick).filter(|&it| earlier < it && it <= self.ticks)?;
            checkpoint.state = Tree::unpack(&mut rest)?.into();
            checkpoint.surroundings = Tree::unpack(&mut rest)?.into();
        }
        // The checks tie the claimed length to the file's size. A panic can cost the last one.
        let count = get(&mut rest)?;
        if (self.ticks / CHECK_EVERY).checked_sub(count)? > 1 {
            return None;
        }
        let checks = rest
            .split_off(..usize::try_from(count * 4).ok()?)?
            .as_chunks()
            .0;
        self.checks = checks.iter().copied().map(u32::from_le_bytes).collect();
        let (mut tick, mut door) = (0_u64, Rc::<str>::from(""));
        while !rest.is_empty() {
            tick = tick
                .checked_add(get(&mut rest)?)
                .filter(|&tick| tick < self.ticks)?;
            let kind = *rest.split_off_first()?;
            let mut value = || get(&mut rest);
            let action = |code: u64| {
                let (channel, index) = split_code(code.try_into().ok()?);
                (channel < CHANNELS && index < self.actions.len()).then_some(code as u16)
            };
            let event = match kind {
                ..RELEASE => Event::Press(action(kind.into())?),
                RELEASE..POINTER => Event::Release(action((kind - RELEASE).into())?),
                SEAT_PRESS => Event::Press(action(value()?)?),
                SEAT_RELEASE => Event::Release(action(value()?)?),
                KNOCK => Event::Knock(*Controller::ALL.get(value()? as usize)?),
                UNPLUGGED => Event::Unplugged(value()? as u8),
                POINTER => Event::Pointer(value()? as i16, value()? as i16),
                WHEEL => Event::Wheel(value()? as i8),
                CHAR => Event::Char(char::from_u32(value()? as u32)?),
                CONTROL => Event::Control(Control::all().nth(value()? as usize)?),
                FOCUS_LOST => Event::FocusLost,
                WRITE_FAILED => Event::WriteFailed,
                WRITTEN => Event::Written,
                SAVED_ELSEWHERE => self.start.arrivals.event(value()?)?,
                DEVICE => Event::Device(*DEVICES.get(value()? as usize)?),
                EDIT => Event::Edit(*EDITS.get(value()? as usize)?),
                ESCAPE => Event::Escape,
                SECOND_FINGER => Event::SecondFinger(Some([value()? as i16, value()? as i16])),
                SECOND_LIFTED => Event::SecondFinger(None),
                CLICK_CANCELLED => Event::ClickCancelled,
                DOOR => {
                    door = str::from_utf8(get_bytes(&mut rest)?).ok()?.into();
                    continue;
                }
                ARRIVED => self.start.mail.add(Letter {
                    door: door.clone(),
                    message: get_bytes(&mut rest)?.into(),
                }),
                ANALOG.. => {
                    Event::Analog((kind - ANALOG) / 16, Analog::read(kind % 16, &mut rest)?)
                }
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
