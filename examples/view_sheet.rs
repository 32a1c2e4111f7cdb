//! Plays each animation of an Aseprite file, exported sheet or GIF, or writes one frame to a PNG.

use std::error::Error;
use std::path::{Path, PathBuf};

use macroquad::miniquad::window;
use macroquad::prelude::*;
use tickquad::{Asset, Assets, Canvas, Font, Pose, Sheet};

const USAGE: &str = "usage: view_sheet FILE [--frame N] [--png OUT]

  FILE       an .aseprite, .ase or .gif file, or the .json of an exported sheet
  --frame N  show only this frame, counted from 0
  --png OUT  write that frame (default 0) at 1:1 on a transparent background

In the window: Space starts the animations again, S shows the slices, Escape quits.";

/// Without the runner, a sheet counts this many ticks a second.
const TICK_RATE: f64 = 60.0;
/// The room for each animation, in canvas pixels. Its name goes in the top `LABEL`.
const CELL: Vec2 = vec2(112.0, 112.0);
const LABEL: f32 = 16.0;

type Outcome = Result<(), Box<dyn Error>>;

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

fn run() -> Outcome {
    use lexopt::prelude::*;
    let (mut name, mut frame, mut png) = (None, None::<u32>, None);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("frame") => frame = Some(parser.value()?.parse()?),
            Long("png") => png = Some(PathBuf::from(parser.value()?)),
            Short('h') | Long("help") => {
                println!("{USAGE}");
                return Ok(());
            }
            Value(value) if name.is_none() => name = Some(value.string()?),
            _ => return Err(format!("{}\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let name = name.ok_or(format!("no file given\n{USAGE}"))?;
    let sheet: Sheet = Asset::load(&Assets::anywhere("."), &name)?;
    let last = sheet.frame_count() - 1;
    if let Some(frame) = frame.filter(|&frame| frame > last) {
        return Err(format!("{name}: there is no frame {frame}; it has 0 to {last}").into());
    }
    if let Some(path) = png {
        let written = export(&sheet.image(frame.unwrap_or(0)), &path);
        return written.map_err(|error| format!("{}: {error}", path.display()).into());
    }
    macroquad::Window::new(&name, show(sheet, frame));
    Ok(())
}

fn export(image: &Image, path: &Path) -> Outcome {
    let file = std::fs::File::create(path)?;
    let mut encoder = png::Encoder::new(file, image.width.into(), image.height.into());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&image.bytes)?;
    Ok(writer.finish()?)
}

async fn show(sheet: Sheet, only: Option<u32>) {
    set_default_filter_mode(FilterMode::Nearest);
    let mut names = Vec::from_iter(sheet.animations());
    if names.is_empty() || only.is_some() {
        names = vec![""];
    }
    let columns = (names.len() as f32).sqrt().ceil() as usize;
    let grid = vec2(columns as f32, names.len().div_ceil(columns) as f32);
    let (mut start, mut slices) = (get_time(), true);
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::Space) {
            start = get_time();
        }
        slices ^= is_key_pressed(KeyCode::S);
        clear_background(DARKGRAY);
        let canvas = Canvas::pixel_perfect(grid * CELL, window::screen_size().into());
        canvas.reset();
        for (index, name) in names.iter().enumerate() {
            let mut ticks = ((get_time() - start) * TICK_RATE) as u64;
            // One that ends waits for a second, and plays again.
            if sheet.finished(name, ticks) {
                ticks %= sheet.duration(name) + TICK_RATE as u64;
            }
            let frame = only.unwrap_or(sheet.frame(name, ticks));
            let corner = vec2((index % columns) as f32, (index / columns) as f32) * CELL;
            let label = format_args!("{name} {frame}");
            Font::default().draw_centered(label, corner + vec2(CELL.x / 2.0, 2.0), WHITE);
            draw_cell(&sheet, frame, corner, slices);
        }
        next_frame().await;
    }
}

/// Draws a frame as large as fits, and the outlines and pivots of its slices.
fn draw_cell(sheet: &Sheet, frame: u32, corner: Vec2, slices: bool) {
    let fit = ((CELL - LABEL - 4.0) / sheet.size()).min_element();
    let scale = if fit > 1.0 { fit.floor() } else { fit };
    let size = sheet.size() * scale;
    let at = corner + vec2((CELL.x - size.x) / 2.0, LABEL).floor();
    draw_rectangle(at.x, at.y, size.x, size.y, GRAY);
    sheet.draw_frame_posed(frame, Pose::at(at).origin(Vec2::ZERO).scale(scale));
    for name in sheet.slices().filter(|_| slices) {
        if let Some(slice) = sheet.slice(name, frame) {
            let (at, size) = (at + slice.point() * scale, slice.size() * scale);
            draw_rectangle_lines(at.x, at.y, size.x, size.y, 1.0, SKYBLUE);
        }
        if let Some(pivot) = sheet.pivot(name, frame) {
            let at = at + pivot * scale;
            draw_circle(at.x, at.y, 1.5, RED);
        }
    }
}
