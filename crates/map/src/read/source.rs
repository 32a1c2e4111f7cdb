//! A file's text, and places in it.

use std::cell::Cell;
use std::rc::Rc;

use tickquad_base::error::Error;
use tickquad_embed::text::describe;

pub struct Source<'a> {
    pub name: Rc<str>,
    pub text: &'a str,
    /// The last offset asked about, and its line: counting from the top each time is quadratic.
    cursor: Cell<(usize, usize)>,
}

impl<'a> Source<'a> {
    pub fn new(name: &str, text: &'a str) -> Self {
        Self {
            name: name.into(),
            text,
            cursor: Cell::new((0, 1)),
        }
    }

    pub fn at(&self, offset: usize) -> Place<'_> {
        Place {
            source: self,
            offset,
        }
    }
}

/// What to say of a syntax error at the character `found`: the parser's `message`, unless the cause
/// is a character that cannot be seen or that passes for another.
pub fn explain(found: Option<char>, message: impl std::fmt::Display) -> String {
    let odd = found.and_then(describe);
    odd.map_or_else(
        || message.to_string(),
        |what| format!("the line has {what}"),
    )
}

/// Where something is in a file.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub source: &'a Source<'a>,
    pub offset: usize,
}

impl Place<'_> {
    pub fn file(self) -> Rc<str> {
        self.source.name.clone()
    }

    pub fn line(self) -> usize {
        let text = self.source.text.as_bytes();
        let newlines = |from, to| text[from..to].iter().filter(|&&b| b == b'\n').count();
        let (from, line) = self.source.cursor.get();
        let line = if from <= self.offset {
            line + newlines(from, self.offset)
        } else {
            line - newlines(self.offset, from)
        };
        self.source.cursor.set((self.offset, line));
        line
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::new(&self.source.name, message.into()).at_line(self.line())
    }

    /// The name of the asset at a path from this file.
    pub fn resolve(self, path: &str) -> String {
        let name = &self.source.name;
        let absolute = path.starts_with(['/', '\\']) || path.get(1..2) == Some(":");
        let folder_end = name.rfind(['/', '\\']).filter(|_| !absolute);
        let folder = folder_end.map_or("", |end| &name[..=end]);
        format!("{folder}{path}")
    }
}
