//! What the runner itself draws: progress, errors and notices, in the built-in font.

use crate::game::Tick;
use macroquad::prelude::*;
use std::time::Duration;
use tickquad_base::error::Error;
use tickquad_base::platform;
use tickquad_graphics::{Canvas, Font};
use tickquad_record::storage::Problem;

const NOTICE_TIME: Duration = Duration::from_secs(8);
const DARK_RED: Color = Color::new(0.3, 0.06, 0.1, 0.95);

/// Starts drawing over the whole window, at a scale that leaves room for a few sentences.
fn whole_window() -> Canvas {
    at_least(1.0)
}

fn at_least(scale: f32) -> Canvas {
    let window = Vec2::from(miniquad::window::screen_size()).max(Vec2::ONE);
    let scale = (window.x / 420.0).min(window.y / 300.0).max(scale).floor();
    let canvas = Canvas::fit(window / scale, window);
    canvas.reset();
    canvas
}

pub fn draw_progress(title: &str, progress: f32) {
    let middle = (whole_window().size() / 2.0).floor();
    Font::default().draw_centered(title, middle - vec2(0.0, 20.0), LIGHTGRAY);
    draw_rectangle(middle.x - 80.0, middle.y, 160.0, 4.0, DARKGRAY);
    draw_rectangle(middle.x - 80.0, middle.y, 160.0 * progress, 4.0, WHITE);
}

pub fn draw_error(message: &str, keys: &str) -> Canvas {
    gl_use_default_material(); // a panic in `draw` may have left the game's
    let (canvas, font) = (whole_window(), Font::default());
    let size = canvas.size();
    canvas.fill(DARK_RED.with_alpha(1.0));
    (font.with_size(24.0)).draw("The game has stopped", vec2(16.0, 16.0), GOLD);
    font.draw_wrapped(
        message,
        Rect::new(16.0, 52.0, size.x - 32.0, size.y - 84.0),
        WHITE,
    );
    font.draw(keys, vec2(16.0, size.y - 24.0), LIGHTGRAY);
    canvas
}

/// Draws `text` on a band across `area` of the window from `top`, and returns the band's bottom.
fn draw_banner(font: &Font, text: &str, area: Rect, top: f32) -> f32 {
    // Players read these too, on phones, whose pixels are tiny.
    let scale = at_least(2.0 * screen_dpi_scale().max(0.5)).scale();
    let (left, width) = ((area.x / scale).floor(), area.w / scale);
    let height = font.wrap(text, width - 8.0).count() as f32 * font.line_height();
    draw_rectangle(left, top, width, height + 6.0, DARK_RED);
    let inside = Rect::new(left + 4.0, top + 3.0, width - 8.0, height);
    font.draw_wrapped(text, inside, WHITE);
    top + height + 7.0
}

/// Problems that do not stop the game, each shown for a few seconds.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    detail: Error,
    until: Duration,
}

impl Notices {
    pub fn extend(&mut self, problems: impl IntoIterator<Item = Error>) {
        for problem in problems {
            self.add(problem.to_string(), problem);
        }
    }

    /// Shows the plain words of each, and leaves the detail to the console.
    pub fn tell(&mut self, problems: impl IntoIterator<Item = Problem>) {
        for Problem { words, detail } in problems {
            self.add(words.into(), detail);
        }
    }

    fn add(&mut self, text: String, detail: Error) {
        if self.0.iter().all(|shown| shown.detail != detail) {
            platform::warn(&format!("warning: {detail}"));
            let until = platform::clock() + NOTICE_TIME;
            self.0.push(Notice {
                text,
                detail,
                until,
            });
        }
    }

    /// Each part between two colons is in the game's language, if that has words for it.
    pub fn draw(&mut self, tick: &Tick, area: Rect) {
        self.0.retain(|notice| platform::clock() < notice.until);
        let mut top = 0.0;
        for (index, Notice { text, .. }) in self.0.iter().enumerate() {
            if self.0[..index].iter().any(|above| above.text == *text) {
                continue;
            }
            let parts: Vec<&str> = text.split(": ").map(|it| tick.translate(it)).collect();
            let (translated, mut font) = (parts.join(": "), Font::default());
            if translated != *text {
                font = tick.font().with_size(font.size()); // it has the language's letters
            }
            top = draw_banner(&font, &translated, area, top);
        }
    }
}
