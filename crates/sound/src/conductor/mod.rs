//! Turns [`Audio`] into orders for voices: the same for a device, a page and a file. It compares
//! the state with what is sounding, and so follows a rewind or a reload without being told.

mod tracks;

use super::{Audio, Cue, Sound};
use crate::output::{Kind, Levels, Order, Source};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use tickquad_base::error::Error;
use tickquad_base::rng::Rng;

/// Past these, the oldest effects are stopped and the quietest lasting sounds left out.
const MOST_EFFECTS: usize = 32;
const MOST_LASTING: usize = 16;
/// Twenty coins in one frame would only be one very loud coin.
const MOST_COPIES_IN_A_FRAME: usize = 4;

pub struct Conductor {
    /// Each file as last saved.
    sounds: BTreeMap<String, Sound>,
    /// The ids of those whose damage has been told.
    told: BTreeSet<u32>,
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
            sounds: BTreeMap::new(),
            told: BTreeSet::new(),
            voices: Voices::default(),
            effects: VecDeque::new(),
            lasting: BTreeMap::new(),
            tracks: tracks::Tracks::default(),
            rng: Rng::new(0),
        }
    }

    pub fn load(&mut self, sounds: &[Sound]) {
        let by_name = |sound: &Sound| (sound.name().into(), sound.clone());
        self.sounds = sounds.iter().map(by_name).collect();
        let by_length = |it: &Sound| {
            (
                (it.length_at(1000) as u64, it.id()),
                whole(it, Kind::Effect),
            )
        };
        let sources: BTreeMap<_, _> = sounds.iter().map(by_length).collect();
        let order = Order::Prepare(sources.into_values().collect());
        self.voices.orders.push(order);
    }

    /// Takes the effects out of `audio`. `now` is in seconds, by the output's clock.
    pub fn conduct(&mut self, audio: &mut Audio, volumes: Volumes, now: f64) -> Vec<Order> {
        for sound in audio.sounds_mut() {
            *sound = self.sounds.get(sound.name()).unwrap_or(sound).clone();
        }
        self.play_effects(&audio.effects, volumes.effects, now);
        audio.effects.clear();
        self.keep_lasting(audio, volumes.effects);
        self.tracks
            .follow(audio, volumes.music, now, &mut self.voices);
        std::mem::take(&mut self.voices.orders)
    }

    /// A sound that has turned out to be damaged. Each is told once.
    pub fn next_problem(&mut self) -> Option<Error> {
        let mut untold = self.sounds.values();
        untold.find_map(|sound| {
            if self.told.contains(&sound.id()) {
                return None;
            }
            sound.damage().inspect(|_| _ = self.told.insert(sound.id()))
        })
    }

    fn play_effects(&mut self, cues: &[Cue], volume: f32, now: f64) {
        self.effects.retain(|&(_, end)| end > now);
        let mut started: Vec<(u32, Levels)> = Vec::new();
        for index in loudest_first(cues.iter()) {
            let cue = &cues[index];
            let plain = (cue.sound.id(), levels(cue, volume, 0.0));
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
            let voice = self.voices.start(whole(&cue.sound, Kind::Effect), levels);
            let seconds = cue.sound.length_at(1) / f64::from(levels.pitch);
            self.effects.push_back((voice, now + seconds));
        }
    }

    fn keep_lasting(&mut self, audio: &Audio, volume: f32) {
        let mut earlier = std::mem::take(&mut self.lasting);
        let order = loudest_first(audio.lasting.iter().map(|lasting| &lasting.cue));
        for index in order.take(MOST_LASTING) {
            let super::Lasting { key, cue, .. } = &audio.lasting[index];
            let is_same = earlier
                .get(key)
                .is_some_and(|it| it.sound_id == cue.sound.id());
            let mut lasting = if is_same && let Some(lasting) = earlier.remove(key) {
                lasting
            } else {
                let detune = self.rng.between(-1.0, 1.0);
                let source = whole(&cue.sound, Kind::Loop);
                Lasting {
                    voice: self.voices.start(source, levels(cue, 0.0, detune)),
                    sound_id: cue.sound.id(),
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

struct Voice {
    id: u32,
    levels: Levels,
}

#[derive(Default)]
struct Voices {
    orders: Vec<Order>,
    last_id: u32,
}

impl Voices {
    fn start(&mut self, source: Source, levels: Levels) -> Voice {
        self.last_id = self.last_id.wrapping_add(1);
        let id = self.last_id;
        self.orders.push(Order::Start(id, source, levels));
        Voice { id, levels }
    }

    fn adjust(&mut self, voice: &mut Voice, levels: Levels) {
        if voice.levels != levels {
            voice.levels = levels;
            self.orders.push(Order::Adjust(voice.id, levels));
        }
    }

    fn stop(&mut self, voice: Voice) {
        self.orders.push(Order::Stop(voice.id));
    }
}

fn whole(sound: &Sound, kind: Kind) -> Source {
    Source {
        chunks: sound.chunks(0.0, (kind == Kind::Loop).then_some(0)),
        kind,
        clip: Some(sound.clip()),
    }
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

/// A volume that a game asked for, within bounds.
fn gain(volume: f32) -> f32 {
    if volume > 0.0 { volume.min(4.0) } else { 0.0 }
}
