use super::{Pose, gpu, image, snap};
use macroquad::prelude::*;
use std::{cell::OnceCell, fmt, rc::Rc};
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};

/// A PNG or JPEG image, or the first frame of an Aseprite file. It loads without a window, goes
/// to the GPU when first drawn, and is cheap to clone.
#[derive(Clone)]
pub struct Texture(Rc<Shared>);

struct Shared {
    name: String,
    image: Image,
    size: Vec2,
    gpu: OnceCell<Texture2D>,
}

impl Texture {
    /// A texture of pixels made in code.
    pub fn from_image(image: Image) -> Self {
        Self::named("a texture made in code", image)
    }

    fn named(name: &str, image: Image) -> Self {
        Self(Rc::new(Shared {
            name: name.into(),
            size: vec2(image.width.into(), image.height.into()),
            image,
            gpu: OnceCell::new(),
        }))
    }

    /// What to call it in an error.
    pub(super) fn name(&self) -> &str {
        &self.0.name
    }

    /// The size in pixels.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.0.size
    }

    /// The pixels.
    pub fn image(&self) -> &Image {
        &self.0.image
    }

    /// The texture for macroquad's drawing functions. It needs a window, so call it in `draw`.
    #[inline]
    pub fn gpu(&self) -> &Texture2D {
        let Shared { image, gpu, .. } = &*self.0;
        let texture = gpu.get_or_init(|| Texture2D::from_image(image));
        gpu::switch_to(texture);
        texture
    }

    /// Draws the whole image with its top left corner at `position`.
    pub fn draw(&self, position: Vec2) {
        self.draw_part(self.whole(), snap(position), self.size(), WHITE);
    }

    /// Draws the whole image with an origin, rotation, scale, flip and tint.
    pub fn draw_posed(&self, pose: Pose) {
        let corners = pose.corners(self.size(), self.whole());
        self.draw_quad(self.whole(), corners, pose.tint);
    }

    fn whole(&self) -> Rect {
        Rect::new(0.0, 0.0, self.0.size.x, self.0.size.y)
    }

    /// `draw_texture_ex` without the cost of rotation, and without bleeding.
    pub(crate) fn draw_part(&self, source: Rect, at: Vec2, size: Vec2, color: Color) {
        self.draw_quad(source, gpu::upright(at, size), color);
    }

    #[inline]
    pub(super) fn draw_quad(&self, source: Rect, corners: [Vec2; 4], color: Color) {
        gpu::quad(self.gpu(), self.0.size, source, corners, color);
    }
}

impl Asset for Texture {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.cached(name, || {
            let image = image::decode(&assets.bytes(name)?).map_err(|why| Error::new(name, why))?;
            Ok(Self::named(name, image))
        })
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Texture({})", self.size())
    }
}
