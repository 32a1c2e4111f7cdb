//! What a pointer can be aimed at.

use macroquad::math::{Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A rectangle that may be turned about its centre, as a card in a fanned hand is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hitbox {
    /// Where it would be if it were upright.
    #[serde(with = "crate::storage::serde_rect")]
    pub area: Rect,
    /// Clockwise, in radians.
    pub rotation: f32,
}

impl Hitbox {
    /// `area`, turned clockwise by `rotation` radians.
    pub fn new(area: Rect, rotation: f32) -> Self {
        Self { area, rotation }
    }

    /// Whether `point` is inside. The right and bottom edges belong to the neighbours.
    pub fn contains(&self, mut point: Vec2) -> bool {
        let (corner, center) = (self.area.point(), self.area.center());
        if self.rotation != 0.0 {
            point = center + Vec2::from_angle(-self.rotation).rotate(point - center);
        }
        point.cmpge(corner).all() && point.cmplt(corner + self.area.size()).all()
    }

    /// Whole pixels spread over it, from the centre outwards.
    fn samples(self) -> impl Iterator<Item = Vec2> {
        const STEPS: [f32; 9] = [0.0, -0.15, 0.15, -0.3, 0.3, -0.4, 0.4, -0.47, 0.47];
        let (center, size) = (self.area.center(), self.area.size());
        let turn = Vec2::from_angle(self.rotation);
        let shares = STEPS.into_iter().flat_map(|y| STEPS.map(|x| vec2(x, y)));
        shares.map(move |share| (center + turn.rotate(share * size)).floor())
    }
}

/// A widget, as a test or the monkey sees it.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub hitbox: Hitbox,
    /// The part of the canvas that it shows in, if it scrolls.
    pub window: Option<Rect>,
    /// The part that slides, if it is a slider.
    pub bar: Option<Rect>,
    pub is_draggable: bool,
    pub is_target: bool,
}

impl Aim {
    pub fn is_in_view(&self) -> bool {
        self.window.is_none_or(|it| it.overlaps(&self.hitbox.area))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let shows = |window| Hitbox::new(window, 0.0).contains(point);
        self.window.is_none_or(shows) && self.hitbox.contains(point)
    }
}

/// The widgets that the last tick updated, from the bottom up. No tick reads them.
#[derive(Clone, Debug, Default)]
pub struct Aims {
    list: Vec<(Aim, Range<usize>)>,
    /// All in one, so that a steady tick allocates nothing.
    labels: String,
}

impl Aims {
    pub fn clear(&mut self) {
        self.list.clear();
        self.labels.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn add(&mut self, label: &str, aim: Aim) {
        let start = self.labels.len();
        self.labels.push_str(label);
        self.list.push((aim, start..self.labels.len()));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Aim)> {
        (self.list.iter()).map(|(aim, label)| (&self.labels[label.clone()], *aim))
    }

    /// A point of the `canvas` at which no other widget covers the one at `index`.
    pub fn point_on(&self, index: usize, canvas: Vec2) -> Option<Vec2> {
        let (aim, above) = (self.list[index].0, &self.list[index + 1..]);
        aim.hitbox.samples().find(|&point| {
            let is_covered = above.iter().any(|(other, _)| other.contains(point));
            let shows = point.cmpge(Vec2::ZERO).all() && point.cmplt(canvas).all();
            shows && aim.contains(point) && !is_covered
        })
    }
}
