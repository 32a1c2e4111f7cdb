//! The objects of object layers.

use std::rc::Rc;

use macroquad::prelude::{Rect, Vec2};

use crate::geometry::around;
use crate::order::sorted;
use crate::properties::Properties;
use crate::style::Ink;
use crate::tile::Stamp;
use tickquad_base::error::Error;

/// An LDtk entity, or something on a Tiled object layer: a shape, a point, a text or a tile.
#[derive(Clone, Debug)]
pub struct Object {
    pub(super) id: u32,
    pub(super) file: Rc<str>,
    pub(super) line: usize,
    pub(super) layer: Rc<str>,
    pub(super) name: Rc<str>,
    pub(super) kind: Rc<str>,
    pub(super) properties: Properties,
    pub(super) rect: Rect,
    pub(super) points: Vec<Vec2>,
    /// Its position in the editor, about which it rotates.
    pub(super) pivot: Vec2,
    /// Its `y` in the file, which on an isometric map is not that of `pivot`.
    pub(super) saved_y: f32,
    pub(super) rotation: f32,
    /// Its tile, placed from the top left of `rect`.
    pub(super) stamp: Option<Stamp>,
    pub(super) ink: Ink,
}

impl Object {
    /// A number that is unique within the map and survives editing: the id that Tiled shows, or a
    /// checksum of LDtk's IID.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its name, or an entity's field `name`; empty if it has none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its type or class, or else that of its template or tile; empty if none has one.
    /// For an entity, the name of its definition.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// Its box in map pixels, from the top left even for a tile object, with layer offsets and
    /// before rotation. A point has no size; a polygon has the box around its points.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The corners of a polygon or polyline in map pixels, before rotation. For an entity, the
    /// values of its first field of points. Others have none.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Its rotation in degrees, clockwise about its position in Tiled.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// Its custom properties, with those of its template and its tile. The words of a text object
    /// are the property `text`.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// An error that names the object's file and line, for a mistake that the game finds in it.
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(&self.file, message).at_line(self.line)
    }

    /// A box that holds a tile object's picture at any rotation that it has.
    pub(super) fn reach(&self) -> Option<Rect> {
        let corners = self.stamp.as_ref()?.corners;
        let corners = corners.map(|at| at + self.rect.point());
        if self.rotation == 0.0 {
            return Some(around(&corners));
        }
        let distances = corners.iter().map(|corner| corner.distance(self.pivot));
        let radius = distances.fold(0.0, f32::max);
        Some(around(&[self.pivot - radius, self.pivot + radius]))
    }
}

/// The tile objects that a layer draws, in order, in runs that can be skipped as a whole.
pub(super) struct Objects {
    pub runs: Vec<Run>,
    by_height: bool,
}

pub(super) struct Run {
    pub bounds: Rect,
    pub objects: Vec<usize>,
}

impl Objects {
    /// `shown` are indices into `all`, drawn in that order or else from the top down.
    pub fn new(all: &[Object], shown: &[usize], by_height: bool) -> Self {
        Self::ordered(all, shown, by_height, |object| object.pivot.y)
    }

    /// Tiled's export sorts by the saved `y`, where the editor sorts by the one on the screen.
    pub fn as_exported(&self, all: &[Object]) -> Self {
        let shown = self.runs.iter().flat_map(|run| run.objects.iter().copied());
        let shown = sorted(&Vec::from_iter(shown), |index| index as i64);
        Self::ordered(all, &shown, self.by_height, |object| object.saved_y)
    }

    fn ordered(all: &[Object], shown: &[usize], by_height: bool, y: fn(&Object) -> f32) -> Self {
        const RUN_LENGTH: usize = 32;
        // Finer than the digits that Tiled saves.
        let scale = if by_height { 1048576.0 } else { 0.0 };
        let shown = sorted(shown, |index| (y(&all[index]) * scale) as i64);
        let run = |objects: &[usize]| {
            let boxes = objects.iter().filter_map(|&index| all[index].reach());
            Run {
                bounds: boxes.reduce(Rect::combine_with).unwrap_or_default(),
                objects: objects.to_vec(),
            }
        };
        let runs = shown.chunks(RUN_LENGTH).map(run).collect();
        Self { runs, by_height }
    }
}
