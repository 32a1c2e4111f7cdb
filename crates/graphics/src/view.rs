//! How drawn coordinates lie on the window and its pixels.

use macroquad::prelude::*;

/// How drawn coordinates reach the window.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The part of the window drawn on, in physical pixels from its bottom left, as GL counts.
    pub port: Rect,
    /// From drawn coordinates to -1..1 across the port, with y up.
    pub matrix: Mat4,
    pub grid: Grid,
}

impl View {
    /// A view whose coordinates are physical pixels from the top left of `port`.
    pub fn in_screen_pixels(port: Rect) -> Self {
        Self::upright(port, Vec2::ZERO, Grid::nearest(1.0))
    }

    /// A view whose `port` has `corner` of the world at its top left.
    pub fn upright(port: Rect, corner: Vec2, grid: Grid) -> Self {
        let seen = port.size() / grid.scale;
        let camera = Camera2D {
            target: corner + seen / 2.0,
            zoom: 2.0 / seen,
            ..Default::default()
        };
        let matrix = camera.matrix();
        Self { port, matrix, grid }
    }
}

/// The screen's pixels, as they lie over the drawn coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// Screen pixels to one drawn pixel.
    pub scale: f32,
    /// What to add to a position in screen pixels before rounding it down, from 0 up to 1.
    /// `None` in a turned view, where the two kinds of pixel do not line up.
    pub bias: Option<Vec2>,
}

impl Grid {
    pub(crate) const NONE: Self = Self {
        scale: 0.0,
        bias: None,
    };

    /// Halves always round up: `round` would turn the other way left of the origin.
    pub fn nearest(scale: f32) -> Self {
        let bias = Some(Vec2::splat(0.5));
        Self { scale, bias }
    }

    /// These pixels as they lie over a group, whose corner is on one of them unless it is turned.
    pub(crate) fn within(self, group: Affine2) -> Self {
        if group == Affine2::IDENTITY {
            return self;
        }
        let Mat2 { x_axis, y_axis } = group.matrix2;
        let factor = x_axis.length().max(y_axis.length());
        let lines_up = x_axis.x > 0.0 && group.matrix2 == Mat2::IDENTITY * x_axis.x;
        Self {
            scale: self.scale * factor,
            bias: self.bias.filter(|_| lines_up).and(Some(Vec2::splat(0.5))),
        }
    }

    #[inline(always)]
    pub fn snap(self, point: Vec2) -> Vec2 {
        let Some(bias) = self.bias else {
            return point;
        };
        // In `f32`, adding a bias just short of 1 would carry a whole pixel over to the next.
        let x = floor((point.x * self.scale) as f64 + bias.x as f64);
        let y = floor((point.y * self.scale) as f64 + bias.y as f64);
        vec2(x as f32 / self.scale, y as f32 / self.scale)
    }
}

/// On x86 `f64::floor` is a call, and each sprite would make two.
#[inline(always)]
fn floor(number: f64) -> f64 {
    // A sum this large has no room for a fraction.
    const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
    let nearest = number + ROUNDER - ROUNDER;
    nearest - if nearest > number { 1.0 } else { 0.0 }
}
