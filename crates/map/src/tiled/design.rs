//! What objects take from templates.

use std::rc::Rc;

use macroquad::prelude::Vec2;

use crate::properties::Properties;
use crate::tile::Tile;

/// The part of an object that a template can give it.
#[derive(Clone, Default)]
pub struct Design {
    pub name: Rc<str>,
    pub kind: Rc<str>,
    pub properties: Properties,
    pub size: Vec2,
    pub rotation: f32,
    pub hidden: bool,
    pub opacity: Option<f32>,
    /// Its global tile id, or 0, and that tile unless its tileset has lost it.
    pub gid: u32,
    pub tile: Option<Rc<Tile>>,
    pub is_text: bool,
    pub points: Rc<[Vec2]>,
}
