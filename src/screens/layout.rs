//! Where a screen's panel goes, and the lines above and below it.

use macroquad::prelude::{BLACK, Color, Rect, vec2};
use tickquad::{Font, Frame, Tick, ui};

/// The part of the canvas that is left for a panel of this `width`, below the heading.
pub fn room(tick: &Tick, width: f32) -> Rect {
    let (canvas, style) = (tick.size(), tick.style());
    let (heading, gap) = (style.widget_font().line_height() * 2.0, style.skin.gap);
    let width = width.ceil().min(canvas.x - gap);
    let left = ((canvas.x - width) / 2.0).floor();
    Rect::new(left, heading + gap / 2.0, width, canvas.y - heading - gap)
}

/// A panel in the middle of `room` for `rows` rows, or as many as fit.
pub fn centered(tick: &Tick, room: Rect, rows: usize, row_height: f32) -> Rect {
    let padding = 2.0 * tick.style().skin.padding;
    let fitting = (room.h - padding) / row_height;
    let h = rows.min(fitting as usize).max(1) as f32 * row_height + padding;
    let y = (room.center().y - h / 2.0).floor();
    Rect { y, h, ..room }
}

/// A panel below the heading for `rows` rows, or as much of that as fits.
pub fn area(tick: &Tick, width: f32, rows: usize, row_height: f32) -> Rect {
    centered(tick, room(tick, width), rows, row_height)
}

/// Dims the game, and writes `text` above `area`.
pub fn draw_heading(frame: &Frame, text: &str, area: Rect) {
    let (skin, text) = (&frame.style.skin, frame.translate(text));
    frame.canvas.fill(skin.shade);
    let mut font = frame.style.widget_font();
    if skin.corner > 0.0 {
        font = font.with_size(font.size() * 4.0 / 3.0); // pixel art would turn uneven
    }
    let top = area.y - font.line_height() - skin.gap;
    // A flat strip would look foreign above a painted panel.
    if skin.panel.is_none() || skin.banner.is_some() {
        return draw_line(frame, &font, text, area, top, frame.style.highlight);
    }
    let at = vec2(area.center().x, top);
    font.draw_centered(text, at + skin.line, BLACK);
    font.draw_centered(text, at, frame.style.highlight);
}

/// Writes `text` below `area`, or over its foot if there is no room.
pub fn draw_note(frame: &Frame, text: &str, area: Rect) {
    let (font, gap) = (frame.style.widget_font(), frame.style.skin.gap);
    let (canvas, pitch) = (frame.canvas.size(), font.line_height() + gap);
    let lines = || font.wrap(frame.translate(text), canvas.x - gap);
    let lowest = canvas.y + gap - lines().count() as f32 * pitch;
    let mut top = lowest.min(area.bottom() + gap);
    for line in lines() {
        draw_line(frame, &font, line, area, top, frame.style.text);
        top += pitch;
    }
}

/// The line has a backing, or it would mix with any words of the game's behind it.
fn draw_line(frame: &Frame, font: &Font, text: &str, area: Rect, top: f32, color: Color) {
    let skin = &frame.style.skin;
    let width = area.w.max(font.width(text) + 2.0 * skin.padding);
    let (left, height) = (area.center().x - width / 2.0, font.line_height() + skin.gap);
    ui::banner(frame, Rect::new(left, top - skin.gap / 2.0, width, height));
    font.draw_centered(text, vec2(area.center().x, top), color);
}
