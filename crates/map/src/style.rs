//! How a layer looks.

use macroquad::prelude::{Vec2, Vec4};

use tickquad_graphics::Blend;

/// How a layer looks, with the effect of the groups around it.
#[derive(Clone, Copy)]
pub struct Style {
    pub visible: bool,
    pub offset: Vec2,
    pub parallax: Vec2,
    /// The centre of the view from which parallax does not move the layer.
    pub parallax_origin: Vec2,
    /// LDtk can shrink a distant layer.
    pub scale: f32,
    pub tint: Vec4,
    pub opacity: f32,
    pub blend: Blend,
    /// Whether LDtk's export shows it, which does not follow `visible`.
    pub exported: bool,
}

/// A layer's tint and opacity, ready for drawing.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pub color: [u8; 4],
    pub tinted: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            visible: true,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            scale: 1.0,
            tint: Vec4::ONE,
            opacity: 1.0,
            blend: Blend::Normal,
            exported: true,
        }
    }
}

impl Style {
    pub fn ink(&self, opacity: f32) -> Ink {
        let color = self.tint * Vec4::new(1.0, 1.0, 1.0, self.opacity * opacity);
        Ink {
            color: color.to_array().map(|part| (part * 255.0).round() as u8),
            tinted: self.tint != Vec4::ONE,
        }
    }
}
