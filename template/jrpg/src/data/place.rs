//! A Tiled map, with its objects sorted by class. A new kind of object starts here.

use super::tables::{Table, file_id};
use macroquad::math::{IVec2, Vec2};
use tickquad::map::{Object, Properties};
use tickquad::{Map, Result};

/// The side of a cell, in pixels.
pub const TILE: f32 = 16.0;

pub struct Place {
    pub map: Map,
    pub music: String,
    /// True where no monsters roam, whatever the terrain.
    pub safe: bool,
    pub spawns: Table<IVec2>,
    pub doors: Vec<Door>,
    pub villagers: Vec<Villager>,
    pub signs: Vec<Sign>,
    pub chests: Vec<Chest>,
}

// Each keeps its `object`, to report a mistake at the right line.

pub struct Door {
    pub object: Object,
    pub cell: IVec2,
    pub map: String,
    pub spawn: String,
    /// It is locked without this item, and without this story flag.
    pub key: Option<String>,
    pub open_if: Option<String>,
    /// The dialogue that plays while it is locked.
    pub talk: Option<String>,
}

pub struct Villager {
    pub object: Object,
    pub cell: IVec2,
    pub sprite: String,
    pub talk: String,
    /// How many cells it strays from `cell`.
    pub wander: u16,
    pub presence: Presence,
}

pub struct Sign {
    pub object: Object,
    pub cell: IVec2,
    pub talk: String,
}

pub struct Chest {
    pub object: Object,
    pub cell: IVec2,
    pub item: String,
    pub count: u16,
    pub presence: Presence,
}

/// The story flags that bring something onto the map, and take it away.
pub struct Presence {
    pub appears_if: Option<String>,
    pub gone_if: Option<String>,
}

impl Place {
    pub fn read(map: Map) -> Result<Self> {
        if map.tile_size() != Vec2::splat(TILE) {
            return Err(map.error(format!("this game's tiles are {TILE}x{TILE}")));
        }
        only(map.properties(), &["music", "safe"]).map_err(|why| map.error(why))?;
        let mut place = Self {
            music: file_id(map.properties().text("music").unwrap_or("")),
            safe: map.properties().bool("safe") == Some(true),
            spawns: Table::new(),
            doors: Vec::new(),
            villagers: Vec::new(),
            signs: Vec::new(),
            chests: Vec::new(),
            map,
        };
        for object in Vec::from(place.map.objects()) {
            place.add(&object).map_err(|why| object.error(why))?;
        }
        Ok(place)
    }

    fn add(&mut self, source: &Object) -> Result<(), String> {
        let (object, properties) = (source.clone(), source.properties());
        let (kind, name) = (
            source.kind().trim().to_ascii_lowercase(),
            source.name().trim(),
        );
        let cell = self.map.cell_at(source.rect().center());
        let optional = |key| {
            properties
                .text(key)
                .map(str::trim)
                .filter(|text| !text.is_empty())
        };
        let text = |key| {
            optional(key)
                .map(String::from)
                .ok_or(format!("a {kind} needs the property `{key}`"))
        };
        let number = |key, default| {
            let parsed = optional(key).map_or(Ok(default), str::parse);
            parsed.map_err(|_| format!("`{key}` must be a whole number from 0 to 65535"))
        };
        let maybe = |key| optional(key).map(String::from);
        let presence = Presence {
            appears_if: maybe("appears_if"),
            gone_if: maybe("gone_if"),
        };
        match kind.as_str() {
            "spawn" | "villager" if !self.is_open(cell) => {
                return Err(format!("the {kind} `{name}` is in a wall, or off the map"));
            }
            "spawn" => {
                if self.spawns.insert(name.into(), cell).is_some() {
                    return Err(format!("two spawns are named `{name}`"));
                }
            }
            "door" => {
                only(properties, &["map", "spawn", "key", "open_if", "talk"])?;
                let (map, spawn) = (file_id(&text("map")?), text("spawn")?);
                self.doors.push(Door {
                    object,
                    cell,
                    map,
                    spawn,
                    key: maybe("key"),
                    open_if: maybe("open_if"),
                    talk: maybe("talk"),
                });
            }
            "villager" => {
                let known = ["sprite", "talk", "wander", "appears_if", "gone_if"];
                only(properties, &known)?;
                self.villagers.push(Villager {
                    object,
                    cell,
                    sprite: file_id(&text("sprite")?),
                    talk: text("talk")?,
                    wander: number("wander", 0)?,
                    presence,
                });
            }
            "sign" => {
                only(properties, &["talk"])?;
                let talk = text("talk")?;
                self.signs.push(Sign { object, cell, talk });
            }
            "chest" => {
                only(properties, &["item", "count", "appears_if", "gone_if"])?;
                let (item, count) = (text("item")?, number("count", 1)?);
                self.chests.push(Chest {
                    object,
                    cell,
                    item,
                    count,
                    presence,
                });
            }
            "" if optional("talk")
                .or(optional("item"))
                .or(optional("map"))
                .is_none() => {} // scenery
            _ => {
                return Err(format!(
                    "the class must be spawn, door, villager, sign or chest, not `{kind}`"
                ));
            }
        }
        Ok(())
    }

    /// Whether the ground at `cell` can be walked on. A door makes a way into a solid tile.
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.map.bounds().contains(centre(cell))
            && (!self.map.is_solid(cell) || self.door_at(cell).is_some())
    }

    pub fn door_at(&self, cell: IVec2) -> Option<&Door> {
        let covers = |door: &&Door| door.cell == cell || door.object.rect().contains(centre(cell));
        self.doors.iter().find(covers)
    }

    /// The `terrain` of the topmost tile that has one.
    pub fn terrain(&self, cell: IVec2) -> Option<&str> {
        self.map
            .tiles_at(cell)
            .find_map(|tile| tile.properties().text("terrain"))
    }
}

fn centre(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * TILE
}

/// Catches misspelt properties.
fn only(properties: &Properties, known: &[&str]) -> Result<(), String> {
    let from_tile = ["solid", "terrain"]; // a tile object inherits these
    match properties.names().find(|name| {
        !known
            .iter()
            .chain(&from_tile)
            .any(|key| key.eq_ignore_ascii_case(name))
    }) {
        Some(name) => Err(format!(
            "unknown property `{name}`; expected {}",
            known.join(", ")
        )),
        None => Ok(()),
    }
}
