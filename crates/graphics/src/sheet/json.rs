//! The JSON that Aseprite's "Export Sprite Sheet" writes beside the image, as a hash or an array.

use super::{Cell, Sheet};
use crate::texture::Texture;
use macroquad::math::{Rect, Vec2, vec2};
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};
use tickquad_decode::{Slice, SliceKey, Tag, Timeline, check_size};

const MAX_BYTES: usize = 32 << 20;

#[derive(Deserialize)]
struct Export {
    #[serde(deserialize_with = "in_order")]
    frames: Vec<Frame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Bounds,
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame's pixels were.
    sprite_source_size: Option<Bounds>,
    source_size: Option<Bounds>,
    duration: Option<u16>,
}

/// A rectangle, a point or a size.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Bounds {
    x: i32,
    y: i32,
    w: u16,
    h: u16,
}

impl Bounds {
    fn rect(self) -> Rect {
        Rect::new(self.x as f32, self.y as f32, self.w.into(), self.h.into())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<FrameTag>,
    slices: Vec<NamedKeys>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: u32,
    to: u32,
    #[serde(default)]
    direction: String,
    /// Aseprite writes this number as a string.
    #[serde(default)]
    repeat: serde_json::Value,
}

#[derive(Deserialize)]
struct NamedKeys {
    name: String,
    #[serde(default)]
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    frame: u32,
    bounds: Bounds,
    center: Option<Bounds>,
    pivot: Option<Bounds>,
}

/// The frames of a hash are in the file's order: by name, "hero 10" would precede "hero 2".
fn in_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames(Vec<Frame>);

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a hash or an array of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Vec<Frame>, A::Error> {
            while let Some(frame) = array.next_element()? {
                self.0.push(frame);
            }
            Ok(self.0)
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut hash: A) -> Result<Vec<Frame>, A::Error> {
            while let Some((IgnoredAny, frame)) = hash.next_entry()? {
                self.0.push(frame);
            }
            Ok(self.0)
        }
    }
    deserializer.deserialize_any(Frames(Vec::new()))
}

pub fn read(assets: &Assets, name: &str) -> Result<Sheet> {
    let fail = |why: String| Error::new(name, why);
    let text = assets.text(name)?;
    if text.len() > MAX_BYTES {
        return Err(fail(format!(
            "the file is too large; the limit is {} MiB",
            MAX_BYTES >> 20
        )));
    }
    let Export { frames, meta } = serde_json::from_str(&text).map_err(|error| {
        fail(format!("not the JSON data of an Aseprite sheet: {error}")).at_line(error.line())
    })?;
    if frames.is_empty() {
        return Err(fail("the sheet has no frames".into()));
    }
    let texture = Texture::load(assets, &image_name(assets, name, meta.image))
        .map_err(|error| fail(format!("its image cannot be loaded: {error}")))?;

    let (mut size, mut cells) = (Vec2::ZERO, Vec::new());
    for (index, frame) in frames.iter().enumerate() {
        let (cell, whole) =
            cell(frame, &texture).map_err(|why| fail(format!("frame {index}: {why}")))?;
        size = size.max(whole);
        cells.push(cell);
    }
    let milliseconds = Vec::from_iter(
        frames
            .iter()
            .map(|frame| frame.duration.unwrap_or(100).into()),
    );
    let tags = meta
        .frame_tags
        .into_iter()
        .map(|found| tag(found, frames.len()));
    let tags = tags.collect::<Result<_, _>>().map_err(fail)?;
    let slices = meta.slices.into_iter().map(slice).collect();
    Sheet::new(name, size, cells).with_timeline(Timeline {
        milliseconds,
        repeats: 0,
        tags,
        slices,
    })
}

pub fn with_extension(name: &str, extension: &str) -> String {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    format!("{stem}.{extension}")
}

/// Old versions wrote the image's whole path on the artist's disk, and people rename the pair.
fn image_name(assets: &Assets, json: &str, named: Option<String>) -> String {
    let twin = with_extension(json, "png");
    let Some(named) = named else { return twin };
    let after_folder = |name: &str| name.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    let folder = &json[..after_folder(json)];
    let beside = format!("{folder}{}", &named[after_folder(&named)..]);
    let places = [format!("{folder}{named}"), beside.clone(), twin];
    places
        .into_iter()
        .find(|name| assets.exists(name))
        .unwrap_or(beside)
}

/// A frame's pixels, and its size before it was trimmed.
fn cell(frame: &Frame, texture: &Texture) -> Result<(Cell, Vec2), String> {
    if frame.rotated {
        return Err("it is rotated; export the sheet without rotation".into());
    }
    let (source, image) = (frame.frame.rect(), texture.size());
    if source.x < 0.0 || source.y < 0.0 || source.right() > image.x || source.bottom() > image.y {
        return Err(format!(
            "it is outside the {}x{} image; export the image and the data together",
            image.x, image.y
        ));
    }
    let whole = frame.source_size.unwrap_or(frame.frame);
    check_size(whole.w.into(), whole.h.into())?;
    let offset = frame.sprite_source_size.unwrap_or_default().rect().point();
    let cell = Cell {
        offset,
        ..Cell::whole(texture, source)
    };
    Ok((cell, vec2(whole.w.into(), whole.h.into())))
}

fn tag(tag: FrameTag, frames: usize) -> Result<Tag, String> {
    let FrameTag {
        name,
        from,
        to,
        direction,
        repeat,
    } = tag;
    if from > to || to as usize >= frames {
        return Err(format!(
            "the tag `{name}` has the frames {from} to {to}, and the sheet 0 to {}; export all \
             frames, without \"Ignore Empty\"",
            frames - 1
        ));
    }
    let (reverse, ping_pong) = match direction.as_str() {
        "forward" | "" => (false, false),
        "reverse" => (true, false),
        "pingpong" => (false, true),
        "pingpong_reverse" => (true, true),
        _ => {
            return Err(format!(
                "the tag `{name}` has the unknown direction `{direction}`"
            ));
        }
    };
    let repeats = match &repeat {
        serde_json::Value::Null => Some(0),
        serde_json::Value::String(text) => text.parse::<u16>().ok(),
        number => number.as_u64().and_then(|number| number.try_into().ok()),
    };
    let Some(repeats) = repeats.map(u32::from) else {
        return Err(format!(
            "the `repeat` of the tag `{name}` must be from 0 to 65535"
        ));
    };
    Ok(Tag {
        name,
        first: from,
        last: to,
        reverse,
        ping_pong,
        repeats,
    })
}

fn slice(NamedKeys { name, keys }: NamedKeys) -> Slice {
    let key = |key: Key| SliceKey {
        frame: key.frame,
        bounds: key.bounds.rect(),
        center: key.center.map(Bounds::rect),
        pivot: key.pivot.map(|pivot| pivot.rect().point()),
    };
    let keys = keys.into_iter().map(key).collect();
    Slice { name, keys }
}
