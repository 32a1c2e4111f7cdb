//! A box of typewriter text at the bottom of the screen.

use crate::data::Data;
use macroquad::prelude::*;
use serde::Serialize;
use tickquad::ui::{self, Menu};
use tickquad::{Action, Font, Frame, Tick};

/// The lines on a page.
const LINES: usize = 2;

#[derive(Clone, Serialize)]
pub struct TextBox {
    speaker: String,
    /// The pages still to read, already wrapped so that words do not jump while being typed.
    pub pages: Vec<String>,
    /// How many letters of the first page show.
    typed: usize,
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
            typed: 0,
        }
    }

    pub fn area(canvas: Vec2, font: &Font) -> Rect {
        let height = Menu::height(font, LINES);
        Rect::new(4.0, canvas.y - height - 4.0, canvas.x - 8.0, height)
    }

    pub fn is_typing(&self) -> bool {
        self.typed < self.pages[0].chars().count()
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
        if self.is_typing() {
            if self.typed.is_multiple_of(5) {
                tick.audio.play(&data.sounds.text);
            }
            let length = self.pages[0].chars().count();
            self.typed = if pressed { length } else { self.typed + 1 };
        } else if pressed {
            self.pages.remove(0);
            self.typed = 0;
        }
        false
    }

    pub fn draw(&self, frame: &Frame) {
        let area = Self::area(frame.canvas.size(), frame.font);
        if !self.speaker.is_empty() {
            Self::draw_tab(frame, &self.speaker, area.x, frame.style.highlight);
        }
        let shown: String = self.pages[0].chars().take(self.typed).collect();
        let corner = ui::panel(frame, area).point();
        frame.font.draw(&shown, corner, frame.style.text);
    }

    /// Draws the blinking arrow that asks for a press.
    pub fn draw_arrow(&self, frame: &Frame) {
        if !self.is_typing() && frame.ticks % 40 < 28 {
            let inside = ui::inside(Self::area(frame.canvas.size(), frame.font));
            let tip = vec2(inside.right() - 3.0, inside.bottom());
            let (left, right) = (tip - vec2(4.0, 4.0), tip - vec2(-4.0, 4.0));
            draw_triangle(tip, left, right, frame.style.highlight);
        }
    }

    /// Draws a label on top of the box, from `x`.
    pub fn draw_tab(frame: &Frame, text: &str, x: f32, color: Color) {
        let (font, height) = (frame.font, Menu::height(frame.font, 1) - 2.0);
        let top = Self::area(frame.canvas.size(), font).y - height;
        let tab = Rect::new(x, top, font.width(text) + 2.0 * ui::PADDING, height);
        font.draw(text, ui::panel(frame, tab).point() - Vec2::Y, color);
    }
}
