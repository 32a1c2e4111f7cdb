//! How loading grows with the number of files.

use std::time::{Duration, Instant};
use tickquad::{Asset, Assets, Texture};

const PICTURE: &[u8] = include_bytes!("../assets/blank/player.png");

fn least_time_to_load(files: usize) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let names = Vec::from_iter((0..files).map(|n| format!("Picture é {n}.png")));
    for name in &names {
        std::fs::write(folder.path().join(name), PICTURE).unwrap();
    }
    let load = |_| {
        let start = Instant::now();
        let assets = Assets::folder(&folder);
        for name in &names {
            Texture::load(&assets, name).unwrap();
        }
        start.elapsed()
    };
    (0..15).map(load).min().unwrap()
}

fn main() {
    let (few, many) = (least_time_to_load(400), least_time_to_load(4000));
    let ratio = many.div_duration_f64(few);
    println!("400 images: {few:.1?}; 4,000: {many:.1?}, {ratio:.1} times as long");
}
