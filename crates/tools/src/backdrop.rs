//! A picture of a round's map, for the explorer and the report to draw over.

use macroquad::prelude::*;
use tickquad_map::Map;

const DARK: Color = Color::from_hex(0x1b1e2b);
const WALL: Color = Color::from_hex(0x596080);

/// `map` on its background. One with no art has its walls in grey.
pub fn of(map: &Map, scale: f32) -> Image {
    let (mut image, corner) = (map.image(scale), map.bounds().point());
    let background = map.background().filter(|color| color.a > 0.0);
    let width = image.width();
    let has_art = image.get_image_data().iter().any(|pixel| pixel[3] > 0);
    for (index, pixel) in image.get_image_data_mut().iter_mut().enumerate() {
        let at = || corner + vec2((index % width) as f32, (index / width) as f32) / scale;
        if pixel[3] < 255 {
            let is_wall = !has_art && map.is_solid(map.cell_at(at()));
            let below = if is_wall {
                WALL
            } else {
                background.unwrap_or(DARK)
            };
            let over = Color::from(*pixel);
            let mixed = below.to_vec().lerp(over.to_vec(), over.a);
            *pixel = Color::from_vec(mixed).with_alpha(1.0).into();
        }
    }
    image
}

pub fn blank(size: Vec2) -> Image {
    let size = size.ceil().max(Vec2::ONE);
    Image::gen_image_color(size.x as u16, size.y as u16, DARK)
}

pub fn png(image: &Image) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width.into(), image.height.into());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Default);
    let written = encoder
        .write_header()
        .and_then(|mut png| png.write_image_data(&image.bytes));
    written.expect("an image has pixels, and a `Vec` takes them");
    file
}
