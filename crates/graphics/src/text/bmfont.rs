//! Reading BMFont files. Each form (text, XML, JSON and binary) becomes the same list of records.

use super::bitmap::{BitmapFace, Cell};
use macroquad::prelude::{Image, Rect, vec2};
use serde_json::Value;
use tickquad_base::assets::Assets;
use tickquad_base::error::{Error, Result};
use tickquad_decode::Picture;

/// A line of the text form, such as `char id=65 x=0`.
struct Record {
    kind: String,
    values: Vec<(String, String)>,
}

pub fn is_one(name: &str, bytes: &[u8]) -> bool {
    let start = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let starts = ["BMF", "info ", "<?xml", "<font", "{"].map(str::as_bytes);
    Assets::fold(name).ends_with(".fnt") || starts.iter().any(|it| start.starts_with(it))
}

pub fn load(assets: &Assets, name: &str, bytes: &[u8]) -> Result<BitmapFace> {
    let error = |why: String| Error::new(name, why);
    let records = records(bytes).map_err(error)?;
    let mut pages = Vec::new();
    for page in records.iter().filter(|record| record.kind == "page") {
        let file = image_name(assets, name, page.text("file").map_err(error)?);
        let bytes = assets.bytes(&file);
        let bytes = bytes.map_err(|why| error(format!("its page cannot be read: {why}")))?;
        let image = assets.decoders.open(&bytes).and_then(Picture::first_frame);
        let image = image.map_err(|why| Error::new(&file, why))?;
        pages.push((page.number("id").map_err(error)?, image));
    }
    face(&records, pages).map_err(error)
}

/// Some tools write the image's whole path on the artist's disk.
fn image_name(assets: &Assets, font: &str, named: &str) -> String {
    let after_folder = |name: &str| name.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    let folder = &font[..after_folder(font)];
    let relative = Some(format!("{folder}{named}")).filter(|name| assets.exists(name));
    relative.unwrap_or_else(|| format!("{folder}{}", &named[after_folder(named)..]))
}

fn face(records: &[Record], pages: Vec<(f32, Image)>) -> Result<BitmapFace, String> {
    let all = |kind| records.iter().filter(move |record| record.kind == kind);
    let common = all("common").next().filter(|_| all("char").count() > 0);
    let common = common.ok_or("not a BMFont: it has no `common` line, or no `char` lines")?;
    if all("distanceField").count() > 0 {
        return Err("this is a distance field font; load the TTF that it was made from".into());
    }
    let line_height = common.number("lineHeight")?.max(1.0);
    // A negative size only says how the exporter measured it.
    let size = all("info").find_map(|info| info.number("size").ok().map(f32::abs));
    let mut face = BitmapFace {
        size: size.filter(|&size| size >= 1.0).unwrap_or(line_height),
        ascent: common.number("base").unwrap_or(line_height),
        line_height,
        ..BitmapFace::default()
    };
    let is_packed = common.number("packed") == Ok(1.0);
    let greys = Vec::from_iter(pages.iter().map(|page| is_white_on_black(&page.1)));
    for letter in all("char") {
        let (id, number) = (letter.code("id")?, |key| letter.number(key));
        let [x, y, w, h] = ["x", "y", "width", "height"].map(number);
        let source = Rect::new(x?.floor(), y?.floor(), w?.floor(), h?.floor());
        let wanted = number("page").unwrap_or(0.0);
        let page = pages.iter().position(|page| page.0 == wanted);
        let page = page.ok_or(format!(
            "char {id} is on page {wanted}, which is not listed"
        ))?;
        let size = vec2(pages[page].1.width.into(), pages[page].1.height.into());
        let is_inside = source.point().min(source.size()).min_element() >= 0.0
            && (source.point() + source.size()).cmple(size).all();
        if !is_inside && source.w * source.h != 0.0 {
            return Err(format!(
                "char {id} lies outside its page, which is {}x{}; export the font and its images again",
                size.x, size.y
            ));
        }
        let channel = match number("chnl") {
            Ok(4.0) if is_packed => Some(0),
            Ok(2.0) if is_packed => Some(1),
            Ok(1.0) if is_packed => Some(2),
            Ok(8.0) if is_packed => Some(3),
            _ => greys[page].then_some(0),
        };
        let cell = Cell {
            page,
            source: if is_inside { source } else { Rect::default() },
            offset: vec2(number("xoffset")?, number("yoffset")?),
            advance: number("xadvance")?,
            channel,
        };
        face.cells.insert(id, cell);
    }
    for pair in all("kerning") {
        let letters = (pair.code("first")?, pair.code("second")?);
        face.kerning.insert(letters, pair.number("amount")?);
    }
    face.is_pixel_art = pages.iter().zip(greys).all(|((_, image), is_grey)| {
        let is_hard = |level: &u8| matches!(level, 0 | 255);
        let shape = if is_grey { 0 } else { 3 };
        let step = if is_packed { 1 } else { 4 };
        image.bytes.iter().skip(shape).step_by(step).all(is_hard)
    });
    face.pages = pages.into_iter().map(|page| page.1).collect();
    Ok(face)
}

/// An 8-bit export has no alpha, and its brightness is the glyphs' shape.
fn is_white_on_black(image: &Image) -> bool {
    let pixels = image.bytes.as_chunks().0;
    let is_grey = |&[r, g, b, alpha]: &[u8; 4]| r == g && g == b && alpha == 255;
    pixels.iter().all(is_grey) && pixels.contains(&[0, 0, 0, 255])
}

impl Record {
    fn new<K: ToString, V: ToString>(kind: &str, values: impl IntoIterator<Item = (K, V)>) -> Self {
        let values = values.into_iter();
        Self {
            kind: kind.into(),
            values: Vec::from_iter(values.map(|(key, value)| (key.to_string(), value.to_string()))),
        }
    }

    fn text(&self, key: &str) -> Result<&str, String> {
        let found = self.values.iter().find(|value| value.0 == key);
        found
            .map(|value| &*value.1)
            .ok_or_else(|| self.fault(&format!("has no `{key}`")))
    }

    fn number(&self, key: &str) -> Result<f32, String> {
        let text = self.text(key)?;
        let number = text.parse().ok().filter(|it: &f32| it.abs() < 65536.0);
        number.ok_or_else(|| self.fault(&format!("has `{key}={text}`, which is no fitting number")))
    }

    /// A code point. -1 is the glyph for missing letters, and becomes `u32::MAX`.
    fn code(&self, key: &str) -> Result<u32, String> {
        let text = self.text(key)?;
        let code = text.parse().map(|code: i64| code as u32);
        code.map_err(|_| self.fault(&format!("has `{key}={text}`, which is no letter's number")))
    }

    fn fault(&self, what: &str) -> String {
        let first = self.values.first();
        let first = first.map_or(String::new(), |(key, value)| format!(" {key}={value}"));
        format!("`{}{first}` {what}", self.kind)
    }
}

fn records(bytes: &[u8]) -> Result<Vec<Record>, String> {
    if let Some(blocks) = bytes.strip_prefix(b"BMF") {
        return binary(blocks).ok_or("this binary BMFont is damaged, or not of version 3".into());
    }
    // A face's name may be in the exporter's own code page.
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_start();
    Ok(match text.as_bytes().first() {
        Some(b'{') => json(&serde_json::from_str(text).map_err(|why| why.to_string())?),
        // XML's elements read as the text form's lines do.
        Some(b'<') => (text.split('<').map(|it| it.replace("&amp;", "&")))
            .map(|element| line(element.trim_end().trim_end_matches(['/', '>'])))
            .collect(),
        _ => text.split(['\n', '\r']).map(line).collect(),
    })
}

fn line(text: &str) -> Record {
    let (kind, mut rest) = text
        .trim()
        .split_once(char::is_whitespace)
        .unwrap_or_default();
    let mut values = Vec::new();
    while let Some((before, after)) = rest.split_once('=') {
        let (value, after) = match after.chars().next() {
            Some(quote @ ('"' | '\'')) => after[1..].split_once(quote),
            _ => after.split_once(char::is_whitespace),
        }
        .unwrap_or((after, ""));
        // The last word, since `letter="""` leaves a quote behind.
        values.push((before.split_whitespace().last().unwrap_or_default(), value));
        rest = after;
    }
    Record::new(kind, values)
}

fn json(font: &Value) -> Vec<Record> {
    let record = |kind, fields: &Value| Some(Record::new(kind, fields.as_object()?));
    let list = |name| font[name].as_array().into_iter().flatten();
    let mut records = Vec::new();
    for kind in ["info", "common", "distanceField"] {
        records.extend(record(kind, &font[kind]));
    }
    records.extend(list("chars").filter_map(|fields| record("char", fields)));
    records.extend(list("kernings").filter_map(|fields| record("kerning", fields)));
    let files = list("pages").map(|page| page.as_str().or(page["file"].as_str()).unwrap_or(""));
    records.extend(files.enumerate().map(page));
    records
}

fn page((id, file): (usize, &str)) -> Record {
    Record::new("page", [("id", &*id.to_string()), ("file", file)])
}

fn binary(bytes: &[u8]) -> Option<Vec<Record>> {
    // Each field's name and its bytes, which are negative for a signed number.
    type Fields = &'static [(&'static str, i8)];
    #[rustfmt::skip]
    const BLOCKS: [(u8, &str, Fields); 4] = [
        (1, "info", &[("size", -2)]),
        (2, "common", &[("lineHeight", 2), ("base", 2), ("scale", 4), ("pages", 2), ("bits", 1)]),
        (4, "char", &[("id", 4), ("x", 2), ("y", 2), ("width", 2), ("height", 2), ("xoffset", -2),
            ("yoffset", -2), ("xadvance", -2), ("page", 1), ("chnl", 1)]),
        (5, "kerning", &[("first", 4), ("second", 4), ("amount", -2)]),
    ];
    let (mut rest, mut records) = (bytes.strip_prefix(&[3])?, Vec::new());
    while let Some((&[id, a, b, c, d], after)) = rest.split_first_chunk() {
        let block;
        (block, rest) = after.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)?;
        if id == 3 {
            let files = String::from_utf8_lossy(block);
            records.extend(files.split_terminator('\0').enumerate().map(page));
        }
        let Some(&(_, kind, fields)) = BLOCKS.iter().find(|it| it.0 == id) else {
            continue;
        };
        let length = fields
            .iter()
            .map(|it| usize::from(it.1.unsigned_abs()))
            .sum();
        let count = if id < 3 { 1 } else { usize::MAX };
        for mut entry in block.chunks_exact(length).take(count) {
            let values = fields.iter().map(|&(key, bytes)| {
                let number;
                (number, entry) = entry.split_at(bytes.unsigned_abs().into());
                let number = number
                    .iter()
                    .rfold(0, |high, &low| high << 8 | i64::from(low));
                match key {
                    // Tools disagree on which end of this byte its one flag is at.
                    "bits" => ("packed", i64::from(number != 0)),
                    _ if bytes < 0 => (key, i64::from(number as i16)),
                    _ => (key, number),
                }
            });
            records.push(Record::new(kind, values));
        }
    }
    Some(records)
}
