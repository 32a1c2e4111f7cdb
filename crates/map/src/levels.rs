//! The levels of an LDtk project, and how they lie in their worlds.

use std::rc::Rc;

use macroquad::prelude::Vec2;

use crate::level::Neighbour;
use crate::map::Map;

/// The levels of an LDtk project, in the editor's order, world after world. There is at least one.
///
/// It dereferences to a slice of [`Map`], so a level's index is the thing to keep in the state.
///
/// ```no_run
/// # use tickquad::{Asset, Assets};
/// use tickquad::map::Levels;
///
/// # fn play(assets: &Assets) -> tickquad::Result<()> {
/// let levels = Levels::load(assets, "levels.ldtk")?;
/// let first = &levels[0];
/// let cave = &levels[levels.index_of("Cave").unwrap_or(0)];
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Levels(pub(super) Rc<[Map]>);

impl Levels {
    /// The index of the level with this name, in any letter case. Where two worlds share a name,
    /// write `World/Level`.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        let (world, name) = name.split_once('/').unwrap_or(("", name));
        self.iter().position(|map| {
            let in_world = world.is_empty() || map.world().eq_ignore_ascii_case(world);
            in_world && map.name().eq_ignore_ascii_case(name)
        })
    }
}

impl std::ops::Deref for Levels {
    type Target = [Map];

    fn deref(&self) -> &[Map] {
        &self.0
    }
}

impl Map {
    /// The name of the level's world; empty unless its LDtk project has multi-worlds on.
    pub fn world(&self) -> &str {
        self.level.as_ref().map_or("", |level| &level.world)
    }

    /// Where an LDtk level's top left corner lies in its world. Other maps are at 0,0.
    pub fn world_position(&self) -> Vec2 {
        let level = self.level.as_ref();
        level.map_or(Vec2::ZERO, |level| level.position)
    }

    /// The levels that touch an LDtk level. Other maps have none.
    pub fn neighbours(&self) -> &[Neighbour] {
        self.level.as_ref().map_or(&[], |level| &level.neighbours)
    }
}
