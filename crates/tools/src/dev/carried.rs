//! What one build leaves for the next: a line of JSON, the landmark if there is one, and the run
//! as a replay with checkpoints.

use super::handover;
use super::place::{Landmark, Place};
use super::switches::Switches;
use super::traces::Line;
use crate::run::Snapshot;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::rc::Rc;
use tickquad_base::hash::Tree;
use tickquad_record::replay::{Replay, Texts};

/// Texts that do not fit will be today's.
const TEXT_BYTES: usize = 64 << 20;

thread_local! {
    /// As of this frame. A panic hook and the page's calls can reach nothing but a static.
    static LATEST: RefCell<Option<Carried>> = const { RefCell::new(None) };
}

#[derive(Clone, Default)]
pub struct Carried {
    /// `None` until the game has started.
    pub recording: Option<Rc<RefCell<Replay>>>,
    /// `None` while the game is played live: then the recording is the run.
    pub tape: Option<Rc<Replay>>,
    /// The files on disk, once they are loaded.
    pub today: Option<Rc<Texts>>,
    pub place: Place,
    pub switches: Switches,
    pub snapshots: Vec<Snapshot>,
    /// Why the last build could not write its state.
    pub unwritten: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    place: Place,
    /// Its tick.
    landmark: Option<u64>,
    unwritten: Option<String>,
    before: Vec<Line>,
    switches: Switches,
}

impl Carried {
    /// Makes this what [`latest`] packs.
    pub fn publish(self) {
        LATEST.set(Some(self));
    }

    fn played(&self) -> Option<Replay> {
        Some(self.recording.as_ref()?.try_borrow().ok()?.clone())
    }

    fn pack(&self) -> Option<Vec<u8>> {
        let played = self.played();
        let goal = self.place.goal.or(played.as_ref().map(|it| it.ticks));
        let mut whole = self.tape.as_deref().cloned().or(played)?;
        whole.keep_texts_within(TEXT_BYTES);
        let last = (self.place).last_to_carry(goal.unwrap_or(whole.ticks).min(whole.ticks));
        let landmark = self.place.landmark.as_deref();
        let header = Header {
            landmark: landmark.map(|it| it.tick),
            unwritten: handover::choose(&mut whole, &self.snapshots, last).err(),
            before: self.place.before.to_vec(),
            place: Place {
                goal,
                ..self.place.clone()
            },
            switches: self.switches.clone(),
        };
        let mut file = serde_json::to_vec(&header).expect("the header is plain data");
        file.push(b'\n');
        landmark.inspect(|it| it.state.pack(&mut file));
        file.extend(whole.encode_whole());
        Some(file)
    }

    /// All but the tape, and the bytes of that. A header from another version of the library is
    /// passed over.
    pub fn unpack(file: &[u8]) -> (Self, &[u8]) {
        let end = file.iter().position(|&byte| byte == b'\n');
        let Some(end) = end.filter(|_| file.starts_with(b"{")) else {
            return (Self::default(), file);
        };
        let mut rest = &file[end + 1..];
        let carried = serde_json::from_slice(&file[..end]).map(|header: Header| {
            let landmark = header.landmark.and_then(|tick| {
                let state = Tree::unpack(&mut rest)?;
                Some(Rc::new(Landmark { tick, state }))
            });
            Self {
                place: Place {
                    landmark,
                    before: Rc::new(header.before),
                    ..header.place
                },
                switches: header.switches,
                unwritten: header.unwritten,
                ..Self::default()
            }
        });
        (carried.unwrap_or_default(), rest)
    }
}

/// The run so far, packed.
pub fn latest() -> Option<Vec<u8>> {
    LATEST.with_borrow(|latest| latest.as_ref()?.pack())
}

/// Call it in a panic. Returns whether the game had files that have since been edited: then the
/// fault is not in what is on disk, and starting again will get past it.
pub fn note_panic() -> bool {
    LATEST.with_borrow_mut(|latest| {
        let latest = latest.as_mut()?;
        let played = latest.played()?;
        latest.place.panicked_at = Some(played.ticks);
        Some(played.editions.last()?.texts != *latest.today.as_ref()?)
    }) == Some(true)
}
