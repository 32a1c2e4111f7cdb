//! Moves a box among cells that are not rectangles: diamonds, hexagons and parallelograms.
//!
//! The box takes short steps, and after each is pushed out of any solid cell by the shortest way.

use macroquad::prelude::{Rect, Vec2};

use super::Slide;
use crate::terrain::Terrain;

const STEPS_PER_CELL: f32 = 8.0;
/// A longer move is cut short, so that no speed can stall a tick.
const MOST_STEPS: f32 = 4096.0;
/// In a corner, leaving one wall may enter another.
const PUSHES: usize = 4;
/// An overlap this thin is a rounding error.
const SKIN: f32 = 1.0 / 64.0;

impl Terrain {
    pub(super) fn slide_by_polygons(&self, mut rect: Rect, motion: Vec2) -> Slide {
        let longest = self.lattice.size.min_element() / STEPS_PER_CELL;
        let excess = motion.abs().max_element() / (longest * MOST_STEPS);
        let motion = motion / excess.clamp(1.0, f32::MAX);
        let steps = (motion.abs().max_element() / longest)
            .ceil()
            .min(MOST_STEPS);
        let mut stopped = [0, 0];
        for _ in 0..steps as u32 {
            let mut next = rect.offset(motion / steps);
            for _ in 0..PUSHES {
                let Some(push) = self.push_out(next) else {
                    break;
                };
                next = next.offset(push);
                for axis in [0, 1] {
                    if push[axis] * motion[axis] < 0.0 {
                        stopped[axis] = motion[axis].signum() as i32;
                    }
                }
            }
            // A wedged box stays where it was, but one that began in a wall may leave.
            if self.push_out(next).is_some() && self.push_out(rect).is_none() {
                break;
            }
            rect = next;
        }
        Slide::new(rect, stopped)
    }

    /// The way out of the solid cell that a box is deepest in.
    fn push_out(&self, rect: Rect) -> Option<Vec2> {
        let (lattice, outline) = (&self.lattice, self.lattice.outline());
        let mut deepest: Option<Vec2> = None;
        let (from, to) = (rect.point() - lattice.size, rect.point() + rect.size());
        lattice.visit(self.area, from, to, &mut |cell| {
            let offset = rect.center() - lattice.center(cell);
            if self.is_solid(cell)
                && let Some(push) = separate(&outline, offset, rect.size() / 2.0)
                && deepest.is_none_or(|other| push.length_squared() > other.length_squared())
            {
                deepest = Some(push);
            }
        });
        deepest
    }
}

/// The shortest move that takes a box out of an outline, if it is in it. The box's centre is at
/// `offset` from the outline's.
fn separate(outline: &[Vec2; 6], offset: Vec2, half: Vec2) -> Option<Vec2> {
    let sides = (0..3).filter_map(|i| (outline[i + 1] - outline[i]).perp().try_normalize());
    let mut shortest = Vec2::INFINITY;
    for normal in sides.chain([Vec2::X, Vec2::Y]) {
        let reach = outline.iter().map(|at| at.dot(normal)).fold(0.0, f32::max);
        let depth = reach + half.dot(normal.abs()) - offset.dot(normal).abs();
        if depth <= SKIN {
            return None;
        }
        if depth < shortest.length() {
            shortest = normal * depth * offset.dot(normal).signum();
        }
    }
    shortest.is_finite().then_some(shortest)
}
