//! A game for the browser tests. Each frame it logs what it knows, as JSON.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use macroquad::prelude::*;
use tickquad::{Action, Assets, Frame, Game, Result, Saved, Sound, Tick};

/// The tests edit this line to cause a rebuild.
const BUILD: u32 = 1;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Probe {
    x: i32,
    confirms: u32,
    clicking: bool,
    /// The `confirms` that storage held at the start, or that another tab has saved since.
    loaded: u32,
}

impl Saved for Probe {}

impl Game for Probe {
    type Data = (Sound, String);

    async fn load(assets: &Assets) -> Result<Self::Data> {
        Ok((
            assets.load("tone.wav").await?,
            assets.load("note.txt").await?,
        ))
    }

    fn new(_: &Self::Data, tick: &mut Tick) -> Self {
        let loaded = tick
            .storage
            .load::<Self>("probe")
            .map_or(0, |saved| saved.confirms);
        Self {
            loaded,
            ..Self::default()
        }
    }

    fn update(&mut self, (tone, _): &Self::Data, tick: &mut Tick) {
        tick.audio.play_music(tone);
        self.x += i32::from(tick.input.held(Action::RIGHT)) * BUILD as i32;
        self.x -= i32::from(tick.input.held(Action::LEFT));
        self.clicking = tick.input.held(Action::CLICK);
        if tick.storage.changed_elsewhere("probe") {
            let theirs = tick.storage.load::<Self>("probe");
            self.loaded = theirs.map_or(0, |theirs| theirs.confirms);
        }
        if tick.input.pressed(Action::CONFIRM) {
            self.confirms += 1;
            tick.storage.save("probe", self);
        }
        if tick.input.pressed(Action::UP) {
            tick.toggle_fullscreen();
        }
        if tick.input.pressed(Action::CANCEL) && BUILD == 1 {
            panic!("<b>cancelled</b> at x={} on tick {}", self.x, tick.count());
        }
    }

    fn draw(&self, (_, note): &Self::Data, frame: &Frame) {
        clear_background(DARKBLUE);
        draw_rectangle(150.0 + self.x as f32, 80.0, 20.0, 20.0, YELLOW);
        let Self {
            x,
            confirms,
            clicking,
            loaded,
        } = self;
        let Frame {
            ticks, fullscreen, ..
        } = frame;
        let scale = frame.canvas.scale();
        miniquad::info!(
            "{}",
            format!(
                r#"{{"build":{BUILD},"ticks":{ticks},"x":{x},"confirms":{confirms},"clicking":{clicking},"loaded":{loaded},"fullscreen":{fullscreen},"scale":{scale},"note":{note:?}}}"#
            )
        );
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    fn resume() -> tickquad::Resume<Self> {
        tickquad::Resume::from_state()
    }
}

fn main() {
    tickquad::run::<Probe>(tickquad::config!());
}
