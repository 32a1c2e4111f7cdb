//! Where something went, in few points.

use macroquad::math::{IVec2, Vec2};
use std::fmt::Write;

/// A path's numbers are whole, in this part of a pixel.
pub const UNIT: f32 = 0.5;
/// How far the path may be from the trail, in pixels.
const TOLERANCE: f32 = 0.5;
/// A step is a leap, as back to a checkpoint, if it is this long and far longer than any before.
const LEAP: f32 = 32.0;
/// Simplifying is quadratic at worst, so it takes this many points at a time.
const BATCH: usize = 256;

#[derive(Default)]
pub struct Trail {
    /// Each stretch without a leap or a gap.
    strokes: Vec<Vec<Vec2>>,
    last_tick: u32,
    longest_step: f32,
}

impl Trail {
    pub fn add(&mut self, tick: u32, at: Vec2) {
        let is_gap = tick > self.last_tick + 60;
        self.last_tick = tick;
        let step = self.end().map_or(0.0, |end| end.distance(at));
        let is_sudden = self.longest_step > 0.0 && step > 4.0 * self.longest_step;
        let is_leap = step > LEAP && (is_gap || is_sudden);
        match self.strokes.last_mut() {
            Some(_) if step == 0.0 => {}
            Some(stroke) if !is_leap => {
                self.longest_step = self.longest_step.max(step);
                stroke.push(at);
            }
            _ => self.strokes.push(vec![at]),
        }
    }

    pub fn end(&self) -> Option<Vec2> {
        self.strokes.last()?.last().copied()
    }

    /// Adds it to the `d` of an SVG path.
    pub fn write(&self, path: &mut String) {
        let whole = |at: Vec2| (at / UNIT).round().as_ivec2();
        for stroke in &self.strokes {
            let (mut pen, mut kept) = (whole(stroke[0]), Vec::new());
            for start in (0..stroke.len()).step_by(BATCH) {
                simplify(
                    &stroke[start..stroke.len().min(start + BATCH + 1)],
                    &mut kept,
                );
            }
            let _ = write!(path, "M{} {}l", pen.x, pen.y);
            for at in kept.into_iter().map(whole) {
                let IVec2 { x, y } = at.saturating_sub(pen);
                let _ = write!(path, "{x} {y} ");
                pen = at;
            }
        }
    }
}

/// Adds those of `points` after the first that their shape needs, by Douglas and Peucker's method.
fn simplify(points: &[Vec2], kept: &mut Vec<Vec2>) {
    let (first, last) = (points[0], points[points.len() - 1]);
    let (way, mut furthest) = (last - first, (0, TOLERANCE * TOLERANCE));
    let length = way.length_squared().max(f32::EPSILON);
    for (index, &at) in points.iter().enumerate().take(points.len() - 1).skip(1) {
        let along = ((at - first).dot(way) / length).clamp(0.0, 1.0);
        let miss = at.distance_squared(first + way * along);
        if miss > furthest.1 {
            furthest = (index, miss);
        }
    }
    match furthest.0 {
        0 => kept.push(last),
        index => {
            simplify(&points[..=index], kept);
            simplify(&points[index..], kept);
        }
    }
}

#[test]
fn a_trail_keeps_its_turns_and_breaks_at_a_leap() {
    let there_and_back = (0..=100).chain((40..100).rev()).map(|x| [x, 0]);
    let points = there_and_back
        .chain((0..9).map(|y| [40, y]))
        .chain([[500, 8]; 2]);
    let (mut trail, mut path) = (Trail::default(), String::new());
    for (tick, at) in (0..).zip(points) {
        trail.add(tick, IVec2::from(at).as_vec2());
    }
    trail.write(&mut path);
    assert_eq!(path, "M0 0l200 0 -120 0 0 16 M1000 16l0 0 ");
}
