//! TrueType and OpenType fonts: measured by fontdue with no window, drawn by macroquad.

use crate::error::{Error, Result};
use crate::graphics::canvas;
use macroquad::prelude::*;
use std::cell::OnceCell;

pub struct OutlineFace {
    metrics: fontdue::Font,
    bytes: Vec<u8>,
    gpu: OnceCell<Option<Font>>,
}

impl OutlineFace {
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let metrics = fontdue::Font::from_bytes(&*bytes, fontdue::FontSettings::default())
            .map_err(|why| Error::new(name, format!("not a TTF or OTF font: {why}")))?;
        let gpu = OnceCell::new();
        Ok(Self {
            metrics,
            bytes,
            gpu,
        })
    }

    /// How far a line reaches above its baseline, and its whole height.
    pub fn line(&self, size: f32) -> (f32, f32) {
        let line = self.metrics.horizontal_line_metrics(size);
        line.map_or((size, size), |line| {
            (line.ascent.round(), line.new_line_size.ceil())
        })
    }

    pub fn advance(&self, letter: char, size: f32) -> f32 {
        self.metrics.metrics(letter, size).advance_width
    }

    pub fn draw(&self, letter: char, at: Vec2, size: f32, color: Color) {
        // Glyphs are rasterised for the screen and shrunk to the canvas, whose camera enlarges
        // them again: one texel to one pixel. macroquad multiplies sizes by the pixel density.
        let scale = canvas::current_scale().map_or(1.0, |scale| scale / screen_dpi_scale());
        let params = TextParams {
            font: (self
                .gpu
                .get_or_init(|| load_ttf_font_from_bytes(&self.bytes).ok()))
            .as_ref(),
            font_size: (size * scale).round().max(1.0) as u16,
            font_scale: 1.0 / scale,
            color,
            ..Default::default()
        };
        let at = canvas::snap(at + vec2(0.0, self.line(size).0));
        draw_text_ex(letter.encode_utf8(&mut [0; 4]), at.x, at.y, params);
    }
}
