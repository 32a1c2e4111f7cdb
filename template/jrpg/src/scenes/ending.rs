//! The end of the game, happy or not.

use super::{menus, next::Next};
use crate::data::Data;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::ui::{self, Menu};
use tickquad::{Action, Ease, Frame, Tick, Tween};

#[derive(Clone, Serialize, Deserialize)]
pub struct Ending {
    pub won: bool,
    /// The heading's height on the screen. No input counts until it has landed.
    heading: Tween<f32>,
}

impl Ending {
    pub fn new(won: bool, tick: &Tick) -> Self {
        let landing = if won { 24.0 } else { 56.0 };
        let heading = Tween::new(-30.0, landing, tick.ticks_in(1.0), Ease::Out);
        Self { won, heading }
    }

    pub fn update(&mut self, data: &Data, tick: &mut Tick) -> Option<Next> {
        if self.won {
            data.play_music(tick, "field");
        }
        self.heading.tick();
        let pressed = tick.input.pressed(Action::CONFIRM) || tick.input.pressed(Action::CLICK);
        if pressed && !menus::is_doubled(tick) && !self.heading.is_running() {
            return Some(Next::Title);
        }
        None
    }

    pub fn draw(&self, data: &Data, frame: &Frame) {
        let (font, canvas) = (frame.font, frame.canvas.size());
        let (heading, text) = if self.won {
            ("The End", data.ending.trim())
        } else {
            ("Game Over", "The last lantern goes out.")
        };
        if self.won {
            data.art.ending.draw(Vec2::ZERO);
        }
        let large = font.with_size(font.size() * 2.0);
        let top = vec2(canvas.x / 2.0, self.heading.at(frame.alpha));
        large.draw_centered(heading, top + Vec2::ONE, BLACK);
        large.draw_centered(heading, top, frame.style.highlight);

        let width = (font.width(text) + 2.0 * ui::PADDING).min(canvas.x - 16.0);
        let height = Menu::height(font, font.wrap(text, width - 2.0 * ui::PADDING).count());
        let top = canvas.y - height - font.line_height() - 6.0;
        let area = Rect::new((canvas.x - width) / 2.0, top, width, height);
        font.draw_wrapped(text, ui::panel(frame, area), frame.style.text);
        if !self.heading.is_running() {
            let prompt = ui::continue_prompt(frame);
            let below = vec2(area.center().x, area.bottom() + 2.0);
            font.draw_centered(&prompt, below + Vec2::ONE, BLACK);
            font.draw_centered(&prompt, below, frame.style.text);
        }
    }
}
