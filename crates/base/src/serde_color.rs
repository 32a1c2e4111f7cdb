//! Lets macroquad's `Color` be hashed and saved.
//!
//! ```
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Spark {
//!     #[serde(with = "tickquad::serde_color")]
//!     color: macroquad::color::Color,
//! }
//! let spark: Spark = serde_json::from_str(r#"{"color":[1,0,0,1]}"#).unwrap();
//! assert_eq!(spark.color.r, 1.0);
//! ```

use macroquad::color::Color;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Writes `[r, g, b, a]`.
pub fn serialize<S: Serializer>(color: &Color, serializer: S) -> Result<S::Ok, S::Error> {
    <[f32; 4]>::from(*color).serialize(serializer)
}

/// Reads `[r, g, b, a]`.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color, D::Error> {
    <[f32; 4]>::deserialize(deserializer).map(Color::from)
}
