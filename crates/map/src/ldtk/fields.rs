//! Reads the fields of a level or an entity as properties.

use std::collections::BTreeMap;

use macroquad::prelude::Vec2;

use super::Reader;
use super::defs::{short_name, uid};
use crate::lattice::Lattice;
use crate::properties::Properties;
use crate::read::json::{Node, Value};
use tickquad_base::error::Result;

type Set = BTreeMap<String, String>;

/// The id of the object that an entity becomes.
pub fn entity_id(iid: &str) -> u32 {
    crc32fast::hash(iid.as_bytes())
}

impl Reader<'_> {
    /// The fields of `owner`, and the values of the first that has points, which lie on `lattice`.
    pub fn fields(&mut self, owner: Node, lattice: &Lattice) -> Result<(Properties, Vec<Vec2>)> {
        let (mut set, mut path) = (Set::new(), Vec::new());
        for field in owner.get("fieldInstances").items()? {
            let (name, value) = (short_name(field.get("__identifier"))?, field.get("__value"));
            let mut points = Vec::new();
            if let Value::List(items) = value.value {
                self.builder
                    .budgets
                    .points
                    .spend(items.len() as u64, value.place)?;
                set.insert(format!("{name}.len"), items.len().to_string());
                for (index, item) in value.items()?.enumerate() {
                    points.extend(self.value(
                        &mut set,
                        &format!("{name}.{index}"),
                        item,
                        lattice,
                    )?);
                }
            } else {
                points.extend(self.value(&mut set, name, value, lattice)?);
            }
            if path.is_empty() {
                path = points;
            }
        }
        Ok((Properties::new(set), path))
    }

    /// Adds one value, unless it is null. Returns it if it is a point.
    fn value(
        &self,
        set: &mut Set,
        name: &str,
        value: Node,
        lattice: &Lattice,
    ) -> Result<Option<Vec2>> {
        if let Some(text) = value.scalar() {
            set.insert(name.into(), text);
            return Ok(None);
        }
        let iid = value.get("entityIid").text();
        if !iid.is_empty() {
            set.insert(name.into(), entity_id(iid).to_string());
        }
        let mut add = |member: &str, text: String| set.insert(format!("{name}.{member}"), text);
        for member in ["cx", "cy", "x", "y", "w", "h"] {
            if let Some(text) = value.get(member).scalar() {
                add(member, text);
            }
        }
        if let Some(index) = self.levels.get(value.get("levelIid").text()) {
            add("level", index.to_string());
        }
        if let Some(tileset) = self.defs.tilesets.get(&uid(value.get("tilesetUid"))?) {
            add(
                "tileset",
                self.builder.palette.tilesets[tileset.set].name.clone(),
            );
        }
        if value.get("cx").is_null() {
            return Ok(None);
        }
        let point = lattice.project(value.pair("cx", "cy")? + 0.5);
        add("x", point.x.to_string());
        add("y", point.y.to_string());
        Ok(Some(point))
    }
}
