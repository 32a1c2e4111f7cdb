//! Rectangles side by side. Their edges are on whole pixels.

use macroquad::math::Rect;

/// Cuts `area` into `count` parts from left to right, with `gap` between them.
pub fn row(area: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    grid(area, count, area.h, gap).take(count)
}

/// Cuts `area` into `count` parts from top to bottom, with `gap` between them.
pub fn column(area: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let height = (area.h + gap) / count as f32 - gap;
    grid(area, 1, height, gap).take(count)
}

/// Cells that are `height` high, with `columns` of them across `area`. They go on below it without
/// end, so `zip` them with your items, and [scroll](super::Ui::scroll_within) if there are many.
pub fn grid(area: Rect, columns: usize, height: f32, gap: f32) -> impl Iterator<Item = Rect> {
    let columns = columns.max(1);
    let width = (area.w + gap) / columns as f32 - gap;
    (0..).map(move |cell| {
        let x = area.x + (cell % columns) as f32 * (width + gap);
        let y = area.y + (cell / columns) as f32 * (height + gap);
        let (right, bottom) = ((x + width).round(), (y + height).round());
        Rect::new(x.round(), y.round(), right - x.round(), bottom - y.round())
    })
}

/// `area` with `x` taken off its left and right, and `y` off its top and bottom.
pub fn inset(area: Rect, x: f32, y: f32) -> Rect {
    Rect::new(area.x + x, area.y + y, area.w - 2.0 * x, area.h - 2.0 * y)
}
