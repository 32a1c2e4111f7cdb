//! The ways in which an editor's PNG export differs from what the editor shows.

use std::rc::Rc;

use macroquad::prelude::Vec2;

use crate::layer::Content;
use crate::map::Map;

impl Map {
    /// The map with the bounds, background and layers of its editor's PNG export, for `view_map`.
    #[doc(hidden)]
    #[must_use]
    pub fn as_exported(mut self) -> Self {
        let layers = Rc::make_mut(&mut self.layers);
        if let Some(level) = &self.level {
            self.background = self.background.filter(|_| level.exports_background);
            if let Some(image) = &level.exported_image {
                layers[0] = image.clone();
            }
            for layer in layers {
                layer.style.visible = layer.style.exported;
            }
            return self.without_parallax();
        }
        // Tiled leaves out the background, and makes room for the offsets of layers.
        let (mut before, mut after) = (Vec2::ZERO, Vec2::ZERO);
        for layer in layers {
            before = before.min(layer.style.offset.floor());
            after = after.max(layer.style.offset.ceil());
            if let Content::Objects(objects) = &mut layer.content {
                *objects = Rc::new(objects.as_exported(&self.objects));
            }
        }
        let bounds = self.bounds;
        self.bounds = bounds.offset(before).combine_with(bounds.offset(after));
        self.background = None;
        self.without_parallax()
    }
}
