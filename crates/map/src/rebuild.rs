//! A map in a game's state: serialised as what code did to it, and made again from the game's data.

use std::rc::Rc;

use macroquad::prelude::{IVec2, Vec2, ivec2};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tickquad_base::hash::Unhashed;

use crate::grid::Area;
use crate::lattice::Lattice;
use crate::made::{Painted, Recipe};
use crate::map::Map;
use crate::tile::TileId;
use crate::tiles::Tiles;

const MOST_LAYERS: usize = 256;
/// Far more cells than a side can have, and few enough to count without overflow.
const LONGEST_SIDE: i32 = 1 << 30;

/// [`hash`](tickquad_base::hash::hash) takes the digest in place of the changes, and so costs the
/// same however many there are.
#[derive(Serialize, Deserialize)]
struct StoredMap<Name, Changes> {
    name: Name,
    size: [i32; 2],
    digest: u64,
    changes: Unhashed<Changes>,
}

/// A recipe, and the kind of map that gave it.
#[derive(Serialize, Deserialize)]
enum Source {
    BuiltMap(Recipe),
    UnbuiltMap(Recipe),
}

/// A map's recipe, worked out only if it is written.
struct RecipeOf<'a>(&'a Map);

impl Map {
    /// What a serialised state mentions if it has a map, and one that awaits
    /// [`rebuild`](Self::rebuild).
    #[doc(hidden)]
    pub const MARKS: [&str; 2] = ["StoredMap", "UnbuiltMap"];

    /// Makes this map again from `base`, with all that code has done to it.
    ///
    /// A map is serialised as only its name, size and changes, so call this on one that has been
    /// read back. `base` is the map in your data that it was cloned or [emptied](Self::emptied)
    /// from. For one that came from [`new`](Self::new), make `base` the same way, at any size.
    ///
    /// It also suits `Game::reloaded`, where `base` is the map as it has just been saved.
    pub fn rebuild(&mut self, base: &Self) {
        let recipe = self.unbuilt.take().unwrap_or_else(|| self.recipe().into());
        *self = match recipe.made.is_blank {
            true => base.emptied(self.area.size()),
            false => base.clone(),
        };
        for (name, properties) in &recipe.made.layers {
            if !base.made.layers.iter().any(|(had, _)| had == name) {
                let pairs = properties.iter().map(|(key, value)| (&**key, &**value));
                self.add_layer(name, &Vec::from_iter(pairs));
            }
        }
        let mut painted = Vec::new();
        for (name, cells) in &recipe.layers {
            match self.tile_layer(name) {
                Some(index) if painted.contains(&index) => {}
                Some(index) => {
                    painted.push(index);
                    self.set_tiles(name, cells);
                }
                None => self.complain(format!("there is no tile layer \"{name}\" to change")),
            }
        }
    }

    fn set_tiles(&mut self, layer: &str, painted: &Painted) {
        let tile = |number: u32| painted.tiles.get(number.checked_sub(1)? as usize);
        for (row, (left, cells)) in painted.rows.iter().enumerate() {
            for (column, &number) in cells.iter().enumerate() {
                let cell = ivec2(*left, painted.top).wrapping_add(ivec2(column as i32, row as i32));
                if let Some(tile) = tile(number) {
                    self.set_tile(layer, cell, tile.map(|(set, number)| TileId(set, number)));
                }
            }
        }
    }

    fn recipe(&self) -> Recipe {
        let layers = (self.layers.iter())
            .filter_map(|layer| Some((layer.name.to_string(), painted(layer.tiles()?)?)));
        Recipe {
            made: (*self.made).clone(),
            layers: layers.collect(),
        }
    }
}

fn painted(tiles: &Tiles) -> Option<Painted> {
    let area = tiles.changed.used()?;
    let (mut numbers, mut rows) = (Vec::new(), Vec::new());
    for (start, cells) in tiles.changed.rows(area) {
        let mut renumber = |&number: &u32| match numbers.iter().position(|&it| it == number) {
            _ if number == 0 => 0,
            Some(index) => index as u32 + 1,
            None => {
                numbers.push(number);
                numbers.len() as u32
            }
        };
        rows.push((start.x, cells.iter().map(&mut renumber).collect()));
    }
    let id = |number| tiles.id(number).map(|TileId(set, number)| (set, number));
    Some(Painted {
        tiles: numbers.into_iter().map(id).collect(),
        top: area.start.y,
        rows,
    })
}

impl Serialize for RecipeOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0.unbuilt {
            Some(recipe) => Source::UnbuiltMap((**recipe).clone()),
            None => Source::BuiltMap(self.0.recipe()),
        }
        .serialize(serializer)
    }
}

/// Writes the map's name, its size and what code has done to it. See [`Map::rebuild`].
impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredMap {
            name: self.name(),
            size: self.area.size().to_array(),
            digest: self.digest,
            changes: Unhashed(RecipeOf(self)),
        };
        stored.serialize(serializer)
    }
}

/// Gives a map that has its [name](Map::name) but no layers, until [`Map::rebuild`] is called.
impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredMap::<String, Source>::deserialize(deserializer)?;
        let Unhashed(Source::BuiltMap(recipe) | Source::UnbuiltMap(recipe)) = stored.changes;
        let has_size = (stored.size.iter()).all(|side| (0..=LONGEST_SIDE).contains(side));
        if !has_size || recipe.made.layers.len().max(recipe.layers.len()) > MOST_LAYERS {
            return Err(D::Error::custom(
                "the map is too large, or has too many layers",
            ));
        }
        let area = Area::of_size(IVec2::from(stored.size));
        Ok(Self {
            name: stored.name.into(),
            digest: stored.digest,
            unbuilt: Some(Rc::new(recipe)),
            ..Self::blank(Lattice::orthogonal(Vec2::ONE), area)
        })
    }
}
