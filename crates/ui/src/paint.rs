//! The shapes that stand in for a skin's pictures.

use super::layout::inset;
use crate::host::UiFrame;
use crate::skin::Skin;
use macroquad::prelude::{Color, Rect, Vec2, draw_rectangle, draw_triangle, vec2};
use std::f32::consts::FRAC_PI_2;
use tickquad_graphics::{Font, snap};

/// The points on each round corner.
const ARC: usize = 8;

/// The skin's panel, or else a box of `fill`.
pub fn panel(frame: &dyn UiFrame, area: Rect, fill: Color) {
    match &frame.style().skin.panel {
        Some(picture) => picture.draw(area),
        None => framed(frame, area, fill, frame.style().border),
    }
}

/// A box with the skin's corners and border.
pub fn framed(frame: &dyn UiFrame, mut area: Rect, fill: Color, border: Color) {
    area.move_to(snap(area.point()));
    let (line, radius) = (frame.style().skin.line, frame.style().skin.corner);
    if radius > 0.0 {
        let inner = inset(area, line, line);
        rounded(inner, radius - line, fill);
        let (outer, inner) = (outline(area, radius), outline(inner, radius - line));
        for (from, to) in edges() {
            draw_triangle(outer[from], outer[to], inner[to], border);
            draw_triangle(outer[from], inner[to], inner[from], border);
        }
        return;
    }
    // Lines that stop short of the corners make them round.
    let Rect { x, y, w, h } = area;
    draw_rectangle(x + line, y, w - 2.0 * line, h, fill);
    for side in [x, x + w - line] {
        draw_rectangle(side, y + line, line, h - 2.0 * line, fill);
    }
    for (dx, dy) in [(line, line), (w - 2.0 * line, h - 2.0 * line)] {
        draw_rectangle(x + 2.0 * line, y + dy, w - 4.0 * line, line, border);
        draw_rectangle(x + dx, y + 2.0 * line, line, h - 4.0 * line, border);
    }
}

pub fn rounded(area: Rect, radius: f32, color: Color) {
    if radius <= 0.0 {
        return draw_rectangle(area.x, area.y, area.w, area.h, color);
    }
    let points = outline(area, radius);
    for (from, to) in edges() {
        draw_triangle(area.center(), points[from], points[to], color);
    }
}

/// Clockwise, from the bottom right corner.
fn outline(area: Rect, radius: f32) -> [Vec2; 4 * ARC] {
    let radius = radius.min(area.size().min_element() / 2.0).max(0.0);
    let reach = area.size() / 2.0 - radius;
    let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(Vec2::from);
    std::array::from_fn(|point| {
        let (corner, along) = (point / ARC, (point % ARC) as f32 / (ARC - 1) as f32);
        let way = Vec2::from_angle((corner as f32 + along) * FRAC_PI_2);
        area.center() + corners[corner] * reach + way * radius
    })
}

fn edges() -> impl Iterator<Item = (usize, usize)> {
    (0..4 * ARC).map(|from| (from, (from + 1) % (4 * ARC)))
}

/// A triangle that points along `way`, and is as long.
pub fn arrow(frame: &dyn UiFrame, tip: Vec2, way: Vec2) {
    let (base, side) = (tip - way, way.perp());
    draw_triangle(tip, base + side, base - side, frame.style().highlight);
}

/// The part of a list's row that is right of a `cursor` of this length.
pub fn row_contents(skin: &Skin, area: Rect, cursor: f32) -> Rect {
    let area = inset(area, skin.row_margin(), 0.0);
    Rect::new(area.x + 2.0 * cursor, area.y, area.w - 2.0 * cursor, area.h)
}

/// Draws a list's row without its words.
pub fn row(frame: &dyn UiFrame, area: Rect, cursor: f32, is_focused: bool) {
    let (skin, highlight) = (&frame.style().skin, frame.style().highlight);
    let focused = skin.row_focused.as_ref().filter(|_| is_focused);
    if let Some(picture) = focused.or(skin.row.as_ref()) {
        picture.draw(area);
    } else if is_focused && skin.corner > 0.0 {
        rounded(area, skin.corner / 2.0, highlight.with_alpha(0.14));
    }
    if is_focused {
        let x = row_contents(skin, area, cursor).x - cursor;
        arrow(frame, vec2(x, area.center().y + 0.5), Vec2::X * cursor);
    }
}

/// Calls `draw` for something at `area`, cut to `window`, unless it is out of view.
pub fn within(frame: &dyn UiFrame, window: Rect, area: Rect, draw: impl FnOnce()) {
    let shown = window.intersect(area).map_or(Vec2::ZERO, |it| it.size());
    if shown.abs_diff_eq(area.size(), 0.5) {
        draw();
    } else if shown.min_element() > 0.5 {
        frame.canvas().clip(window, draw);
    }
}

/// Where a line of text goes at `x`, to be half way down `area`.
pub fn text_at(font: &Font, x: f32, area: Rect) -> Vec2 {
    vec2(x, area.y + ((area.h - font.line_height()) / 2.0).floor())
}
