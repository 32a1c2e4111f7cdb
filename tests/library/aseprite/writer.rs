//! Writes Aseprite files, chunk by chunk.

use flate2::{Compression, write::ZlibEncoder};
use std::io::Write;

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;

#[derive(Clone)]
pub struct Ase {
    pub size: [u16; 2],
    pub depth: u16,
    pub flags: u32,
    pub transparent: u8,
    frames: Vec<(u16, Vec<Vec<u8>>)>,
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    pub kind: u16,
    pub depth: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer {
    flags: VISIBLE,
    kind: 0,
    depth: 0,
    mode: 0,
    opacity: 255,
};
pub const CHILD: Layer = Layer { depth: 1, ..LAYER };
pub const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub const TILEMAP: Layer = Layer { kind: 2, ..LAYER };

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub at: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
}

pub fn on(layer: u16) -> Cel {
    Cel {
        layer,
        at: [0, 0],
        opacity: 255,
        z_index: 0,
    }
}

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn block(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as u32 + 4]), body].concat()
}

impl Ase {
    /// An RGBA sprite with a first frame of 100 ms.
    pub fn new(width: u16, height: u16) -> Self {
        let frames = vec![(100, Vec::new())];
        Self {
            size: [width, height],
            depth: 32,
            flags: 1,
            transparent: 0,
            frames,
        }
    }

    pub fn frame(mut self, milliseconds: u16) -> Self {
        self.frames.push((milliseconds, Vec::new()));
        self
    }

    pub fn chunk(mut self, kind: u16, parts: &[&[u8]]) -> Self {
        let chunk = block(&[&words(&[kind]), &parts.concat()]);
        self.frames.last_mut().unwrap().1.push(chunk);
        self
    }

    pub fn layer(self, layer: Layer) -> Self {
        let fields = words(&[layer.flags, layer.kind, layer.depth, 0, 0, layer.mode]);
        let tileset = if layer.kind == 2 {
            longs(&[0])
        } else {
            Vec::new()
        };
        self.chunk(
            0x2004,
            &[&fields, &[layer.opacity, 0, 0, 0], &text("layer"), &tileset],
        )
    }

    pub fn any_cel(self, cel: Cel, kind: u16, content: &[&[u8]]) -> Self {
        let place = words(&[cel.layer, cel.at[0] as u16, cel.at[1] as u16]);
        let fields = words(&[kind, cel.z_index as u16]);
        self.chunk(
            0x2005,
            &[&place, &[cel.opacity], &fields, &[0; 5], &content.concat()],
        )
    }

    pub fn cel(self, cel: Cel, size: [u16; 2], pixels: &[u8]) -> Self {
        self.any_cel(cel, 2, &[&words(&size), &zlib(pixels)])
    }

    /// A cel of one pixel.
    pub fn dot(self, cel: Cel, pixel: [u8; 4]) -> Self {
        self.cel(cel, [1, 1], &pixel)
    }

    pub fn link(self, cel: Cel, frame: u16) -> Self {
        self.any_cel(cel, 1, &[&words(&[frame])])
    }

    pub fn tiles(self, cel: Cel, size: [u16; 2], cells: &[u32]) -> Self {
        let bits = longs(&[(1 << 29) - 1, 1 << 31, 1 << 30, 1 << 29]);
        let content = [
            &words(&size),
            &words(&[32]),
            &bits,
            &vec![0; 10],
            &zlib(&longs(cells)),
        ];
        self.any_cel(cel, 3, &content.map(Vec::as_slice))
    }

    pub fn tileset(self, count: u32, size: [u16; 2], pixels: &[u8]) -> Self {
        let (fields, data) = (longs(&[0, 2 | 4, count]), zlib(pixels));
        let length = longs(&[data.len() as u32]);
        self.chunk(
            0x2023,
            &[
                &fields,
                &words(&size),
                &[0; 16],
                &text("set"),
                &length,
                &data,
            ],
        )
    }

    pub fn palette(self, first: u32, colors: &[[u8; 4]]) -> Self {
        let end = first + colors.len() as u32;
        let entry = |color: &[u8; 4]| [words(&[1]), color.to_vec(), text("named")].concat();
        let entries = Vec::from_iter(colors.iter().flat_map(entry));
        self.chunk(0x2019, &[&longs(&[end, first, end - 1, 0, 0]), &entries])
    }

    pub fn tag(self, name: &str, frames: [u16; 2], direction: u8, repeats: u16) -> Self {
        let (head, repeats) = (
            words(&[1, 0, 0, 0, 0, frames[0], frames[1]]),
            words(&[repeats]),
        );
        self.chunk(
            0x2018,
            &[&head, &[direction], &repeats, &[0; 10], &text(name)],
        )
    }

    /// A nine-patch with a pivot. A key is its frame, its bounds and the pivot.
    pub fn slice(self, name: &str, keys: &[(u32, [i32; 4], [i32; 2])]) -> Self {
        let mut body = [longs(&[keys.len() as u32, 3, 0]), text(name)].concat();
        for (frame, bounds, pivot) in keys {
            body.extend(frame.to_le_bytes());
            body.extend(
                bounds
                    .iter()
                    .chain(&[7; 4])
                    .chain(pivot)
                    .flat_map(|n| n.to_le_bytes()),
            );
        }
        self.chunk(0x2022, &[&body])
    }

    pub fn bytes(&self) -> Vec<u8> {
        let count = self.frames.len() as u16;
        let mut header = words(&[0xa5e0, count, self.size[0], self.size[1], self.depth]);
        header.extend([longs(&[self.flags]), words(&[100, 0, 0, 0, 0])].concat());
        header.push(self.transparent);
        header.resize(124, 0);
        let frames = self.frames.iter().flat_map(|(time, chunks)| {
            block(&[
                &words(&[0xf1fa, chunks.len() as u16, *time, 0, 0, 0]),
                &chunks.concat(),
            ])
        });
        block(&[&header, &Vec::from_iter(frames)])
    }
}
