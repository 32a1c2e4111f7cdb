//! A test card of shaders, layers, passes and cameras. `card.json` lists what it must show.
//! It logs a line of JSON in each frame, and Cancel makes it panic inside a layer.

use macroquad::prelude::*;
use macroquad_particles::{Emitter, EmitterConfig};
use std::cell::{LazyCell, RefCell};
use std::f32::consts::FRAC_PI_2;
use tickquad::{Action, Assets, Blend, Camera, Canvas, Config, Frame, Game, Result};
use tickquad::{Pose, Rng, Shader, Texture, Tick};

const GREY: Color = Color::new(0.5, 0.5, 0.5, 1.0);
const R: Color = Color::new(1.0, 0.0, 0.0, 1.0);
const G: Color = Color::new(0.0, 1.0, 0.0, 1.0);
const B: Color = Color::new(0.0, 0.0, 1.0, 1.0);

struct Data {
    paint: Shader,
    cycle: Shader,
    pictures: [Texture; 2],
    /// More than any GPU takes: green, and then blue.
    long: Texture,
    emitter: LazyCell<RefCell<Emitter>>,
}

struct Card {
    cameras: [Camera; 2],
    aims: u64,
    breaks: bool,
}

impl Game for Card {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        // Any others are only compiled.
        assets.load_all::<Shader>("", "glsl").await?;
        let picture = |r, b| Image::gen_image_color(3, 3, Color::new(r, 1.0, b, 1.0));
        let mut long = Image::gen_image_color(40_000, 1, G);
        long.get_image_data_mut()[30_000..].fill(B.into());
        Ok(Data {
            long: Texture::from_image(long),
            paint: assets.load("paint.glsl").await?,
            cycle: assets.load("cycle.glsl").await?,
            pictures: [picture(1.0, 0.0), picture(0.0, 1.0)].map(Texture::from_image),
            emitter: LazyCell::new(one_particle),
        })
    }

    fn configure(conf: &mut macroquad::conf::Conf) {
        conf.miniquad_conf.window_width = 640;
        conf.miniquad_conf.window_height = 360;
        conf.miniquad_conf.sample_count = 4;
    }

    fn new(_: &Data, tick: &mut Tick) -> Self {
        let cameras = [(0.0, 2.0, 0.0), (160.0, 1.0, FRAC_PI_2)].map(|(x, zoom, angle)| {
            let mut camera = Camera::new(tick.size());
            camera.viewport = Rect::new(x, 40.0, 160.0, 100.0);
            (camera.zoom, camera.angle) = (zoom, angle);
            camera.jump(vec2(1000.0, 1000.0));
            camera
        });
        Self {
            cameras,
            aims: hash_of_aims(),
            breaks: false,
        }
    }

    fn update(&mut self, _: &Data, tick: &mut Tick) {
        self.breaks |= tick.input.pressed(Action::CANCEL);
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        let canvas = frame.canvas;
        canvas.fill(GREY);
        draw_shaders(data, canvas);
        let layer = canvas.offscreen(BLANK, || {
            cell(11, R.with_alpha(0.5));
            canvas.offscreen(BLANK, || cell(12, B)).draw();
            data.paint
                .draw(|| assert!(!self.breaks, "broken in a layer"));
        });
        layer.draw();
        let sampling = data.paint.with("shows_picture", 1.0);
        let sampling = sampling.with("spot", vec2(250.0 / 320.0, 170.0 / 180.0));
        sampling.with("picture", &layer).draw(|| cell(13, R));

        let squeezed = Pose::at(vec2(280.0, 20.0)).origin(Vec2::ZERO);
        data.long.draw_posed(squeezed.stretch(vec2(0.0005, 20.0)));
        let params = DrawTextureParams {
            source: Some(Rect::new(20_000.0, 0.0, 20_000.0, 1.0)),
            dest_size: Some(vec2(20.0, 20.0)),
            ..Default::default()
        };
        draw_texture_ex(data.long.gpu(), 300.0, 20.0, WHITE, params);

        self.draw_cameras(data, frame);

        canvas.reset();
        for x in [20.0, 0.0] {
            draw_rectangle(x, 160.0, 20.0, 20.0, R);
            draw_rectangle(x, 160.0, 20.0, 20.0, R.with_alpha(0.5)); // lowers the window's alpha
            canvas.pass(&data.cycle);
        }
        draw_rectangle(40.0, 160.0, 20.0, 20.0, R);
        let (ticks, scale, aims) = (frame.ticks, canvas.scale(), self.aims);
        let line = format!(r#"{{"build":1,"ticks":{ticks},"scale":{scale},"note":"{aims}"}}"#);
        println!("{line}");
    }
}

impl Card {
    fn draw_cameras(&self, data: &Data, frame: &Frame) {
        let (canvas, [left, right]) = (frame.canvas, &self.cameras);
        canvas.look_through(left, frame.alpha);
        let lights = canvas.offscreen(B, || {
            draw_circle(1000.0, 985.0, 6.0, R);
            Blend::Add.draw(|| draw_circle(1000.0, 985.0, 6.0, G));
        });
        Blend::Multiply.draw(|| lights.draw());
        draw_rectangle(1010.0, 900.0, 500.0, 200.0, G);

        canvas.look_through(right, frame.alpha);
        draw_rectangle(1025.0, 995.0, 10.0, 10.0, G);
        let corner = right.to_world(vec2(320.0, 140.0));
        canvas.confine(|| data.emitter.borrow_mut().draw(corner));
    }
}

fn draw_shaders(data: &Data, canvas: Canvas) {
    let paint = &data.paint;
    cell(0, R);
    paint.with("ink", G).draw(|| cell(1, R));
    paint.with("ink", B).draw(|| {
        canvas.reset();
        cell(2, R);
    });
    paint.with("inc", G).with("ink", 1.0).draw(|| cell(3, R));
    let parts = paint.with("parts", &[Vec3::X, Vec3::Z, Vec3::Y][..]);
    parts.with("count", 2).draw(|| cell(4, R));
    for (column, picture) in (5..).zip(&data.pictures) {
        let sampling = paint.with("shows_picture", 1.0).with("picture", picture);
        sampling.draw(|| cell(column, R));
    }
    Blend::Add.draw(|| cell(7, R));
    Blend::Multiply.draw(|| cell(8, R.with_alpha(0.5)));
    Blend::Add.draw(|| paint.with("ink", B).draw(|| cell(9, R)));
    let green = paint.with("ink", G);
    green.draw(|| Blend::Multiply.draw(|| cell(10, R)));
}

fn cell(column: u8, color: Color) {
    draw_rectangle(f32::from(column) * 20.0, 0.0, 20.0, 20.0, color);
}

/// A white square, 40 pixels wide, that stays on its emitter.
fn one_particle() -> RefCell<Emitter> {
    let mut emitter = Emitter::new(EmitterConfig {
        emitting: false,
        local_coords: true,
        lifetime: 1e6,
        initial_velocity: 0.0,
        size: 20.0,
        ..Default::default()
    });
    emitter.emit(Vec2::ZERO, 1);
    RefCell::new(emitter)
}

/// The sum that `tests/library/camera.rs` pins, for other platforms to match.
fn hash_of_aims() -> u64 {
    let (mut camera, mut rng) = (Camera::new(vec2(320.0, 180.0)), Rng::new(7));
    camera.bounds = Some(Rect::new(0.0, 0.0, 2000.0, 1500.0));
    (camera.lag, camera.dead_zone) = (5.0, vec2(30.0, 20.0));
    camera.shake(4.0, 600);
    let mut aims = Vec::new();
    for _ in 0..500 {
        (camera.zoom, camera.angle) = (rng.between(0.5, 3.0), rng.between(-9.0, 9.0));
        camera.follow(vec2(rng.between(0.0, 2000.0), rng.between(0.0, 1500.0)));
        aims.push(camera.to_world(vec2(17.0, 140.0)));
    }
    tickquad::hash(&(&camera, aims))
}

pub fn main() {
    tickquad::run::<Card>(Config::new("card"));
}
