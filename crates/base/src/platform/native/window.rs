//! What only a desktop window has: screenshots, and no browser to pace it.

use super::{clock, write_file};
use crate::error::{Error, Result};
use macroquad::miniquad::gl;
use std::ffi::CStr;
use std::path::Path;
use std::time::Duration;

/// Saves what has been drawn in this frame as a PNG.
pub fn screenshot(path: &Path) -> Result<()> {
    let screen = macroquad::texture::get_screen_data();
    // GL's rows run upwards. Alpha is dropped: blending leaves it below 255 on an opaque window.
    let rows = screen.bytes.rchunks(screen.width() * 4);
    let pixels = rows.flat_map(|row| row.chunks(4));
    let rgb: Vec<u8> = pixels.flat_map(|p| [p[0], p[1], p[2]]).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, screen.width.into(), screen.height.into());
    encoder.set_color(png::ColorType::Rgb);
    let encoded = encoder
        .write_header()
        .and_then(|mut png| png.write_image_data(&rgb));
    encoded.map_err(|error| Error::new(path.display(), error))?;
    write_file(path, &file)
}

/// Keeps a window without vsync from spinning a core.
pub struct FrameCap {
    shortest: Duration,
    next: Duration,
}

impl FrameCap {
    pub fn new(max_fps: u32) -> Self {
        const GL_RENDERER: u32 = 0x1f01;
        // SAFETY: there is a GL context, and it returns null or a static C string.
        let renderer = unsafe {
            gl::glGetString(GL_RENDERER)
                .as_ref()
                .map(|name| CStr::from_ptr(std::ptr::from_ref(name).cast()))
        };
        // Without a GPU even 100 frames a second would take a whole core.
        let software = renderer.is_some_and(|name| name.to_string_lossy().contains("llvmpipe"));
        let fps = if software { max_fps.min(60) } else { max_fps };
        Self {
            // A little over the rate, so that a display of just that rate sets the pace itself.
            shortest: Duration::from_secs_f64(0.98 / f64::from(fps.max(1))),
            next: Duration::ZERO,
        }
    }

    pub fn wait(&mut self) {
        let now = clock();
        std::thread::sleep(self.next.saturating_sub(now));
        self.next = self.next.max(now) + self.shortest;
    }
}
