//! Music as state: which tracks there are, how far each has got, and how far it has faded.

use super::Sound;

/// How long a track takes to come back after a jingle.
const RETURN_SECONDS: f32 = 0.3;
/// The most tracks that fade out at once. Each has to be decoded.
const MOST_LEAVING: usize = 3;

/// How the music is played. Asking for the same again, even in every tick, changes nothing.
///
/// ```ignore
/// tick.audio.play_music_with(&data.battle).fade(1.0).intro(&data.battle_intro);
/// ```
#[derive(Clone, Debug)]
pub struct Track {
    pub(super) sound: Sound,
    pub(super) intro: Option<Sound>,
    pub(super) loop_from: f32,
    pub(super) loops: bool,
    pub(super) in_step: bool,
    pub(super) volume: f32,
    pub(super) paused: bool,
    /// Tells this playing of the sound from any other.
    pub(super) id: u64,
    /// The ticks that it has played, through all its loops.
    pub(super) played: u64,
    fade: f32,
    /// How far it has faded in, and come back from a jingle: both from 0 to 1.
    faded_in: f32,
    returned: f32,
}

impl Track {
    /// Fades in over `seconds`, while the music before it fades out.
    pub fn fade(&mut self, seconds: f32) -> &mut Self {
        self.fade = seconds;
        self
    }

    /// Plays `intro` once, and the track straight after it with no gap.
    pub fn intro(&mut self, intro: &Sound) -> &mut Self {
        self.intro = Some(intro.clone());
        self
    }

    /// Loops back to this many seconds into the file: for an intro that is part of it.
    pub fn loop_from(&mut self, seconds: f32) -> &mut Self {
        self.loop_from = seconds;
        self
    }

    /// Does not loop. At its end, [`Audio::music`](super::Audio::music) becomes `None`.
    pub fn once(&mut self) -> &mut Self {
        self.loops = false;
        self
    }

    /// From 0 to 4, where 1 is as recorded. The player's volume applies on top.
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.volume = volume;
        self
    }

    /// Keeps what is heard at the [position](super::Audio::music_position), as a rhythm game
    /// needs: after a stall the music skips back to it. Otherwise it plays on through a stall.
    pub fn in_step(&mut self) -> &mut Self {
        self.in_step = true;
        self
    }

    /// The frame of the file that a loop goes back to.
    pub(super) fn loop_frame(&self) -> u64 {
        let header = self.sound.header();
        let frame = (f64::from(self.loop_from) * f64::from(header.rate)).round() as u64;
        if frame < header.frames { frame } else { 0 }
    }

    /// Where it is after playing for `time`, counted from the start of the intro, or `None` if it
    /// is over. Both are in parts of which `rate` make a second.
    pub(super) fn position_after(&self, time: f64, rate: u32) -> Option<f64> {
        let intro = self.intro.as_ref().map_or(0.0, |it| it.length_at(rate));
        let end = intro + self.sound.length_at(rate);
        if time < end {
            return Some(time);
        }
        let file_rate = f64::from(self.sound.header().rate);
        let start = intro + self.loop_frame() as f64 * f64::from(rate) / file_rate;
        self.loops.then(|| start + (time - start) % (end - start))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Music {
    pub current: Option<Track>,
    pub jingle: Option<Track>,
    leaving: Vec<Track>,
    /// The seconds over which those that are leaving fade out.
    fade_out: f32,
    last_id: u64,
}

impl Music {
    fn new_track(&mut self, sound: &Sound) -> Track {
        self.last_id += 1;
        Track {
            sound: sound.clone(),
            intro: None,
            loop_from: 0.0,
            loops: true,
            in_step: false,
            volume: 1.0,
            paused: false,
            id: self.last_id,
            played: 0,
            fade: 0.0,
            faded_in: 0.0,
            returned: 1.0,
        }
    }

    pub fn play(&mut self, sound: &Sound) -> &mut Track {
        let is_it = |track: &Track| track.sound.name() == sound.name();
        if let Some(track) = self.current.take_if(|track| is_it(track)) {
            return self.current.insert(track);
        }
        self.stop(0.0);
        self.jingle.take_if(|jingle| jingle.paused);
        // One that has not gone yet comes back from where it is.
        let mut track = match self.leaving.iter().position(is_it) {
            Some(index) => self.leaving.remove(index),
            None => self.new_track(sound),
        };
        (track.paused, track.fade) = (false, 0.0);
        self.current.insert(track)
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
            let level = libm::sinf(faded_in * std::f32::consts::FRAC_PI_2) * track.returned;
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
        let share_of = |seconds: f32| 1.0 / (seconds * tick_rate as f32).max(1.0);
        let is_over = |track: &Track| {
            let position = track.position_after(track.played as f64, tick_rate);
            position.is_none()
        };
        let has_jingle = self.jingle.is_some();
        if let Some(track) = &mut self.current {
            self.fade_out = track.fade;
            if has_jingle && track.played > 0 {
                track.returned = 0.0;
            } else if !has_jingle && !track.paused {
                track.played += 1;
                track.faded_in = (track.faded_in + share_of(track.fade)).min(1.0);
                track.returned = (track.returned + share_of(RETURN_SECONDS)).min(1.0);
            }
        }
        for track in &mut self.leaving {
            track.played += u64::from(!track.paused);
            track.faded_in -= share_of(self.fade_out);
        }
        let is_heard = |track: &Track| track.faded_in > 0.0 && !has_jingle && !is_over(track);
        self.leaving.retain(is_heard);
        self.leaving
            .drain(..self.leaving.len().saturating_sub(MOST_LEAVING));
        if let Some(jingle) = &mut self.jingle {
            jingle.played += u64::from(!jingle.paused);
        }
        self.current.take_if(|track| is_over(track));
        self.jingle.take_if(|jingle| is_over(jingle));
    }
}
