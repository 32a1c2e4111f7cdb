//! Shows a Tiled map or an LDtk level, or renders the whole of it to a PNG file, with the code that
//! games use.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use macroquad::miniquad::window;
use macroquad::prelude::*;
use tickquad::map::Levels;
use tickquad::{Asset, Assets, Blend, Canvas, Map};

const USAGE: &str = "usage: view_map MAP [--level NAME] [--png OUT] [--time MILLISECONDS]

  MAP           a Tiled map (.tmx, .tmj or .json) or an LDtk project (.ldtk)
  --level NAME  which of an LDtk project's levels (default: the first)
  --png OUT     write the whole map at 1:1, as its editor exports it
  --time MS     the moment at which animated tiles are shown first (default 0)

In the window: arrows or dragging scroll, the wheel or + and - zoom, Escape quits.";

/// A PNG is drawn in squares of this side, as a whole map may not fit in one texture.
const PIECE: usize = 1024;
const MAX_PNG_SIDE: f32 = 32768.0;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() {
    run().unwrap_or_else(|error| fail(error));
}

fn fail(message: impl std::fmt::Display) -> ! {
    eprintln!("error: {message}");
    std::process::exit(1)
}

fn run() -> Outcome {
    use lexopt::prelude::*;
    let (mut name, mut level, mut png, mut time) = (None, None, None, Duration::ZERO);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("level") => level = Some(parser.value()?.string()?),
            Long("png") => png = Some(PathBuf::from(parser.value()?)),
            Long("time") => time = Duration::from_millis(parser.value()?.parse()?),
            Short('h') | Long("help") => {
                println!("{USAGE}");
                return Ok(());
            }
            Value(value) if name.is_none() => name = Some(value.string()?),
            _ => return Err(format!("{}\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let name = name.ok_or(format!("no map given\n{USAGE}"))?;
    let mut map = load(&name, level)?;
    if png.is_some() {
        map = map.as_exported();
    }
    let Vec2 { x, y } = map.bounds().size();
    if png.is_some() && (x.min(y) < 1.0 || x.max(y) > MAX_PNG_SIDE) {
        let message = format!("the map is {x}x{y} pixels; --png takes 1 to {MAX_PNG_SIDE} a side");
        return Err(map.error(message).into());
    }

    // miniquad panics when it cannot open a window.
    std::panic::set_hook(Box::new(|_| {
        fail("no display with OpenGL. Drawing needs one, even for --png: try `xvfb-run -a`")
    }));
    macroquad::Window::new(&name, async move {
        drop(std::panic::take_hook());
        set_default_filter_mode(FilterMode::Nearest);
        let Some(path) = png else {
            return show(&map, time).await;
        };
        if let Err(error) = export(&map, time, &path) {
            fail(format!("{}: {error}", path.display()));
        }
    });
    Ok(())
}

fn load(name: &str, level: Option<String>) -> Outcome<Map> {
    let assets = Assets::anywhere(".");
    // LDtk can also save a project as .json.
    let is_ldtk = name.to_lowercase().ends_with(".ldtk")
        || assets
            .text(name)
            .is_ok_and(|text| text.contains("\"jsonVersion\""));
    if !is_ldtk {
        let map = Map::load(&assets, name)?;
        return match level {
            Some(_) => Err(format!("{name}: --level is for LDtk projects").into()),
            None => Ok(map),
        };
    }
    let levels = Levels::load(&assets, name)?;
    let Some(level) = level else {
        return Ok(levels[0].clone());
    };
    let Some(index) = levels.index_of(&level) else {
        let names = Vec::from_iter(levels.iter().map(Map::name)).join(", ");
        return Err(format!("{name}: there is no level \"{level}\"; it has {names}").into());
    };
    Ok(levels[index].clone())
}

async fn show(map: &Map, start: Duration) {
    let mut centre = map.bounds().center();
    let mut zoom = 1.0_f32;
    let mut last_mouse = Vec2::ZERO;
    while !is_key_pressed(KeyCode::Escape) {
        let wheel = mouse_wheel().1;
        match get_char_pressed() {
            key if wheel > 0.0 || matches!(key, Some('+' | '=')) => zoom *= 2.0,
            key if wheel < 0.0 || key == Some('-') => zoom /= 2.0,
            _ => {}
        }
        zoom = zoom.clamp(0.25, 16.0);
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        let arrows = vec2(
            axis(KeyCode::Left, KeyCode::Right),
            axis(KeyCode::Up, KeyCode::Down),
        );
        centre += arrows * 600.0 * get_frame_time() / zoom;
        let mouse = Vec2::from(mouse_position());
        if is_mouse_button_down(MouseButton::Left) {
            centre -= (mouse - last_mouse) / zoom;
        }
        last_mouse = mouse;

        clear_background(map.background().unwrap_or(DARKGRAY));
        let window = Vec2::from(window::screen_size()).max(Vec2::ONE);
        let canvas = Canvas::fit(window / zoom, window);
        let view = canvas.look_from(centre - canvas.size() / 2.0);
        map.draw(view, start + Duration::from_secs_f64(get_time().max(0.0)));
        next_frame().await;
    }
}

fn export(map: &Map, time: Duration, path: &Path) -> Outcome {
    let whole = map.bounds();
    let (width, height) = (whole.w as usize, whole.h as usize);
    let file = std::fs::File::create(path)?;
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;

    let target = render_target(PIECE as u32, PIECE as u32);
    for top in (0..height).step_by(PIECE) {
        let draw = |left: usize| {
            let view = Rect::new(left as f32, top as f32, PIECE as f32, PIECE as f32);
            draw_piece(map, view.offset(whole.point()), time, &target)
        };
        let pieces: Vec<Image> = (0..width).step_by(PIECE).map(draw).collect();
        let mut row = Vec::new();
        for y in 0..PIECE.min(height - top) {
            row.clear();
            for piece in &pieces {
                row.extend_from_slice(&piece.bytes[y * PIECE * 4..][..PIECE * 4]);
            }
            row.truncate(width * 4);
            row.as_chunks_mut().0.iter_mut().for_each(unpremultiply);
            rows.write_all(&row)?;
        }
    }
    rows.finish()?;
    Ok(writer.finish()?)
}

fn draw_piece(map: &Map, view: Rect, time: Duration, target: &RenderTarget) -> Image {
    set_camera(&Camera2D {
        target: view.center(),
        zoom: 2.0 / view.size(),
        render_target: Some(target.clone()),
        ..Camera2D::default()
    });
    clear_background(map.background().unwrap_or(BLANK));
    // Unlike macroquad's own blending, this gets the alpha of the result right.
    Blend::Normal.draw(|| map.draw(view, time));
    set_default_camera(); // Changing the camera makes macroquad draw what it has queued.
    target.texture.get_texture_data()
}

/// Blending onto a transparent background leaves colours multiplied by their alpha.
fn unpremultiply(pixel: &mut [u8; 4]) {
    if let [colour @ .., alpha @ 1..=254] = pixel {
        let alpha = u32::from(*alpha);
        for part in colour {
            *part = ((u32::from(*part) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
}
