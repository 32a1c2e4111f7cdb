//! The input of consecutive ticks, in a few bytes.

use serde::{Deserialize, Serialize};
use tickquad_record::round::{Intent, Intents};

/// A span stops growing at this many bytes, so that two fit in a packet beside a beat.
const FULL: usize = 400;
const SEAT_SHIFT: u8 = 6;

/// Up to 255 ticks. Each change is the tick's place, and then an [`Intent`] that has the seat in its
/// first byte.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Span {
    pub from: u32,
    ticks: u8,
    changes: Vec<u8>,
}

impl Span {
    /// Packs `rows`, the first of which belongs to the tick `from`.
    pub fn pack(mut from: u32, rows: impl Iterator<Item = Intents>) -> impl Iterator<Item = Self> {
        let mut rows = rows.peekable();
        std::iter::from_fn(move || {
            rows.peek()?;
            let (mut ticks, mut changes, mut last) = (0, Vec::new(), Intents::default());
            while let Some(row) = rows.next_if(|_| ticks < u8::MAX && changes.len() < FULL) {
                for (seat, (now, before)) in (0..).zip(row.into_iter().zip(last)) {
                    if now != before.carried_on() {
                        changes.push(ticks);
                        let first = changes.len();
                        now.write(before, &mut changes);
                        changes[first] |= seat << SEAT_SHIFT;
                    }
                }
                (last, ticks) = (row, ticks + 1);
            }
            let span = Self {
                from,
                ticks,
                changes,
            };
            from = span.end();
            Some(span)
        })
    }

    /// The tick after its last.
    pub fn end(&self) -> u32 {
        self.from + u32::from(self.ticks)
    }

    /// The input of each tick, unless the bytes are malformed.
    pub fn unpack(&self) -> Option<Vec<Intents>> {
        let (mut rows, mut row, mut rest) = (Vec::new(), Intents::default(), &self.changes[..]);
        for place in 0..self.ticks {
            row = row.map(Intent::carried_on);
            while let Some(change) = rest.strip_prefix(&[place]) {
                rest = change;
                let intent = &mut row[usize::from(rest.first()? >> SEAT_SHIFT)];
                *intent = Intent::read(*intent, &mut rest)?;
            }
            rows.push(row);
        }
        rest.is_empty().then_some(rows)
    }
}
