use crate::assets::{Asset, Assets};
use crate::error::{Error, Result};
use macroquad::prelude::*;
use std::{cell::OnceCell, fmt, rc::Rc};

/// The longest side of an image: about what the GPUs in phones can take.
const MAX_SIDE: u32 = 8192;

/// A PNG image. It loads without a window, goes to the GPU when first drawn, and is cheap
/// to clone.
#[derive(Clone)]
pub struct Texture(Rc<Shared>);

struct Shared {
    image: Image,
    gpu: OnceCell<Texture2D>,
}

impl Texture {
    /// A texture of pixels made in code.
    pub fn from_image(image: Image) -> Self {
        let gpu = OnceCell::new();
        Self(Rc::new(Shared { image, gpu }))
    }

    pub(crate) fn from_png(name: &str, bytes: &[u8]) -> Result<Self> {
        let broken = |error| {
            Error::new(
                name,
                format!("not a readable PNG image ({error}); export it as one"),
            )
        };
        let mut decoder = png::Decoder::new(bytes);
        decoder.set_ignore_text_chunk(true);
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(broken)?;
        let (width, height) = reader.info().size();
        if width.max(height) > MAX_SIDE {
            let message = format!("the image is {width}x{height}; the limit is {MAX_SIDE} a side");
            return Err(Error::new(name, message));
        }
        let mut bytes = vec![0; reader.output_buffer_size()];
        let frame = reader.next_frame(&mut bytes).map_err(broken)?;
        if frame.color_type == png::ColorType::GrayscaleAlpha {
            let pixels = bytes.chunks_exact(2);
            bytes = pixels.flat_map(|p| [p[0], p[0], p[0], p[1]]).collect();
        }
        Ok(Self::from_image(Image {
            bytes,
            width: width as u16,
            height: height as u16,
        }))
    }

    /// The size in pixels.
    pub fn size(&self) -> Vec2 {
        vec2(self.0.image.width.into(), self.0.image.height.into())
    }

    /// The pixels.
    pub fn image(&self) -> &Image {
        &self.0.image
    }

    /// The texture for macroquad's drawing functions. It needs a window, so call it in `draw`.
    #[inline]
    pub fn gpu(&self) -> &Texture2D {
        (self.0.gpu).get_or_init(|| Texture2D::from_image(&self.0.image))
    }

    /// Draws the whole image with its top left corner at `position`.
    pub fn draw(&self, position: Vec2) {
        let size = self.size();
        let whole = Rect::new(0.0, 0.0, size.x, size.y);
        self.draw_part(whole, crate::graphics::snap(position), size, WHITE);
    }

    /// `draw_texture_ex` without the cost of rotation, and without bleeding: `source` shrinks by
    /// a sliver, so that at no scale is a neighbouring frame sampled.
    pub(crate) fn draw_part(&self, source: Rect, at: Vec2, size: Vec2, color: Color) {
        const SLIVER: f32 = 1.0 / 128.0;
        let (width, height) = (
            f32::from(self.0.image.width),
            f32::from(self.0.image.height),
        );
        let (u0, u1) = (
            (source.x + SLIVER) / width,
            (source.x + source.w - SLIVER) / width,
        );
        let (v0, v1) = (
            (source.y + SLIVER) / height,
            (source.y + source.h - SLIVER) / height,
        );
        let corners = [
            Vertex::new(at.x, at.y, 0.0, u0, v0, color),
            Vertex::new(at.x + size.x, at.y, 0.0, u1, v0, color),
            Vertex::new(at.x + size.x, at.y + size.y, 0.0, u1, v1, color),
            Vertex::new(at.x, at.y + size.y, 0.0, u0, v1, color),
        ];
        let texture = self.gpu();
        // SAFETY: the reference ends with this call, and nothing else uses macroquad meanwhile.
        let gl = unsafe { get_internal_gl() }.quad_gl;
        gl.texture(Some(texture));
        gl.draw_mode(DrawMode::Triangles);
        gl.geometry(&corners, &[0, 1, 2, 0, 2, 3]);
    }
}

impl Asset for Texture {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.cached(name, || Self::from_png(name, &assets.bytes(name)?))
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Texture({})", self.size())
    }
}
