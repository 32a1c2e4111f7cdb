//! GIFs, as pictures and as animations. Pixels are written as letters: `r`, `g`, `b`, or `.` for
//! a clear one.

use super::{assets, mutations};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use macroquad::texture::Image;
use tickquad::{Asset, Result, Sheet, Texture};

const PALETTE: [u8; 12] = [255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9];

/// A frame of `rows`, which are set apart by spaces, with its top left at `left` and `top`.
fn frame(left: u16, top: u16, rows: &str) -> Frame<'static> {
    let indices = rows.chars().filter_map(|letter| "rgb.".find(letter));
    Frame {
        left,
        top,
        width: rows.split(' ').next().unwrap().len() as u16,
        height: rows.split(' ').count() as u16,
        transparent: Some(3),
        buffer: indices.map(|index| index as u8).collect(),
        ..Frame::default()
    }
}

fn file([width, height]: [u16; 2], repeat: Option<Repeat>, frames: &[Frame]) -> Vec<u8> {
    let mut encoder = Encoder::new(Vec::new(), width, height, &PALETTE).unwrap();
    if let Some(repeat) = repeat {
        encoder.set_repeat(repeat).unwrap();
    }
    for frame in frames {
        encoder.write_frame(frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn load<T: Asset>(file: &[u8]) -> Result<T> {
    T::load(&assets(&[("a.gif", file)]), "a.gif")
}

fn letters(image: &Image) -> String {
    let letter = |pixel: &[u8; 4]| match pixel {
        [255, 0, 0, 255] => 'r',
        [0, 255, 0, 255] => 'g',
        [0, 0, 255, 255] => 'b',
        [0, 0, 0, 0] => '.',
        _ => '?',
    };
    let rows = image.get_image_data().chunks(image.width());
    Vec::from_iter(rows.map(|row| String::from_iter(row.iter().map(letter)))).join(" ")
}

fn shown(file: &[u8]) -> Vec<String> {
    let sheet: Sheet = load(file).unwrap();
    Vec::from_iter((0..sheet.frame_count()).map(|frame| letters(&sheet.image(frame))))
}

#[test]
fn each_frame_lies_over_what_the_one_before_left() {
    for (dispose, last) in [
        (DisposalMethod::Any, "brr rgr"),
        (DisposalMethod::Keep, "brr rgr"),
        (DisposalMethod::Background, "brr r.."),
        (DisposalMethod::Previous, "brr rrr"),
    ] {
        let mut middle = frame(1, 1, "g.");
        middle.dispose = dispose;
        let frames = [frame(0, 0, ".rr rrr"), middle, frame(0, 0, "b")];
        let file = file([3, 2], None, &frames);
        assert_eq!(shown(&file), [".rr rrr", ".rr rgr", last]);
        assert_eq!(letters(load::<Texture>(&file).unwrap().image()), ".rr rrr");
    }
}

#[test]
fn a_frame_may_be_interlaced_have_its_own_colours_or_overhang() {
    let mut interlaced = frame(0, 0, "r g b");
    interlaced.interlaced = true;
    let mut recoloured = frame(0, 0, "r");
    recoloured.palette = Some(vec![0, 255, 0]);
    let frames = [
        interlaced,
        recoloured,
        frame(0, 2, "rb bb"),
        frame(7, 0, "b"),
    ];
    // The first frame is larger than the canvas that the file gives.
    let file = file([0, 1], None, &frames);
    assert_eq!(shown(&file), ["r b g", "g b g", "g b r", "g b r"]);
}

#[test]
fn delays_and_repeats_are_those_of_a_browser() {
    let frames = [0, 1, 2, 30].map(|delay| Frame {
        delay,
        ..frame(0, 0, "r")
    });
    for (repeat, duration, ends) in [
        (Some(Repeat::Infinite), 52, false),
        (Some(Repeat::Finite(2)), 156, true),
        (None, 52, true),
    ] {
        let sheet: Sheet = load(&file([1, 1], repeat, &frames)).unwrap();
        let sheet = sheet.with_tick_rate(100);
        let shown = [9, 10, 19, 20, 21, 22, 51].map(|ticks| sheet.frame("", ticks));
        assert_eq!(shown, [0, 1, 1, 2, 2, 3, 3]);
        assert_eq!(sheet.duration(""), duration);
        assert_eq!(sheet.finished("", duration), ends);
    }
}

#[test]
fn a_gif_past_a_limit_is_refused_before_any_pixel_is_read() {
    let dots = |count| vec![frame(0, 0, "r"); count];
    // Frames that claim 8192x8192 pixels, and hold one.
    let mut overhanging = file([1, 1], None, &dots(4));
    for at in 40..overhanging.len() {
        if overhanging[at..].starts_with(b",\0\0\0\0\x01\0\x01\0") {
            overhanging[at + 5..at + 9].copy_from_slice(&[0, 32, 0, 32]);
        }
    }
    let (one, two) = (file([1, 1], None, &dots(1)), file([1, 1], None, &dots(2)));
    let (head, dot) = (&one[..one.len() - 1], &two[one.len() - 1..two.len() - 1]);
    for (file, expected) in [
        (file([8193, 1], None, &dots(1)), "the limit is 8192 a side"),
        (file([8192, 8192], None, &dots(3)), "3 frames of 8192x8192"),
        (overhanging, "its frames are too large"),
        ([head, &dot.repeat(65_535)].concat(), "the limit is 65535"),
        (file([1, 1], None, &[]), "not a readable GIF"),
    ] {
        let error = load::<Sheet>(&file).unwrap_err();
        assert!(error.message().contains(expected), "{error}");
    }
}

#[test]
fn a_damaged_gif_loads_or_is_refused() {
    let frames = [frame(0, 0, "rgbr gb.g bbbb"), frame(1, 1, "g. rr")];
    let file = file([4, 3], Some(Repeat::Infinite), &frames);
    for end in 4..file.len() {
        let error = load::<Sheet>(&file[..end]).unwrap_err().to_string();
        assert!(error.starts_with("a.gif: not a readable GIF"), "{error}");
    }
    let mut loaded = 0;
    for mut file in mutations(&file, 1000) {
        (file[7], file[9]) = (0, 0); // a large canvas is only slow
        if let Ok(sheet) = load::<Sheet>(&file) {
            assert!(sheet.frame("", sheet.duration("")) < sheet.frame_count());
            loaded += 1;
        }
    }
    assert!((100..900).contains(&loaded), "{loaded} loaded");
}
