//! PNG, JPEG, and the formats that are not read. The JPEGs here are 32x24: red and green above,
//! blue and white below.

mod gifs;

use macroquad::texture::Image;
use tickquad::{Asset, Assets, Config, Decoders, Result, Rng, Texture};

const BASELINE: &[u8] = include_bytes!("baseline.jpg");
const PROGRESSIVE: &[u8] = include_bytes!("progressive.jpg");

pub fn assets(files: &[(&str, &[u8])]) -> Assets {
    let leak = |&(name, bytes): &(&str, &[u8])| (&*name.to_owned().leak(), &*bytes.to_vec().leak());
    Assets::embedded(Vec::from_iter(files.iter().map(leak)).leak())
}

/// One row of RGBA pixels.
pub fn png(width: u32, pixels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(pixels)
        .unwrap();
    file
}

/// Seeded copies of `file`, each with a few bytes changed.
pub fn mutations(file: &[u8], count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(|seed| {
        let (mut rng, mut file) = (Rng::new(seed), file.to_vec());
        for _ in 0..rng.range(1..=4) {
            let at = rng.range(0..file.len() as i32) as usize;
            let bytes = [0, 1, 0x7f, 0x80, 0xff, file[at] ^ 1, rng.next_u32() as u8];
            file[at] = *rng.pick(&bytes).unwrap();
        }
        file
    })
}

fn load(bytes: &[u8]) -> Result<Image> {
    let texture = Texture::load(&assets(&[("a.png", bytes)]), "a.png")?;
    Ok(texture.image().clone())
}

/// The initial of the colour in each corner, row by row.
fn corners(image: &Image) -> String {
    let (right, bottom) = (u32::from(image.width) - 1, u32::from(image.height) - 1);
    let initial = |(x, y)| match <[u8; 4]>::from(image.get_pixel(x, y)) {
        [240..=255, 0..16, 0..16, 255] => 'r',
        [0..16, 240..=255, 0..16, 255] => 'g',
        [0..16, 0..16, 240..=255, 255] => 'b',
        [240..=255, 240..=255, 240..=255, 255] => 'w',
        _ => '?',
    };
    String::from_iter([(0, 0), (right, 0), (0, bottom), (right, bottom)].map(initial))
}

#[test]
fn an_indexed_png_of_any_depth_has_the_colours_that_the_png_crate_gives() {
    use png::BitDepth::{Eight, Four, One, Two};
    let mut rng = Rng::new(1);
    let mut noise = |count: usize| Vec::from_iter((0..count).map(|_| rng.next_u32() as u8));
    for depth in [One, Two, Four, Eight] {
        let (mut file, bits) = (Vec::new(), depth as usize);
        let mut encoder = png::Encoder::new(&mut file, 13, 5);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(depth);
        // Both are short, so some indices have no colour and some colours no alpha.
        encoder.set_palette(noise(3 * (3 << bits >> 2)));
        encoder.set_trns(noise(1 << bits >> 1));
        let indices = noise((13 * bits).div_ceil(8) * 5);
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(&indices).unwrap();
        writer.finish().unwrap();

        let expected = Image::from_file_with_format(&file, None).unwrap();
        assert_eq!(load(&file).unwrap().bytes, expected.bytes, "{depth:?}");
    }
}

#[test]
fn each_kind_of_jpeg_loads_whatever_it_is_named() {
    for file in [BASELINE, PROGRESSIVE, include_bytes!("cmyk.jpg")] {
        let image = load(file).unwrap();
        assert_eq!(
            (image.width, image.height, &*corners(&image)),
            (32, 24, "rgbw")
        );
    }
    assert_eq!(corners(&load(include_bytes!("gray.jpg")).unwrap()), "???w");
}

#[test]
fn a_photo_is_turned_upright() {
    let expected = [
        "rgbw", "grwb", "wbgr", "bwrg", "rbgw", "brwg", "wgbr", "gwrb",
    ];
    for (turn, expected) in (1..).zip(expected) {
        let big = [
            *b"MM\0*\0\0\0\x08\0\x01",
            [1, 0x12, 0, 3, 0, 0, 0, 1, 0, turn],
        ];
        let little = [
            *b"II*\0\x08\0\0\0\x01\0",
            [0x12, 1, 3, 0, 1, 0, 0, 0, turn, 0],
        ];
        for exif in [big.concat(), little.concat()] {
            let file = [
                &b"\xff\xd8\xff\xe1\0\x1cExif\0\0"[..],
                &exif,
                &BASELINE[2..],
            ]
            .concat();
            let image = load(&file).unwrap();
            assert_eq!(corners(&image), expected, "orientation {turn}");
            assert_eq!(image.width, if turn < 5 { 32 } else { 24 });
            let from_header = Decoders::ALL.open(&file).unwrap().size;
            assert_eq!(from_header.x, i32::from(image.width));
        }
    }
}

#[test]
fn a_jpeg_past_a_limit_is_refused() {
    let find = |file: &[u8], marker| {
        file.windows(2)
            .position(|pair| pair == [0xff, marker])
            .unwrap()
    };
    let mut wide = BASELINE.to_vec();
    wide[find(BASELINE, 0xc0) + 7] = 0xff;
    assert!(
        load(&wide)
            .unwrap_err()
            .message()
            .contains("the limit is 8192")
    );
    let (head, scans) = PROGRESSIVE[..PROGRESSIVE.len() - 2].split_at(find(PROGRESSIVE, 0xda));
    let endless = [head, &scans.repeat(99)].concat();
    assert!(
        load(&endless)
            .unwrap_err()
            .message()
            .contains("too many scans")
    );
}

#[test]
fn a_damaged_jpeg_loads_or_is_refused() {
    let mut loaded = 0;
    for file in mutations(BASELINE, 500).chain(mutations(PROGRESSIVE, 500)) {
        if let Ok(image) = load(&file) {
            assert_eq!(image.bytes.len(), image.width() * image.height() * 4);
            loaded += 1;
        }
    }
    assert!((100..900).contains(&loaded), "{loaded} loaded");
}

#[test]
fn one_set_of_assets_may_lack_a_decoder_that_another_has() {
    const FILES: &[(&str, &[u8])] = &[("a.jpg", BASELINE)];
    let mut config = Config::new("lean");
    config.embedded = Some(FILES);
    Texture::load(&config.assets(), "a.jpg").unwrap();
    config.decoders = Decoders::NONE;
    let error = Texture::load(&config.assets(), "a.jpg").unwrap_err();
    assert!(error.message().contains("no decoder"), "{error}");
    Texture::load(&Assets::embedded(FILES), "a.jpg").unwrap();
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (start, format) in [
        (&b"qoif"[..], "a QOI image"),
        (b"RIFF\0\0\0\0WEBPVP8 ", "a WebP image"),
        (b"8BPS\0\x01", "a Photoshop file"),
        (b"\0\0\0\x1cftypavif", "an AVIF image"),
        (
            b"\xef\xbb\xbf<?xml version='1.0'?>\r\n<svg>",
            "an SVG drawing",
        ),
        (b"\0\0\x02\0\0", "a TGA image"),
    ] {
        let expected =
            format!("a.png: this is {format}, which tickquad does not read; export it as a PNG");
        assert_eq!(load(start).unwrap_err().to_string(), expected);
    }
    assert!(load(b"").unwrap_err().message().contains("empty"));
}
