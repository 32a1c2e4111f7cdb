//! Images with a side longer than the GPU takes, which on some phones is 4096 pixels.

use crate::gpu;
use macroquad::miniquad::gl;
use macroquad::prelude::*;
use tickquad_decode::blank;

/// A part of such an image, as a texture.
pub struct Piece {
    /// The pixels that it is drawn for.
    area: Rect,
    /// The pixels that it holds: those, and their neighbours, so that smoothing shows no seam.
    held: Rect,
    texture: Texture2D,
}

pub fn pieces(image: &Image, max_side: f32) -> Vec<Piece> {
    let whole = Rect::new(0.0, 0.0, image.width.into(), image.height.into());
    let piece = |area: Rect| {
        let around = Rect::new(area.x - 1.0, area.y - 1.0, area.w + 2.0, area.h + 2.0);
        let held = around.intersect(whole).unwrap_or(area);
        let texture = Texture2D::from_image(&image.sub_image(held));
        Piece {
            area,
            held,
            texture,
        }
    };
    gpu::cut(whole, max_side - 2.0).map(piece).collect()
}

impl Piece {
    /// Draws this piece's share of a quad on an image of `size`. The quad's `uv` run clockwise
    /// from their top left.
    pub fn draw(&self, size: Vec2, quad: &[Vertex; 4]) {
        let (start, end) = (quad[0].uv * size, quad[2].uv * size);
        let from = start.max(self.area.point());
        let to = end.min(self.area.point() + self.area.size());
        if from.cmpge(to).any() {
            return;
        }
        let [corner, right, _, below] = quad.map(|vertex| vertex.position);
        // Not by its size: pieces must agree on a shared edge to the last bit.
        let corners = [from, vec2(to.x, from.y), to, vec2(from.x, to.y)];
        let share = corners.map(|pixel| {
            let along = (pixel - start) / (end - start);
            Vertex {
                position: corner + (right - corner) * along.x + (below - corner) * along.y,
                uv: (pixel - self.held.point()) / self.held.size(),
                ..quad[0]
            }
        });
        gpu::draw(&self.texture, &share, &gpu::QUAD);
    }
}

/// One texture with as many of the image's pixels as fit. macroquad takes it to have the image's
/// size, so that positions in it keep their meaning.
pub fn coarser(image: &Image, max_side: f32) -> Texture2D {
    let [width, height] = [image.width(), image.height()].map(|side| side.min(max_side as usize));
    let mut coarse = blank(width, height);
    let from = image.get_image_data();
    for (index, pixel) in coarse.get_image_data_mut().iter_mut().enumerate() {
        let x = index % width * image.width() / width;
        let y = index / width * image.height() / height;
        *pixel = from[y * image.width() + x];
    }
    let texture = Texture2D::from_rgba8(1, 1, &[0; 4]);
    let id = texture.raw_miniquad_id();
    // SAFETY: the reference ends with its call, and `coarse` has the pixels that OpenGL is told of.
    unsafe {
        // OpenGL refuses this size, but miniquad notes it.
        let context = get_internal_gl().quad_context;
        context.texture_resize(id, image.width.into(), image.height.into(), None);
        gpu::bind(&texture);
        gl::glTexImage2D(
            gl::GL_TEXTURE_2D,
            0,
            gl::GL_RGBA as i32,
            width as i32,
            height as i32,
            0,
            gl::GL_RGBA,
            gl::GL_UNSIGNED_BYTE,
            coarse.bytes.as_ptr().cast(),
        );
    }
    texture
}
