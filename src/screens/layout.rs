//! Where a screen's panel goes, and the lines above and below it.

use macroquad::prelude::{BLACK, Color, Rect, draw_rectangle, vec2};
use tickquad::ui::PADDING;
use tickquad::{Frame, Tick};

/// A panel below the heading for `rows` rows, or as much of that as fits.
pub fn area(tick: &Tick, width: f32, rows: usize, row_height: f32) -> Rect {
    let (canvas, heading) = (tick.size(), tick.font().line_height() * 2.0);
    let fitting = (canvas.y - heading - 2.0 * PADDING - 4.0) / row_height;
    let height = rows.min(fitting as usize).max(1) as f32 * row_height + 2.0 * PADDING;
    let size = vec2(width.min(canvas.x - 4.0), height);
    let corner = ((canvas + vec2(0.0, heading) - size) / 2.0).floor();
    Rect::new(corner.x, corner.y, size.x, size.y)
}

/// Dims the game, and writes `text` above `area`.
pub fn draw_heading(frame: &Frame, text: &str, area: Rect) {
    frame.canvas.fill(BLACK.with_alpha(0.55));
    let top = area.y - frame.font.line_height() - 4.0;
    let text = frame.translate(text);
    draw_line(frame, text, area, top, frame.style.highlight);
}

/// Writes `text` below `area`, or over its foot if there is no room.
pub fn draw_note(frame: &Frame, text: &str, area: Rect) {
    let (canvas, pitch) = (frame.canvas.size(), frame.font.line_height() + 4.0);
    let lines = || frame.font.wrap(frame.translate(text), canvas.x - 4.0);
    let lowest = canvas.y + 4.0 - lines().count() as f32 * pitch;
    let mut top = lowest.min(area.bottom() + 4.0);
    for line in lines() {
        draw_line(frame, line, area, top, frame.style.text);
        top += pitch;
    }
}

/// The line has a backing, or it would mix with any words of the game's behind it.
fn draw_line(frame: &Frame, text: &str, area: Rect, top: f32, color: Color) {
    let font = frame.font;
    let width = area.w.max(font.width(text) + 2.0 * PADDING);
    let (left, backing) = (area.center().x - width / 2.0, frame.style.panel);
    let height = font.line_height() + 4.0;
    draw_rectangle(left, top - 2.0, width, height, backing.with_alpha(1.0));
    font.draw_centered(text, vec2(area.center().x, top), color);
}
