//! Parts of images, which have their size before they have their pixels.

use std::cell::OnceCell;
use std::rc::Rc;

use macroquad::prelude::{BVec2, IVec2, Image};

use tickquad_graphics::Texture;

/// A rectangle of an image file, perhaps repeated.
#[derive(Clone)]
pub struct Picture {
    /// Empty while a map is being read, until all its images are known to be within the limits.
    pub texture: Rc<OnceCell<Texture>>,
    corner: IVec2,
    /// With all its copies.
    pub size: IVec2,
    copies: IVec2,
    /// The colour that stands for transparency.
    pub key: Option<[u8; 4]>,
}

impl Picture {
    /// The whole of an image that is not decoded yet.
    pub fn awaited(size: IVec2) -> Self {
        Self {
            texture: Rc::default(),
            corner: IVec2::ZERO,
            size,
            copies: IVec2::ONE,
            key: None,
        }
    }

    pub fn whole(texture: Texture) -> Self {
        let picture = Self::awaited(texture.size().as_ivec2());
        picture.texture.get_or_init(|| texture);
        picture
    }

    /// One pixel.
    pub fn dot(color: [u8; 4]) -> Self {
        Self::whole(Texture::from_image(Image {
            bytes: color.into(),
            width: 1,
            height: 1,
        }))
    }

    /// As much of a rectangle as lies in this picture, if its corner does.
    pub fn part(&self, corner: IVec2, size: IVec2) -> Option<Self> {
        let size = size.min(self.size.saturating_sub(corner));
        (corner.min_element() >= 0 && size.min_element() > 0).then(|| Self {
            corner: self.corner + corner,
            size,
            ..self.clone()
        })
    }

    /// Repeats a small picture along some axes, so that few copies of it fill a screen.
    pub fn widened(self, along: BVec2) -> Self {
        const ENOUGH: i32 = 64;
        let copies = IVec2::select(along, (self.size + ENOUGH - 1) / self.size, IVec2::ONE);
        Self {
            size: self.size * copies,
            copies,
            ..self
        }
    }

    pub fn area(&self) -> u64 {
        self.size.x as u64 * self.size.y as u64
    }

    pub fn is_translucent(&self) -> bool {
        let mut pixels = (0..self.size.y).flat_map(|y| self.row(y));
        pixels.any(|pixel| (1..255).contains(&pixel[3]))
    }

    /// A row of one copy.
    pub fn row(&self, y: i32) -> &[[u8; 4]] {
        let image = self.texture.get().expect("decoded before packing").image();
        let (width, height) = (self.size.x / self.copies.x, self.size.y / self.copies.y);
        let start = (self.corner.y + y % height) * i32::from(image.width) + self.corner.x;
        &image.bytes.as_chunks().0[start as usize..][..width as usize]
    }
}
