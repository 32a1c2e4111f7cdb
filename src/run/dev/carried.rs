//! What one build leaves for the next: a line of JSON, then the run as a replay.

use super::deck::Stretch;
use super::switches::Switches;
use super::traces::Line;
use crate::run::crash;
use crate::sim::{Edition, Texts};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use tickquad_base::hash::tree::Tree;
use tickquad_base::platform;
use tickquad_record::replay::Replay;

/// A page has about 5 MB of storage for all of it. Texts that do not fit will be today's.
const TEXT_BYTES: usize = if platform::IS_NATIVE {
    64 << 20
} else {
    2 << 20
};

thread_local! {
    /// As of this frame, for a panic hook or the page to pack without the game's help.
    static LATEST: RefCell<Option<Carried>> = const { RefCell::new(None) };
}

#[derive(Clone, Default)]
pub struct Carried {
    /// `None` while the game is played live: then the recording is the run.
    pub tape: Option<Rc<Replay>>,
    pub editions: Vec<Edition>,
    /// The files on disk, once they are loaded.
    pub today: Option<Rc<Texts>>,
    pub place: Place,
    pub switches: Switches,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Place {
    /// Where the playhead is, unless that is where the recording ends.
    pub goal: Option<u64>,
    pub looped: Option<Stretch>,
    #[serde(skip)]
    pub landmark: Option<Rc<Landmark>>,
    #[serde(skip)]
    pub before: Rc<Vec<Line>>,
    pub panicked_at: Option<u64>,
}

/// A state, to tell whether the next build gets to the same.
#[derive(Serialize, Deserialize)]
pub struct Landmark {
    pub tick: u64,
    pub state: Tree,
}

#[derive(Serialize, Deserialize)]
struct Header {
    texts: Vec<String>,
    /// Each edition's first tick, and where its files are in `texts`.
    editions: Vec<(u64, BTreeMap<String, usize>)>,
    place: Place,
    /// JSON of its own: a state may be too large or too deep, and the rest does without it.
    landmark: Option<String>,
    before: Vec<Line>,
    switches: Switches,
}

impl Carried {
    /// Makes this what [`latest`] packs.
    pub fn publish(self) {
        LATEST.set(Some(self));
    }

    pub fn pack(&self, recording: &Replay) -> Vec<u8> {
        let all = self.editions.iter().flat_map(|it| it.texts.values());
        let mut texts = Vec::from_iter(all.cloned());
        texts.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        texts.dedup();
        let mut bytes = 0;
        texts.retain(|text| {
            bytes += text.len();
            bytes <= TEXT_BYTES
        });
        let numbered = |edition: &Edition| {
            let files = edition.texts.iter().filter_map(|(name, text)| {
                Some((name.clone(), texts.iter().position(|it| it == text)?))
            });
            (edition.from, files.collect())
        };
        let landmark = serde_json::to_string(&self.place.landmark.as_deref()).ok();
        let header = Header {
            editions: self.editions.iter().map(numbered).collect(),
            texts: texts.iter().map(|text| text.to_string()).collect(),
            landmark: landmark.filter(|json| json.len() <= TEXT_BYTES / 2),
            before: self.place.before.to_vec(),
            place: Place {
                goal: self.place.goal.or(Some(recording.ticks)),
                ..self.place.clone()
            },
            switches: self.switches.clone(),
        };
        let mut file = serde_json::to_vec(&header).expect("the header is plain data");
        file.push(b'\n');
        file.extend(self.tape.as_deref().unwrap_or(recording).encode());
        file
    }

    /// All but the tape, and the bytes of that. A header from another version of the library is
    /// passed over, so that the input still counts.
    pub fn unpack(file: &[u8]) -> (Self, &[u8]) {
        let end = file.iter().position(|&byte| byte == b'\n');
        let Some(end) = end.filter(|_| file.starts_with(b"{")) else {
            return (Self::default(), file);
        };
        let carried = serde_json::from_slice(&file[..end]).map(|header: Header| {
            let all = Vec::from_iter(header.texts.into_iter().map(Rc::<str>::from));
            let landmark = header
                .landmark
                .and_then(|json| serde_json::from_str(&json).ok());
            let named = |(from, files): (u64, BTreeMap<String, usize>)| {
                let text = |(name, index): (_, usize)| Some((name, all.get(index)?.clone()));
                let texts = Rc::new(Texts::from_iter(files.into_iter().filter_map(text)));
                Edition { from, texts }
            };
            Self {
                tape: None,
                today: None,
                editions: header.editions.into_iter().map(named).collect(),
                place: Place {
                    landmark: landmark.map(Rc::new),
                    before: Rc::new(header.before),
                    ..header.place
                },
                switches: header.switches,
            }
        });
        (carried.unwrap_or_default(), &file[end + 1..])
    }
}

/// The run so far, packed.
pub fn latest() -> Option<Vec<u8>> {
    let recording = crash::recording()?;
    LATEST.with_borrow(|latest| Some(latest.as_ref()?.pack(&recording)))
}

/// Call it in a panic. Returns whether the game had files that have since been edited: then the
/// fault is not in what is on disk, and starting again will get past it.
pub fn note_panic() -> bool {
    let Some(ticks) = crash::recording().map(|recording| recording.ticks) else {
        return false;
    };
    LATEST.with_borrow_mut(|latest| {
        let Some(latest) = latest else {
            return false;
        };
        latest.place.panicked_at = Some(ticks);
        let then = latest.editions.iter().rfind(|it| it.from <= ticks);
        (then.zip(latest.today.as_ref())).is_some_and(|(then, today)| then.texts != *today)
    })
}
