//! Tile, object and image layers.

use std::rc::Rc;

use macroquad::prelude::{BVec2, IVec2, Rect, Vec2};

use crate::lattice::Lattice;
use crate::object::Objects;
use crate::properties::Properties;
use crate::shape::Shape;
use crate::style::Style;
use crate::tile::Stamp;
use crate::tiles::Tiles;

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
