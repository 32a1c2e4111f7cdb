//! The elements of a Tiled file, XML or JSON, with Tiled's kinds of attribute.

use std::ops::RangeInclusive;

use macroquad::prelude::{Vec2, vec2};
use roxmltree::Document;

use super::json::{self, Tag};
use super::xml;
use crate::properties::parse_color;
use crate::read::source::{Place, Source};
use crate::read::{self, limits};
use tickquad_base::error::{Error, Result};

/// A parsed map, tileset or template.
pub struct File<'a> {
    source: Source<'a>,
    tree: Tree<'a>,
}

enum Tree<'a> {
    Xml(Document<'a>),
    Json(Tag),
}

impl<'a> File<'a> {
    /// Like Tiled, this goes by what is in the file, whatever its extension.
    pub fn parse(name: &str, text: &'a str) -> Result<Self> {
        let source = Source::new(name, text);
        let tree = if text.trim_start().starts_with('{') {
            let value = read::json::parse(&source)?;
            Tree::Json(json::convert(read::json::Node::root(&source, &value))?)
        } else {
            Tree::Xml(xml::parse(&source)?)
        };
        Ok(Self { source, tree })
    }

    /// The outermost element, which must be a `tag`.
    pub fn root(&'a self, tag: &str) -> Result<Element<'a>> {
        let node = match &self.tree {
            Tree::Xml(document) => Node::Xml(document.root_element()),
            Tree::Json(tag) => Node::Json(tag),
        };
        let root = Element {
            source: &self.source,
            node,
        };
        if root.tag() != tag {
            let found = root.tag();
            return Err(root.error(format!("expected a Tiled <{tag}>, found <{found}>")));
        }
        Ok(root)
    }
}

/// A tag with its attributes and contents.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    source: &'a Source<'a>,
    node: Node<'a>,
}

#[derive(Clone, Copy)]
enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(&'a Tag),
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        match self.node {
            Node::Xml(node) => node.tag_name().name(),
            Node::Json(tag) => tag.name,
        }
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let (first, tags) = match self.node {
            Node::Xml(node) => (node.first_element_child(), &[][..]),
            Node::Json(tag) => (None, &tag.children[..]),
        };
        let xml = std::iter::successors(first, |node| node.next_sibling_element());
        let nodes = xml.map(Node::Xml).chain(tags.iter().map(Node::Json));
        nodes.map(move |node| Self { node, ..self })
    }

    pub fn all(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next()
    }

    /// The text between the tags, without comments.
    pub fn content(self) -> String {
        match self.node {
            Node::Xml(node) => {
                let parts = node.children().filter(|part| part.is_text());
                parts.filter_map(|part| part.text()).collect()
            }
            Node::Json(tag) => tag.content.clone(),
        }
    }

    pub fn place(self) -> Place<'a> {
        self.source.at(match self.node {
            Node::Xml(node) => {
                let skipped = self.source.text.len() - node.document().input_text().len();
                skipped + node.range().start
            }
            Node::Json(tag) => tag.offset,
        })
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        self.place().error(message)
    }

    /// An attribute. To Tiled an empty one is the same as none.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let value = match self.node {
            Node::Xml(node) => node.attribute(name)?,
            Node::Json(tag) => &tag.attributes.iter().find(|(key, _)| key == name)?.1,
        };
        Some(value).filter(|value| !value.is_empty())
    }

    /// Tiled 1.9 wrote `class` where the versions before and after it write `type`.
    pub fn kind(self) -> Option<&'a str> {
        self.text("type").or(self.text("class"))
    }

    /// The error for an attribute that is missing, or is not `wanted`.
    pub fn expected(self, name: &str, wanted: &str) -> Error {
        let tag = self.tag();
        self.error(match (self.node, self.text(name)) {
            (Node::Xml(_), Some(value)) => {
                format!("<{tag}> has {name}=\"{value:.60}\", which must be {wanted}")
            }
            (Node::Xml(_), None) => format!("<{tag}> needs the attribute `{name}`: {wanted}"),
            (_, Some(value)) => {
                format!("the {tag}'s \"{name}\" is {value:.60}: it must be {wanted}")
            }
            (_, None) => format!("the {tag} needs \"{name}\": {wanted}"),
        })
    }

    /// A whole number within `range`. It is required unless there is a `default`.
    pub fn int(self, name: &str, range: RangeInclusive<i32>, default: Option<i32>) -> Result<i32> {
        let whole = |text: &str| {
            let number: f64 = text.trim().parse().ok()?;
            (f64::from(number as i32) == number).then_some(number as i32)
        };
        let value = self.text(name).map_or(default, whole);
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.expected(name, &format!("a whole number from {least} to {most}"))
        })
    }

    /// An optional id, which may use all 32 bits.
    pub fn id(self, name: &str) -> Result<Option<u32>> {
        let id = self.text(name).map(|value| value.trim().parse());
        id.transpose()
            .map_err(|_| self.expected(name, "a whole number, 0 or more"))
    }

    pub fn number(self, name: &str, default: f32) -> Result<f32> {
        let value = self.text(name).map_or(Some(default), parse_number);
        value.ok_or_else(|| {
            let limit = limits::PIXEL_RANGE;
            self.expected(name, &format!("a number from -{limit} to {limit}"))
        })
    }

    pub fn pair(self, x: &str, y: &str, default: Vec2) -> Result<Vec2> {
        Ok(vec2(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    pub fn flag(self, name: &str, default: bool) -> Result<bool> {
        match self.text(name).map(str::trim) {
            None => Ok(default),
            Some(word) if word.eq_ignore_ascii_case("true") => Ok(true),
            Some(word) if word.eq_ignore_ascii_case("false") => Ok(false),
            Some(number) => match parse_number(number) {
                Some(number) => Ok(number != 0.0),
                None => Err(self.expected(name, "1 or 0")),
            },
        }
    }

    /// Red, green, blue and alpha. Like Tiled, this takes what is not a colour for none.
    pub fn color(self, name: &str) -> Option<[u8; 4]> {
        parse_color(self.text(name)?)
    }

    /// The asset that an attribute names, relative to this element's file.
    pub fn path(self, name: &str) -> Result<String> {
        let path = self.text(name);
        let path = path.ok_or_else(|| self.expected(name, "a file's name"))?;
        Ok(self.place().resolve(path))
    }
}

/// A finite number of a size that is safe to compute with.
pub fn parse_number(text: &str) -> Option<f32> {
    let number: f32 = text.trim().parse().ok()?;
    (number.abs() <= limits::PIXEL_RANGE as f32).then_some(number)
}
