//! Drawing a map's quads on an image, with no window.

use macroquad::prelude::{Affine2, Image, Vec2, Vertex, vec2};

use tickquad_graphics::Blend;

/// An image that stands for a part of a map.
pub struct Raster {
    pub image: Image,
    /// The point of the map at its top left.
    pub corner: Vec2,
    /// Its pixels to one of the map's.
    pub scale: f32,
    pub blend: Blend,
}

impl Raster {
    /// Fills a parallelogram from `page`, taking the nearest pixel.
    pub fn draw(&mut self, page: &Image, quad: &[Vertex; 4]) {
        let corners = quad.map(|vertex| (vertex.position.truncate() - self.corner) * self.scale);
        let [a, b, _, d] = corners;
        let to_quad = Affine2::from_cols(b - a, d - a, a).inverse();
        let size = |image: &Image| vec2(image.width.into(), image.height.into());
        let (start, end) = (quad[0].uv * size(page), quad[2].uv * size(page));
        let low = corners.into_iter().fold(Vec2::MAX, Vec2::min).as_uvec2();
        let high = corners.into_iter().fold(Vec2::MIN, Vec2::max).ceil();
        let high = high.min(size(&self.image)).as_uvec2();
        let (width, from) = (self.image.width(), page.get_image_data());
        let to = self.image.get_image_data_mut();
        for y in low.y as usize..high.y as usize {
            for x in low.x as usize..high.x as usize {
                let along = to_quad.transform_point2(vec2(x as f32 + 0.5, y as f32 + 0.5));
                if (0.0..1.0).contains(&along.x) && (0.0..1.0).contains(&along.y) {
                    let at = (start + (end - start) * along).min(end - 0.5);
                    let pixel = from[at.y as usize * page.width() + at.x as usize];
                    mix(&mut to[y * width + x], pixel, quad[0].color, self.blend);
                }
            }
        }
    }
}

fn mix(below: &mut [u8; 4], pixel: [u8; 4], tint: [u8; 4], blend: Blend) {
    if pixel[3] == 0 {
        return;
    }
    if pixel[3] == 255 && tint == [255; 4] && blend == Blend::Normal {
        *below = pixel;
        return;
    }
    let unit = |part: u8| f32::from(part) / 255.0;
    let (alpha, old_alpha) = (unit(pixel[3]) * unit(tint[3]), unit(below[3]));
    let total = match blend {
        Blend::Multiply => old_alpha,
        _ => alpha + old_alpha * (1.0 - alpha),
    };
    for i in 0..3 {
        let (new, old) = (
            unit(pixel[i]) * unit(tint[i]) * alpha,
            unit(below[i]) * old_alpha,
        );
        let sum = match blend {
            Blend::Add => new + old,
            Blend::Multiply => old * (new + 1.0 - alpha),
            _ => new + old * (1.0 - alpha),
        };
        below[i] = (sum / total * 255.0).round() as u8;
    }
    below[3] = (total * 255.0).round() as u8;
}
