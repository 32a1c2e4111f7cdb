//! Music as state: which tracks there are, how far each has got, and how far it has faded.

use crate::sound::Sound;
use crate::track::Track;

/// How long a track takes to come back after a jingle.
const RETURN_SECONDS: f32 = 0.3;
/// The most tracks that fade out at once. Each has to be decoded.
const MOST_LEAVING: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Music {
    pub current: Option<Track>,
    pub jingle: Option<Track>,
    pub leaving: Vec<Track>,
    /// The seconds over which those that are leaving fade out.
    pub fade_out: f32,
    pub last_id: u64,
}

impl Music {
    fn new_track(&mut self, sound: &Sound) -> Track {
        self.last_id += 1;
        Track::new(sound, self.last_id)
    }

    pub fn play(&mut self, sound: &Sound) -> &mut Track {
        // Many games ask in every tick, so that case does next to nothing.
        if !matches!(&self.current, Some(track) if track.sound.is(sound)) {
            self.change_to(sound);
        }
        self.current.as_mut().expect("the track is there by now")
    }

    fn change_to(&mut self, sound: &Sound) {
        let is_it = |track: &Track| track.sound.name() == sound.name();
        let mut track = self.current.take_if(|it| is_it(it)).unwrap_or_else(|| {
            self.stop(0.0);
            self.jingle.take_if(|jingle| jingle.paused);
            // One that has not gone yet comes back from where it is.
            let mut track = match self.leaving.iter().position(is_it) {
                Some(index) => self.leaving.remove(index),
                None => self.new_track(sound),
            };
            (track.paused, track.fade) = (false, 0.0);
            track
        });
        track.sound = sound.clone(); // its file may have been saved since
        self.current = Some(track);
    }

    pub fn stop(&mut self, fade: f32) {
        self.leaving.extend(self.current.take());
        self.fade_out = fade;
    }

    pub fn play_jingle(&mut self, sound: &Sound) {
        let mut jingle = self.new_track(sound);
        jingle.once();
        self.jingle = Some(jingle);
    }

    pub fn seek(&mut self, ticks: u32) {
        if let Some(track) = &mut self.current {
            self.last_id += 1;
            (track.id, track.played) = (self.last_id, ticks.into());
        }
    }

    pub fn tracks_mut(&mut self) -> impl Iterator<Item = &mut Track> {
        let playing = self.current.iter_mut().chain(&mut self.jingle);
        playing.chain(&mut self.leaving)
    }

    /// Each track, with its share of full volume, or `None` while it waits.
    pub fn levels(&self) -> impl Iterator<Item = (&Track, Option<f32>)> {
        let faded_in = |track: &Track| {
            if track.fade > 0.0 {
                track.faded_in
            } else {
                1.0
            }
        };
        let current = self.current.iter().map(move |it| (it, faded_in(it)));
        let leaving = self.leaving.iter().map(|it| (it, it.faded_in));
        let tracks = current.chain(leaving).map(|(track, faded_in)| {
            // Along this curve, two tracks that cross are as loud together as either alone.
            let level = (faded_in * std::f32::consts::FRAC_PI_2).sin() * track.returned;
            let waits = track.paused || self.jingle.is_some();
            (track, (!waits).then_some(level))
        });
        tracks.chain(
            self.jingle
                .iter()
                .map(|it| (it, (!it.paused).then_some(1.0))),
        )
    }

    pub fn end_tick(&mut self, tick_rate: u32) {
        let has_jingle = self.jingle.is_some();
        if let Some(track) = &mut self.current {
            self.fade_out = track.fade;
            if has_jingle && track.played > 0 {
                track.returned = 0.0;
            } else if !has_jingle && !track.paused {
                track.played += 1;
                rise(&mut track.faded_in, track.fade, tick_rate);
                rise(&mut track.returned, RETURN_SECONDS, tick_rate);
            }
            if track.is_over(tick_rate) {
                self.current = None;
            }
        }
        if !self.leaving.is_empty() {
            self.fade_the_leaving(tick_rate);
        }
        if let Some(jingle) = &mut self.jingle {
            jingle.played += u64::from(!jingle.paused);
            if jingle.is_over(tick_rate) {
                self.jingle = None;
            }
        }
    }

    fn fade_the_leaving(&mut self, tick_rate: u32) {
        self.leaving.retain_mut(|track| {
            track.played += u64::from(!track.paused);
            track.faded_in -= share_of(self.fade_out, tick_rate);
            track.faded_in > 0.0 && self.jingle.is_none() && !track.is_over(tick_rate)
        });
        self.leaving
            .drain(..self.leaving.len().saturating_sub(MOST_LEAVING));
    }
}

/// Moves `level` a tick's worth on its way to 1, which takes `seconds` from 0.
fn rise(level: &mut f32, seconds: f32, tick_rate: u32) {
    if *level < 1.0 {
        *level = (*level + share_of(seconds, tick_rate)).min(1.0);
    }
}

/// How much of `seconds` one tick is.
fn share_of(seconds: f32, tick_rate: u32) -> f32 {
    1.0 / (seconds * tick_rate as f32).max(1.0)
}
