//! What the timeline's parts draw with: whole pixels over the window, whatever the game's canvas.

use macroquad::prelude::*;
use tickquad_graphics::{Canvas, Font};

pub const LINE: f32 = 12.0;

pub const PANEL: Color = Color::from_hex(0x15171f);
pub const WELL: Color = Color::from_hex(0x0b0c11);
pub const RAISED: Color = Color::from_hex(0x2a2e3d);
pub const HOVERED: Color = Color::from_hex(0x3d4359);
pub const TEXT: Color = Color::from_hex(0xe8eaf2);
pub const DIM: Color = Color::from_hex(0x8d94ab);
pub const CHANGED: Color = Color::from_hex(0xffd166);
pub const LOOP: Color = Color::from_hex(0x4cc9f0);
pub const PLAYHEAD: Color = Color::from_hex(0xff5d73);

/// The colour of the game's `index`th trace or graph.
pub fn ink(index: usize) -> Color {
    const INKS: [u32; 6] = [0xffb347, 0x6ee7a8, 0xff8ad8, 0x7cc4ff, 0xf5f06b, 0xc3a1ff];
    Color::from_hex(INKS[index % INKS.len()])
}

pub fn fill(area: Rect, color: Color) {
    draw_rectangle(area.x, area.y, area.w, area.h, color);
}

/// One frame's pointer, in the pixels that are drawn in.
pub struct Ui {
    pub size: Vec2,
    /// The window's pixels to one of these.
    pub scale: f32,
    pub font: Font,
    pub pointer: Vec2,
    pub pressed: bool,
    pub held: bool,
}

impl Ui {
    /// Starts drawing over the whole window.
    pub fn begin() -> Self {
        let window = Vec2::from(miniquad::window::screen_size()).max(Vec2::ONE);
        let roomy = (window / vec2(620.0, 350.0)).min_element().floor();
        let scale = roomy.max(screen_dpi_scale().round()).max(1.0);
        Canvas::fit(window / scale, window).reset();
        let mut ui = Self {
            size: (window / scale).ceil(),
            scale,
            font: Font::default(),
            pointer: Vec2::from(mouse_position()) * screen_dpi_scale() / scale,
            pressed: is_mouse_button_pressed(MouseButton::Left),
            held: is_mouse_button_down(MouseButton::Left),
        };
        if let Some(finger) = touches().first() {
            ui.pointer = finger.position / scale;
            ui.pressed = finger.phase == TouchPhase::Started;
            ui.held = !matches!(finger.phase, TouchPhase::Ended | TouchPhase::Cancelled);
        }
        ui
    }

    pub fn is_over(&self, area: Rect) -> bool {
        let (near, far) = (area.point(), area.point() + area.size());
        self.pointer.cmpge(near).all() && self.pointer.cmplt(far).all()
    }

    /// 1 or -1 if the wheel turned over `area`, and otherwise 0.
    pub fn wheel_over(&self, area: Rect) -> f32 {
        let turn = mouse_wheel().1;
        if turn != 0.0 && self.is_over(area) {
            turn.signum()
        } else {
            0.0
        }
    }

    /// Draws as much of `text` as fits in `width`, and returns how wide that was.
    pub fn text(&self, text: &str, at: Vec2, width: f32, color: Color) -> f32 {
        let whole = self.font.width(text);
        if whole <= width {
            self.font.draw(text, at, color);
            return whole;
        }
        let mut used = self.font.width('…');
        let fits = |letter: &char| {
            used += self.font.width(letter);
            used <= width
        };
        let start = String::from_iter(text.chars().take_while(fits));
        if !start.is_empty() {
            self.font.draw(format_args!("{start}…"), at, color);
        }
        width
    }
}
