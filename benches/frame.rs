//! Sprites and allocations in a running game, beside bare macroquad: `cargo bench --bench frame`.
//! Needs a display. The run fails if a target is missed.

#[allow(dead_code)]
#[path = "../tests/maps/memory.rs"]
mod memory;

use macroquad::prelude::*;
use std::cell::RefCell;
use std::{env, process, time::Instant};
use tickquad::screens::Screens;
use tickquad::{Assets, Config, Frame, Game, Interpolated, Map, Result, Sheet, Texture, Tick};

const SPRITES: usize = 10_000;
const FRAMES: usize = 200;

/// A process can open one window, so each part runs as a child. It prints its figure last.
fn part(name: &str) -> f64 {
    let mut child = process::Command::new(env::current_exe().unwrap());
    let output = child
        .env("PART", name)
        .stderr(process::Stdio::inherit())
        .output()
        .unwrap();
    String::from_utf8(output.stdout)
        .unwrap()
        .trim()
        .parse()
        .expect("a display")
}

fn main() {
    let mut config = Config::new("tickquad-benchmark");
    config.folder = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/jrpg");
    match env::var("PART").as_deref() {
        Ok("sprites") => tickquad::run::<Crowd>(config),
        Ok("game") => tickquad::run::<Steady>(config),
        Ok(_) => macroquad::Window::new("bare", async {
            let counts = Samples::default();
            loop {
                draw_rectangle(0.0, 0.0, 9.0, 9.0, RED);
                counts.count_allocations();
                next_frame().await;
            }
        }),
        Err(_) => {
            let (sprites, game, bare) = (part("sprites"), part("game"), part("bare"));
            println!("{SPRITES} sprites, tickquad / draw_texture_ex: {sprites:.2} (at most 1.2)");
            println!("allocations a frame: {game} in a game, {bare} in bare macroquad");
            process::exit(i32::from(sprites > 1.2 || game > bare));
        }
    }
}

#[derive(Default)]
struct Samples(RefCell<Vec<f64>>);

impl Samples {
    /// After enough frames, prints the median and exits.
    fn add(&self, sample: f64) {
        let mut all = self.0.borrow_mut();
        all.push(sample);
        if all.len() == FRAMES {
            all.sort_by(f64::total_cmp);
            println!("{}", all[FRAMES / 2]);
            process::exit(0);
        }
    }

    fn count_allocations(&self) {
        self.add(memory::so_far().allocations as f64);
        memory::measure(|| {});
    }
}

/// A map, a sprite, text and a menu, with something moving.
struct Steady(Screens, Samples);

impl Game for Steady {
    type Data = (Map, Sheet);

    async fn load(assets: &Assets) -> Result<Self::Data> {
        Ok((
            assets.load("maps/overworld.tmx").await?,
            walker(assets).await?,
        ))
    }

    fn new(_: &Self::Data, tick: &mut Tick) -> Self {
        Self(Screens::new(tick, ""), Samples::default())
    }

    fn update(&mut self, _: &Self::Data, tick: &mut Tick) {
        self.0.update(tick);
    }

    fn draw(&self, (map, sheet): &Self::Data, frame: &Frame) {
        let at = Vec2::splat(frame.ticks as f32);
        map.draw(frame.canvas.look_from(at), frame.time);
        sheet.draw("walk", frame.ticks, at);
        frame
            .font
            .draw(format_args!("tick {}", frame.ticks), at, WHITE);
        self.0.draw(frame);
        self.1.count_allocations();
    }
}

async fn walker(assets: &Assets) -> Result<Sheet> {
    let sheet = Sheet::load(assets, "sprites/hero.png", 16, 16).await?;
    sheet
        .looping("idle", [0], 1)?
        .looping("jump", 4..8, 6)?
        .looping("walk", 0..4, 6)
}

struct Crowd(Vec<Interpolated<Vec2>>, Samples);

impl Game for Crowd {
    type Data = (Sheet, Texture);

    async fn load(assets: &Assets) -> Result<Self::Data> {
        Ok((
            walker(assets).await?,
            assets.load("sprites/hero.png").await?,
        ))
    }

    fn new(_: &Self::Data, _: &mut Tick) -> Self {
        Self(vec![Interpolated::default(); SPRITES], Samples::default())
    }

    fn update(&mut self, _: &Self::Data, tick: &mut Tick) {
        // Mostly off screen, to spare a software renderer. Neither contender culls.
        (self.0.iter_mut()).for_each(|at| at.set(vec2(tick.rng.between(0.0, 9000.0), 50.0)));
    }

    fn draw(&self, (sheet, texture): &Self::Data, frame: &Frame) {
        let ours = || {
            for (phase, at) in (0..).zip(&self.0) {
                sheet.draw("walk", frame.ticks + phase, at.at(frame.alpha));
            }
        };
        let bare = || {
            let (texture, source) = (texture.gpu(), Some(Rect::new(0.0, 0.0, 16.0, 16.0)));
            for at in self.0.iter().map(Interpolated::get) {
                draw_texture_ex(
                    texture,
                    at.x,
                    at.y,
                    WHITE,
                    DrawTextureParams {
                        source,
                        ..Default::default()
                    },
                );
            }
        };
        let time = |draw: &dyn Fn()| {
            frame.canvas.reset(); // hands the queue to the driver
            let start = Instant::now();
            draw();
            start.elapsed().as_secs_f64()
        };
        // In the order A B B A, so that neither always has the warmer caches.
        let [a, b, c, d] = [&ours as &dyn Fn(), &bare, &bare, &ours].map(time);
        self.1.add((a + d) / (b + c));
    }
}
