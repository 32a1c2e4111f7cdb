//! A round's inputs in few bits: about seven for each press or release.
//!
//! This is an arithmetic coder, which learns how likely each bit is as it goes. A general compressor
//! gains nothing on a hundred bytes. Every detail here is part of a code's format.

use super::intent::{Intent, Intents};
use super::past::Past;
use crate::input::PLAYERS;

/// The chance that a bit is 1, in 4096ths, and how many bits that is based on.
#[derive(Clone, Copy)]
struct Odds(i32, i32);

const EVEN: Odds = Odds(2048, 2);
const SELDOM: Odds = Odds(256, 4);

/// Writes bits, or reads them. Each method takes the value to write, which a reader ignores, and
/// returns the value that was written or read. So one description serves both ways.
struct Coder<'a> {
    low: u32,
    high: u32,
    written: Vec<u8>,
    /// For a reader: the four bytes in hand, and the rest.
    reading: Option<(u32, &'a [u8])>,
}

impl Coder<'_> {
    fn new(bytes: Option<&[u8]>) -> Coder<'_> {
        let mut coder = Coder {
            low: 0,
            high: u32::MAX,
            written: Vec::new(),
            reading: bytes.map(|bytes| (0, bytes)),
        };
        (0..4).for_each(|_| coder.take_byte());
        coder
    }

    fn take_byte(&mut self) {
        if let Some((hand, rest)) = &mut self.reading {
            *hand = *hand << 8 | u32::from(*rest.split_off_first().unwrap_or(&0));
        }
    }

    fn bit(&mut self, odds: &mut Odds, bit: bool) -> bool {
        let middle = self.low + ((self.high - self.low) >> 12) * odds.0 as u32;
        let bit = self.reading.map_or(bit, |(hand, _)| hand <= middle);
        if bit {
            self.high = middle;
        } else {
            self.low = middle + 1;
        }
        odds.1 = (odds.1 + 1).min(32);
        odds.0 += (if bit { 4096 } else { 0 } - odds.0) / odds.1;
        while self.low >> 24 == self.high >> 24 {
            self.written.push((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
            self.take_byte();
        }
        bit
    }

    /// A number below two million: how many bits it has, which is learnt, and then those bits.
    fn number(&mut self, lengths: &mut Lengths, number: u32) -> u32 {
        let (wanted, mut length) = (number + 1, 0);
        while length < lengths.len() && self.bit(&mut lengths[length], wanted >> length > 1) {
            length += 1;
        }
        let next = |high, at| high << 1 | u32::from(self.bit(&mut { EVEN }, wanted >> at & 1 == 1));
        (0..length).rev().fold(1_u32, next) - 1
    }
}

type Lengths = [Odds; 20];

/// What has been learnt of one player.
#[derive(Clone, Copy)]
struct Habits {
    changes: Odds,
    /// That the presence changes, that there are odd buttons, and that there is a choice.
    rare: [Odds; 3],
    values: Lengths,
    /// By the button, by whether it was held, and by whether an earlier one has changed.
    buttons: [[[Odds; 2]; 2]; 16],
    sticks: [(Odds, Lengths); 2],
}

impl Habits {
    fn intent(&mut self, coder: &mut Coder, buttons: u32, before: Intent, now: Intent) -> Intent {
        let mut next = before;
        if !coder.bit(&mut self.changes, now != before) {
            return next;
        }
        next.is_present ^= coder.bit(&mut self.rare[0], now.is_present != before.is_present);
        if coder.bit(&mut self.rare[1], now.odd != 0) {
            next.odd = coder.number(&mut self.values, now.odd.into()) as u16;
        }
        if coder.bit(&mut self.rare[2], now.choice != 0) {
            next.choice = coder.number(&mut self.values, now.choice.into()) as u8;
        }
        for (button, odds) in self.buttons.iter_mut().enumerate().take(buttons as usize) {
            let is_held = |intent: Intent| intent.held >> button & 1 == 1;
            let odds = &mut odds[usize::from(is_held(before))][usize::from(next != before)];
            next.held ^= u16::from(coder.bit(odds, is_held(now) != is_held(before))) << button;
        }
        for (side, (moves, lengths)) in self.sticks.iter_mut().enumerate() {
            if coder.bit(moves, now.sticks[side] != before.sticks[side]) {
                for (axis, wanted) in next.sticks[side].iter_mut().zip(now.sticks[side]) {
                    // Steps go as 0, -1, 1, -2 and so on.
                    let step = wanted.wrapping_sub(*axis);
                    let step = coder.number(lengths, u32::from((step << 1 ^ step >> 7) as u8));
                    *axis = axis.wrapping_add((step >> 1) as i8 ^ -((step & 1) as i8));
                }
            }
        }
        next
    }
}

/// Codes `ticks` ticks, which differ from the tick before only at `changes`.
fn code(coder: &mut Coder, ticks: u32, changes: &[(u32, Intents)]) -> Past {
    let used = changes.iter().flat_map(|(_, intents)| intents);
    let used = used.fold(0, |used, intent| used | intent.held);
    let buttons = coder.number(&mut [EVEN; 20], 16 - used.leading_zeros());
    let mut habits = [Habits {
        changes: SELDOM,
        rare: [SELDOM; 3],
        values: [EVEN; 20],
        buttons: [[[EVEN; 2]; 2]; 16],
        sticks: [(SELDOM, [EVEN; 20]); 2],
    }; PLAYERS];
    let (mut past, mut last, mut gaps) = (Past::default(), Intents::default(), [EVEN; 20]);
    let mut changes = changes.iter().copied();
    loop {
        let (at, now) = changes.next().unwrap_or((ticks, last));
        let left = ticks - past.ticks();
        let gap = coder.number(&mut gaps, at - past.ticks());
        past.carry_on(gap.min(left));
        if gap >= left {
            return past;
        }
        for (slot, habits) in habits.iter_mut().enumerate() {
            last[slot] = habits.intent(coder, buttons, last[slot].carried_on(), now[slot]);
        }
        past.push(last);
    }
}

pub fn pack(past: &Past) -> Vec<u8> {
    let (mut changes, mut last) = (Vec::new(), Intents::default());
    for (tick, now) in (0..).zip(past.iter()) {
        if now != std::mem::replace(&mut last, now).map(Intent::carried_on) {
            changes.push((tick, now));
        }
    }
    let mut coder = Coder::new(None);
    code(&mut coder, past.ticks(), &changes);
    // With the zeros that a reader adds, this lies between `low` and `high`.
    coder.written.push((coder.high >> 24) as u8);
    coder.written
}

/// Any bytes give some past of that length.
pub fn unpack(bytes: &[u8], ticks: u32) -> Past {
    code(&mut Coder::new(Some(bytes)), ticks, &[])
}
