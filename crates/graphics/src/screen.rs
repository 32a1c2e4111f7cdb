//! How large, and how turned, a quad comes out on the screen.

use crate::target;
use macroquad::prelude::*;

/// A picture is halved until it is drawn at more than this part of its size. Filtering reads two
/// pixels each way, so below a half it would skip some, and they would flicker as they move.
const LEAST_SCALE: f32 = 0.7;
/// Sums of more pixels would not fit in 32 bits.
const MAX_HALVINGS: u32 = 8;

/// From a step in drawn coordinates to one in the screen's pixels.
#[derive(Clone, Copy)]
pub struct Screen(Mat2);

impl Screen {
    /// It asks macroquad, since a game may have set a camera of its own.
    pub fn now() -> Self {
        // SAFETY: the reference ends with this function, and nothing else uses macroquad meanwhile.
        let gl = unsafe { get_internal_gl() };
        let matrix = gl.quad_gl.get_projection_matrix();
        let size = match (target::view(), gl.quad_gl.get_active_render_pass()) {
            (Some(view), _) if view.matrix == matrix => view.port.size(),
            (_, Some(pass)) => {
                let texture = gl.quad_context.render_pass_texture(pass);
                UVec2::from(gl.quad_context.texture_size(texture)).as_vec2()
            }
            (_, None) => miniquad::window::screen_size().into(),
        };
        let [x, y] = [matrix.x_axis, matrix.y_axis].map(|axis| axis.xy() * size / 2.0);
        Self(Mat2::from_cols(x, y) * target::group().matrix2)
    }

    /// How a picture of `size` shows between `corners`, which run clockwise from its top left.
    pub fn measure(self, size: Vec2, [a, b, _, d]: [Vec2; 4]) -> Shown {
        let (across, down) = (self.0 * (b - a), self.0 * (d - a));
        let pixels = vec2(across.length(), down.length());
        Shown {
            pixels,
            halvings: uvec2(halvings(size.x, pixels.x), halvings(size.y, pixels.y)),
            is_turned: !is_upright(across) || !is_upright(down),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Shown {
    /// Its width and height on the screen.
    pub pixels: Vec2,
    /// How often to halve the picture's width and its height.
    pub halvings: UVec2,
    pub is_turned: bool,
}

fn halvings(mut side: f32, on_screen: f32) -> u32 {
    let mut count = 0;
    while on_screen < side * LEAST_SCALE && side > 1.0 && count < MAX_HALVINGS {
        side /= 2.0;
        count += 1;
    }
    count
}

/// Whether an edge of this many pixels runs along a row or a column, as far as one can see.
pub fn is_upright(edge: Vec2) -> bool {
    edge.abs().min_element() < 0.02
}
