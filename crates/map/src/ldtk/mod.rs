//! Reads LDtk projects, from version 0.6 on.

mod background;
mod defs;
mod entity;
mod fields;
mod layer;
mod level;
mod stack;

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::prelude::{Vec2, vec2};

use crate::levels::Levels;
use crate::read::builder::Builder;
use crate::read::foreign;
use crate::read::images::Frames;
use crate::read::json::{self, Node};
use crate::read::limits::{Budgets, LEVELS, PROJECT_TEXT};
use crate::read::source::Source;
use crate::tile::Tile;
use defs::Defs;
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};

/// A project being read. The modules for levels, layers and entities add its methods.
struct Reader<'a> {
    builder: Builder<'a>,
    project: Node<'a>,
    defs: Defs<'a>,
    /// The index of each level, by its IID and, for old files, by its UID.
    levels: BTreeMap<String, usize>,
    /// The index in the atlas of each background image, by its path and whether it repeats.
    backgrounds: BTreeMap<(String, bool), (usize, Vec2)>,
    /// The pictures of entities, by their tileset's UID and their rectangle.
    icons: BTreeMap<[i32; 5], Rc<Tile>>,
}

/// A level as the project lists it. Its layers may be in a file of their own.
struct Listed<'a> {
    node: Node<'a>,
    world: &'a str,
    position: Vec2,
}

impl Asset for Levels {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.cached(name, || read(assets, name))
    }
}

fn read(assets: &Assets, name: &str) -> Result<Levels> {
    let text = assets.text(name)?;
    if text.trim_start().starts_with('<') {
        return Err(foreign::by_extension(
            name,
            Error::new(name, foreign::AS_MAP),
        ));
    }
    let source = Source::new(name, &text);
    let value = json::parse(&source).map_err(|error| foreign::by_extension(name, error))?;
    let project = Node::root(&source, &value);
    if project.get("defs").is_null() {
        let is_tiled = !project.get("tilewidth").is_null();
        let other = foreign::by_keys(project).filter(|_| project.get("jsonVersion").is_null());
        let unknown = if is_tiled {
            foreign::AS_MAP
        } else {
            "this JSON is not an LDtk project"
        };
        return Err(project.place.error(other.unwrap_or(unknown.into())));
    }

    let listed = list_levels(project)?;
    let mut builder = Builder::new(assets, "LDtk", Frames::InGrid, Budgets::new(PROJECT_TEXT));
    builder
        .budgets
        .text
        .spend(text.len() as u64, project.place)?;
    let mut reader = Reader {
        defs: Defs::read(project.get("defs"), &mut builder)?,
        builder,
        project,
        levels: BTreeMap::new(),
        backgrounds: BTreeMap::new(),
        icons: BTreeMap::new(),
    };
    for (index, level) in listed.iter().enumerate() {
        for key in ["iid", "uid"]
            .iter()
            .filter_map(|key| level.node.get(key).scalar())
        {
            reader.levels.insert(key, index);
        }
    }
    let mut maps = Vec::new();
    for level in &listed {
        maps.push(reader.level(level)?);
    }
    reader.builder.finish(&mut maps)?;
    Ok(Levels(maps.into()))
}

fn list_levels(project: Node) -> Result<Vec<Listed>> {
    let mut listed = Vec::new();
    // Without multi-worlds, the project itself is the one world.
    for world in std::iter::once(project).chain(project.get("worlds").items()?) {
        // In a linear layout the file has no positions: each level follows the last.
        let direction = match world.get("worldLayout").text() {
            "LinearHorizontal" => Some(vec2(1.0, 0.0)),
            "LinearVertical" => Some(vec2(0.0, 1.0)),
            _ => None,
        };
        let mut next = Vec2::ZERO;
        for node in world.get("levels").items()? {
            if listed.len() == LEVELS {
                let message = format!("the project is too large: the limit is {LEVELS} levels");
                return Err(node.place.error(message));
            }
            let mut position = node.pair("worldX", "worldY")?;
            if let Some(direction) = direction {
                position = next;
                next += direction * node.pair("pxWid", "pxHei")?;
            }
            let world = world.get("identifier").text();
            listed.push(Listed {
                node,
                world,
                position,
            });
        }
    }
    if listed.is_empty() {
        return Err(project.place.error("the project has no levels"));
    }
    Ok(listed)
}
