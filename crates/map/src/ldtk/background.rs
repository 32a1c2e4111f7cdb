//! Reads a level's background image as a layer.

use macroquad::prelude::{BVec2, Rect, Vec2};

use super::Reader;
use crate::layer::{Backdrop, Content, Layer};
use crate::properties::Properties;
use crate::read::json::Node;
use crate::style::Style;
use tickquad_base::error::Result;

impl Reader<'_> {
    /// The layer as the editor shows it, and as it exports it. It is placed from the image as it is
    /// now, which may have been resized since the project was saved.
    pub fn background(
        &mut self,
        level: Node,
        bounds: Rect,
        exported: bool,
    ) -> Result<Option<(Layer, Layer)>> {
        let path = level.get("bgRelPath");
        if path.text().is_empty() {
            return Ok(None);
        }
        // Even in a level's own file, the path is from the project.
        let name = self.project.place.resolve(path.text());
        let image = self.builder.image(&name, path.place)?;
        let (mode, size) = (level.get("bgPos").text(), image.size.as_vec2());
        let fill = bounds.size() / size;
        let scale = match mode {
            "Contain" => Vec2::splat(fill.min_element()),
            "Cover" => Vec2::splat(fill.max_element()),
            "CoverDirty" => fill,
            _ => Vec2::ONE,
        };
        // What is to spare is a margin, and what is lacking is cropped.
        let spare = level.pair("bgPivotX", "bgPivotY")? * (bounds.size() - size * scale);
        let (margin, crop) = (spare.max(Vec2::ZERO).trunc(), spare.min(Vec2::ZERO));

        let repeat = BVec2::splat(mode == "Repeat");
        let key = (name, repeat.x);
        if !self.backgrounds.contains_key(&key) {
            let picture = image.widened(repeat);
            let size = picture.size.as_vec2();
            let index = self.builder.add_picture(picture, path.place)?;
            self.backgrounds.insert(key.clone(), (index, size));
        }
        let (picture, size) = self.backgrounds[&key];
        let layer = |offset, size, clip| Layer {
            name: "Background".into(),
            properties: Properties::of(&[("type", "Background")]),
            shape: None,
            style: Style {
                offset,
                exported,
                ..Style::default()
            },
            content: Content::Image(Backdrop {
                picture,
                size,
                repeat,
                clip: Some(clip),
            }),
        };
        let shown = layer(margin + crop, size * scale, bounds);
        // Since it learnt to repeat one, LDtk exports a background with no scale or margin.
        if repeat.x || self.project.get("jsonVersion").text() < "1.3" {
            return Ok(Some((shown.clone(), shown)));
        }
        let kept = (size.min(bounds.size() / scale) + 0.001).trunc();
        let clip = Rect::new(0.0, 0.0, kept.x, kept.y);
        Ok(Some((shown, layer(crop / scale, size, clip))))
    }
}
