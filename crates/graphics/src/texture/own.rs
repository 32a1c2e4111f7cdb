//! Drawing an image from a texture of its own: one that is large, a page of a map's tiles, or one
//! in which a shader finds its own way.

use super::oversize::{self, Piece};
use super::{Shared, Texture, pixels};
use crate::gpu::{self, GPU};
use crate::mesh::{ALL_SIDES, Axis, Mesh, Sides};
use crate::screen::{Screen, Shown, is_upright};
use macroquad::prelude::*;
use std::borrow::Cow;
use tickquad_base::platform;

/// As often as a page of tiles can be halved before their borders are gone.
const MAX_CELL_HALVINGS: UVec2 = UVec2::splat(3);

impl Texture {
    #[inline]
    pub(super) fn uploaded(&self) -> &Texture2D {
        self.0.gpu.get_or_init(|| {
            let (name, image) = (self.name(), self.to_filter());
            let Some(side) = gpu::limit_on(self.size()) else {
                return Texture2D::from_image(&image);
            };
            platform::warn(&format!(
                "warning: {name} is {}x{}, and this GPU takes {side} pixels a side, so its \
                 `gpu()` is coarser",
                image.width, image.height
            ));
            oversize::coarser(&image, side)
        })
    }

    #[inline]
    fn pieces(&self) -> Option<&[Piece]> {
        let pieces = |side| oversize::pieces(&self.to_filter(), side);
        let cut = || gpu::limit_on(self.size()).map(pieces);
        self.0.pieces.get_or_init(cut).as_deref()
    }

    /// The pixels for the GPU.
    fn to_filter(&self) -> Cow<'_, Image> {
        let Shared { image, cells, .. } = &*self.0;
        let mut image = Cow::Borrowed(image);
        if gpu::is_smooth() {
            if cells.is_empty() {
                pixels::bleed(image.to_mut(), self.whole());
            }
            for &cell in cells {
                pixels::bleed(image.to_mut(), cell);
                pixels::repeat_edge(image.to_mut(), cell, 1);
            }
        }
        image
    }

    /// This image with its width and its height halved so many times, rounding up.
    fn shrunk(&self, halvings: UVec2) -> Self {
        if halvings == UVec2::ZERO {
            return self.clone();
        }
        let mut smaller = self.0.smaller.borrow_mut();
        if let Some((_, texture)) = smaller.iter().find(|(made, _)| *made == halvings) {
            return texture.clone();
        }
        let by = (UVec2::ONE << halvings).as_vec2();
        let shrink = |cell: &Rect| {
            let (at, size) = (cell.point() / by, (cell.size() / by).ceil());
            Rect::new(at.x, at.y, size.x, size.y)
        };
        let cells = self.0.cells.iter().map(shrink).collect();
        let image = pixels::shrunk(self.image(), self.whole(), halvings);
        let texture = Self::new(self.name(), image, cells);
        smaller.push((halvings, texture.clone()));
        texture
    }

    /// Draws `source` between `corners`. Pixel art has no `shown`.
    pub(super) fn draw_own(
        &self,
        source: Rect,
        corners: [Vec2; 4],
        color: Color,
        shown: Option<Shown>,
        outlines: Sides,
    ) {
        let Some(shown) = shown else {
            let quad = gpu::quad(self.size(), source, corners, color);
            return self.draw_plainly(&[quad], &gpu::QUAD);
        };
        let small = self.shrunk(shown.halvings);
        // A side that was rounded up is longer than the image's. A shader's `uv` still ends at 1.
        let by = if GPU.with(|gpu| gpu.needs_own_texture.get()) {
            self.size() / small.size()
        } else {
            (UVec2::ONE << shown.halvings).as_vec2()
        };
        let (start, end) = (source.point() / by, (source.point() + source.size()) / by);
        if small.pieces().is_some() {
            let (start, end) = (start / small.size(), end / small.size());
            let quad = gpu::vertices([start.x, start.y, end.x, end.y], corners, color);
            return small.draw_plainly(&[quad], &gpu::QUAD);
        }
        let [across, down] = [0, 1].map(|i| {
            let has_neighbour = [
                source.point()[i] > 0.0,
                source.point()[i] + source.size()[i] < self.size()[i],
            ];
            let has_neighbour = has_neighbour.map(|has| has && self.0.cells.is_empty());
            let fades = outlines[i].map(|is_outline| is_outline && shown.is_turned);
            kept_apart(start[i], end[i], small.size()[i], has_neighbour)
                .fading(shown.pixels[i], fades)
        });
        Mesh::new(corners, across, down, color.into()).draw(small.uploaded());
    }

    /// Draws quads whose `uv` run clockwise from their top left. `indices` are their triangles.
    #[doc(hidden)]
    #[inline]
    pub fn draw_quads(&self, quads: &[[Vertex; 4]], indices: &[u16]) {
        if gpu::is_smooth() {
            self.draw_smooth_quads(quads, indices);
        } else {
            self.draw_plainly(quads, indices);
        }
    }

    #[inline]
    fn draw_plainly(&self, quads: &[[Vertex; 4]], indices: &[u16]) {
        let Some(pieces) = self.pieces() else {
            return gpu::draw(self.uploaded(), quads.as_flattened(), indices);
        };
        for quad in quads {
            pieces
                .iter()
                .for_each(|piece| piece.draw(self.size(), quad));
        }
    }

    fn draw_smooth_quads(&self, quads: &[[Vertex; 4]], indices: &[u16]) {
        let (screen, has_cells) = (Screen::now(), !self.0.cells.is_empty());
        let measure = |quad: &[Vertex; 4]| {
            let (start, end) = (quad[0].uv * self.size(), quad[2].uv * self.size());
            let source = Rect::new(start.x, start.y, end.x - start.x, end.y - start.y);
            let corners = quad.map(|vertex| vertex.position.truncate());
            let mut shown = screen.measure(source.size(), corners);
            if has_cells {
                shown.halvings = shown.halvings.min(MAX_CELL_HALVINGS);
            }
            // Tiles join each other under a turned camera too. Only a turned object has an outline.
            shown.is_turned &= !is_upright(corners[1] - corners[0]);
            (source, corners, shown)
        };
        let Some(first) = quads.first().map(|quad| measure(quad).2) else {
            return;
        };
        let mut all = quads.iter().map(|quad| measure(quad).2);
        if has_cells && all.all(|shown| shown.halvings == first.halvings && !shown.is_turned) {
            return self.shrunk(first.halvings).draw_plainly(quads, indices);
        }
        for quad in quads {
            let (source, corners, shown) = measure(quad);
            self.draw_own(
                source,
                corners,
                quad[0].color.into(),
                Some(shown),
                ALL_SIDES,
            );
        }
    }
}

/// An axis from `start` to `end` of a texture's `side`, in pixels. At an end that `has_neighbour`
/// it stops at the middle of its last whole pixel, past which filtering would reach the next frame.
fn kept_apart(start: f32, end: f32, side: f32, has_neighbour: [bool; 2]) -> Axis {
    let low = if has_neighbour[0] {
        start.ceil() + 0.5
    } else {
        start
    };
    let high = if has_neighbour[1] {
        end.floor() - 0.5
    } else {
        end
    };
    let middle = (start + end) / 2.0;
    let (low, high) = if low <= high {
        (low, high)
    } else {
        (middle, middle)
    };
    Axis::clamped(start / side, end / side, low / side, high / side)
}
