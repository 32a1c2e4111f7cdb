use crate::canvas::snap;
use crate::turn::sin_cos;
use macroquad::prelude::*;

/// Where and how a sprite is drawn, for [`Texture::draw_posed`](super::Texture::draw_posed) and
/// [`Sheet::draw_posed`](super::Sheet::draw_posed). It can also [draw a group](Self::draw_group).
///
/// The sprite's origin lands on the position. It flips, scales and then turns about that point.
///
/// ```
/// # use {macroquad::prelude::*, tickquad::Pose};
/// let sword = Pose::at(vec2(40.0, 60.0)).origin(vec2(2.0, 14.0)).rotation(0.5).tint(RED);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[must_use]
pub struct Pose {
    position: Vec2,
    origin: Option<Vec2>,
    rotation: f32,
    scale: Vec2,
    flip: Vec2,
    #[serde(with = "tickquad_base::serde_color")]
    pub(super) tint: Color,
}

impl Pose {
    /// Upright and at its own size, with its centre at `position`.
    #[inline]
    pub const fn at(position: Vec2) -> Self {
        Self {
            position,
            origin: None,
            rotation: 0.0,
            scale: Vec2::ONE,
            flip: Vec2::ONE,
            tint: WHITE,
        }
    }

    /// Uses another point than the centre, in pixels from the sprite's top left corner.
    #[inline]
    pub const fn origin(mut self, origin: Vec2) -> Self {
        self.origin = Some(origin);
        self
    }

    /// Turns it clockwise.
    #[inline]
    pub const fn rotation(mut self, radians: f32) -> Self {
        self.rotation = radians;
        self
    }

    /// Makes it `factor` times as large.
    #[inline]
    pub const fn scale(self, factor: f32) -> Self {
        self.stretch(Vec2::splat(factor))
    }

    /// Scales its width and its height apart. With [`scale`](Self::scale), both apply.
    #[inline]
    pub const fn stretch(mut self, factors: Vec2) -> Self {
        self.scale = vec2(self.scale.x * factors.x, self.scale.y * factors.y);
        self
    }

    /// Mirrors it left to right, if `flip`.
    #[inline]
    pub const fn flip_x(mut self, flip: bool) -> Self {
        self.flip.x = if flip { -1.0 } else { 1.0 };
        self
    }

    /// Mirrors it top to bottom, if `flip`.
    #[inline]
    pub const fn flip_y(mut self, flip: bool) -> Self {
        self.flip.y = if flip { -1.0 } else { 1.0 };
        self
    }

    /// Multiplies its colours by `tint`, whose alpha fades it.
    #[inline]
    pub const fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// Where `point` is on a sprite or a group of `size`, from its top left corner. It needs no
    /// window, so `update` can ask whether the pointer is on a turned card.
    pub fn to_local(&self, size: Vec2, point: Vec2) -> Vec2 {
        let upright = Vec2::from_angle(-self.rotation).rotate(point - self.position);
        upright / (self.scale * self.flip) + self.origin.unwrap_or(size / 2.0)
    }

    /// Where the corners of `part` of a sprite of `size` land, clockwise from its top left.
    #[inline(always)]
    pub(super) fn corners(&self, size: Vec2, part: Rect) -> [Vec2; 4] {
        let (anchor, origin, (sin, cos)) = self.place(size);
        // In plain numbers and few steps, since the processor waits for these with each sprite.
        let (across, down) = (self.scale.x * self.flip.x, self.scale.y * self.flip.y);
        let (left, top) = (part.x - origin.x, part.y - origin.y);
        let (left, right) = (left * across, (left + part.w) * across);
        let (top, bottom) = (top * down, (top + part.h) * down);
        let (left_x, left_y) = (anchor.x + left * cos, anchor.y + left * sin);
        let (right_x, right_y) = (anchor.x + right * cos, anchor.y + right * sin);
        [
            vec2(left_x - top * sin, left_y + top * cos),
            vec2(right_x - top * sin, right_y + top * cos),
            vec2(right_x - bottom * sin, right_y + bottom * cos),
            vec2(left_x - bottom * sin, left_y + bottom * cos),
        ]
    }

    /// From the pixels of a sprite of `size` to where they land.
    pub(super) fn transform(&self, size: Vec2) -> Affine2 {
        let (anchor, origin, (sin, cos)) = self.place(size);
        let scale = self.scale * self.flip;
        let (right, down) = (vec2(cos, sin) * scale.x, vec2(-sin, cos) * scale.y);
        Affine2::from_cols(right, down, anchor - right * origin.x - down * origin.y)
    }

    /// A screen pixel, the point of a sprite of `size` that lands on it, and the sine and cosine.
    #[inline(always)]
    fn place(&self, size: Vec2) -> (Vec2, Vec2, (f32, f32)) {
        let origin = self.origin.unwrap_or(size / 2.0);
        if self.rotation == 0.0 {
            // The origin may be between two pixels; the sprite's edge should not be.
            let corner = snap(self.position - origin * self.scale * self.flip);
            return (corner, Vec2::ZERO, (0.0, 1.0));
        }
        (snap(self.position), origin, sin_cos(self.rotation))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corners(pose: Pose) -> [(f32, f32); 4] {
        let corners = pose.corners(vec2(4.0, 2.0), Rect::new(0.0, 0.0, 4.0, 2.0));
        corners.map(|corner| corner.round().into())
    }

    #[test]
    fn a_sprite_flips_scales_and_turns_about_its_origin() {
        let centred = Pose::at(vec2(10.0, 20.0));
        assert_eq!(
            corners(centred),
            [(8., 19.), (12., 19.), (12., 21.), (8., 21.)]
        );
        let pose = centred.origin(vec2(1.0, 2.0));
        assert_eq!(
            corners(pose.flip_x(true)),
            [(11., 18.), (7., 18.), (7., 20.), (11., 20.)]
        );
        let pose = pose.scale(2.0).stretch(vec2(1.0, 2.0)).flip_y(true);
        assert_eq!(
            corners(pose),
            [(8., 28.), (16., 28.), (16., 20.), (8., 20.)]
        );
        let turned = pose.rotation(std::f32::consts::FRAC_PI_2);
        assert_eq!(
            corners(turned),
            [(2., 18.), (2., 26.), (10., 26.), (10., 18.)]
        );
    }
}
