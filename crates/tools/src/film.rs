//! `--gif`: draws a stretch of a run at any size, into a GIF that plays at the game's speed.

use crate::gif::Gif;
use crate::run::Run;
use macroquad::prelude::*;
use std::path::{Path, PathBuf};
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_graphics::Canvas;
use tickquad_graphics::target;

/// It is all held in memory.
const LONGEST_SECONDS: u64 = 600;

pub struct Film {
    path: PathBuf,
    gif: Gif,
    from: u64,
    tick_rate: u64,
    canvas: Canvas,
    target: RenderTarget,
}

impl Film {
    /// A film of what happens between `from` and `to` ticks. It needs a window.
    pub fn new(
        path: &Path,
        config: &Config,
        from: u64,
        to: u64,
        size: Option<(u16, u16)>,
    ) -> Result<Self> {
        let tick_rate = u64::from(config.tick_rate);
        let refuse = |why: String| Err(Error::new(path.display(), why));
        if from >= to {
            return refuse(format!(
                "there is nothing to film from tick {from}: the run ends at {to}"
            ));
        } else if to - from > LONGEST_SECONDS * tick_rate {
            return refuse(
                "that is over ten minutes. Choose a part with --from and --ticks".into(),
            );
        }
        let (width, height) = size.unwrap_or_else(|| {
            let scale = (640 / config.width).max(1);
            (config.width * scale, config.height * scale)
        });
        let size = vec2(width.into(), height.into());
        let target = target::stand_in(size);
        if target.texture.size() != size {
            return refuse(format!(
                "{width}x{height} is more than this GPU draws. Choose a smaller --size"
            ));
        }
        let length = ((to - from) * 100 + tick_rate / 2) / tick_rate;
        Ok(Self {
            path: path.into(),
            gif: Gif::new(width, height, length.max(1)),
            from,
            tick_rate,
            canvas: canvas(config, size),
            target,
        })
    }

    /// Call it after each tick: it draws the frames that fall within that tick.
    pub fn shoot(&mut self, run: &dyn Run) {
        while let Some(time) = self.gif.next_frame_at() {
            let hundredths = self.from * 100 + time * self.tick_rate;
            if hundredths / 100 >= run.count() {
                break;
            }
            let alpha = (hundredths % 100) as f32 / 100.0;
            let size = self.target.texture.size();
            self.canvas.reset();
            target::onto(&self.target, Rect::new(0.0, 0.0, size.x, size.y), || {
                clear_background(BLACK);
                run.draw(self.canvas, alpha);
                // SAFETY: the reference ends with this call, and nothing else uses macroquad meanwhile.
                unsafe { get_internal_gl() }.flush();
            });
            self.gif.add(self.target.texture.get_texture_data().bytes);
        }
    }

    pub fn save(self) -> Result<()> {
        let bytes = self.gif.finish();
        platform::write_file(
            &self.path,
            &bytes.map_err(|error| Error::new(self.path.display(), error))?,
        )
    }
}

/// Even pixels, unless those would leave much of the picture empty, as 320 wide does in 630.
fn canvas(config: &Config, size: Vec2) -> Canvas {
    let (even, full) = (
        Canvas::pixel_perfect(config.size(), size),
        Canvas::fit(config.size(), size),
    );
    if config.pixel_art && even.scale() >= 0.8 * full.scale() {
        even
    } else {
        full
    }
}
