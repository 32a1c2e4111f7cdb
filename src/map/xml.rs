//! XML elements that know their file and line, with Tiled's kinds of attribute.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use macroquad::prelude::{Vec2, vec2};
use roxmltree::{Document, Node, ParsingOptions};

use super::limits;
use crate::error::{Error, Result};

/// A parsed `.tmx`, `.tsx` or `.tx` file.
pub struct File<'a> {
    name: Rc<str>,
    document: Document<'a>,
    /// The last offset asked about, and its line: counting from the top each time is quadratic.
    cursor: Cell<(usize, usize)>,
}

impl<'a> File<'a> {
    pub fn parse(name: &str, text: &'a str) -> Result<Self> {
        check_markup(text).map_err(|message| Error::new(name, message))?;
        // XML allows nothing before its declaration, but an editor may leave a blank line there.
        let xml = text.trim_start();
        let first_line = 1 + newlines(&text.as_bytes()[..text.len() - xml.len()]);
        let options = ParsingOptions {
            allow_dtd: true, // Old versions of Tiled wrote a DOCTYPE.
            ..ParsingOptions::default()
        };
        let document = Document::parse_with_options(xml, options).map_err(|error| {
            use roxmltree::Error::{NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
            let (message, line) = match error {
                NoRootNode => ("the file is empty or cut short".into(), first_line),
                UnclosedRootNode | UnexpectedEndOfStream => {
                    ("the file is cut short".into(), text.lines().count())
                }
                _ => (
                    format!("not valid XML: {error}"),
                    first_line + error.pos().row as usize - 1,
                ),
            };
            Error::new(name, message).at_line(line)
        })?;
        Ok(Self {
            name: name.into(),
            document,
            cursor: Cell::new((0, first_line)),
        })
    }

    /// The outermost element, which must be a `tag`.
    pub fn root(&'a self, tag: &str) -> Result<Element<'a>> {
        let node = self.document.root_element();
        let root = Element { file: self, node };
        if root.tag() != tag {
            let found = root.tag();
            return Err(root.error(format!("expected a Tiled <{tag}>, found <{found}>")));
        }
        Ok(root)
    }
}

/// Refuses what the XML parser should not be given: other formats, and markup without bounds.
fn check_markup(text: &str) -> Result<(), String> {
    if text.trim_start().starts_with('{') {
        let advice = "in Tiled, use Save As and choose an XML format (.tmx, .tsx or .tx)";
        return Err(format!("JSON is not supported: {advice}"));
    }
    if text.len() as u64 > limits::TEXT {
        let limit = limits::TEXT >> 20;
        return Err(format!("the file is too large: the limit is {limit} MiB"));
    }
    let mut markup = 0;
    for tag in text.split('<').skip(1) {
        let quoted = |value: &&str| value.trim_start().starts_with(['"', '\'']);
        let attributes = tag.split('=').skip(1).filter(quoted).count();
        markup += 1 + attributes;
        if tag.starts_with("!ENTITY") {
            return Err("XML entities are not supported: save the file again in Tiled".into());
        }
        if attributes > limits::ATTRIBUTES_PER_TAG {
            let limit = limits::ATTRIBUTES_PER_TAG;
            return Err(format!("a tag is over the limit of {limit} attributes"));
        }
        if markup > limits::MARKUP {
            return Err(format!(
                "the file is too large: the limit is {} tags and attributes. In Tiled's Map \
                 Properties, set Tile Layer Format to CSV or Base64",
                limits::MARKUP
            ));
        }
    }
    Ok(())
}

fn newlines(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

/// A tag with its attributes and contents.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    file: &'a File<'a>,
    node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let elements = self.node.children().filter(Node::is_element);
        elements.map(move |node| Self { node, ..self })
    }

    pub fn all(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next()
    }

    /// The text between the tags, without comments.
    pub fn content(self) -> String {
        let parts = self.node.children().filter(Node::is_text);
        parts.filter_map(|part| part.text()).collect()
    }

    pub fn file(self) -> Rc<str> {
        self.file.name.clone()
    }

    pub fn line(self) -> usize {
        let text = self.file.document.input_text().as_bytes();
        let (from, line) = self.file.cursor.get();
        let to = self.node.range().start;
        let line = if from <= to {
            line + newlines(&text[from..to])
        } else {
            line - newlines(&text[to..from])
        };
        self.file.cursor.set((to, line));
        line
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        self.error_below(0, message.into())
    }

    /// An error some lines into the element's content.
    pub fn error_below(self, lines: usize, message: String) -> Error {
        Error::new(&self.file.name, message).at_line(self.line() + lines)
    }

    /// An attribute. To Tiled an empty one is the same as none.
    pub fn text(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).filter(|value| !value.is_empty())
    }

    /// Tiled 1.9 wrote `class` where the versions before and after it write `type`.
    pub fn kind(self) -> Option<&'a str> {
        self.text("type").or(self.text("class"))
    }

    /// The error for an attribute that is missing, or is not `wanted`.
    pub fn expected(self, name: &str, wanted: &str) -> Error {
        let tag = self.tag();
        self.error(match self.text(name) {
            Some(value) => format!("<{tag}> has {name}=\"{value:.60}\", which must be {wanted}"),
            None => format!("<{tag}> needs the attribute `{name}`: {wanted}"),
        })
    }

    /// A whole number within `range`. It is required unless there is a `default`.
    pub fn int(self, name: &str, range: RangeInclusive<i32>, default: Option<i32>) -> Result<i32> {
        let value = self.text(name).map_or(default, |v| v.trim().parse().ok());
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
        Ok(self.int(name, 0..=1, Some(default.into()))? == 1)
    }

    /// The index of the attribute's value in `options`, the first of which is the default.
    pub fn choice(self, name: &str, options: &[&str]) -> Result<usize> {
        let value = self.text(name).unwrap_or(options[0]);
        let index = options.iter().position(|&option| option == value);
        index.ok_or_else(|| self.expected(name, &format!("one of {}", options.join(", "))))
    }

    /// Red, green, blue and alpha.
    pub fn color(self, name: &str) -> Result<Option<[u8; 4]>> {
        let Some(value) = self.text(name) else {
            return Ok(None);
        };
        let digits = value.trim_start_matches('#');
        let [a, r, g, b] = match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(rgb)) => (rgb | 0xff00_0000).to_be_bytes(),
            (8, Ok(argb)) => argb.to_be_bytes(),
            _ => return Err(self.expected(name, "a colour, #RRGGBB or #AARRGGBB")),
        };
        Ok(Some([r, g, b, a]))
    }

    /// The asset that an attribute names, relative to this element's file.
    pub fn path(self, name: &str) -> Result<String> {
        let path = self.text(name);
        let path = path.ok_or_else(|| self.expected(name, "a file's name"))?;
        let absolute = path.starts_with(['/', '\\']) || path.get(1..2) == Some(":");
        let folder_end = self.file.name.rfind(['/', '\\']).filter(|_| !absolute);
        let folder = folder_end.map_or("", |end| &self.file.name[..=end]);
        Ok(format!("{folder}{path}"))
    }
}

/// A finite number of a size that is safe to compute with.
pub fn parse_number(text: &str) -> Option<f32> {
    let number: f32 = text.trim().parse().ok()?;
    (number.abs() <= limits::PIXEL_RANGE as f32).then_some(number)
}
