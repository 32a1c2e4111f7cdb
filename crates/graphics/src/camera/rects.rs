//! Serialises a camera's rectangles as `[x, y, w, h]`: macroquad's `Rect` has no serde support.

use macroquad::math::Rect;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

fn to_array(rect: Rect) -> [f32; 4] {
    [rect.x, rect.y, rect.w, rect.h]
}

fn from_array([x, y, w, h]: [f32; 4]) -> Rect {
    Rect::new(x, y, w, h)
}

pub fn serialize<S: Serializer>(rect: &Rect, to: S) -> Result<S::Ok, S::Error> {
    to_array(*rect).serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rect, D::Error> {
    Deserialize::deserialize(from).map(from_array)
}

pub mod optional {
    use crate::camera::rects::{from_array, to_array};
    use macroquad::math::Rect;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(rect: &Option<Rect>, to: S) -> Result<S::Ok, S::Error> {
        rect.map(to_array).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Rect>, D::Error> {
        Ok(Option::deserialize(from)?.map(from_array))
    }
}
