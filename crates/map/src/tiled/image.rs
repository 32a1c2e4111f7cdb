//! Reads the `<image>` of a tileset, a tile or a layer.

use super::cells::base64_content;
use super::element::Element;
use crate::picture::Picture;
use crate::read::builder::Builder;
use crate::read::source::Source;
use tickquad_base::error::Result;

pub struct ImageTag {
    offset: usize,
    pub content: Content,
    /// The colour that stands for transparency.
    key: Option<[u8; 4]>,
}

pub enum Content {
    Path(String),
    Bytes(Vec<u8>),
}

impl ImageTag {
    /// The image of an element, if one was chosen.
    pub fn read(owner: Element) -> Result<Option<Self>> {
        let Some(image) = owner.child("image") else {
            return Ok(None);
        };
        let content = match (image.text("source"), image.child("data")) {
            (Some(_), _) => Content::Path(image.path("source")?),
            (None, Some(data)) => Content::Bytes(base64_content(data)?),
            (None, None) => return Ok(None),
        };
        Ok(Some(Self {
            offset: image.place().offset,
            content,
            key: image.color("trans").map(|[r, g, b, _]| [r, g, b, 255]),
        }))
    }

    /// The whole image. `file` is the one that this was read from.
    pub fn load(&self, builder: &mut Builder, file: &Source) -> Result<Picture> {
        let place = file.at(self.offset);
        let mut picture = match &self.content {
            Content::Path(path) => builder.image(path, place)?,
            Content::Bytes(bytes) => builder.embedded_image(bytes.clone(), place)?,
        };
        picture.key = self.key;
        Ok(picture)
    }
}
