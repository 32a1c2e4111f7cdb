mod pictures;
mod refusals;
mod timing;
pub mod writer;

use crate::images::assets;
use tickquad::{Asset, Result, Sheet};
use writer::Ase;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn load(file: &Ase) -> Result<Sheet> {
    Asset::load(&assets(&[("a.aseprite", &file.bytes())]), "a.aseprite")
}

fn pixels(file: &Ase, frame: u32) -> Vec<[u8; 4]> {
    load(file).unwrap().image(frame).get_image_data().to_vec()
}
