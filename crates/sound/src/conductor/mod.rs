//! Turns [`Audio`] into orders for voices: the same for a device, a page and a file. It compares
//! the state with what is sounding, and so follows a rewind or a reload without being told.

mod library;
mod tracks;
mod voices;

use crate::audio::{self, Audio};
use crate::cue::Cue;
use crate::output::order::{Kind, Levels, Order};
use crate::sound::Sound;
use library::Library;
use std::collections::{BTreeMap, VecDeque};
use tickquad_base::error::Error;
use tickquad_base::rng::Rng;
use voices::{Voice, Voices, gain};

/// Past these, the oldest effects are stopped and the quietest lasting sounds left out.
const MOST_EFFECTS: usize = 32;
const MOST_LASTING: usize = 16;
/// Twenty coins in one frame would only be one very loud coin.
const MOST_COPIES_IN_A_FRAME: usize = 4;

pub struct Conductor {
    library: Library,
    /// The effects that ticks have asked for since the last frame.
    asked: Vec<Cue>,
    voices: Voices,
    /// Each with the time at which it ends, the oldest first.
    effects: VecDeque<(Voice, f64)>,
    lasting: BTreeMap<String, Lasting>,
    tracks: tracks::Tracks,
    /// For `vary_pitch`. The game never sees it.
    rng: Rng,
}

struct Lasting {
    voice: Voice,
    sound_id: u32,
    detune: f32,
}

impl Conductor {
    pub fn new() -> Self {
        Self {
            library: Library::default(),
            asked: Vec::new(),
            voices: Voices::default(),
            effects: VecDeque::new(),
            lasting: BTreeMap::new(),
            tracks: tracks::Tracks::default(),
            rng: Rng::new(0),
        }
    }

    pub fn load(&mut self, sounds: &[Sound]) {
        let order = Order::Prepare(self.library.load(sounds));
        self.voices.orders.push(order);
    }

    /// Notes a tick's effects, for the next [`orders`](Self::orders).
    pub fn hear(&mut self, audio: &Audio) {
        self.asked.extend_from_slice(audio.effects());
    }

    /// What must change for `audio` to be heard. `now` is in seconds, by the output's clock.
    pub fn orders(&mut self, audio: &Audio, volumes: Volumes, now: f64) -> Vec<Order> {
        self.play_effects(volumes.effects, now);
        self.keep_lasting(audio, volumes.effects);
        let (library, voices) = (&mut self.library, &mut self.voices);
        self.tracks
            .follow(audio, volumes.music, now, library, voices);
        std::mem::take(&mut self.voices.orders)
    }

    /// A sound that has turned out to be damaged. Each is told once.
    pub fn next_problem(&mut self) -> Option<Error> {
        self.library.next_problem()
    }

    fn play_effects(&mut self, volume: f32, now: f64) {
        let cues = std::mem::take(&mut self.asked);
        self.effects.retain(|&(_, end)| end > now);
        let mut started: Vec<(u32, Levels)> = Vec::new();
        for index in loudest_first(cues.iter()) {
            let cue = &cues[index];
            let entry = self.library.newest(&cue.sound);
            let plain = (entry.id, levels(cue, volume, 0.0));
            let copies = started.iter().filter(|other| other.0 == plain.0).count();
            let is_spare = copies == MOST_COPIES_IN_A_FRAME || started.contains(&plain);
            if is_spare || plain.1.gains == [0.0; 2] || started.len() == MOST_EFFECTS {
                continue;
            }
            started.push(plain);
            if self.effects.len() == MOST_EFFECTS
                && let Some((oldest, _)) = self.effects.pop_front()
            {
                self.voices.stop(oldest);
            }
            let levels = levels(cue, volume, self.rng.between(-1.0, 1.0));
            let voice = self.voices.start(entry.source(Kind::Effect), levels);
            let seconds = entry.sound.length_at(1) / f64::from(levels.pitch);
            self.effects.push_back((voice, now + seconds));
        }
    }

    fn keep_lasting(&mut self, audio: &Audio, volume: f32) {
        let mut earlier = std::mem::take(&mut self.lasting);
        let order = loudest_first(audio.lasting.iter().map(|lasting| &lasting.cue));
        for index in order.take(MOST_LASTING) {
            let audio::Lasting { key, cue, .. } = &audio.lasting[index];
            let entry = self.library.newest(&cue.sound);
            let is_same = earlier.get(key).is_some_and(|it| it.sound_id == entry.id);
            let mut lasting = if is_same && let Some(lasting) = earlier.remove(key) {
                lasting
            } else {
                let detune = self.rng.between(-1.0, 1.0);
                let source = entry.source(Kind::Loop);
                Lasting {
                    voice: self.voices.start(source, levels(cue, 0.0, detune)),
                    sound_id: entry.id,
                    detune,
                }
            };
            let levels = levels(cue, volume, lasting.detune);
            self.voices.adjust(&mut lasting.voice, levels);
            self.lasting.insert(key.clone(), lasting);
        }
        for lasting in earlier.into_values() {
            self.voices.stop(lasting.voice);
        }
    }
}

/// The player's, from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Volumes {
    pub music: f32,
    pub effects: f32,
}

/// The indices of `cues`.
fn loudest_first<'a>(cues: impl Iterator<Item = &'a Cue>) -> impl Iterator<Item = usize> {
    // The bits of numbers that are not negative are in the same order as the numbers.
    let rank = |(index, cue): (usize, &Cue)| (!gain(cue.volume).to_bits(), index);
    let mut ranks: Vec<_> = cues.enumerate().map(rank).collect();
    ranks.sort_unstable();
    ranks.into_iter().map(|(_, index)| index)
}

/// `detune`, from -1 to 1, is how much of the cue's variation applies.
fn levels(cue: &Cue, volume: f32, detune: f32) -> Levels {
    let usable = |value: f32, usual: f32| if value.is_nan() { usual } else { value };
    let pan = usable(cue.pan, 0.0).clamp(-1.0, 1.0);
    let pitch = usable(cue.pitch * (1.0 + cue.variation * detune), 1.0);
    let side = |away: f32| gain(cue.volume) * volume * (1.0 - away.max(0.0));
    Levels {
        gains: [side(pan), side(-pan)],
        pitch: pitch.clamp(0.125, 8.0),
    }
}
