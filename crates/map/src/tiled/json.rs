//! Rewrites Tiled's JSON as the elements of its XML, so that one reader serves both.

use crate::read::foreign;
use crate::read::json::{Node, Value};
use tickquad_base::error::Result;

pub struct Tag {
    pub name: &'static str,
    pub offset: usize,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Tag>,
    pub content: String,
}

impl Tag {
    fn empty(name: &'static str, at: Node) -> Self {
        Self {
            name,
            offset: at.place.offset,
            attributes: Vec::new(),
            children: Vec::new(),
            content: String::new(),
        }
    }

    /// An object's plain members become attributes, and its properties a child.
    fn new(name: &'static str, node: Node) -> Result<Self> {
        if !matches!(node.value, Value::Object(_)) {
            return Err(node.expected("an object"));
        }
        let mut tag = Self::empty(name, node);
        for member in node.members().filter(|member| member.key != "data") {
            tag.set(member.key, member);
        }
        tag.children.extend(properties(node.get("properties"))?);
        Ok(tag)
    }

    fn set(&mut self, name: &str, value: Node) {
        let attribute = value.scalar().map(|value| (name.into(), value));
        self.attributes.extend(attribute);
    }

    fn add_each(&mut self, list: Node, convert: fn(Node) -> Result<Self>) -> Result<()> {
        for item in list.items()? {
            self.children.push(convert(item)?);
        }
        Ok(())
    }

    fn add_image(&mut self, owner: Node) {
        let path = owner.get("image");
        if !path.text().is_empty() {
            let mut image = Self::empty("image", path);
            image.set("source", path);
            image.set("trans", owner.get("transparentcolor"));
            self.children.push(image);
        }
    }
}

/// A map, tileset or template. Old versions of Tiled did not say which.
pub fn convert(root: Node) -> Result<Tag> {
    if let Some(message) = foreign::by_keys(root) {
        return Err(root.place.error(message));
    }
    let has = |key| !root.get(key).is_null();
    if has("object") {
        let mut tag = Tag::empty("template", root);
        if has("tileset") {
            tag.children.push(tileset(root.get("tileset"))?);
        }
        tag.children.push(object(root.get("object"))?);
        Ok(tag)
    } else if has("layers") || has("orientation") {
        let mut tag = Tag::new("map", root)?;
        tag.add_each(root.get("tilesets"), tileset)?;
        tag.add_each(root.get("layers"), layer)?;
        Ok(tag)
    } else if has("tilewidth") || has("tiles") {
        tileset(root)
    } else {
        Err(root
            .place
            .error("this JSON is not a map, tileset or template from Tiled"))
    }
}

fn tileset(node: Node) -> Result<Tag> {
    let mut tag = Tag::new("tileset", node)?;
    tag.add_image(node);
    let offset = node.get("tileoffset");
    if !offset.is_null() {
        tag.children.push(Tag::new("tileoffset", offset)?);
    }
    let tiles = node.get("tiles");
    if let Value::List(_) = tiles.value {
        tag.add_each(tiles, tile)?;
    }
    // Before Tiled 1.2, tiles and their properties were in two objects, keyed by id.
    let mut by_id = std::collections::BTreeMap::new();
    for member in tiles.members() {
        by_id.insert(member.key, tile(member)?);
    }
    for member in node.get("tileproperties").members() {
        let tile = by_id
            .entry(member.key)
            .or_insert(Tag::empty("tile", member));
        tile.children.extend(properties(member)?);
    }
    for (id, mut tile) in by_id {
        tile.attributes.push(("id".into(), id.into()));
        tag.children.push(tile);
    }
    Ok(tag)
}

fn tile(node: Node) -> Result<Tag> {
    let mut tag = Tag::new("tile", node)?;
    tag.add_image(node);
    let mut animation = Tag::empty("animation", node);
    animation.add_each(node.get("animation"), |frame| Tag::new("frame", frame))?;
    tag.children.push(animation);
    Ok(tag)
}

fn layer(node: Node) -> Result<Tag> {
    let kind = node.get("type");
    let mut tag = Tag::new("layer", node)?;
    match kind.text() {
        "tilelayer" => tag.children.push(data(node)?),
        "objectgroup" => {
            tag.name = "objectgroup";
            tag.add_each(node.get("objects"), object)?;
        }
        "imagelayer" => {
            tag.name = "imagelayer";
            tag.add_image(node);
        }
        "group" => {
            tag.name = "group";
            tag.add_each(node.get("layers"), layer)?;
        }
        _ => return Err(kind.expected("tilelayer, objectgroup, imagelayer or group")),
    }
    Ok(tag)
}

fn data(layer: Node) -> Result<Tag> {
    let mut tag = Tag::empty("data", layer.get("data"));
    tag.set("compression", layer.get("compression"));
    let encoding = layer.get("encoding").text();
    let encoding = if encoding.is_empty() { "csv" } else { encoding };
    tag.attributes.push(("encoding".into(), encoding.into()));
    tag.content = cells(layer.get("data"))?;
    tag.add_each(layer.get("chunks"), |node| {
        let mut chunk = Tag::new("chunk", node)?;
        chunk.content = cells(node.get("data"))?;
        Ok(chunk)
    })?;
    Ok(tag)
}

/// Base64 as it is, or a list of ids as CSV.
fn cells(data: Node) -> Result<String> {
    if let Value::Text(text) = data.value {
        return Ok(text.to_string());
    }
    let mut csv = String::new();
    for id in data.items()? {
        csv += &match *id.value {
            // Some exporters write the flip flags as a sign.
            Value::Number(id) if id == id.trunc() && id.abs() <= u32::MAX.into() => {
                (id as i64 as u32).to_string()
            }
            _ => return Err(id.expected("a tile id")),
        };
        csv.push(',');
    }
    Ok(csv)
}

fn object(node: Node) -> Result<Tag> {
    let mut tag = Tag::new("object", node)?;
    let outline = node.get_or("polygon", "polyline");
    if !outline.is_null() {
        let mut points = String::new();
        for point in outline.items()? {
            let point = point.pair("x", "y")?;
            points += &format!("{},{} ", point.x, point.y);
        }
        let mut polygon = Tag::empty("polygon", outline);
        polygon.attributes.push(("points".into(), points));
        tag.children.push(polygon);
    }
    let text = node.get("text");
    if !text.is_null() {
        let content = text.get("text").text().into();
        tag.children.push(Tag {
            content,
            ..Tag::empty("text", text)
        });
    }
    Ok(tag)
}

/// A list of names and values, or an object: a class, or any properties before Tiled 1.2.
fn properties(node: Node) -> Result<Option<Tag>> {
    let mut tag = Tag::empty("properties", node);
    if let Value::List(_) = node.value {
        for item in node.items()? {
            let name = item.get("name").text();
            tag.children
                .push(property("property", name, item.get("value"))?);
        }
    }
    for member in node.members() {
        tag.children.push(property("property", member.key, member)?);
    }
    Ok((!tag.children.is_empty()).then_some(tag))
}

fn property(tag: &'static str, name: &str, value: Node) -> Result<Tag> {
    let mut tag = Tag::empty(tag, value);
    tag.attributes.push(("name".into(), name.into()));
    match value.value {
        Value::Object(_) => tag.children.extend(properties(value)?),
        Value::List(_) => {
            tag.attributes.push(("type".into(), "list".into()));
            tag.add_each(value, |item| {
                let is_typed = !item.get("type").is_null() && !item.get("value").is_null();
                property("item", "", if is_typed { item.get("value") } else { item })
            })?;
        }
        _ => tag.set("value", value),
    }
    Ok(tag)
}
