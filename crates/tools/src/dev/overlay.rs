use super::timeline::ui::Ui;
use macroquad::prelude::*;
use std::time::Duration;
use tickquad_base::platform;

const FRAMES: usize = 150;
const KEYS: &str = "F2 pause   F3 step   F4 interpolation\nF5 start afresh   F8 rewind   F10 save\nF6 slower   F7 faster   F9 timeline";

/// The recent frames, and a panel that shows them.
pub(super) struct Overlay {
    /// Each frame's milliseconds and ticks, the latest last.
    frames: [(f32, u32); FRAMES],
    last: Option<Duration>,
    /// A longer frame is clamped.
    longest: Duration,
    clamped: u32,
    /// The milliseconds of each frame's ticks and of its `draw`, like `frames`.
    work: [(f32, f32); FRAMES],
    /// When the ticks or the `draw` that are under way began.
    began: Duration,
}

impl Overlay {
    pub fn new(longest: Duration) -> Self {
        Self {
            frames: [(0.0, 0); FRAMES],
            last: None,
            longest,
            clamped: 0,
            work: [(0.0, 0.0); FRAMES],
            began: Duration::ZERO,
        }
    }

    pub fn note_frame(&mut self, now: Duration) {
        let length = now.saturating_sub(self.last.replace(now).unwrap_or(now));
        self.clamped += u32::from(length > self.longest);
        self.frames.rotate_left(1);
        self.frames[FRAMES - 1] = (length.as_secs_f32() * 1000.0, 0);
        self.work.rotate_left(1);
        self.work[FRAMES - 1] = (0.0, 0.0);
    }

    /// Starts timing some ticks, or a `draw`.
    pub fn start_watch(&mut self) {
        self.began = platform::clock();
    }

    pub fn end_update(&mut self) {
        self.work[FRAMES - 1].0 += self.watched();
    }

    pub fn end_draw(&mut self) {
        self.work[FRAMES - 1].1 = self.watched();
    }

    fn watched(&self) -> f32 {
        (platform::clock() - self.began).as_secs_f32() * 1000.0
    }

    pub fn note_ticks(&mut self, ticks: u32) {
        self.frames[FRAMES - 1].1 = ticks;
    }

    pub fn draw(&self, tick: u64, alpha: f32) {
        let font = Ui::begin().font;
        let (mean, worst) = (self.frames.iter()).fold((0.0, 0.0_f32), |(mean, worst), &(ms, _)| {
            (mean + ms / FRAMES as f32, worst.max(ms))
        });
        let (ticks, clamped) = (self.frames[FRAMES - 1].1, self.clamped);
        let all_ticks: u32 = self.frames.iter().map(|&(_, ticks)| ticks).sum();
        let update = self.work.iter().map(|it| it.0).sum::<f32>() / all_ticks.max(1) as f32;
        let drawn = self.work.iter().filter(|it| it.1 > 0.0).count().max(1);
        let draw = self.work.iter().map(|it| it.1).sum::<f32>() / drawn as f32;
        draw_rectangle(0.0, 0.0, 196.0, 140.0, BLACK.with_alpha(0.75));
        font.draw(
            format_args!(
                "frame {mean:.1} ms, worst {worst:.1} ms\n\
                 update {update:.2} ms   draw {draw:.2} ms\n\
                 ticks/frame {ticks}   alpha {alpha:.2}\n\
                 tick {tick}   clamped frames {clamped}"
            ),
            vec2(4.0, 3.0),
            WHITE,
        );
        // A bar's height is its frame's length, and its colour how many ticks it ran.
        for (x, &(ms, ticks)) in self.frames.iter().enumerate() {
            let (height, color) = (
                ms.min(40.0),
                [SKYBLUE, GREEN, ORANGE][ticks.min(2) as usize],
            );
            draw_rectangle(4.0 + x as f32, 96.0 - height, 1.0, height, color);
        }
        draw_rectangle(4.0, 96.0 - 1000.0 / 60.0, FRAMES as f32, 0.5, WHITE);
        font.draw("60 Hz", vec2(160.0, 73.0), LIGHTGRAY);
        font.draw(KEYS, vec2(4.0, 100.0), LIGHTGRAY);
    }
}
