//! A map, and the questions that it answers.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use macroquad::prelude::{Color, IVec2, Rect, Vec2};

use crate::grid::Area;
use crate::lattice::Lattice;
use crate::layer::Layer;
use crate::level::Level;
use crate::made::{Made, Recipe};
use crate::object::Object;
use crate::palette::Palette;
use crate::properties::Properties;
use crate::tile::Tile;
use tickquad_base::error::Error;
use tickquad_grid::Search;
use tickquad_grid::terrain::Terrain;

/// A Tiled map or an LDtk level, with its tilesets and images.
///
/// Positions are in map pixels, as the editor shows them. A *cell* is a column and a row of the
/// grid. A clone is cheap, and shares all that is not [changed](Self::set_tile) afterwards.
#[derive(Clone)]
pub struct Map {
    pub(super) file: Rc<str>,
    pub(super) line: usize,
    pub(super) name: Rc<str>,
    pub(super) lattice: Lattice,
    pub(super) area: Area,
    pub(super) bounds: Rect,
    pub(super) background: Option<Color>,
    pub(super) properties: Properties,
    pub(super) level: Option<Rc<Level>>,
    pub(super) layers: Rc<Vec<Layer>>,
    pub(super) objects: Rc<[Object]>,
    pub(super) warnings: Rc<[Error]>,
    /// Shared by all clones. It only ever gains tiles, which changes nothing that a game can see.
    pub(super) palette: Rc<RefCell<Palette>>,
    /// A hash of the changes made in code.
    pub(super) digest: u64,
    /// The layers as moving things see them. Whatever changes a cell or a layer must take this out.
    pub(super) terrain: OnceCell<Rc<Terrain>>,
    pub(super) search: Rc<Cell<Search>>,
    pub(super) made: Rc<Made>,
    /// All that a map has from when it is read back until it is rebuilt.
    pub(super) unbuilt: Option<Rc<Recipe>>,
}

impl Map {
    /// A map with nothing in it.
    pub(super) fn blank(lattice: Lattice, area: Area) -> Self {
        Self {
            file: "a map made in code".into(),
            line: 1,
            name: Rc::default(),
            lattice,
            area,
            bounds: lattice.bounds(area),
            background: None,
            properties: Properties::default(),
            level: None,
            layers: Rc::default(),
            objects: Rc::default(),
            warnings: Rc::default(),
            palette: Rc::default(),
            digest: 0,
            terrain: OnceCell::new(),
            search: Rc::default(),
            made: Rc::default(),
            unbuilt: None,
        }
    }

    /// The name of an LDtk level, or that of a Tiled map's file without its folder and extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rectangle around the grid. For an infinite map it covers the 16×16 blocks of cells that
    /// hold tiles, and may start at negative coordinates.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The size of one cell, or of the box around it if it is not a rectangle.
    pub fn tile_size(&self) -> Vec2 {
        self.lattice.size
    }

    /// The cell that holds a point, whether or not that is on the map.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.lattice.cell_at(point)
    }

    /// The point in the middle of a cell.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        self.lattice.center(cell)
    }

    /// Every cell of the map, row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        self.area.cells()
    }

    /// The background colour set in the editor. Drawing leaves it to you: see
    /// [`Canvas::fill`](tickquad_graphics::Canvas::fill).
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// The map's own custom properties, or the level's fields.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The tile, object and image layers from the bottom up, with groups flattened.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The objects of all layers, hidden ones included, in the file's order.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The objects whose [`kind`](Object::kind) is `kind`, in any letter case.
    pub fn objects_of(&self, kind: &str) -> impl Iterator<Item = &Object> {
        (self.objects.iter()).filter(move |object| object.kind().eq_ignore_ascii_case(kind))
    }

    /// The object with this [`id`](Object::id).
    pub fn object(&self, id: u32) -> Option<&Object> {
        self.objects.iter().find(|object| object.id() == id)
    }

    /// The tiles in a cell, topmost first. Hidden layers count; layer offsets do not.
    pub fn tiles_at(&self, cell: IVec2) -> impl Iterator<Item = &Tile> {
        let from_top = self.layers.iter().rev();
        let stamps = from_top.flat_map(move |layer| layer.stamps_at(cell, &self.lattice));
        stamps.map(|stamp| &*stamp.tile)
    }

    /// The same map with parallax turned off: every layer scrolls with the view.
    #[must_use]
    pub fn without_parallax(mut self) -> Self {
        for layer in Rc::make_mut(&mut self.layers) {
            layer.style.parallax = Vec2::ONE;
            layer.style.scale = 1.0;
        }
        self
    }

    /// What was wrong in the file but did not stop it from loading, such as a tile that its
    /// tileset no longer has. Loading also prints these.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// An error that names the map's file, for a mistake that the game finds in it.
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(&self.file, message).at_line(self.line)
    }
}

/// A map with no cells, for a field that is left out of the state and made again.
impl Default for Map {
    fn default() -> Self {
        Self::blank(Lattice::orthogonal(Vec2::ONE), Area::default())
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Map({:?})", self.file)
    }
}
