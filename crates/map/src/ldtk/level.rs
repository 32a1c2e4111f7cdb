//! Reads one level.

use std::rc::Rc;

use macroquad::prelude::{Color, Rect, Vec2, ivec2};

use super::defs::uid;
use super::layer::{lattice_of, tiles_of};
use super::{Listed, Reader};
use crate::grid::Area;
use crate::lattice::Lattice;
use crate::level::{Level, Neighbour};
use crate::map::Map;
use crate::properties::{Properties, parse_color};
use crate::read::json::{self, Node};
use crate::read::limits::{CELL_RANGE, PIXEL_RANGE, TILE_SIDE};
use crate::read::source::Source;
use tickquad_base::error::Result;

impl Reader<'_> {
    pub fn level(&mut self, listed: &Listed) -> Result<Map> {
        let path = listed.node.get("externalRelPath");
        if path.text().is_empty() || !listed.node.get("layerInstances").is_null() {
            return self.map(listed, listed.node);
        }
        let name = path.place.resolve(path.text());
        let text = self.builder.text(&name, path.place)?;
        let source = Source::new(&name, &text);
        let value = json::parse(&source)?;
        self.map(listed, Node::root(&source, &value))
    }

    fn map(&mut self, listed: &Listed, node: Node) -> Result<Map> {
        let side = |key| node.get(key).int(1..=PIXEL_RANGE, None);
        let size = ivec2(side("pxWid")?, side("pxHei")?).as_vec2();
        let instances: Vec<Node> = node.get("layerInstances").items()?.rev().collect();
        self.builder
            .budgets
            .layers
            .reach(instances.len() as u64, node.place)?;
        let lattice = self.main_lattice(&instances)?;
        let cells = ((size - lattice.origin) / lattice.size)
            .ceil()
            .max(Vec2::ZERO)
            .as_ivec2();
        if cells.max_element() > CELL_RANGE {
            let message = format!("the level is too large: the limit is {CELL_RANGE} cells a side");
            return Err(node.place.error(message));
        }

        let mut map = Map::blank(lattice, Area::of_size(cells));
        (map.file, map.line) = (node.place.file(), node.place.line());
        map.name = node.get("identifier").text().into();
        map.bounds = Rect::new(0.0, 0.0, size.x, size.y);
        let color = node.get("__bgColor").scalar();
        let usual = self.project.get_or("defaultLevelBgColor", "bgColor").text();
        map.background = parse_color(color.as_deref().unwrap_or(usual)).map(Color::from);
        let depth = node.get("worldDepth").number(0.0)?.to_string();
        let built_in = Properties::of(&[("iid", node.get("iid").text()), ("depth", &depth)]);
        map.properties = self.fields(node, &lattice)?.0.inherit(&built_in);
        let exports_background = self.project.get("exportLevelBg").flag(true)?;
        let (image, exported_image) = self
            .background(node, map.bounds, exports_background)?
            .unzip();
        map.level = Some(Rc::new(Level {
            world: listed.world.into(),
            position: listed.position,
            neighbours: self.neighbours(listed.node)?,
            exports_background,
            exported_image,
        }));

        let mut layers = Vec::from_iter(image);
        let mut objects = Vec::new();
        let mut has_art = false;
        for &instance in &instances {
            has_art |= tiles_of(instance)?.next().is_some();
        }
        for instance in instances {
            layers.push(self.layer(instance, &map, has_art, &mut objects)?);
        }
        (map.layers, map.objects) = (Rc::new(layers), objects.into());
        Ok(map)
    }

    /// Layers can have different grids, and the map needs one: the finest that has walls, or else
    /// IntGrid values, or else tiles.
    fn main_lattice(&self, instances: &[Node]) -> Result<Lattice> {
        let usual = self
            .project
            .get("defaultGridSize")
            .int(1..=TILE_SIDE, Some(16))?;
        let mut best = (4, Lattice::orthogonal(Vec2::splat(usual as f32)));
        for &instance in instances {
            let def = self.defs.layers.get(&uid(instance.get("layerDefUid"))?);
            let mut lattice = lattice_of(instance)?;
            let rank = match instance.get("__type").text() {
                _ if def.is_some_and(|def| def.has_walls) => 0,
                "IntGrid" => 1,
                "Entities" => 3,
                _ => 2,
            };
            // The offset of a layer of tiles is more often a shadow's than the grid's.
            if rank > 1 {
                lattice.origin = Vec2::ZERO;
            }
            if (rank, lattice.size.x) < (best.0, best.1.size.x) {
                best = (rank, lattice);
            }
        }
        Ok(best.1)
    }

    fn neighbours(&self, level: Node) -> Result<Vec<Neighbour>> {
        let neighbour = |node: Node| {
            let key = node.get_or("levelIid", "levelUid").scalar()?;
            Some(Neighbour {
                level: *self.levels.get(&key)?,
                side: node.get("dir").text().into(),
            })
        };
        let listed = level.get("__neighbours").items()?;
        Ok(listed.filter_map(neighbour).collect())
    }
}
