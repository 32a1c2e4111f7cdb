//! Lets macroquad's `Rect` be hashed and saved.
//!
//! ```
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Hero {
//!     #[serde(with = "tickquad::serde_rect")]
//!     body: macroquad::math::Rect,
//! }
//! let hero: Hero = serde_json::from_str(r#"{"body":[1,2,3,4]}"#).unwrap();
//! assert_eq!(serde_json::to_string(&hero).unwrap(), r#"{"body":[1.0,2.0,3.0,4.0]}"#);
//! ```

use macroquad::math::Rect;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Writes `[x, y, w, h]`.
pub fn serialize<S: Serializer>(rect: &Rect, serializer: S) -> Result<S::Ok, S::Error> {
    [rect.x, rect.y, rect.w, rect.h].serialize(serializer)
}

/// Reads `[x, y, w, h]`.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rect, D::Error> {
    <[f32; 4]>::deserialize(deserializer).map(|[x, y, w, h]| Rect::new(x, y, w, h))
}
