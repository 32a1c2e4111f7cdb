//! The game's icon at the sizes that a system asks for.

use anyhow::{Context, Result};
use image::{ImageOutputFormat, imageops::FilterType};
use std::io::Cursor;

/// A square PNG. Enlarging keeps hard edges, since a small icon is pixel art.
pub fn resized(icon: &[u8], side: u32) -> Result<Vec<u8>> {
    let icon = image::load_from_memory(icon).context("cannot read the icon in game.toml")?;
    let filter = if side >= icon.width() {
        FilterType::Nearest
    } else {
        FilterType::Triangle
    };
    let mut png = Cursor::new(Vec::new());
    let square = icon.resize_exact(side, side, filter).into_rgba8();
    square.write_to(&mut png, ImageOutputFormat::Png)?;
    Ok(png.into_inner())
}
