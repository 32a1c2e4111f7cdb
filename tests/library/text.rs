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
        let letters = ['i', 'W', 'é', 'Ł', '猫', ' ', ' ', '\n'];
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
    assert_eq!(font.width("e\u{301}"), font.width("e"));
}

fn measures_as_fontdue(bytes: &[u8], letters: impl Iterator<Item = char>) {
    let font = Font::load(&assets(&[("a.ttf", bytes)]), "a.ttf").unwrap();
    let released = fontdue::Font::from_bytes(bytes, Default::default()).unwrap();
    let mut rng = Rng::new(1);
    for letter in letters.filter(|letter| !letter.is_control()) {
        let size = rng.between(1.0, 200.0);
        let advance = |letter| released.metrics(letter, size).advance_width;
        let font = font.with_size(size);
        let width = font.width(format_args!("e{letter}"));
        assert_eq!(
            width.to_bits(),
            (advance('e') + advance(letter)).to_bits(),
            "{letter:?}"
        );
        let line = released.horizontal_line_metrics(size).unwrap();
        assert_eq!(font.line_height(), line.new_line_size.ceil());
    }
}

/// Replays were recorded with fontdue's measures.
#[test]
fn a_font_measures_as_fontdue_does() {
    measures_as_fontdue(&text_font::bytes(), ' '..'\u{400}');
}

#[test]
#[ignore = "needs fonts-dejavu-core"]
fn a_real_font_measures_as_fontdue_does() {
    let fonts = Assets::anywhere("/usr/share/fonts/truetype/dejavu");
    measures_as_fontdue(&fonts.bytes("DejaVuSans.ttf").unwrap(), ' '..'\u{20000}');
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
fn latin_text_breaks_only_at_spaces() {
    let font = Font::default();
    let wrap = |text, sample| Vec::from_iter(font.wrap(text, font.width(sample)));
    assert_eq!(
        wrap("at well-known/path", "at well-known/pat"),
        ["at", "well-known/path"]
    );
    assert_eq!(wrap("Déjà vu !", "Déjà vu"), ["Déjà vu", "!"]);
    assert_eq!(wrap("0 0—00\n猫", "0 0—0"), ["0", "0—00", "猫"]);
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
