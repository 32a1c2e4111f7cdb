//! Text files as people save them. The library reads a game's assets with this too.

/// What is wrong with a file, and on which line.
#[derive(Debug)]
pub struct Mistake {
    pub line: Option<usize>,
    pub message: String,
}

impl Mistake {
    pub fn at(text: &[u8], offset: usize, message: impl Into<String>) -> Self {
        let breaks = text.iter().take(offset).filter(|&&byte| byte == b'\n');
        Self {
            line: Some(1 + breaks.count()),
            message: message.into(),
        }
    }
}

/// A UTF-8 file's text, without a byte order mark and with `\n` ending each line.
pub fn decode(bytes: &[u8]) -> Result<String, Mistake> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let message = "this is not UTF-8 text; save the file as UTF-8";
        Mistake::at(bytes, error.valid_up_to(), message)
    })?;
    if let Some(offset) = text.find('\0') {
        let message = "this is not UTF-8 text, since it has NUL bytes. If it is UTF-16, save it as \
                       UTF-8; if not, it is damaged";
        return Err(Mistake::at(bytes, offset, message));
    }
    let text = text.trim_start_matches('\u{feff}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Whether a character shows as nothing, or as a space without being one.
pub fn is_unseen(c: char) -> bool {
    // This escapes what cannot be printed. After a letter, it leaves an accent as it is.
    let is_escaped = !c.is_ascii() && format!("a{c}").escape_debug().count() > 2;
    is_escaped || (c.is_ascii_control() && !c.is_ascii_whitespace())
}

/// Names a character that cannot be seen, or that passes for another, and says what to type.
/// Plain ASCII needs no name.
pub fn describe(c: char) -> Option<String> {
    const SPACE: &str = "type a plain space in its place";
    let (name, advice) = match c {
        _ if c.is_ascii() && !is_unseen(c) => return None,
        '\u{a0}' | '\u{202f}' => ("a no-break space".into(), SPACE),
        _ if c.is_whitespace() => ("an unusual space".into(), SPACE),
        '\u{200b}' => ("a zero-width space".into(), "delete it"),
        '\u{feff}' => ("a byte order mark".into(), "delete it"),
        '\u{ad}' => ("a soft hyphen".into(), "delete it"),
        _ if is_unseen(c) => ("an invisible character".into(), "delete it"),
        _ if is_curly_quote(c) => ("a curly quote".into(), "type a straight one in its place"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => (
            "a typographic dash or minus sign".into(),
            "type a plain - in its place",
        ),
        '\u{ff01}'..='\u{ff5e}' => (
            format!("a full-width {}", char::from((c as u32 - 0xfee0) as u8)),
            "type the plain one in its place",
        ),
        _ => (
            format!("the character {c}"),
            "it is not ASCII, so type it again or put it in quotes",
        ),
    };
    Some(format!("{name} (U+{:04X}): {advice}", c as u32))
}

pub fn is_curly_quote(c: char) -> bool {
    matches!(c, '\u{2018}'..='\u{201f}' | '«' | '»' | '′' | '″')
}
