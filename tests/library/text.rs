use crate::images::{assets, mutations};
use crate::text_font;
use tickquad::{Asset, Assets, Font, Rng};

#[test]
fn wrapping_breaks_at_spaces_newlines_and_inside_long_words() {
    let font = Font::default();
    let wrap = |text, sample| Vec::from_iter(font.wrap(text, font.width(sample)));
    assert_eq!(
        wrap("000 000  000\r\n\n0", "000 000"),
        ["000 000", "000", "", "0"]
    );
    assert_eq!(wrap("00000 0", "00"), ["00", "00", "0", "0"]);
    assert_eq!(wrap("éà", ""), ["é", "à"]);
}

#[test]
fn wrapped_lines_fit_and_lose_no_letter() {
    let (font, mut rng) = (Font::default().with_size(24.0), Rng::new(1));
    for _ in 0..300 {
        let letters = [
            'i', 'W', 'é', 'Ł', '猫', 'e', '\u{301}', '-', ' ', ' ', '\n',
        ];
        let text: String = (0..60).map(|_| rng.pick(&letters).unwrap()).collect();
        let width = rng.between(20.0, 200.0);
        let lines = Vec::from_iter(font.wrap(&text, width));
        assert!(
            lines.iter().all(|line| font.width(line) <= width),
            "{lines:?}"
        );
        assert_eq!(
            lines.concat().replace(' ', ""),
            text.replace([' ', '\n'], "")
        );
    }
}

#[test]
fn width_is_of_the_longest_line_and_scales() {
    let font = Font::default();
    assert_eq!(font.width("0\n000\n00"), 3.0 * font.width(0));
    assert_eq!(font.with_size(24.0).width("Zoë"), 2.0 * font.width("Zoë"));
}

fn boxes() -> Font {
    let files = assets(&[("a.ttf", &text_font::bytes())]);
    Font::load(&files, "a.ttf").unwrap().with_size(8.0)
}

#[test]
fn a_letter_and_its_accent_measure_and_wrap_as_the_one_letter_that_is_drawn() {
    for (font, whole, apart) in [
        (Font::default(), "ï", "i\u{308}"),
        (boxes(), "é", "e\u{301}"),
    ] {
        assert_eq!(font.width(apart), font.width(whole));
        let (text, width) = (apart.repeat(3), font.width(whole.repeat(2)));
        let lines = Vec::from_iter(font.wrap(&text, width));
        assert_eq!(lines, [&apart.repeat(2), apart]);
    }
    // This font has no such mark, and draws a box for it, which still stays with its letter.
    let font = boxes();
    let lines = Vec::from_iter(font.wrap("ee\u{20d7}", font.width("ee")));
    assert_eq!(lines, ["e", "e\u{20d7}"]);
}

#[test]
fn a_font_measures_as_its_tables_say() {
    let font = boxes().with_size(16.0);
    assert_eq!(
        ["e", "eW", "猫"].map(|text| font.width(text)),
        [8.0, 250.0, 4.0]
    );
    assert_eq!(font.line_height(), 17.0);
}

#[test]
#[ignore = "needs fonts-dejavu-core"]
fn a_real_font_measures_as_another_reader_has_it() {
    let fonts = Assets::anywhere("/usr/share/fonts/truetype/dejavu");
    let font = Font::load(&fonts, "DejaVuSans.ttf")
        .unwrap()
        .with_size(40.0);
    let bytes = fonts.bytes("DejaVuSans.ttf").unwrap();
    let other = fontdue::Font::from_bytes(bytes, Default::default()).unwrap();
    // fontdue mistakes the font's Mac Roman map for Latin-1.
    let letters = (' '..='~').chain('\u{100}'..'\u{2000}');
    for letter in letters.filter(|&letter| other.has_glyph(letter)) {
        let miss = font.width(letter) - other.metrics(letter, 40.0).advance_width;
        assert!(miss.abs() < 0.001, "{letter:?}");
    }
    assert_eq!(font.width('é'), font.width('e'));
}

#[test]
fn a_damaged_font_measures_or_is_refused() {
    let mut loaded = 0;
    for bytes in mutations(&text_font::bytes(), 1000) {
        if let Ok(font) = Font::load(&assets(&[("a.ttf", &bytes)]), "a.ttf") {
            assert!(font.width("eé猫").is_finite() && font.line_height().is_finite());
            loaded += 1;
        }
    }
    assert!((100..990).contains(&loaded), "{loaded} loaded");
    let error = Font::load(&assets(&[("a.woff2", b"wOF2")]), "a.woff2").unwrap_err();
    assert!(error.message().starts_with("this is a WOFF font"));
}

#[test]
fn latin_text_breaks_where_unicode_allows() {
    let font = Font::default();
    let wrap = |text, sample| Vec::from_iter(font.wrap(text, font.width(sample)));
    assert_eq!(wrap("a well-known", "a well-know"), ["a well-", "known"]);
    assert_eq!(wrap("0 0—00", "0 0—0"), ["0 0—", "00"]);
    assert_eq!(wrap("Déjà vu !", "Déjà vu"), ["Déjà", "vu !"]);
    assert_eq!(wrap("0 0\u{a0}0", "0 00"), ["0", "0\u{a0}0"]);
    assert_eq!(wrap("  000", "  00"), ["  00", "0"]);
    assert_eq!(wrap("0\u{2028}0\r0\n", "000"), ["0", "0", "0"]);
    assert!(wrap("", "0").is_empty());
}

#[test]
fn japanese_lines_are_full_and_start_with_no_closing_mark() {
    // In the built-in font, each of these is the same box.
    let font = Font::default();
    let wrap = |text, sample| Vec::from_iter(font.wrap(text, font.width(sample)));
    assert_eq!(wrap("朝だ、起きて。", "猫猫猫"), ["朝だ、", "起き", "て。"]);
    assert_eq!(wrap("MP が足りない", "MP 猫猫"), ["MP が足", "りない"]);
    assert_eq!(wrap("彼は「OK」と", "猫猫猫猫"), ["彼は", "「OK」", "と"]);
    let text = "「ちょっと待って！」と、Alice は言った。コーヒー（200 円）をどうぞ。";
    for width in 40..300 {
        let lines = Vec::from_iter(font.wrap(text, width as f32));
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        for line in lines {
            assert!(font.width(line) <= width as f32, "{line}");
            assert!(
                !line.starts_with(['、', '。', '」', '）', '！', 'ー', 'っ']),
                "{line}"
            );
            assert!(!line.ends_with(['「', '（']), "{line}");
        }
    }
}
