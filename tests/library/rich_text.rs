use crate::fonts::kerned;
use macroquad::prelude::*;
use tickquad::{Align, Error, Font, Rng, Sheet, Tags, Text, Texture};

fn tags() -> Tags {
    let icon = Texture::from_image(Image::gen_image_color(48, 24, WHITE));
    let icon = Sheet::from_texture(icon, 48, 24).unwrap();
    let tags = Tags::default().color("hot", RED).scale("big", 2.0);
    tags.icon("gem", &icon, 0).font("wide", &kerned())
}

#[test]
fn colours_change_neither_kerning_nor_wrapping() {
    let (font, tags, mut rng) = (kerned(), tags(), Rng::new(1));
    for _ in 0..200 {
        let pieces = [
            "A",
            "V",
            "AV",
            " ",
            "-",
            "\n",
            "é",
            "\u{200b}",
            "猫",
            "[hot]",
            "[#00ff00]",
        ];
        let markup: String = (0..30).map(|_| *rng.pick(&pieces).unwrap()).collect();
        let plain = markup.replace("[hot]", "").replace("[#00ff00]", "");
        let width = rng.between(60.0, 600.0);
        let lines = Vec::from_iter(font.wrap(&plain, width));
        let height = lines.len() as f32 * font.line_height();
        let size = Text::rich(&font, &tags, &markup).wrap(width).size();
        assert_eq!(
            size,
            vec2(font.width(lines.join("\n")), height),
            "{markup:?}"
        );
    }
}

#[test]
fn icons_fonts_and_sizes_take_their_room() {
    let (font, tags) = (Font::default(), tags());
    let size = |markup| Text::rich(&font, &tags, markup).size();
    assert_eq!(size("[gem]"), vec2(24.0, 12.0));
    assert_eq!(size("[big]0[/big]0\n0"), vec2(3.0 * font.width(0), 36.0));
    assert_eq!(size("[wide]AV").x, 12.0);
    assert_eq!(size("[b]00").x, font.width("00") + 2.0);
    // An icon stays with the number before it.
    let text = Text::rich(&font, &tags, "00 6[gem]").wrap(35.0);
    assert_eq!(text.size(), vec2(font.width(6) + 24.0, 24.0));
    assert_eq!(
        Text::rich(&font, &tags, "[hot]e\u{301} [/]\n[gem]").letter_count(),
        3
    );
}

#[test]
fn a_players_name_stays_text() {
    let (font, tags) = (Font::default(), tags());
    for name in ["[big]Bo", "[/]", "[gem]", "{hp}", "[[", "a]b{"] {
        let text = Text::rich(&font, &tags, "[hot]{name}[/]: {hp}");
        let (text, wanted) = (text.with("name", name).with("hp", 7), format!("{name}: 7"));
        assert_eq!((text.size().x, text.plain()), (font.width(&wanted), wanted));
        assert_eq!(Text::new(&font, name).plain(), name);
    }
}

#[test]
fn a_wrong_tag_shows_and_is_named() {
    let (font, tags) = (Font::default(), tags());
    for (markup, shown, words) in [
        (
            "a [hto]b",
            "a [hto]b",
            "`[hto]` is no tag. There are [hot], ",
        ),
        ("a[/]", "a[/]", "`[/]` has no tag to end"),
        ("[hot]a[/big]", "a[/big]", "`[/big]` has no tag to end"),
        ("[hot a[b]é", "[hot aé", "`[` is no tag"),
        ("{nmae}", "{nmae}", "`{nmae}` is no blank. There are {name}"),
        ("{name} {name", "{name} {name", "`{` is no blank"),
    ] {
        assert_eq!(Text::rich(&font, &tags, markup).plain(), shown);
        assert!(
            tags.check(markup, &["name"])
                .unwrap_err()
                .starts_with(words)
        );
    }
    let markup = "[[a] {{b} [HOT][i]c[/][/hot]";
    assert_eq!(tags.check(markup, &[]), Ok(()));
    assert_eq!(Text::rich(&font, &tags, markup).plain(), "[a] {b} c");
}

/// The manual's example, which only has to compile.
#[rustfmt::skip]
fn _example(font: &Font, icons: Sheet, player_name: &str) {
    let tags = Tags::default()
        .color("hot", ORANGE)
        .icon("sword", &icons, 0);
    let text = Text::rich(font, &tags, "{name} takes [hot]6[/] [sword]")
        .with("name", player_name)
        .wrap(120.0)
        .align(Align::Center)
        .outline(1.0, BLACK);
    text.draw(vec2(160.0, 40.0), WHITE);
}

#[rustfmt::skip]
fn _check(tags: &Tags, markup: &str) -> tickquad::Result<()> {
    tags.check(markup, &["name"]).map_err(|why| Error::new("story.txt", why))?;
    Ok(())
}

#[test]
fn the_manuals_example_is_the_one_above() {
    let trimmed = |code: &str| Vec::from_iter(code.lines().map(str::trim)).join("\n");
    let mut sections = include_str!("../../docs/text.md").split("\n## ");
    let section = sections.find(|it| it.starts_with("Rich text")).unwrap();
    for block in section.split("```rust\n").skip(1) {
        let code = trimmed(block.split_once("```").unwrap().0);
        assert!(trimmed(include_str!("rich_text.rs")).contains(&code));
    }
}
