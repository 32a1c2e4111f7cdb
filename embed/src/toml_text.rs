//! Parses TOML within limits, and says in plain words what is wrong with it.

use crate::text::{Mistake, describe, is_curly_quote};
use std::ops::Range;
use toml::{Spanned, de::DeTable};
use toml_parser::{Source, lexer::TokenKind};

const MAX_BYTES: usize = 8 << 20;
/// Parsing takes up to a kilobyte of memory for each.
const MAX_ITEMS: usize = 1_000_000;

pub fn parse(text: &str) -> Result<Spanned<DeTable<'_>>, Mistake> {
    check_size(text)?;
    DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let message = odd_character(text, span.start)
            .or_else(|| reword(text, span.clone(), error.message()))
            .unwrap_or_else(|| error.message().into());
        Mistake::at(text.as_bytes(), span.start, message)
    })
}

fn check_size(text: &str) -> Result<(), Mistake> {
    use TokenKind::*;
    let is_item = |kind| match kind {
        Atom | LeftSquareBracket | LeftCurlyBracket => true,
        _ => kind.encoding().is_some(),
    };
    let items = || tokens(text).filter(|(kind, _)| is_item(*kind)).count();
    let limit = if text.len() > MAX_BYTES {
        format!("{} MiB", MAX_BYTES >> 20)
    } else if text.len() > MAX_ITEMS && items() > MAX_ITEMS {
        format!("{MAX_ITEMS} keys and values")
    } else {
        return Ok(());
    };
    Err(Mistake {
        line: None,
        message: format!("the file is too large: the limit for TOML is {limit}. Split it up"),
    })
}

fn tokens(text: &str) -> impl Iterator<Item = (TokenKind, Range<usize>)> {
    let tokens = Source::new(text).lex();
    tokens.map(|token| (token.kind(), token.span().start()..token.span().end()))
}

/// Names the first character on the line of `offset` that TOML does not allow where it stands.
/// The parser often blames something after it.
fn odd_character(text: &str, offset: usize) -> Option<String> {
    let line = text.get(..offset)?.rfind('\n').map_or(0, |end| end + 1);
    let end = text[offset..].find('\n').map_or(text.len(), |n| offset + n);
    let mut on_line = tokens(text).filter(|(_, span)| span.end > line && span.start < end);
    let (at, what) = on_line.find_map(|(kind, span)| {
        let token = &text[span.clone()];
        let is_unclosed = kind.encoding().is_some() && !token.ends_with(&token[..1]);
        let is_wrong = |at: usize, c: char| match kind {
            TokenKind::Atom => true,
            _ => (at == offset && c.is_control()) || (is_unclosed && closes(c, &text[at..end])),
        };
        let all = token.char_indices().map(|(at, c)| (span.start + at, c));
        let mut wrong = all.filter(|&(at, c)| (line..end).contains(&at) && is_wrong(at, c));
        wrong.find_map(|(at, c)| Some((at, describe(c)?)))
    })?;
    let column = text[line..at].chars().count() + 1;
    Some(format!("column {column} has {what}"))
}

/// Whether the `rest` of a line starts with a curly quote that was meant to close a string.
fn closes(first: char, rest: &str) -> bool {
    is_curly_quote(first) && !rest.chars().skip(1).take(1).any(char::is_alphabetic)
}

/// A plainer message, for the mistakes that the parser words badly.
fn reword(text: &str, span: Range<usize>, message: &str) -> Option<String> {
    let (before, rest) = text.split_at_checked(span.start)?;
    let found = text.get(span)?;
    let says = |starts: &[&str]| starts.iter().any(|start| message.starts_with(start));
    // The parser takes a word for a misspelt `true`, `false`, `inf` or `nan` by its first letter.
    let is_word = says(&["invalid boolean", "invalid float", "string values must be"])
        && before.ends_with(['=', '[', ',', ' ', '\t', '\n']);
    let is_digit = |c: char| c.is_ascii_digit();
    let splits_number = before.ends_with(is_digit)
        && (rest.strip_prefix(',')).is_some_and(|after| after.starts_with(is_digit));
    Some(match found.to_lowercase().as_str() {
        "" if is_word => "the value is missing, or it is text that needs quotes".into(),
        word @ ("true" | "false") if is_word => format!("write `{word}` in lower case"),
        _ if is_word => format!(
            "`{found:.60}` is not a number, `true` or `false`; if it is text, put it in quotes"
        ),
        _ if splits_number || says(&["invalid float", "invalid mantissa", "invalid fraction"]) => {
            "write a number like 0.5, 2.0 or 1000; if this is text, put it in quotes".into()
        }
        _ if says(&["missing escaped value"]) => {
            "between double quotes, write a backslash twice".into()
        }
        _ if before.rsplit('\n').next()?.starts_with("```") || rest.starts_with("```") => {
            "this line is from Markdown, and is not TOML: delete it".into()
        }
        _ if says(&["duplicate key"]) => format!("`{found:.60}` is given twice"),
        _ => return None,
    })
}
