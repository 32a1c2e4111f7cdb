//! Kerning, variable fonts, fallbacks and BMFonts.

#[cfg(target_os = "linux")]
mod drawn;

use crate::images::{assets, mutations, png};
use crate::text_font;
use tickquad::{Asset, Font, Result};

/// "A" and "V" are 600 units of 1,000 wide, and both `GPOS` and `kern` take 200 from the pair.
const KERNED: &[u8] = include_bytes!("kerned.ttf");

pub fn load(bytes: &[u8]) -> Font {
    Font::load(&assets(&[("a.ttf", bytes)]), "a.ttf").unwrap()
}

pub fn kerned() -> Font {
    load(KERNED).with_size(100.0)
}

#[test]
fn a_pair_is_kerned_once_by_either_table() {
    let without = |tags: &[&[u8; 4]]| {
        let mut bytes = KERNED.to_vec();
        for tag in tags {
            let at = bytes.windows(4).position(|it| it == *tag).unwrap();
            bytes[at + 3] += 1;
        }
        load(&bytes).with_size(100.0).width("AV")
    };
    let widths = [&[][..], &[b"GPOS"], &[b"kern"], &[b"GPOS", b"kern"]].map(without);
    assert_eq!(widths, [100.0, 100.0, 100.0, 120.0]);
    assert_eq!(kerned().width("A\nV"), 60.0);
    assert_eq!(Vec::from_iter(kerned().wrap("AVAV", 100.0)), ["AV", "AV"]);
}

#[test]
fn a_damaged_kerned_or_variable_font_measures_or_is_refused() {
    for file in [KERNED, include_bytes!("thin-default.ttf")] {
        for bytes in mutations(file, 500) {
            if let Ok(font) = Font::load(&assets(&[("a.ttf", &bytes)]), "a.ttf") {
                assert!(font.with_weight(700).width("AVI").is_finite());
            }
        }
    }
}

#[test]
fn a_missing_letter_comes_from_the_fallback_and_then_the_built_in_font() {
    let (boxes, built_in) = (load(&text_font::bytes()), Font::default());
    let both = kerned().with_fallback(&boxes);
    assert_eq!(both.width("AVe"), 150.0);
    assert_eq!(both.line_height(), kerned().line_height());
    assert_eq!(both.width("ł"), built_in.with_size(100.0).width("ł"));
    assert_eq!(boxes.width("ł"), built_in.width("ł"));
    assert_eq!(
        built_in.with_fallback(&boxes).width("eW"),
        built_in.width("eW")
    );
}

#[test]
fn a_no_break_space_is_a_space_and_a_zero_width_space_is_nothing() {
    for font in [Font::default(), kerned(), bmfont(TEXT.as_bytes()).unwrap()] {
        assert_eq!(font.width("A\u{a0}V"), font.width("A V"));
        assert_eq!(font.width("\u{feff}A\u{200b}V\u{fe0f}"), font.width("AV"));
        let lines = Vec::from_iter(font.wrap("II\u{200b}III", font.width("IIII")));
        assert_eq!(lines, ["II\u{200b}", "III"]);
    }
}

const TEXT: &str = r#"info face="My Font" size=-8 padding=0,0,0,0
common lineHeight=10 base=8 scaleW=4 scaleH=1 pages=1 packed=0
page id=0 file="my page.png"
chars count=2
char id=65   x=0  y=0  width=2  height=1  xoffset=1  yoffset=3  xadvance=9  page=0 chnl=15
char id=86 letter=""" x=2 y=0 width=2 height=1 xoffset=-1 yoffset=0 xadvance=7 page=0 chnl=15
kerning first=65 second=86 amount=-2
"#;

fn bmfont_with(file: &[u8], pixels: [[u8; 4]; 4]) -> Result<Font> {
    let page = png(4, pixels.as_flattened());
    let files = assets(&[("fonts/a.fnt", file), ("fonts/my page.png", &page)]);
    Font::load(&files, "fonts/a.fnt")
}

fn bmfont(file: &[u8]) -> Result<Font> {
    bmfont_with(file, [[255; 4], [255; 4], [255; 4], [0; 4]])
}

/// The same font in each form that tools export.
fn forms() -> Vec<Vec<u8>> {
    let xml = r#"<?xml version="1.0"?>
<font><info face="My Font" size="8"/><common lineHeight="10" base="8" />
  <pages><page id="0" file="C:\art\my page.png"/></pages>
  <chars count="2">
    <char id="65" x="0" y="0" width="2" height="1" xoffset="1" yoffset="3" xadvance="9"/>
    <char id='86' x='2' y='0' width='2' height='1'
          xoffset='-1' yoffset='0' xadvance='7'></char>
  </chars><kernings><kerning first="65" second="86" amount="-2"/></kernings></font>"#;
    let json = r#"{ "pages": ["my page.png"], "info": { "size": 8 },
  "common": { "lineHeight": 10, "base": 8 }, "kernings": [{ "first": 65, "second": 86, "amount": -2 }],
  "chars": [
    { "id": 65, "x": 0, "y": 0, "width": 2, "height": 1, "xoffset": 1, "yoffset": 3, "xadvance": 9 },
    { "id": 86, "x": 2, "y": 0, "width": 2, "height": 1, "xoffset": -1, "yoffset": 0, "xadvance": 7 }] }"#;
    let words = |words: &[i16]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
    let letters = [
        [65, 0, 0, 0, 2, 1, 1, 3, 9, 0xf00],
        [86, 0, 2, 0, 2, 1, -1, 0, 7, 0xf00],
    ];
    let blocks = [
        [words(&[-8, 0, 100, 1, 0, 0, 0]), b"My Font\0".into()].concat(),
        [words(&[10, 8, 4, 1, 1]), vec![0; 5]].concat(),
        b"my page.png\0".into(),
        words(letters.as_flattened()),
        words(&[65, 0, 86, 0, -2]),
    ];
    let mut binary = b"BMF\x03".to_vec();
    for (id, block) in (1..).zip(blocks) {
        binary.extend([&[id][..], &(block.len() as u32).to_le_bytes(), &block].concat());
    }
    let from_windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    vec![
        TEXT.into(),
        from_windows.into(),
        xml.into(),
        json.into(),
        binary,
    ]
}

#[test]
fn a_bmfont_measures_alike_in_each_form() {
    for file in forms() {
        let font = bmfont(&file).unwrap();
        assert_eq!((font.size(), font.line_height()), (8.0, 10.0));
        assert_eq!(["AV", "VA"].map(|text| font.width(text)), [14.0, 16.0]);
        assert_eq!(font.with_size(16.0).width("AV"), 28.0);
        for damaged in mutations(&file, 200).filter_map(|file| bmfont(&file).ok()) {
            assert!(damaged.width("AV猫").is_finite());
        }
    }
}

#[test]
fn a_mistake_in_a_bmfont_is_named() {
    for (right, wrong, words) in [
        (
            "my page",
            "gone",
            "fonts/a.fnt: its page cannot be read: fonts/gone.png",
        ),
        ("x=2", "x=3", "char 86 lies outside its page, which is 4x1"),
        (
            "xadvance=9",
            "xadvance=wide",
            "`char id=65` has `xadvance=wide`",
        ),
        ("page=0", "page=1", "char 65 is on page 1"),
        (TEXT, "MZ", "not a BMFont"),
    ] {
        let error = bmfont(TEXT.replace(right, wrong).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
