use crate::host::UiFrame;
use crate::paint;
use macroquad::math::{Rect, Vec2, vec2};

/// Draws a panel for contents of `size`, and returns where they go. It is above `beside` if there
/// is room, or else below it or at its side, and always on the canvas.
pub fn tooltip(frame: &dyn UiFrame, beside: Rect, size: Vec2) -> Rect {
    let (skin, canvas) = (&frame.style().skin, frame.canvas().size());
    let size = size + 2.0 * skin.padding;
    let centered = beside.center() - size / 2.0;
    let before = beside.point() - skin.gap - size;
    let after = beside.point() + beside.size() + skin.gap;
    let corner = if before.y >= 0.0 {
        vec2(centered.x, before.y)
    } else if after.y + size.y <= canvas.y {
        vec2(centered.x, after.y)
    } else if after.x + size.x <= canvas.x {
        vec2(after.x, centered.y)
    } else {
        vec2(before.x, centered.y)
    };
    let corner = corner.min(canvas - size).max(Vec2::ZERO).floor();
    let area = Rect::new(corner.x, corner.y, size.x, size.y);
    // Opaque, since it lies over other words.
    paint::panel(frame, area, frame.style().panel.with_alpha(1.0));
    skin.inside(area)
}
