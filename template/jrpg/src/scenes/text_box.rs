//! A box of typewriter text at the bottom of the screen.

use crate::data::Data;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::ui::{self, Menu};
use tickquad::{Action, Font, Frame, Tick};

/// The lines on a page.
const LINES: usize = 2;
/// Letters a second.
const TYPING_SPEED: f32 = 60.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct TextBox {
    speaker: String,
    /// The pages still to read, already wrapped so that words do not jump while being typed.
    pub pages: Vec<String>,
    /// How many letters of the first page show.
    typed: f32,
}

impl TextBox {
    /// Each of `texts` starts a page. One of them must have a letter in it.
    pub fn new(speaker: &str, texts: &[impl AsRef<str>], tick: &Tick) -> Self {
        let width = ui::inside(Self::area(tick.size(), tick.font())).w - 8.0;
        let mut pages = Vec::new();
        for text in texts {
            let lines: Vec<&str> = tick.font().wrap(text.as_ref(), width).collect();
            pages.extend(lines.chunks(LINES).map(|page| page.join("\n")));
        }
        Self {
            speaker: speaker.into(),
            pages,
            typed: 0.0,
        }
    }

    pub fn area(canvas: Vec2, font: &Font) -> Rect {
        let height = Menu::height(font, LINES);
        Rect::new(4.0, canvas.y - height - 4.0, canvas.x - 8.0, height)
    }

    pub fn is_typing(&self) -> bool {
        (self.typed as usize) < self.pages[0].chars().count()
    }

    /// Whether the whole of the last page shows.
    pub fn is_finished(&self) -> bool {
        self.pages.len() == 1 && !self.is_typing()
    }

    /// Types and turns pages. Returns whether the player pressed on from the last one.
    pub fn update(&mut self, data: &Data, tick: &mut Tick) -> bool {
        let ways_on = [Action::CONFIRM, Action::CANCEL, Action::CLICK];
        let pressed = ways_on.iter().any(|&action| tick.input.pressed(action));
        if self.is_finished() {
            return pressed;
        }
        if self.is_typing() && pressed {
            self.typed = self.pages[0].chars().count() as f32;
        } else if self.is_typing() {
            let letters = TYPING_SPEED * tick.delta();
            // A blip for every fifth letter.
            if self.typed % 5.0 < letters {
                tick.audio.play(&data.sounds.text);
            }
            self.typed += letters;
        } else if pressed {
            self.pages.remove(0);
            self.typed = 0.0;
        }
        false
    }

    pub fn draw(&self, frame: &Frame) {
        let shown: String = self.pages[0].chars().take(self.typed as usize).collect();
        self.draw_instead(frame, &shown);
    }

    /// Draws the box and the speaker's name, with `text` in place of the page.
    pub fn draw_instead(&self, frame: &Frame, text: &str) {
        let (font, style) = (frame.font, frame.style);
        let area = Self::area(frame.canvas.size(), font);
        if !self.speaker.is_empty() {
            let width = font.width(&self.speaker) + 2.0 * ui::PADDING;
            let height = Menu::height(font, 1) - 2.0;
            let tab = ui::panel(frame, Rect::new(area.x, area.y - height, width, height));
            font.draw(&self.speaker, tab.point() - Vec2::Y, style.highlight);
        }
        font.draw_wrapped(text, ui::panel(frame, area), style.text);
    }

    /// Draws the blinking arrow that asks for a press.
    pub fn draw_arrow(&self, frame: &Frame) {
        if !self.is_typing() && frame.time.as_millis() % 660 < 460 {
            let inside = ui::inside(Self::area(frame.canvas.size(), frame.font));
            let tip = vec2(inside.right() - 3.0, inside.bottom());
            let (left, right) = (tip - vec2(4.0, 4.0), tip - vec2(-4.0, 4.0));
            draw_triangle(tip, left, right, frame.style.highlight);
        }
    }
}
