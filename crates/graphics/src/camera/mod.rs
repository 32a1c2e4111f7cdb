//! A camera that is part of the game's state.
//!
//! `update` may act on all that this file computes, so it must give the same bits everywhere. It
//! uses comparisons for limits, since `f32::max` may return either zero. What depends on the window
//! is in `view`.

mod group;
mod rects;
mod view;

use macroquad::math::{Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::f32::consts::{PI, TAU};
use tickquad_base::rng::Rng;
use tickquad_base::time::Lerp;

/// The zoom stays between this and its inverse, so that a view always has a size.
const MAX_ZOOM: f32 = 1024.0;
/// A camera this near to where it is going has arrived.
const ARRIVED: f32 = 1.0 / 1024.0;

/// A view of the world that follows, zooms, turns and shakes.
///
/// Keep it in the state, call [`follow`](Self::follow) once in every tick, and draw with
/// [`Canvas::look_through`](super::Canvas::look_through). Changes to its fields take effect at the
/// next `follow` or [`jump`](Self::jump).
///
/// macroquad's prelude has a trait of the same name, so import this one by name.
///
/// ```
/// use macroquad::prelude::*;
/// use tickquad::Camera;
///
/// let mut camera = Camera::new(vec2(320.0, 180.0));
/// camera.zoom = 2.0;
/// camera.dead_zone = vec2(40.0, 20.0);
/// camera.jump(vec2(500.0, 500.0));
/// camera.follow(vec2(530.0, 505.0));
/// assert_eq!(camera.position(), vec2(510.0, 500.0));
/// assert_eq!(camera.to_world(vec2(0.0, 0.0)), vec2(430.0, 455.0));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// Canvas pixels to one pixel of the world: 2 shows everything twice as large.
    pub zoom: f32,
    /// How far the camera is turned clockwise, in radians. The world seems to turn the other way.
    pub angle: f32,
    /// How many ticks the camera trails its target by. With 0 it keeps up exactly.
    pub lag: f32,
    /// The size of a box around the camera's position, in the world, in which the target moves
    /// without being followed.
    pub dead_zone: Vec2,
    /// The part of the world that the view stays in, but for shaking. Bounds smaller than the view
    /// are centred.
    #[serde(with = "rects::optional")]
    pub bounds: Option<Rect>,
    /// The part of the canvas that the camera draws on.
    #[serde(with = "rects")]
    pub viewport: Rect,
    previous: Pose,
    current: Pose,
    shake: Shaking,
}

/// Where a camera is at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Pose {
    position: Vec2,
    zoom: f32,
    angle: f32,
    /// The shake's offset, in canvas pixels.
    jolt: Vec2,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Shaking {
    pixels: f32,
    ticks_left: u32,
    /// Its own, so that a shake does not change the game's dice.
    rng: Rng,
}

impl Camera {
    /// A camera for a canvas of `size`, such as `tick.size()`. Until it moves, the world's
    /// coordinates are the canvas's.
    pub fn new(size: Vec2) -> Self {
        let pose = Pose {
            position: size / 2.0,
            zoom: 1.0,
            angle: 0.0,
            jolt: Vec2::ZERO,
        };
        Self {
            zoom: 1.0,
            angle: 0.0,
            lag: 0.0,
            dead_zone: Vec2::ZERO,
            bounds: None,
            viewport: Rect::new(0.0, 0.0, size.x, size.y),
            previous: pose,
            current: pose,
            shake: Shaking {
                pixels: 0.0,
                ticks_left: 0,
                rng: Rng::new(0),
            },
        }
    }

    /// Moves on one tick, towards `target`. Call it once in every tick, after the target has
    /// moved; a camera that stays put follows its own [`position`](Self::position).
    pub fn follow(&mut self, target: Vec2) {
        self.move_on(target, self.zoom);
    }

    fn move_on(&mut self, target: Vec2, zoom: f32) {
        self.previous = self.current;
        self.take_up(zoom);
        self.current.jolt = self.shake.next();

        let (from, slack) = (self.current.position, self.dead_zone / 2.0);
        let goal = self.in_bounds(within(from, target - slack, target + slack));
        let mut behind = Vec2::ZERO;
        if self.lag > 0.0 && from.distance_squared(goal) > ARRIVED * ARRIVED {
            behind = (from - goal) * (1.0 - 1.0 / (self.lag + 1.0));
        }
        self.current.position = self.in_bounds(goal + behind);
    }

    /// Goes to `position` at once, as far as the bounds allow: for a start, a warp or a cut.
    pub fn jump(&mut self, position: Vec2) {
        self.take_up(self.zoom);
        self.current.position = self.in_bounds(position);
        self.previous = self.current;
    }

    /// Shakes by up to `pixels` of the canvas, dying down over `ticks` ticks. A stronger shake
    /// that is under way goes on instead.
    pub fn shake(&mut self, pixels: f32, ticks: u32) {
        if pixels >= self.shake.pixels && ticks > 0 {
            (self.shake.pixels, self.shake.ticks_left) = (pixels, ticks);
        }
    }

    /// The point of the world in the middle of the viewport.
    pub fn position(&self) -> Vec2 {
        self.current.position
    }

    /// The part of the world in view or, if the camera is turned, the box around that.
    pub fn view(&self) -> Rect {
        let reach = self.reach();
        let corner = self.current.position - reach;
        Rect::new(corner.x, corner.y, reach.x * 2.0, reach.y * 2.0)
    }

    /// The point of the world at `point` of the canvas, such as `tick.input.pointer()`. It is the
    /// same in any window and on any platform, and a shake does not move it.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        let pose = &self.current;
        pose.position
            + Vec2::from_angle(pose.angle).rotate(point - self.viewport.center()) / pose.zoom
    }

    /// Where `point` of the world is on the canvas.
    pub fn to_canvas(&self, point: Vec2) -> Vec2 {
        let pose = &self.current;
        self.viewport.center()
            + Vec2::from_angle(-pose.angle).rotate(point - pose.position) * pose.zoom
    }

    /// The camera as a frame with this `alpha` shows it, shake included: for converting points in
    /// `draw`.
    #[must_use]
    pub fn at(&self, alpha: f32) -> Self {
        let (from, to) = (self.previous, self.current);
        // The short way round, for angles that wrap.
        let mut swing = to.angle - from.angle;
        if swing.abs() > PI {
            swing = (swing + PI).rem_euclid(TAU) - PI;
        }
        let zoom = from.zoom.lerp_to(to.zoom, alpha);
        let angle = from.angle + swing * alpha;
        let jolt = Vec2::from_angle(angle).rotate(from.jolt.lerp_to(to.jolt, alpha)) / zoom;
        let pose = Pose {
            position: from.position.lerp_to(to.position, alpha) + jolt,
            zoom,
            angle,
            jolt: Vec2::ZERO,
        };
        Self {
            zoom,
            angle,
            previous: pose,
            current: pose,
            ..self.clone()
        }
    }

    fn take_up(&mut self, zoom: f32) {
        self.current.zoom = zoom.clamp(1.0 / MAX_ZOOM, MAX_ZOOM);
        self.current.angle = self.angle;
    }

    /// Half the size of the [view](Self::view).
    fn reach(&self) -> Vec2 {
        let half = self.viewport.size() / 2.0 / self.current.zoom;
        if self.current.angle == 0.0 {
            return half;
        }
        let turn = Vec2::from_angle(self.current.angle).abs();
        half * turn.x + vec2(half.y, half.x) * turn.y
    }

    fn in_bounds(&self, position: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else {
            return position;
        };
        let reach = self.reach();
        let far_corner = bounds.point() + bounds.size();
        within(position, bounds.point() + reach, far_corner - reach)
    }
}

impl Shaking {
    fn next(&mut self) -> Vec2 {
        if self.ticks_left == 0 {
            return Vec2::ZERO;
        }
        let reach = self.pixels;
        self.pixels -= self.pixels / self.ticks_left as f32;
        self.ticks_left -= 1;
        vec2(
            self.rng.between(-reach, reach),
            self.rng.between(-reach, reach),
        )
    }
}

/// The point nearest to `point` from `low` to `high`, or midway where those two have crossed.
fn within(point: Vec2, low: Vec2, high: Vec2) -> Vec2 {
    let axis = |n: f32, low: f32, high: f32| {
        if low > high {
            (low + high) / 2.0
        } else if n < low {
            low
        } else if n > high {
            high
        } else {
            n
        }
    };
    vec2(axis(point.x, low.x, high.x), axis(point.y, low.y, high.y))
}
