//! A game for the window tests. It prints what it knows in each frame, as JSON.

use macroquad::prelude::*;
use tickquad::{Action, Assets, Config, Frame, Game, Result, Saved, Sound, Texture, Tick};

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Probe {
    x: i32,
    confirms: u32,
    clicked_at: Vec2,
    typed: String,
    breaks_draw: bool,
}

impl Saved for Probe {}

impl Game for Probe {
    type Data = (Texture, Sound, String);

    async fn load(assets: &Assets) -> Result<Self::Data> {
        let picture = assets.load("picture.png").await?;
        Ok((
            picture,
            assets.load("beep.wav").await?,
            assets.load("note.txt").await?,
        ))
    }

    fn new(_: &Self::Data, tick: &mut Tick) -> Self {
        tick.storage.load("probe").unwrap_or_default()
    }

    fn update(&mut self, (_, beep, _): &Self::Data, tick: &mut Tick) {
        self.x += tick.input.direction().x as i32;
        self.typed += tick.input.text();
        if tick.input.pressed(Action::CLICK) {
            self.clicked_at = tick.input.pointer();
        }
        if tick.input.pressed(Action::CONFIRM) {
            self.confirms += 1;
            tick.storage.save("probe", self);
            tick.audio.play(beep);
        }
        self.breaks_draw |= self.typed.ends_with("22");
        assert!(!self.typed.ends_with("11"), "update broke at x={}", self.x);
    }

    fn draw(&self, (picture, _, note): &Self::Data, frame: &Frame) {
        assert!(!self.breaks_draw, "draw broke at x={}", self.x);
        frame.canvas.fill(BLUE);
        picture.draw(Vec2::ZERO);
        frame.font.draw(note, vec2(100.0, 100.0), WHITE);
        let known = serde_json::json!({
            "state": self, "note": note, "width": picture.size().x, "ticks": frame.ticks,
            "alpha": frame.alpha, "debug": frame.debug, "scale": frame.canvas.scale(),
            "text_width": frame.font.width(note),
        });
        println!("{known}");
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    fn resume() -> tickquad::Resume<Self> {
        tickquad::Resume::from_state()
    }
}

pub fn main() {
    tickquad::run::<Probe>(Config::new("probe"));
}
