//! Gives each track of the music a voice. Ticks and a device keep different time, so this also
//! knows how much of each has been heard, and decides when that must jump to match the state.

use super::library::Library;
use super::voices::{Voice, Voices, gain};
use crate::audio::Audio;
use crate::chunk::Chunks;
use crate::output::order::{Kind, Levels, Source};
use crate::track::Track;
use std::collections::BTreeMap;

/// A track that is this near to its start begins there, and one this near its end is let finish.
const NEAR_SECONDS: f64 = 0.25;
/// No frame runs so many ticks, unless it skips ahead.
const JUMP_SECONDS: f64 = 3.0;
/// How far a track that is to be in step may stray, beyond one tick, and for how long.
const STRAY_SECONDS: f64 = 0.03;
const STRAY_FOR_SECONDS: f64 = 0.25;

#[derive(Default)]
pub struct Tracks {
    heard: BTreeMap<u64, Heard>,
    last_time: f64,
}

struct Heard {
    /// As it was in the last frame.
    track: Track,
    /// `None` while it waits.
    voice: Option<Voice>,
    seconds: f64,
    in_step_at: f64,
}

impl Tracks {
    pub fn follow(
        &mut self,
        audio: &Audio,
        volume: f32,
        now: f64,
        library: &mut Library,
        voices: &mut Voices,
    ) {
        let mut earlier = std::mem::take(&mut self.heard);
        for heard in earlier.values_mut().filter(|heard| heard.voice.is_some()) {
            heard.seconds += now - self.last_time;
        }
        self.last_time = now;
        for (track, level) in audio.music.levels() {
            let track = &with_newest_files(track, library);
            let tick = 1.0 / f64::from(audio.tick_rate);
            let heard = earlier.remove(&track.id);
            let mut heard = heard.unwrap_or_else(|| Heard::new(track, tick, now));
            let has_moved = heard.catch_up(track, tick, now);
            if let Some(voice) = heard.voice.take_if(|_| has_moved || level.is_none()) {
                voices.stop(voice);
            }
            if let Some(level) = level {
                heard.sound(level * gain(track.volume) * volume, voices);
            }
            self.heard.insert(track.id, heard);
        }
        for heard in earlier.into_values() {
            let soon = heard.track.position_after(heard.seconds + NEAR_SECONDS, 1);
            if let Some(voice) = heard.voice.filter(|_| soon.is_some()) {
                voices.stop(voice);
            }
        }
    }
}

/// Where the state has `track`, in seconds. Its last tick is the one that is to be heard now.
fn due(track: &Track, tick: f64) -> f64 {
    track.played.saturating_sub(1) as f64 * tick
}

fn with_newest_files(track: &Track, library: &mut Library) -> Track {
    let mut track = track.clone();
    for sound in track.intro.iter_mut().chain([&mut track.sound]) {
        *sound = library.newest(sound).sound.clone();
    }
    track
}

fn have_the_same_frames(a: &Track, b: &Track) -> bool {
    let same_intro = match (&a.intro, &b.intro) {
        (Some(a), Some(b)) => a.is(b),
        (a, b) => a.is_none() && b.is_none(),
    };
    same_intro && a.sound.is(&b.sound) && a.looped() == b.looped()
}

impl Heard {
    fn new(track: &Track, tick: f64, now: f64) -> Self {
        let due = due(track, tick);
        let is_new = due < NEAR_SECONDS && !track.in_step;
        Self {
            track: track.clone(),
            voice: None,
            seconds: if is_new { 0.0 } else { due },
            in_step_at: now,
        }
    }

    /// Returns whether its voice is no longer the right one.
    fn catch_up(&mut self, track: &Track, tick: f64, now: f64) -> bool {
        let before = std::mem::replace(&mut self.track, track.clone());
        let gone_by = (track.played as f64 - before.played as f64) * tick;
        if !track.in_step || (self.seconds - due(track, tick)).abs() < tick + STRAY_SECONDS {
            self.in_step_at = now;
        }
        let has_strayed = gone_by > 0.0 && now - self.in_step_at > STRAY_FOR_SECONDS;
        let has_jumped =
            !(0.0..JUMP_SECONDS).contains(&gone_by) || before.sound.name() != track.sound.name();
        if has_strayed || has_jumped {
            let voice = self.voice.take();
            *self = Self::new(track, tick, now);
            self.voice = voice;
        }
        has_strayed || has_jumped || !have_the_same_frames(&before, track)
    }

    fn sound(&mut self, gain: f32, voices: &mut Voices) {
        let levels = |gain| Levels {
            gains: [gain; 2],
            pitch: 1.0,
        };
        if self.voice.is_none()
            && let Some(position) = self.track.position_after(self.seconds, 1)
        {
            let source = Source {
                chunks: chunks(&self.track, position),
                kind: Kind::Music,
                clip: None,
            };
            // From the middle it glides in.
            let first = if position == 0.0 { gain } else { 0.0 };
            self.voice = Some(voices.start(source, levels(first)));
        }
        if let Some(voice) = &mut self.voice {
            voices.adjust(voice, levels(gain));
        }
    }
}

fn chunks(track: &Track, position: f64) -> Chunks {
    let intro_length = track.intro.as_ref().map_or(0.0, |it| it.length_at(1));
    match &track.intro {
        Some(intro) if position < intro_length => {
            let rest = track.sound.chunks(0.0, track.looped());
            Box::new(intro.chunks(position, None).chain(rest))
        }
        _ => track.sound.chunks(position - intro_length, track.looped()),
    }
}
