//! The ready-made screens in English and French, with rows of the game's own.

use macroquad::prelude::*;
use std::collections::BTreeMap;
use tickquad::screens::{Outcome, Row, Screens};
use tickquad::ui::Style;
use tickquad::{Assets, Config, Frame, Game, Interpolated, Result, Tick, Toml};

const SHAPE: Row = Row::choice("Shape", &["Ball", "Box"], 0);
const SPEED: Row = Row::slider("Speed", 0.5);
const SHADOW: Row = Row::toggle("Shadow", true);
const RESTART: Row = Row::button("Start again");

type Words = Toml<BTreeMap<String, String>>;

struct State {
    screens: Screens,
    player: Interpolated<Vec2>,
}

impl Game for State {
    type Data = Words;

    async fn load(assets: &Assets) -> Result<Words> {
        assets.load("french.toml").await
    }

    fn style(french: &Words, style: &mut Style) {
        style.add_language("English", [("New game", "Play")]);
        style.add_language("Français", french.iter());
    }

    fn new(_: &Words, tick: &mut Tick) -> Self {
        let mut screens = Screens::new(tick, "Made with tickquad");
        screens.set_title_rows(&[Row::LANGUAGE]);
        screens.set_pause_rows(&[RESTART, Row::LANGUAGE]);
        screens.set_settings_rows(&[Row::RESET_VOLUMES, SHAPE, SPEED, SHADOW]);
        let player = Interpolated::new(tick.size() / 2.0);
        Self { screens, player }
    }

    fn update(&mut self, _: &Words, tick: &mut Tick) {
        let outcome = self.screens.update(tick);
        if outcome == Outcome::NewGame || self.screens.picked() == Some(RESTART) {
            self.player = Interpolated::new(tick.size() / 2.0);
            self.screens.close();
        } else if outcome == Outcome::Playing {
            let speed = 0.5 + 3.0 * SPEED.level(&tick.settings);
            let moved = self.player.get() + tick.input.movement() * speed;
            self.player.set(moved.clamp(Vec2::ZERO, tick.size()));
        }
    }

    fn draw(&self, _: &Words, frame: &Frame) {
        frame.canvas.fill(Color::from_hex(0x2b3a55));
        if !self.screens.is_on_title() {
            let hint = frame.translate("Pause to change the language.");
            frame.font.draw(hint, vec2(8.0, 6.0), LIGHTGRAY);
            let at = self.player.at(frame.alpha);
            let sides = [32, 4][SHAPE.chosen(frame.settings)];
            if SHADOW.is_on(frame.settings) {
                draw_poly(at.x + 2.0, at.y + 3.0, sides, 9.0, 45.0, BLACK);
            }
            draw_poly(at.x, at.y, sides, 9.0, 45.0, ORANGE);
        }
        self.screens.draw(frame);
    }
}

fn main() {
    let mut config = Config::new("tickquad-languages");
    config.title = "Two Languages";
    config.folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets/languages");
    tickquad::run::<State>(config);
}
