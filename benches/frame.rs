//! Sprites, text and allocations, beside bare macroquad: `cargo bench --bench frame`.
//! Needs a display. The run fails if a target is missed.

#[allow(dead_code)]
#[path = "../tests/library/memory.rs"]
mod memory;
mod resident;

use macroquad::prelude::*;
use std::cell::RefCell;
use std::{env, path::Path, process, time::Instant};
use tickquad::screens::Screens;
use tickquad::{Asset, Font, Pose};
use tickquad::{Assets, Config, Frame, Game, Interpolated, Map, Result, Sheet, Texture, Tick};

const SPRITES: usize = 10_000;
const MIXED: usize = 3000;
const FRAMES: usize = 200;
/// From Debian's `fonts-noto-cjk`.
const LARGE_FONT: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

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
        Ok("sprites") => tickquad::run::<Crowd<false>>(config),
        Ok("turned") => tickquad::run::<Crowd<true>>(config),
        Ok("sheets") => tickquad::run::<Mixed>(config),
        Ok("smooth sheets") => {
            config.pixel_art = false;
            tickquad::run::<Mixed>(config);
        }
        Ok("text") => macroquad::Window::new("text", large_font()),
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
            let turned = part("turned");
            println!("the same, rotated: {turned:.2} (at most 0.7)");
            let [mixed, smooth] = ["sheets", "smooth sheets"].map(part);
            println!("{MIXED} sprites, eight sheets / one: {mixed:.2} (at most 1.3)");
            println!("the same, in smooth art: {smooth:.2} (at most 1.3)");
            println!("allocations a frame: {game} in a game, {bare} in bare macroquad");
            let mut missed = sprites > 1.2 || turned > 0.7 || game > bare;
            missed |= mixed.max(smooth) > 1.3;
            if Path::new(LARGE_FONT).exists() {
                let megabytes = part("text");
                println!("Noto Sans CJK, 3000 glyphs drawn: {megabytes:.0} MB (at most 100)");
                missed |= megabytes > 100.0;
            } else {
                println!("SKIPPED the text: there is no {LARGE_FONT}");
            }
            process::exit(i32::from(missed));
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

struct Crowd<const TURNED: bool>(Vec<Interpolated<Vec2>>, Samples);

impl<const TURNED: bool> Game for Crowd<TURNED> {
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
        let angle = |at: Vec2| if TURNED { at.x / 1500.0 } else { 0.0 };
        let ours = || {
            for (phase, at) in (0..).zip(&self.0) {
                let (ticks, at) = (frame.ticks + phase, at.at(frame.alpha));
                if TURNED {
                    sheet.draw_posed("walk", ticks, Pose::at(at).rotation(angle(at)));
                } else {
                    sheet.draw("walk", ticks, at);
                }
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
                        rotation: angle(at),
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

/// Sprites from eight sheets in mixed order, against as many from one.
struct Mixed(Vec<(usize, Vec2)>, Samples);

impl Game for Mixed {
    type Data = Vec<Sheet>;

    async fn load(assets: &Assets) -> Result<Vec<Sheet>> {
        let hero: Texture = assets.load("sprites/hero.png").await?;
        let sheet = |_| Sheet::from_texture(Texture::from_image(hero.image().clone()), 16, 16);
        (0..8).map(sheet).collect()
    }

    fn new(_: &Vec<Sheet>, tick: &mut Tick) -> Self {
        let sprite = |_| {
            let at = vec2(tick.rng.between(0.0, 9000.0), 50.0);
            (tick.rng.range(0..8) as usize, at)
        };
        Self((0..MIXED).map(sprite).collect(), Samples::default())
    }

    fn update(&mut self, _: &Vec<Sheet>, _: &mut Tick) {}

    fn draw(&self, sheets: &Vec<Sheet>, frame: &Frame) {
        let time = |count: usize| {
            let start = Instant::now();
            for (number, &(sheet, at)) in (0..).zip(&self.0) {
                sheets[sheet % count].draw_frame(number % 8, at);
            }
            frame.canvas.reset(); // the driver's time counts, since draw calls are what differs
            start.elapsed().as_secs_f64()
        };
        frame.canvas.reset();
        let [a, b, c, d] = [8, 1, 1, 8].map(time);
        self.1.add((a + d) / (b + c));
    }
}

/// Draws 30 pages of 100 new glyphs at 48 pixels, and prints how far the peak of memory rose.
async fn large_font() {
    next_frame().await;
    let before = resident::megabytes(process::id(), "VmRSS:");
    let font = Font::load(&Assets::anywhere("."), LARGE_FONT).unwrap();
    let (font, mut letters) = (font.with_size(48.0), '一'..);
    let mut times = Vec::new();
    for _ in 0..30 {
        let page = String::from_iter(letters.by_ref().take(100));
        next_frame().await;
        let start = Instant::now();
        font.draw_wrapped(&page, Rect::new(0.0, 0.0, 800.0, 600.0), WHITE);
        times.push(start.elapsed());
    }
    next_frame().await;
    times.sort();
    eprintln!(
        "100 new glyphs: median {:.1?}, longest {:.1?}",
        times[15], times[29]
    );
    println!("{}", resident::megabytes(process::id(), "VmHWM:") - before);
}
