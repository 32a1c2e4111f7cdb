//! Images, and their ways to the GPU: through the shared atlas, or as textures of their own.

mod atlas;
mod oversize;
mod own;
mod part;
mod pixels;

pub(crate) use part::Part;

use crate::canvas::snap;
use crate::gpu;
use crate::mesh::ALL_SIDES;
use crate::sprite::Pose;
use atlas::Copies;
use macroquad::prelude::*;
use oversize::Piece;
use std::cell::{Cell, OnceCell, RefCell};
use std::{collections::BTreeMap, fmt, rc::Rc};
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};
use tickquad_decode::Picture;

/// A PNG or JPEG image, or the first frame of a GIF or an Aseprite file. It loads without a window,
/// goes to the GPU when first drawn, and is cheap to clone.
#[derive(Clone)]
pub struct Texture(Rc<Shared>);

struct Shared {
    name: String,
    image: Image,
    size: Vec2,
    /// The areas that hold a picture each, if it is a map's page of tiles.
    cells: Vec<Rect>,
    /// Its copies in the atlas.
    whole: Rc<Copies>,
    /// Those of its parts, by their rectangles.
    parts: RefCell<BTreeMap<[u16; 4], Rc<Copies>>>,
    gpu: OnceCell<Texture2D>,
    /// Whether the game has had `gpu`, and so may have changed its filter or its pixels.
    is_lent: Cell<bool>,
    /// What is drawn instead of `gpu`, if the GPU does not take the image whole.
    pieces: OnceCell<Option<Vec<Piece>>>,
    /// What is drawn instead of `gpu` at small sizes, by how often each side was halved.
    smaller: RefCell<Vec<(UVec2, Texture)>>,
}

impl Texture {
    /// A texture of pixels made in code.
    pub fn from_image(image: Image) -> Self {
        Self::named("a texture made in code", image)
    }

    /// A page of tiles, which lie in `cells`. In smooth art each must begin at a multiple of 8
    /// pixels and have 8 of its own all round, so that they stay apart at an eighth of their size.
    #[doc(hidden)]
    pub fn of_cells(image: Image, cells: Vec<Rect>) -> Self {
        Self::new("a map's tiles", image, cells)
    }

    pub(super) fn named(name: &str, image: Image) -> Self {
        Self::new(name, image, Vec::new())
    }

    fn new(name: &str, image: Image, cells: Vec<Rect>) -> Self {
        Self(Rc::new(Shared {
            name: name.into(),
            size: vec2(image.width.into(), image.height.into()),
            image,
            cells,
            whole: Rc::default(),
            parts: RefCell::default(),
            gpu: OnceCell::new(),
            is_lent: Cell::new(false),
            pieces: OnceCell::new(),
            smaller: RefCell::default(),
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
        self.0.is_lent.set(true);
        let texture = self.uploaded();
        gpu::switch_to(texture);
        texture
    }

    /// Draws the whole image with its top left corner at `position`.
    pub fn draw(&self, position: Vec2) {
        self.draw_whole(|| gpu::upright(snap(position), self.size()), WHITE);
    }

    /// Draws the whole image with an origin, rotation, scale, flip and tint.
    pub fn draw_posed(&self, pose: Pose) {
        self.draw_whole(|| pose.corners(self.size(), self.whole()), pose.tint);
    }

    pub(crate) fn whole(&self) -> Rect {
        Rect::new(0.0, 0.0, self.0.size.x, self.0.size.y)
    }

    #[inline(always)]
    fn draw_whole(&self, corners: impl Fn() -> [Vec2; 4], color: Color) {
        let copies = (!self.0.is_lent.get()).then_some(&*self.0.whole);
        if !copies.is_some_and(|copies| part::draw_quickly(copies, &corners, color)) {
            self.draw_source(self.whole(), copies, corners(), color, ALL_SIDES);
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
