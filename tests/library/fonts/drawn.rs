//! Fonts by their pixels.

use super::{TEXT, bmfont, bmfont_with, forms, load};
use crate::sprite_draw::{SIDE, in_window, patch, render};
use macroquad::prelude::*;
use tickquad::{Align, Font, Sheet, Tags, Text, Texture};

const LIT: [u8; 4] = [255; 4];
const PURE_RED: [u8; 4] = [255, 0, 0, 255];

fn boxes() -> Font {
    load(&crate::text_font::bytes()).with_size(8.0)
}

#[test]
#[ignore = "needs a display"]
fn a_variable_font_starts_at_regular() {
    in_window(|| {
        let font = load(include_bytes!("thin-default.ttf")).with_size(100.0);
        let thickness =
            |font: &Font| patch(&render(1.0, || font.draw("I", Vec2::ZERO, WHITE)), LIT)[2];
        assert_eq!([&font, &font.with_weight(100)].map(thickness), [10, 2]);
    });
}

#[test]
#[ignore = "needs a display"]
fn a_bmfont_draws_from_each_form_and_each_kind_of_page() {
    in_window(|| {
        let (black, green) = ([0, 0, 0, 255], [0, 255, 0, 0]);
        let packed = TEXT
            .replace("packed=0", "packed=1")
            .replace("chnl=15", "chnl=2");
        let mut fonts = Vec::from_iter(forms().iter().map(|file| bmfont(file)));
        fonts.push(bmfont_with(TEXT.as_bytes(), [LIT, LIT, LIT, black]));
        fonts.push(bmfont_with(packed.as_bytes(), [green; 4]));
        for font in fonts {
            let pixels = render(3.0, || font.unwrap().draw("A", vec2(1.0, 1.0), WHITE));
            assert_eq!(patch(&pixels, LIT), [6, 12, 6, 3]);
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn the_built_in_font_is_crisp_where_art_is_smooth() {
    in_window(|| {
        set_default_filter_mode(FilterMode::Linear);
        let drawn = |scale, text| render(scale, || Font::default().draw(text, Vec2::ONE, WHITE));
        let lit = |pixels: &[[u8; 4]]| pixels.iter().filter(|&&pixel| pixel == LIT).count();
        let words = drawn(4.0, "Hi, A B");
        assert!(words.iter().all(|pixel| matches!(pixel[0], 0 | 255)));
        assert_eq!(lit(&words), 16 * lit(&drawn(1.0, "Hi, A B")));
        // Between whole scales, only the pixels on an edge are shared: the dash is 2.5 thick.
        let dash = drawn(2.5, "-");
        let column = dash.iter().skip(6).step_by(SIDE as usize);
        assert_eq!(column.filter(|pixel| pixel[0] > 0).count(), 3);
        assert!(drawn(2.5, "  \u{a0} ").iter().all(|pixel| pixel[0] == 0));
    });
}

#[test]
#[ignore = "needs a display"]
fn rich_text_is_coloured_aligned_outlined_and_revealed() {
    in_window(|| {
        let blue = [0, 0, 255, 255];
        let icon = Texture::from_image(Image::gen_image_color(4, 4, blue.into()));
        let icon = Sheet::from_texture(icon, 4, 4).unwrap();
        let tags = Tags::default().icon("gem", &icon, 0);
        let text = Text::rich(&boxes(), &tags, "e[#ff0000]e[/][gem]").align(Align::Right);
        let drawn = |text: Text| render(1.0, || text.draw(vec2(36.0, 10.0), WHITE));
        let whole = drawn(text.clone());
        assert_eq!(patch(&whole, LIT), [20, 13, 3, 4]);
        assert_eq!(patch(&whole, PURE_RED), [24, 13, 3, 4]);
        assert_eq!(patch(&whole, blue), [28, 11, 8, 8]);

        let first = text.reveal(1);
        let pixels = drawn(first.clone());
        assert_eq!(patch(&pixels, LIT), [20, 13, 3, 4]);
        assert!(!pixels.contains(&PURE_RED) && !pixels.contains(&blue));
        let shadowed = drawn(first.clone().shadow(vec2(0.0, 9.0), blue.into()));
        assert_eq!(patch(&shadowed, blue), [20, 22, 3, 4]);
        let outlined = drawn(first.outline(2.0, blue.into()));
        let (row, black) = (&outlined[14 * SIDE as usize..], [0, 0, 0, 255]);
        assert_eq!(
            row[17..26],
            [black, blue, blue, LIT, LIT, LIT, blue, blue, black]
        );
    });
}
