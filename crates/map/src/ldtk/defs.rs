//! Reads a project's definitions: its tilesets, and the values of its IntGrid layers.

use std::collections::BTreeMap;

use macroquad::prelude::{IVec2, ivec2};

use crate::palette::{Entry, Sheet, Tileset};
use crate::picture::Picture;
use crate::properties::{Properties, parse_color};
use crate::read::builder::Builder;
use crate::read::json::Node;
use crate::read::limits::{PROPERTY_NAME, TILE_SIDE};
use crate::shape::Shape;
use crate::tile::Layout;
use tickquad_base::error::{Error, Result};

/// Each by its UID.
#[derive(Default)]
pub struct Defs<'a> {
    pub tilesets: BTreeMap<i32, TilesetDef>,
    pub layers: BTreeMap<i32, LayerDef<'a>>,
    pub entities: BTreeMap<i32, Node<'a>>,
}

pub struct TilesetDef {
    /// Its index in the palette.
    pub set: usize,
    /// Why its image could not be read, which matters only if a layer uses it.
    pub fault: Option<Error>,
}

#[derive(Clone, Copy)]
pub struct LayerDef<'a> {
    pub node: Node<'a>,
    /// The index in the palette of its IntGrid values, and whether any stops a box.
    pub values: Option<usize>,
    pub has_walls: bool,
}

/// A reference to a definition, or -1 for none.
pub fn uid(node: Node) -> Result<i32> {
    node.int(i32::MIN..=i32::MAX, Some(-1))
}

/// A string that is short enough to be copied for each of its users.
pub fn short_name(node: Node<'_>) -> Result<&str> {
    if node.text().len() > PROPERTY_NAME {
        return Err(node.expected(&format!("at most {PROPERTY_NAME} bytes long")));
    }
    Ok(node.text())
}

impl<'a> Defs<'a> {
    pub fn read(defs: Node<'a>, builder: &mut Builder) -> Result<Self> {
        let mut this = Self::default();
        for node in defs.get("tilesets").items()? {
            let def = read_tileset(node, builder)?;
            this.tilesets.insert(uid(node.get("uid"))?, def);
        }
        for node in defs.get("layers").items()? {
            let mut def = LayerDef {
                node,
                values: None,
                has_walls: false,
            };
            if node.get_or("__type", "type").text() == "IntGrid" {
                let values = read_values(node, builder)?;
                def.has_walls = values.entries.values().any(|entry| entry.shape.is_some());
                def.values = Some(builder.palette.add(values));
            }
            this.layers.insert(uid(node.get("uid"))?, def);
        }
        for node in defs.get("entities").items()? {
            this.entities.insert(uid(node.get("uid"))?, node);
        }
        Ok(this)
    }
}

fn read_tileset(node: Node, builder: &mut Builder) -> Result<TilesetDef> {
    builder.budgets.tiles.spend(1, node.place)?;
    let mut tileset = Tileset {
        name: short_name(node.get("identifier"))?.into(),
        entries: read_entries(node, builder)?,
        ..Tileset::default()
    };
    // LDtk's built-in icons have no path.
    let path = node.get("relPath");
    let mut fault = None;
    if !path.text().is_empty() {
        match builder.image(&path.place.resolve(path.text()), path.place) {
            Ok(image) => tileset.sheet = Some(read_sheet(node, image)?),
            Err(error) => fault = Some(error),
        }
        // Too many pixels are an error even if no layer uses them.
        builder.check_images(path.place)?;
    }
    let set = builder.palette.add(tileset);
    Ok(TilesetDef { set, fault })
}

fn read_sheet(node: Node, image: Picture) -> Result<Sheet> {
    let gap = |key| node.get(key).int(0..=TILE_SIDE, Some(0));
    let (margin, spacing) = (gap("padding")?, gap("spacing")?);
    let side = node.get("tileGridSize").int(1..=TILE_SIDE, None)?;
    // Ids follow the width that the image had when the project was saved, and count cut tiles.
    let width = node.get("pxWid").int(0..=TILE_SIDE, Some(image.size.x))?;
    let room = (ivec2(width, image.size.y) - 2 * margin).max(IVec2::ZERO);
    Ok(Sheet {
        count: (room + side + spacing - 1) / (side + spacing),
        image,
        tile: IVec2::splat(side),
        margin,
        spacing,
    })
}

/// A tile's tags are bool properties, and its custom data is the property `data`.
fn read_entries(tileset: Node, builder: &mut Builder) -> Result<BTreeMap<u32, Entry>> {
    let mut entries = BTreeMap::<u32, Entry>::new();
    let mut add = |id: Node, name: &str, properties: &Properties| {
        builder.budgets.tiles.spend(1, id.place)?;
        let entry = entries
            .entry(id.int(0..=i32::MAX, None)? as u32)
            .or_default();
        entry.properties = std::mem::take(&mut entry.properties).inherit(properties);
        entry.shape = Shape::both(entry.shape, Shape::named(name));
        if entry.kind.is_empty() {
            entry.kind = name.into();
        }
        Ok(())
    };
    for tag in tileset.get("enumTags").items()? {
        let name = short_name(tag.get("enumValueId"))?;
        let properties = Properties::of(&[(name, "true")]);
        for id in tag.get("tileIds").items()? {
            add(id, name, &properties)?;
        }
    }
    for custom in tileset.get("customData").items()? {
        let properties = Properties::of(&[("data", custom.get("data").text())]);
        add(custom.get("tileId"), "", &properties)?;
    }
    Ok(entries)
}

/// An IntGrid layer's values, as tiles that are a square of their colour.
fn read_values(layer: Node, builder: &mut Builder) -> Result<Tileset> {
    let mut groups = BTreeMap::new();
    for group in layer.get("intGridValuesGroups").items()? {
        groups.insert(uid(group.get("uid"))?, short_name(group.get("identifier"))?);
    }
    let mut entries = BTreeMap::new();
    for (node, position) in layer.get("intGridValues").items()?.zip(1..) {
        builder.budgets.tiles.spend(1, node.place)?;
        let value = node.get("value").int(0..=i32::MAX, Some(position))?;
        let (name, color) = (node.get("identifier").text(), node.get("color").text());
        let group = *groups.get(&uid(node.get("groupUid"))?).unwrap_or(&"");
        let number = value.to_string();
        let entry = Entry {
            kind: name.into(),
            properties: Properties::of(&[("value", &number), ("color", color), ("group", group)]),
            shape: Shape::both(Shape::named(name), Shape::named(group)),
            picture: Some(Picture::dot(parse_color(color).unwrap_or([255; 4]))),
            frames: Vec::new(),
        };
        entries.insert(value as u32, entry);
    }
    Ok(Tileset {
        name: layer.get("identifier").text().into(),
        layout: Layout {
            fit_grid: true,
            ..Layout::default()
        },
        sheet: None,
        entries,
        is_values: true,
    })
}
