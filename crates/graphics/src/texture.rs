use crate::canvas::snap;
use crate::gpu;
use crate::oversize::{self, Piece};
use crate::sprite::Pose;
use macroquad::prelude::*;
use std::{cell::OnceCell, fmt, rc::Rc};
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_decode::Picture;

/// A PNG or JPEG image, or the first frame of a GIF or an Aseprite file. It loads without a window,
/// goes to the GPU when first drawn, and is cheap to clone.
#[derive(Clone)]
pub struct Texture(Rc<Shared>);

struct Shared {
    name: String,
    image: Image,
    size: Vec2,
    gpu: OnceCell<Texture2D>,
    /// What is drawn instead, if the GPU does not take the image whole.
    pieces: OnceCell<Option<Vec<Piece>>>,
}

impl Texture {
    /// A texture of pixels made in code.
    pub fn from_image(image: Image) -> Self {
        Self::named("a texture made in code", image)
    }

    pub(super) fn named(name: &str, image: Image) -> Self {
        Self(Rc::new(Shared {
            name: name.into(),
            size: vec2(image.width.into(), image.height.into()),
            image,
            gpu: OnceCell::new(),
            pieces: OnceCell::new(),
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
    ///
    /// If the image is larger than the GPU takes, this texture is coarser, and a warning says so.
    #[inline]
    pub fn gpu(&self) -> &Texture2D {
        let texture = self.uploaded();
        gpu::switch_to(texture);
        texture
    }

    #[inline]
    fn uploaded(&self) -> &Texture2D {
        self.0.gpu.get_or_init(|| {
            let Shared { name, image, .. } = &*self.0;
            let Some(side) = gpu::limit_on(self.size()) else {
                return Texture2D::from_image(image);
            };
            platform::warn(&format!(
                "warning: {name} is {}x{}, and this GPU takes {side} pixels a side, so its \
                 `gpu()` is coarser",
                image.width, image.height
            ));
            oversize::coarser(image, side)
        })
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
        let quad = gpu::quad(self.0.size, source, corners, color);
        self.draw_quads(&[quad], &gpu::QUAD);
    }

    /// Draws quads whose `uv` run clockwise from their top left. `indices` are their triangles.
    #[doc(hidden)]
    #[inline]
    pub fn draw_quads(&self, quads: &[[Vertex; 4]], indices: &[u16]) {
        let Shared { image, size, .. } = &*self.0;
        let cut = || gpu::limit_on(*size).map(|side| oversize::pieces(image, side));
        let Some(pieces) = self.0.pieces.get_or_init(cut) else {
            return gpu::draw(self.uploaded(), quads.as_flattened(), indices);
        };
        for quad in quads {
            pieces.iter().for_each(|piece| piece.draw(*size, quad));
        }
    }
}

impl Asset for Texture {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.cached(name, || {
            let bytes = assets.bytes(name)?;
            let image = assets.decoders.open(&bytes).and_then(Picture::first_frame);
            let image = image.map_err(|why| Error::new(name, why))?;
            Ok(Self::named(name, image))
        })
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Texture({})", self.size())
    }
}
