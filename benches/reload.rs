//! Saving one picture of a large project, against loading them all. Only a debug build reloads:
//! `cargo bench --profile dev --bench reload`. Needs a display, and Linux for the memory.

mod resident;

use macroquad::prelude::*;
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{env, fs, process};
use tickquad::{Assets, Config, Frame, Game, Result, Rng, Texture, Tick};

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/large-project");
const PICTURES: usize = 128;
const SIDE: u16 = 1024;

fn path(picture: usize) -> String {
    format!("{FOLDER}/{picture}.png")
}

struct Gallery;

impl Game for Gallery {
    type Data = Vec<Texture>;

    async fn load(assets: &Assets) -> Result<Self::Data> {
        static FIRST: OnceLock<(Duration, u64)> = OnceLock::new();
        let start = Instant::now();
        let mut all = Vec::new();
        for picture in 0..PICTURES {
            // Not awaited, or the loading screen's frames would count.
            all.push(tickquad::Asset::load(assets, &format!("{picture}.png"))?);
        }
        let time = start.elapsed();
        let memory = resident::megabytes(process::id(), "VmHWM:") as u64;
        if let Some((first_time, first_memory)) = FIRST.get() {
            let share = time.div_duration_f64(*first_time);
            println!("{PICTURES} pictures of {SIDE}×{SIDE}: {first_time:.1?}, {first_memory} MB");
            println!("after one is saved: {time:.1?} ({share:.3}×), {memory} MB at the peak");
            process::exit(0);
        }
        FIRST.set((time, memory)).unwrap();
        Ok(all)
    }

    fn new(_: &Self::Data, _: &mut Tick) -> Self {
        Self
    }

    fn update(&mut self, _: &Self::Data, tick: &mut Tick) {
        if tick.count() == 60 {
            fs::copy(path(1), path(0)).unwrap();
        }
    }

    fn draw(&self, _: &Self::Data, _: &Frame) {}
}

fn main() {
    if !cfg!(debug_assertions) {
        return println!("SKIPPED the reload: it needs `--profile dev`");
    }
    // cargo passes `--bench`, which a game refuses.
    if env::args().len() > 1 {
        let status = process::Command::new(env::current_exe().unwrap()).status();
        return assert!(status.unwrap().success());
    }
    let (mut picture, mut rng) = (Image::gen_image_color(SIDE, SIDE, BLACK), Rng::new(1));
    for run in picture.get_image_data_mut().chunks_mut(8) {
        run.fill([rng.between(0.0, 255.0) as u8, 80, 160, 255]);
    }
    fs::create_dir_all(FOLDER).unwrap();
    picture.export_png(&path(0));
    for picture in 1..PICTURES {
        fs::copy(path(0), path(picture)).unwrap();
    }
    let mut config = Config::new("tickquad-benchmark");
    config.folder = FOLDER;
    tickquad::run::<Gallery>(config);
}
