//! A hit flash, a layer of lights, particles and two passes. Save a file in
//! `examples/assets/shader/` while it runs to see the change.

use macroquad::prelude::*;
use macroquad_particles::{BlendMode, ColorCurve, Emitter, EmitterConfig};
use std::cell::{LazyCell, RefCell};
use tickquad::{Action, Assets, Blend, Config, Frame, Game, Pose, Result};
use tickquad::{Shader, Texture, Tick, Timer};

const NIGHT: Color = Color::new(0.15, 0.15, 0.4, 1.0);
const FIRE: Vec2 = vec2(100.0, 126.0);

struct Data {
    forest: Texture,
    slime: Texture,
    light: Texture,
    flash: Shader,
    bloom: Shader,
    crt: Shader,
    /// Made when first drawn, since it needs a window.
    fire: LazyCell<RefCell<Emitter>>,
}

struct Clearing {
    hit: Timer,
    passes: bool,
}

impl Game for Clearing {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        Ok(Data {
            forest: assets.load("shader/forest.png").await?,
            slime: assets.load("shader/slime.png").await?,
            light: assets.load("arena/light.png").await?,
            flash: assets.load("shader/flash.glsl").await?,
            bloom: assets.load("shader/bloom.glsl").await?,
            crt: assets.load("shader/crt.glsl").await?,
            fire: LazyCell::new(|| RefCell::new(Emitter::new(flames()))),
        })
    }

    fn new(_: &Data, _: &mut Tick) -> Self {
        Self {
            hit: Timer::new(0),
            passes: true,
        }
    }

    fn update(&mut self, _: &Data, tick: &mut Tick) {
        self.hit.tick();
        if tick.input.pressed(Action::CONFIRM) {
            self.hit = Timer::new(15);
        }
        self.passes ^= tick.input.pressed(Action::CANCEL);
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        let canvas = frame.canvas;
        data.forest.draw(Vec2::ZERO);
        let flash = data.flash.with("amount", 1.0 - self.hit.progress());
        flash.draw(|| data.slime.draw(vec2(130.0, 100.0)));

        let lights = canvas.offscreen(NIGHT, || {
            Blend::Add.draw(|| {
                let firelight = Pose::at(FIRE).scale(1.8).tint(ORANGE);
                data.light.draw_posed(firelight);
                data.light.draw_posed(Pose::at(frame.pointer));
            });
        });
        Blend::Multiply.draw(|| lights.draw());
        canvas.confine(|| data.fire.borrow_mut().draw(FIRE));

        if self.passes {
            canvas.pass(&data.bloom.with("reach", 6.0 / canvas.size()));
            canvas.pass(&data.crt.with("bend", 0.2).with("split", 0.004));
        }
        let [hit, toggle] = [Action::CONFIRM, Action::CANCEL].map(|action| frame.prompt(action));
        let help = format!("{hit}: hit the slime   {toggle}: passes");
        frame.font.draw_centered(help, vec2(160.0, 158.0), WHITE);
    }
}

fn flames() -> EmitterConfig {
    EmitterConfig {
        amount: 50,
        lifetime: 0.8,
        lifetime_randomness: 0.5,
        initial_velocity: 35.0,
        initial_velocity_randomness: 0.7,
        initial_direction_spread: 1.0,
        size: 1.5,
        blend_mode: BlendMode::Additive,
        colors_curve: ColorCurve {
            start: GOLD,
            mid: ORANGE,
            end: RED.with_alpha(0.0),
        },
        ..Default::default()
    }
}

fn main() {
    let mut config = Config::new("shader");
    config.folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
    tickquad::run::<Clearing>(config);
}
