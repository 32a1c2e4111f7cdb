//! One playing of a piece of music.

use crate::sound::Sound;
use std::ops::Range;

/// How the music is played. Asking for the same again, even in every tick, changes nothing.
///
/// ```ignore
/// tick.audio.play_music_with(&data.battle).fade(1.0).intro(&data.battle_intro);
/// ```
#[derive(Clone, Debug)]
pub struct Track {
    pub(crate) sound: Sound,
    pub(crate) intro: Option<Sound>,
    pub(crate) loop_from: Option<f32>,
    pub(crate) loops: bool,
    pub(crate) in_step: bool,
    pub(crate) volume: f32,
    pub(crate) paused: bool,
    /// Tells this playing of the sound from any other.
    pub(crate) id: u64,
    /// The ticks that it has played, through all its loops.
    pub(crate) played: u64,
    pub(crate) fade: f32,
    /// How far it has faded in, and come back from a jingle: both from 0 to 1.
    pub(crate) faded_in: f32,
    pub(crate) returned: f32,
}

impl Track {
    pub(crate) fn new(sound: &Sound, id: u64) -> Self {
        Self {
            sound: sound.clone(),
            intro: None,
            loop_from: None,
            loops: true,
            in_step: false,
            volume: 1.0,
            paused: false,
            id,
            played: 0,
            fade: 0.0,
            faded_in: 0.0,
            returned: 1.0,
        }
    }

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

    /// Loops back to this many seconds into the file: for an intro that is part of it. This takes
    /// the place of the start of the file's own loop.
    pub fn loop_from(&mut self, seconds: f32) -> &mut Self {
        self.loop_from = Some(seconds);
        self
    }

    /// Plays the whole file and does not loop. At its end, [`Audio::music`](crate::Audio::music)
    /// becomes `None`.
    pub fn once(&mut self) -> &mut Self {
        self.loops = false;
        self
    }

    /// From 0 to 4, where 1 is as recorded. The player's volume applies on top.
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.volume = volume;
        self
    }

    /// Keeps what is heard at the [position](crate::Audio::music_position), as a rhythm game
    /// needs: after a stall the music skips back to it. Otherwise it plays on through a stall.
    pub fn in_step(&mut self) -> &mut Self {
        self.in_step = true;
        self
    }

    /// The frames of the file that repeat, or `None` if it plays once.
    pub(crate) fn looped(&self) -> Option<Range<u64>> {
        let header = self.sound.header();
        let own = self.sound.looped();
        let frame = |seconds: f32| (f64::from(seconds) * f64::from(header.rate)).round() as u64;
        self.loops.then(|| match self.loop_from.map(frame) {
            Some(start) if start < own.end => start..own.end,
            Some(start) if start < header.frames => start..header.frames,
            _ => own,
        })
    }

    /// Where it is after playing for `time`, counted from the start of the intro, or `None` if it
    /// is over. Both are in parts of which `rate` make a second.
    pub(crate) fn position_after(&self, time: f64, rate: u32) -> Option<f64> {
        let intro = self.intro.as_ref().map_or(0.0, |it| it.length_at(rate));
        let file_rate = f64::from(self.sound.header().rate);
        let time_of = |frame: u64| intro + frame as f64 * f64::from(rate) / file_rate;
        let Some(looped) = self.looped() else {
            return (time < time_of(self.sound.header().frames)).then_some(time);
        };
        let (start, end) = (time_of(looped.start), time_of(looped.end));
        Some(if time < end {
            time
        } else {
            start + (time - start) % (end - start)
        })
    }

    pub(crate) fn is_over(&self, tick_rate: u32) -> bool {
        !self.loops && self.position_after(self.played as f64, tick_rate).is_none()
    }
}
