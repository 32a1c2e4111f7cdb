//! Parses XML, within limits.

use roxmltree::{Document, ParsingOptions};

use crate::read::limits;
use crate::read::source::{Source, explain};
use tickquad_base::error::{Error, Result};

pub fn parse<'a>(source: &Source<'a>) -> Result<Document<'a>> {
    let (name, text) = (&source.name, source.text);
    limits::check_size(source)?;
    check_markup(text).map_err(|message| Error::new(name, message))?;
    // XML allows nothing before its declaration, but an editor may leave a blank line there.
    let xml = text.trim_start();
    let first_line = source.at(text.len() - xml.len()).line();
    let options = ParsingOptions {
        allow_dtd: true, // Old versions of Tiled wrote a DOCTYPE.
        ..ParsingOptions::default()
    };
    Document::parse_with_options(xml, options).map_err(|error| {
        use roxmltree::Error::{NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
        let (message, line) = match error {
            NoRootNode => ("the file is empty or cut short".into(), first_line),
            UnclosedRootNode | UnexpectedEndOfStream => {
                ("the file is cut short".into(), text.lines().count())
            }
            _ => {
                let [row, column] = [error.pos().row, error.pos().col].map(|n| n as usize - 1);
                let found = xml
                    .lines()
                    .nth(row)
                    .and_then(|line| line.chars().nth(column));
                (
                    format!("not valid XML: {}", explain(found, &error)),
                    first_line + row,
                )
            }
        };
        Error::new(name, message).at_line(line)
    })
}

/// Refuses markup without bounds, which the parser should not be given.
fn check_markup(text: &str) -> Result<(), String> {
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
