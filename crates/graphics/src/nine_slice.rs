//! Panels of any size, from one small picture.

use crate::canvas::snap;
use crate::gpu;
use crate::texture::{Part, Texture};
use macroquad::prelude::*;
use std::rc::Rc;

/// A picture that stretches to any size while its corners keep theirs: for panels, buttons and
/// bars. It is cheap to clone.
///
/// Cut one from a [`Texture`], or load an Aseprite file that has a slice with "9-Slices" ticked.
/// [`Sheet::nine_slice`](crate::Sheet::nine_slice) picks one of several by its name.
///
/// ```no_run
/// # use {macroquad::prelude::*, tickquad::{NineSlice, Texture}};
/// # fn draw(paper: &Texture) {
/// NineSlice::new(paper, 6.0).draw(Rect::new(20.0, 20.0, 200.0, 80.0));
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct NineSlice {
    /// Row by row, each with the share of its slice that it covers: all, unless it was trimmed.
    slices: Rc<[(Part, Rect); 9]>,
    /// The left and top borders as they are drawn, and the right and bottom ones.
    borders: [Vec2; 2],
}

impl NineSlice {
    /// Keeps `border` pixels at each side of `texture`, and stretches the rest.
    pub fn new(texture: &Texture, border: f32) -> Self {
        let border = Vec2::splat(border).min(texture.size() / 2.0);
        let size = texture.size() - 2.0 * border;
        Self::with_center(texture, Rect::new(border.x, border.y, size.x, size.y))
    }

    /// Stretches the pixels `center` of `texture`, and keeps the borders around them.
    pub fn with_center(texture: &Texture, center: Rect) -> Self {
        Self::cut(texture, texture.whole(), center, texture.whole())
    }

    /// All three are in the pixels of `texture`. Whatever is outside `kept` counts as clear.
    pub(crate) fn cut(texture: &Texture, bounds: Rect, center: Rect, kept: Rect) -> Self {
        let (first, last) = (bounds.point(), bounds.point() + bounds.size());
        // At least one pixel must stretch, or a larger panel would have a hole.
        let start = center.point().round().min(last - 1.0).max(first);
        let end = (center.point() + center.size())
            .round()
            .max(start + 1.0)
            .min(last);
        let cuts = [first, start, end, last];
        let slice = |index| {
            let whole = slice_of(cuts, index);
            let source = whole.intersect(kept).unwrap_or_default();
            let size = whole.size().max(Vec2::ONE);
            let (at, size) = (
                (source.point() - whole.point()) / size,
                source.size() / size,
            );
            (
                Part::new(texture, source),
                Rect::new(at.x, at.y, size.x, size.y),
            )
        };
        Self {
            slices: Rc::new(std::array::from_fn(slice)),
            borders: [start - first, last - end],
        }
    }

    /// The same picture with its borders `factor` times as thick: `0.5` suits art that was
    /// painted at twice the canvas's size.
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        Self {
            slices: self.slices.clone(),
            borders: self.borders.map(|border| border * factor),
        }
    }

    /// The part of a panel at `area` that is within its borders.
    pub fn inside(&self, area: Rect) -> Rect {
        slice_of(self.cuts(area), 4)
    }

    /// Fills `area`. If that is too small for the borders, they shrink to fit.
    pub fn draw(&self, area: Rect) {
        self.draw_tinted(area, WHITE);
    }

    /// Like [`draw`](Self::draw), with its colours multiplied by `tint`.
    pub fn draw_tinted(&self, area: Rect, tint: Color) {
        // The corner first, so that a panel keeps its size as it moves.
        let corner = snap(area.point());
        let cuts = self
            .cuts(Rect::new(corner.x, corner.y, area.w, area.h))
            .map(snap);
        for (index, (part, share)) in self.slices.iter().enumerate() {
            let slice = slice_of(cuts, index);
            if slice.w > 0.0 && slice.h > 0.0 {
                let (x, y) = (index % 3, index / 3);
                let outlines = [
                    [cuts[x].x == cuts[0].x, cuts[x + 1].x == cuts[3].x],
                    [cuts[y].y == cuts[0].y, cuts[y + 1].y == cuts[3].y],
                ];
                let at = slice.point() + share.point() * slice.size();
                part.draw_joined(
                    gpu::upright(at, share.size() * slice.size()),
                    tint,
                    outlines,
                );
            }
        }
    }

    /// The four places at which each axis of `area` is cut.
    fn cuts(&self, area: Rect) -> [Vec2; 4] {
        let ([near, far], size) = (self.borders, area.size().max(Vec2::ZERO));
        let fit = (size / (near + far).max(Vec2::splat(f32::EPSILON))).min(Vec2::ONE);
        let (first, last) = (area.point(), area.point() + size);
        [first, first + near * fit, last - far * fit, last]
    }
}

fn slice_of(cuts: [Vec2; 4], index: usize) -> Rect {
    let (x, y) = (index % 3, index / 3);
    let (left, top) = (cuts[x].x, cuts[y].y);
    Rect::new(left, top, cuts[x + 1].x - left, cuts[y + 1].y - top)
}
