//! What lasts of an [`Audio`], with its sounds by name, for the next build of the game.

use crate::audio::{Audio, Lasting};
use crate::cue::Cue;
use crate::music::Music;
use crate::sound::Sound;
use crate::track::Track;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct CarriedAudio {
    /// Each key and sound, with its volume, pitch, pan and variation.
    lasting: Vec<(String, String, [f32; 4])>,
    current: Option<CarriedTrack>,
    jingle: Option<CarriedTrack>,
    leaving: Vec<CarriedTrack>,
    fade_out: f32,
    last_id: u64,
}

#[derive(Serialize, Deserialize)]
struct CarriedTrack {
    sound: String,
    intro: Option<String>,
    loop_from: Option<f32>,
    loops: bool,
    in_step: bool,
    volume: f32,
    paused: bool,
    id: u64,
    played: u64,
    fade: f32,
    faded_in: f32,
    returned: f32,
}

fn named(name: &str, sounds: &[Sound]) -> Option<Sound> {
    sounds.iter().find(|sound| sound.name() == name).cloned()
}

impl CarriedAudio {
    pub fn of(audio: &Audio) -> Self {
        let lasting = |Lasting { key, cue, .. }: &Lasting| {
            let levels = [cue.volume, cue.pitch, cue.pan, cue.variation];
            (key.clone(), cue.sound.name().into(), levels)
        };
        let music = &audio.music;
        Self {
            lasting: audio.lasting.iter().map(lasting).collect(),
            current: music.current.as_ref().map(CarriedTrack::of),
            jingle: music.jingle.as_ref().map(CarriedTrack::of),
            leaving: music.leaving.iter().map(CarriedTrack::of).collect(),
            fade_out: music.fade_out,
            last_id: music.last_id,
        }
    }

    /// Whatever is not among `sounds` any more is left out.
    pub fn unpack(&self, tick_rate: u32, sounds: &[Sound]) -> Audio {
        let mut audio = Audio::new(tick_rate);
        for &(ref key, ref name, [volume, pitch, pan, variation]) in &self.lasting {
            if let Some(sound) = named(name, sounds) {
                *audio.keep_playing(key, &sound) = Cue {
                    sound: sound.clone(),
                    volume,
                    pitch,
                    pan,
                    variation,
                };
            }
        }
        audio.end_tick();
        let track = |track: &CarriedTrack| track.unpack(sounds);
        audio.music = Music {
            current: self.current.as_ref().and_then(track),
            jingle: self.jingle.as_ref().and_then(track),
            leaving: self.leaving.iter().filter_map(track).collect(),
            fade_out: self.fade_out,
            last_id: self.last_id,
        };
        audio
    }
}

impl CarriedTrack {
    fn of(track: &Track) -> Self {
        Self {
            sound: track.sound.name().into(),
            intro: track.intro.as_ref().map(|intro| intro.name().into()),
            loop_from: track.loop_from,
            loops: track.loops,
            in_step: track.in_step,
            volume: track.volume,
            paused: track.paused,
            id: track.id,
            played: track.played,
            fade: track.fade,
            faded_in: track.faded_in,
            returned: track.returned,
        }
    }

    fn unpack(&self, sounds: &[Sound]) -> Option<Track> {
        Some(Track {
            sound: named(&self.sound, sounds)?,
            intro: self.intro.as_ref().and_then(|name| named(name, sounds)),
            loop_from: self.loop_from,
            loops: self.loops,
            in_step: self.in_step,
            volume: self.volume,
            paused: self.paused,
            id: self.id,
            played: self.played,
            fade: self.fade,
            faded_in: self.faded_in,
            returned: self.returned,
        })
    }
}
