//! From a file to its header and the cells below it.

use super::cell::plain_name;
use crate::assets::error_in;
use crate::error::{Error, Result};
use tickquad_embed::text;

const MAX_BYTES: usize = 8 << 20;
/// How far down the header is looked for.
const TITLE_ROWS: usize = 30;

#[derive(Clone, Debug)]
pub struct Table {
    name: String,
    header: Line,
    /// The field that each column goes into, or its own name. It is empty for a nameless column.
    pub keys: Vec<String>,
    pub lines: Vec<Line>,
    /// Excel separates with semicolons where numbers are written as `1,5`.
    pub has_decimal_comma: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Its number in the file, and in a spreadsheet, where a cell can hold several lines.
    line: usize,
    row: usize,
    pub cells: Vec<String>,
    /// Whether a cell's quote is closed only by the opening quote of a cell in a later row.
    runs_on: bool,
}

impl Table {
    pub fn read(name: &str, bytes: &[u8], fields: &[&str]) -> Result<Self> {
        let text = decode(name, bytes)?;
        let field_of = |title: &str| fields.iter().find(|it| plain_name(it) == plain_name(title));
        // The header is the row that names the most fields, with the separator that makes it so.
        let score = |line: &Line| {
            let named = line.cells.iter().filter(|cell| field_of(cell).is_some());
            let filled = line.cells.iter().filter(|cell| !cell.is_empty());
            match fields.is_empty() {
                true => filled.count(),
                false => named.count(),
            }
        };
        let (mut best, mut separator, mut header) = (0, b',', 0);
        for candidate in *b",;\t|" {
            for (index, line) in split(&text, candidate).take(TITLE_ROWS).enumerate() {
                if score(&line) > best {
                    (best, separator, header) = (score(&line), candidate, index);
                }
            }
        }
        let mut lines = Vec::from_iter(split(&text, separator).skip(header));
        let last = lines.pop().unwrap_or_default();
        let unclosed = lines.iter().find(|line| line.runs_on);
        if let Some(line) = unclosed.or((last.cells != [END]).then_some(&last)) {
            let why = format!(
                "row {}: a cell starts with a quote that is never closed",
                line.row
            );
            return Err(Error::new(name, why).at_line(line.line));
        }
        if best == 0 || lines.is_empty() {
            let why = format!(
                "no row names the columns. They should be: {}",
                fields.join(", ")
            );
            return Err(Error::new(name, why));
        }
        let header = lines.remove(0);
        // Two tables that were pasted together repeat it.
        lines.retain(|line| line.cells != header.cells);
        let key = |title: &String| field_of(title).map_or(title.clone(), |field| field.to_string());
        let table = Self {
            name: name.into(),
            keys: header.cells.iter().map(key).collect(),
            has_decimal_comma: separator == b';',
            header,
            lines,
        };
        table.check_widths().map(|()| table)
    }

    fn check_widths(&self) -> Result<()> {
        for (index, line) in self.lines.iter().enumerate() {
            let extra = (self.keys.len()..line.cells.len()).find(|&it| !line.cells[it].is_empty());
            if extra.is_some() {
                let why =
                    "this cell has no header. If a text has the separator in it, put it in quotes";
                return Err(self.error(index, extra, why));
            }
        }
        Ok(())
    }

    pub fn column(&self, field: &str) -> Option<usize> {
        (self.keys.iter()).position(|key| plain_name(key) == plain_name(field))
    }

    pub fn error(&self, index: usize, column: Option<usize>, message: &str) -> Error {
        let line = self.lines.get(index).unwrap_or(&self.header);
        let mut place = format!("row {}", line.row);
        if let Some(column) = column {
            place += &format!(", column {}", letters(column));
            place.extend(self.header.cells.get(column).map(|it| format!(" ({it})")));
        }
        Error::new(&self.name, format!("{place}: {message}")).at_line(line.line)
    }

    pub fn lacks(&self, field: &str) -> Error {
        let (row, found) = (self.header.row, self.header.cells.join(", "));
        let why = format!("row {row}: there is no column `{field}`. The columns are: {found}");
        Error::new(&self.name, why).at_line(self.header.line)
    }
}

/// A last row that no text holds. If it is not read as a row, a quote has swallowed it.
const END: &str = "\0";

fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit));
        text::decode(String::from_utf16_lossy(&units).as_bytes())
    };
    let refuse = |why| Err(Error::new(name, why));
    let text = match bytes {
        _ if bytes.len() > MAX_BYTES => return refuse("a table can be at most 8 MiB; split it"),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return refuse("this is a workbook, not a CSV file; save it as \"CSV UTF-8\"");
        }
        // Excel's "Unicode Text".
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => text::decode(bytes),
    };
    let text = text.map_err(|mut mistake| {
        mistake.message += ". In Excel, that is the type \"CSV UTF-8\"";
        error_in(name, mistake)
    })?;
    Ok(format!("{text}\n{END}"))
}

/// The rows that are not empty, with their cells trimmed.
fn split(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    let records = builder.from_reader(text.as_bytes()).into_records();
    let mut lines_in_cells = 0;
    let lines = records.map_while(Result::ok).filter_map(move |record| {
        // A position is before the blank lines that the reader skipped.
        let position = record.position()?;
        let rest = &text[position.byte() as usize..];
        let line = position.line() as usize + rest.len() - rest.trim_start_matches('\n').len();
        let row = line - lines_in_cells;
        lines_in_cells += record.as_slice().matches('\n').count();
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        let cells = record
            .iter()
            .map(|cell| cell.trim_matches(is_padding).into());
        // The reader drops a quote in the middle of a cell, which is then not as it was written.
        let is_as_written = |cell: &str| rest.contains(&cell.trim_end().replace('"', "\"\""));
        Some(Line {
            runs_on: (record.iter()).any(|cell| cell.contains('\n') && !is_as_written(cell)),
            line,
            row,
            cells: cells.collect(),
        })
    });
    lines.filter(|line| line.cells.iter().any(|cell| !cell.is_empty()))
}

/// A column's name in a spreadsheet: A to Z, and then AA.
fn letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(letters);
    format!(
        "{}{}",
        before.unwrap_or_default(),
        char::from(b'A' + (column % 26) as u8)
    )
}
