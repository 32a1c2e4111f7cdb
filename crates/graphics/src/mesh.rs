//! A quad cut into strips, for smooth art whose edges need more than its four corners.

use crate::gpu;
use macroquad::prelude::*;

/// Which sides of a quad are outlines, and not joins: its left and right, then its top and bottom.
pub type Sides = [[bool; 2]; 2];
pub const ALL_SIDES: Sides = [[true; 2]; 2];

const MAX_CUTS: usize = 6;

#[derive(Clone, Copy, Default)]
struct Cut {
    /// From 0 at the quad's one side to 1 at the other.
    along: f32,
    uv: f32,
    is_clear: bool,
}

/// The cuts across a quad's width or its height, in order.
#[derive(Clone, Copy, Default)]
pub struct Axis {
    cuts: [Cut; MAX_CUTS],
    count: usize,
}

impl Axis {
    /// Runs through the texture from `start` to `end`.
    pub fn new(start: f32, end: f32) -> Self {
        Self::default()
            .then(0.0, start, false)
            .then(1.0, end, false)
    }

    /// Like [`new`](Self::new), but it reads nothing below `low` or above `high`.
    pub fn clamped(start: f32, end: f32, low: f32, high: f32) -> Self {
        let mut axis = Self::default().then(0.0, low, false);
        for uv in [low, high] {
            if start < uv && uv < end {
                axis = axis.then((uv - start) / (end - start), uv, false);
            }
        }
        axis.then(1.0, high, false)
    }

    /// Antialiases the `ends` of an axis that is `pixels` long: each fades out over one pixel more.
    /// The fade lies outside, so that sprites which touch show no seam.
    pub fn fading(self, pixels: f32, ends: [bool; 2]) -> Self {
        let (cuts, mut axis) = (&self.cuts[..self.count], Self::default());
        let pixel = 1.0 / pixels.max(0.01);
        if ends[0] {
            axis = axis.then(-pixel, cuts[0].uv, true);
        }
        for cut in cuts {
            axis = axis.then(cut.along, cut.uv, false);
        }
        if ends[1] {
            axis = axis.then(1.0 + pixel, cuts[self.count - 1].uv, true);
        }
        axis
    }

    fn then(mut self, along: f32, uv: f32, is_clear: bool) -> Self {
        self.cuts[self.count] = Cut {
            along,
            uv,
            is_clear,
        };
        self.count += 1;
        self
    }
}

pub struct Mesh {
    vertices: [Vertex; MAX_CUTS * MAX_CUTS],
    columns: usize,
    rows: usize,
}

impl Mesh {
    /// `corners` run clockwise from the top left.
    pub fn new([a, b, c, d]: [Vec2; 4], across: Axis, down: Axis, color: [u8; 4]) -> Self {
        // Unlike `lerp`, this is exact at both ends, where the next quad begins.
        let mix = |from: Vec2, to: Vec2, along: f32| from * (1.0 - along) + to * along;
        let (columns, rows) = (across.count, down.count);
        let mut vertices = [Vertex::new2(Vec3::ZERO, Vec2::ZERO, BLANK); MAX_CUTS * MAX_CUTS];
        for (row, y) in vertices.chunks_mut(columns).zip(&down.cuts[..rows]) {
            let (left, right) = (mix(a, d, y.along), mix(b, c, y.along));
            for (vertex, x) in row.iter_mut().zip(&across.cuts) {
                vertex.position = mix(left, right, x.along).extend(0.0);
                vertex.uv = vec2(x.uv, y.uv);
                vertex.color = color;
                if x.is_clear || y.is_clear {
                    vertex.color[3] = 0;
                }
            }
        }
        Self {
            vertices,
            columns,
            rows,
        }
    }

    pub fn vertices_mut(&mut self) -> &mut [Vertex] {
        &mut self.vertices[..self.columns * self.rows]
    }

    pub fn draw(&self, texture: &Texture2D) {
        let (columns, rows) = (self.columns, self.rows);
        let mut quads = [[0; 6]; (MAX_CUTS - 1) * (MAX_CUTS - 1)];
        let quads = &mut quads[..(columns - 1) * (rows - 1)];
        for (index, quad) in quads.iter_mut().enumerate() {
            let first = (index + index / (columns - 1)) as u16;
            let below = first + columns as u16;
            *quad = [first, first + 1, below + 1, first, below + 1, below];
        }
        gpu::draw(
            texture,
            &self.vertices[..columns * rows],
            quads.as_flattened(),
        );
    }
}
