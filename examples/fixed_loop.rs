//! `FixedLoop` alone, in an ordinary macroquad loop. Space stops and starts it.
//!
//! `Instant` does not work in a browser. There the runner supplies the frame's timestamp.

use macroquad::prelude::*;
use std::time::Instant;
use tickquad::FixedLoop;

const GRAVITY: f32 = 900.0;
const BOUNCE: f32 = 700.0;

#[macroquad::main("FixedLoop")]
async fn main() {
    let start = Instant::now();
    let mut clock = FixedLoop::new(60);
    let step = clock.delta().as_secs_f32();
    let (mut height, mut previous, mut speed) = (0.0, 0.0, BOUNCE);

    loop {
        // Read keys once a frame: a tick would miss a press, or see it twice.
        if is_key_pressed(KeyCode::Space) {
            if clock.is_running() {
                clock.stop();
            } else {
                clock.start();
            }
        }

        // The ball bounces to the same height on every display, as every step is the same.
        for _ in 0..clock.advance(start.elapsed()) {
            previous = height;
            speed -= GRAVITY * step;
            height += speed * step;
            if height <= 0.0 {
                (height, speed) = (0.0, BOUNCE);
            }
        }

        clear_background(DARKBLUE);
        let shown = previous + (height - previous) * clock.alpha();
        let y = screen_height() - 24.0 - shown;
        draw_circle(screen_width() / 2.0, y, 24.0, GOLD);
        let status = format!("Tick {}. Space stops and starts.", clock.ticks());
        draw_text(&status, 20.0, 40.0, 32.0, WHITE);
        next_frame().await;
    }
}
