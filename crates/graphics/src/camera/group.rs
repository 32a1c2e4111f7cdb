//! Keeping several things in view.

use macroquad::math::Vec2;

use super::{Camera, MAX_ZOOM};

impl Camera {
    /// Like [`follow`](Self::follow), for several targets. It zooms out from [`zoom`](Self::zoom)
    /// as far as it must to show them all, with `margin` pixels of the world around each.
    pub fn follow_all(&mut self, targets: impl IntoIterator<Item = Vec2>, margin: f32) {
        // The box around them, as the turned camera sees it.
        let (turn, back) = (Vec2::from_angle(self.angle), Vec2::from_angle(-self.angle));
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for target in targets {
            let point = back.rotate(target);
            low = Vec2::select(point.cmplt(low), point, low);
            high = Vec2::select(point.cmpgt(high), point, high);
        }
        if !(high - low).is_finite() {
            return self.move_on(self.position(), self.current.zoom);
        }
        let fits = self.viewport.size() / (high - low + self.dead_zone + 2.0 * margin);
        let wanted = fits.min_element().min(self.zoom).max(1.0 / MAX_ZOOM);
        let mut behind = 0.0;
        if self.lag > 0.0 && (self.current.zoom / wanted - 1.0).abs() > 1.0 / 4096.0 {
            behind = (self.current.zoom - wanted) * (1.0 - 1.0 / (self.lag + 1.0));
        }
        self.move_on(turn.rotate((low + high) / 2.0), wanted + behind);
    }
}
