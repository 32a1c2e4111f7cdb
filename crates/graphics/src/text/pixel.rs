//! The built-in font: `font.png`, a grid of cells whose glyphs are as wide as their pixels.

use crate::texture::Texture;
use macroquad::prelude::*;
use tickquad_decode::{Decoders, Picture};

pub const HEIGHT: f32 = 12.0;
const CELL: (usize, usize) = (8, 12);
const COLUMNS: usize = 16;
/// The cells after ASCII (95) and U+00A0 to U+017F (224). The last stands in for the unknown.
const EXTRA: [char; 20] = [
    '‘', '’', '“', '”', '–', '—', '…', '€', '←', '↑', '→', '↓', '▶', '▼', '♥', 'Ș', 'ș', 'Ț', 'ț',
    '\u{fffd}',
];
const FIRST_EXTRA: usize = 95 + 224;

pub struct PixelFace {
    texture: Texture,
    advances: Vec<f32>,
}

impl PixelFace {
    pub fn new() -> Self {
        let picture = Decoders::NONE.open(include_bytes!("font.png"));
        let image = picture.and_then(Picture::first_frame);
        let texture = Texture::from_image(image.expect("the built-in font is a valid PNG"));
        let alpha = |x, y| texture.image().bytes[(y * COLUMNS * CELL.0 + x) * 4 + 3];
        let advance = |cell| {
            let (left, top) = corner(cell);
            let lit = |&x: &usize| (top..top + CELL.1).any(|y| alpha(left + x, y) > 0);
            (0..CELL.0).rfind(lit).map_or(3.0, |last| last as f32 + 2.0)
        };
        let advances = (0..FIRST_EXTRA + EXTRA.len()).map(advance).collect();
        Self { texture, advances }
    }

    pub fn advance(&self, letter: char, size: f32) -> f32 {
        cell(letter).map_or(0.0, |cell| self.advances[cell] * (size / HEIGHT))
    }

    pub fn draw(&self, letter: char, at: Vec2, size: f32, color: Color) {
        if let Some((x, y)) = cell(letter).map(corner) {
            let source = Rect::new(x as f32, y as f32, CELL.0 as f32, HEIGHT);
            (self.texture).draw_part(source, at, source.size() * (size / HEIGHT), color);
        }
    }
}

pub fn has(letter: char) -> bool {
    letter == '\u{fffd}' || cell(letter).is_some_and(|cell| cell != FIRST_EXTRA + EXTRA.len() - 1)
}

fn corner(cell: usize) -> (usize, usize) {
    (cell % COLUMNS * CELL.0, cell / COLUMNS * CELL.1)
}

fn cell(letter: char) -> Option<usize> {
    Some(match letter {
        ' '..='~' => letter as usize - 0x20,
        '\u{a0}'..='\u{17f}' => letter as usize - 0xa0 + 95,
        '\u{300}'..='\u{36f}' => return None, // a loose accent: the bare letter beats a box
        _ => FIRST_EXTRA + (EXTRA.iter().position(|&c| c == letter)).unwrap_or(EXTRA.len() - 1),
    })
}
