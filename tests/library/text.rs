use tickquad::{Font, Rng};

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
