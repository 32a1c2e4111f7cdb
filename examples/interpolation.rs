//! One moving square at 10 ticks a second, drawn with interpolation off and on.

use macroquad::prelude::*;
use std::time::Instant;
use tickquad::{FixedLoop, FramePacer, Interpolated};

const SIZE: f32 = 60.0;
const PIXELS_A_TICK: f32 = 24.0;

#[macroquad::main("Interpolation")]
async fn main() {
    let start = Instant::now();
    let mut pacer = FramePacer::default();
    let mut clock = FixedLoop::new(10);
    let mut x = Interpolated::new(0.0);

    loop {
        for _ in 0..clock.advance(pacer.smooth(start.elapsed())) {
            if x.get() > screen_width() {
                x.jump(-SIZE); // with `set` it would slide back across the window
            } else {
                x.set(x.get() + PIXELS_A_TICK);
            }
        }

        clear_background(DARKBLUE);
        draw_text("off: x.get()", 20.0, 130.0, 32.0, WHITE);
        draw_rectangle(x.get(), 150.0, SIZE, SIZE, ORANGE);
        draw_text("on: x.at(alpha)", 20.0, 330.0, 32.0, WHITE);
        draw_rectangle(x.at(clock.alpha()), 350.0, SIZE, SIZE, GREEN);
        next_frame().await;
    }
}
