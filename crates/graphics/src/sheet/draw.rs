use super::Sheet;
use crate::canvas::snap;
use crate::gpu;
use crate::sprite::Pose;
use macroquad::prelude::*;

impl Sheet {
    /// Draws `animation` as it is `ticks` after it began, with its top left at `position`.
    #[track_caller]
    pub fn draw(&self, animation: &str, ticks: u64, position: Vec2) {
        self.draw_frame(self.frame(animation, ticks), position);
    }

    /// Like [`draw`](Self::draw), mirrored left to right if `flip_x`.
    #[track_caller]
    pub fn draw_flipped(&self, animation: &str, ticks: u64, position: Vec2, flip_x: bool) {
        if !flip_x {
            return self.draw(animation, ticks, position);
        }
        let cell = self.cell(self.frame(animation, ticks));
        let at = snap(position) + vec2(self.size.x - cell.offset.x, cell.offset.y);
        let size = vec2(-cell.part.source.w, cell.part.source.h);
        cell.part.draw(|| gpu::upright(at, size), WHITE);
    }

    /// Like [`draw`](Self::draw), with an origin, rotation, scale, flip and tint.
    #[track_caller]
    pub fn draw_posed(&self, animation: &str, ticks: u64, pose: Pose) {
        self.draw_frame_posed(self.frame(animation, ticks), pose);
    }

    /// Draws one frame. Numbers past the last frame start over.
    pub fn draw_frame(&self, frame: u32, position: Vec2) {
        let cell = self.cell(frame);
        let corners = || gpu::upright(snap(position) + cell.offset, cell.part.source.size());
        cell.part.draw(corners, WHITE);
    }

    /// Draws one frame with an origin, rotation, scale, flip and tint.
    pub fn draw_frame_posed(&self, frame: u32, pose: Pose) {
        let cell = self.cell(frame);
        cell.part.draw(
            #[inline(always)]
            || pose.corners(self.size, cell.area()),
            pose.tint,
        );
    }

    /// Draws one frame tinted, flipped, scaled or rotated, as `draw_texture_ex` does.
    pub fn draw_frame_ex(
        &self,
        frame: u32,
        position: Vec2,
        tint: Color,
        params: DrawTextureParams,
    ) {
        let (cell, at) = (self.cell(frame), snap(position));
        let size = params.dest_size.unwrap_or(self.size);
        let pivot = params.pivot.unwrap_or(at + size / 2.0);
        let flipped = BVec2::new(params.flip_x, params.flip_y);
        let turn = Vec2::from_angle(params.rotation);
        // A trimmed frame goes where its pixels would be in the whole one.
        let corners = gpu::upright(cell.offset, cell.part.source.size()).map(|corner| {
            let corner = Vec2::select(flipped, self.size - corner, corner);
            pivot + turn.rotate(at + corner * size / self.size - pivot)
        });
        cell.part.draw(|| corners, tint);
    }
}
