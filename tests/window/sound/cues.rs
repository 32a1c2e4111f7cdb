//! A game for the tests of sound, in a window and in a browser. It plays `cues.txt`, whose lines
//! are `KEY TICK REQUEST [FILE [VOLUME [PITCH [PAN]]]]`, timed from when that key is typed.
//! The key `-` is the start.

use macroquad::prelude::*;
use std::collections::BTreeMap;
use tickquad::{Assets, Config, Frame, Game, Result, Sound, Tick};

struct Cues {
    key: String,
    since: u64,
}

impl Game for Cues {
    type Data = (String, BTreeMap<String, Sound>);

    async fn load(assets: &Assets) -> Result<Self::Data> {
        let mut sounds = BTreeMap::new();
        for name in assets.names() {
            if [".wav", ".ogg", ".mp3"].iter().any(|it| name.ends_with(it)) {
                sounds.insert(name.into(), assets.load(name).await?);
            }
        }
        Ok((assets.load("cues.txt").await?, sounds))
    }

    fn new(_: &Self::Data, tick: &mut Tick) -> Self {
        tick.settings.set_music_volume(1.0);
        tick.settings.set_effects_volume(1.0);
        let key = "-".into();
        Self { key, since: 0 }
    }

    fn update(&mut self, (script, sounds): &Self::Data, tick: &mut Tick) {
        if let Some(key) = tick.input.text().chars().last() {
            (self.key, self.since) = (key.into(), tick.count());
            tick.audio.stop_music();
        }
        let now = (tick.count() - self.since) as f32;
        for line in script.lines().filter(|line| line.starts_with(&self.key)) {
            let words: Vec<_> = line.split(' ').collect();
            let number = |at: usize, usual| words.get(at).map_or(usual, |it| it.parse().unwrap());
            let (request, sound) = (words[2], || &sounds[words[3]]);
            if now < number(1, 0.0) || now > number(1, 0.0) && request != "keep" {
                continue;
            }
            let audio = &mut tick.audio;
            let cue = match request {
                "play" => Some(audio.play_with(sound())),
                "keep" => Some(audio.keep_playing(words[3], sound())),
                _ => None,
            };
            if let Some(cue) = cue {
                cue.volume(number(4, 1.0)).pitch(number(5, 1.0));
                cue.pan(number(6, 0.0));
            }
            match request {
                "music" => audio.play_music(sound()),
                "fade" => _ = audio.play_music_with(sound()).fade(1.0),
                "jingle" => audio.play_jingle(sound()),
                "seek" => audio.seek_music(number(3, 0.0) as u32),
                "stop" => audio.stop_music(),
                _ => {}
            }
            if now == number(1, 0.0) {
                say(line);
            }
        }
    }

    fn draw(&self, _: &Self::Data, _: &Frame) {}
}

fn say(line: &str) {
    #[cfg(target_arch = "wasm32")]
    miniquad::info!("{}", line);
    #[cfg(not(target_arch = "wasm32"))]
    println!("{line:?}");
}

pub fn main() {
    let mut config = Config::new("cues");
    config.max_fps = 60; // the device needs the processor more
    tickquad::run::<Cues>(config);
}
