//! Tile, object and image layers.

use std::rc::Rc;

use macroquad::prelude::{BVec2, IVec2, Rect, Vec2, Vec4};

use super::Properties;
use super::lattice::Lattice;
use super::object::Objects;
use super::shape::Shape;
use super::tile::Stamp;
use super::tiles::Tiles;
use tickquad_graphics::Blend;

/// A tile, object or image layer.
#[derive(Clone, Default)]
pub struct Layer {
    pub(super) name: Rc<str>,
    pub(super) properties: Properties,
    /// What each of its tiles is to `slide`, if the layer says.
    pub(super) shape: Option<Shape>,
    pub(super) style: Style,
    pub(super) content: Content,
}

/// How a layer looks, with the effect of the groups around it.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub visible: bool,
    pub offset: Vec2,
    pub parallax: Vec2,
    /// The centre of the view from which parallax does not move the layer.
    pub parallax_origin: Vec2,
    /// LDtk can shrink a distant layer.
    pub scale: f32,
    pub tint: Vec4,
    pub opacity: f32,
    pub blend: Blend,
    /// Whether LDtk's export shows it, which does not follow `visible`.
    pub exported: bool,
}

/// A layer's tint and opacity, ready for drawing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ink {
    pub color: [u8; 4],
    pub tinted: bool,
}

#[derive(Clone, Default)]
pub(super) enum Content {
    #[default]
    Empty,
    Tiles(Rc<Tiles>),
    Objects(Rc<Objects>),
    Image(Backdrop),
}

#[derive(Clone, Copy)]
pub(super) struct Backdrop {
    pub picture: usize,
    pub size: Vec2,
    pub repeat: BVec2,
    /// Nothing is drawn outside this.
    pub clip: Option<Rect>,
}

impl Layer {
    /// Its name in the editor.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its custom properties, with those of the groups around it.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// How far it is shifted, in pixels, with the offsets of the groups around it.
    pub fn offset(&self) -> Vec2 {
        self.style.offset
    }

    pub(super) fn tiles(&self) -> Option<&Tiles> {
        match &self.content {
            Content::Tiles(tiles) => Some(tiles),
            _ => None,
        }
    }

    /// What is in a cell of the map, topmost first.
    pub(super) fn stamps_at(&self, cell: IVec2, map: &Lattice) -> impl Iterator<Item = &Stamp> {
        let tiles = self.tiles().into_iter();
        tiles.flat_map(move |tiles| tiles.stamps_at(tiles.own_cell(cell, map)))
    }

    /// What the layer has to say about moving through a cell of the map.
    pub(super) fn shape_at(&self, cell: IVec2, map: &Lattice) -> Option<Shape> {
        let tiles = self.tiles()?;
        if self.shape.is_none() && !tiles.has_shapes {
            return None;
        }
        let mut stamps = tiles.stamps_at(tiles.own_cell(cell, map));
        stamps.find_map(|stamp| match stamp.shape {
            Some(Shape::OneWay | Shape::Slope(_)) => stamp.shape,
            _ => self.shape.or(stamp.shape),
        })
    }

    /// Whether it has slopes or one-way platforms.
    pub(super) fn has_floors(&self) -> bool {
        self.shape == Some(Shape::OneWay) || self.tiles().is_some_and(|tiles| tiles.has_floors)
    }
}

impl std::fmt::Debug for Layer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Layer({:?})", self.name)
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            visible: true,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            scale: 1.0,
            tint: Vec4::ONE,
            opacity: 1.0,
            blend: Blend::Normal,
            exported: true,
        }
    }
}

impl Style {
    pub fn ink(&self, opacity: f32) -> Ink {
        let color = self.tint * Vec4::new(1.0, 1.0, 1.0, self.opacity * opacity);
        Ink {
            color: color.to_array().map(|part| (part * 255.0).round() as u8),
            tinted: self.tint != Vec4::ONE,
        }
    }
}

/// The box around some points.
pub(super) fn around(points: &[Vec2]) -> Rect {
    let start = points.iter().copied().fold(Vec2::MAX, Vec2::min);
    let size = points.iter().copied().fold(Vec2::MIN, Vec2::max) - start;
    Rect::new(start.x, start.y, size.x, size.y)
}
