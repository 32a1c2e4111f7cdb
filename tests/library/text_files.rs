//! What is said about text and TOML files that are wrong.

use serde::Deserialize;
use tickquad::{Asset, Map, Result, Spanned, Toml};

use crate::maps::assets_with;

fn load<T: Asset>(bytes: impl AsRef<[u8]>) -> Result<T> {
    T::load(&assets_with(&[("a", bytes.as_ref())]), "a")
}

type Anything = Toml<toml::Table>;

#[test]
fn a_mistake_in_toml_is_named() {
    for (line, words) in [
        ("hp\u{a0}= 40", "column 3 has a no-break space (U+00A0)"),
        ("hp =\u{a0}40", "column 5 has a no-break space"),
        ("hp = 40\u{202f}# most", "no-break space (U+202F)"),
        ("\u{a0}", "column 1 has a no-break space"),
        ("\u{3000}[hero]", "an unusual space (U+3000)"),
        ("name = 'é'\u{200b}", "column 11 has a zero-width space"),
        ("\u{feff}hp = 40", "a byte order mark"),
        ("h\u{ad}p = 40", "a soft hyphen"),
        ("hp = 4\u{200e}0", "an invisible character (U+200E)"),
        ("name = 'a\u{1b}'", "an invisible character (U+001B)"),
        ("name = “Wren's”", "column 8 has a curly quote (U+201C)"),
        ("name = \"Wren’s”", "a curly quote (U+201D)"),
        ("all = ['a', ‘b’]", "column 13 has a curly quote"),
        ("hp = −4", "type a plain -"),
        ("hp ＝ 4", "a full-width = (U+FF1D)"),
        ("h\u{440} = 4", "the character \u{440} (U+0440)"),
        ("speed = fast", "`fast` is not a number"),
        ("speed = normal", "`normal` is not a number"),
        ("speed = very slow", "`very slow` is not a number"),
        ("speed = 3px", "`3px` is not a number"),
        ("icon = icon.png", "`icon.png` is not a number"),
        ("all = [1, two]", "`two` is not a number"),
        ("flies = True", "write `true` in lower case"),
        ("speed = 1,5", "write a number like 0.5"),
        ("speed = .5", "write a number like 0.5"),
        ("speed = 1.5f", "write a number like 0.5"),
        ("color = #ff0000", "needs quotes"),
        ("file = \"art\\hero\"", "write a backslash twice"),
        ("```toml", "from Markdown"),
        ("first = 2", "`first` is given twice"),
        ("name = '“a\u{a0}b”' 4 # \u{a0}", "expected newline"),
    ] {
        let text = format!("first = 'é\u{a0}“”' # \u{200b}\n{line}\nlast = 1");
        let error = load::<Anything>(text).unwrap_err();
        assert_eq!(error.line(), Some(2), "{error}");
        assert!(error.message().contains(words), "{line}: {error}");
    }
}

#[test]
fn a_refused_name_says_what_is_hidden_in_it() {
    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Hero {
        item: Spanned<String>,
    }
    let error = load::<Toml<Hero>>("'item\u{a0}' = 'key'").unwrap_err();
    assert!(error.message().contains("no-break space"), "{error}");
    let hero: Toml<Hero> = load("\nitem = 'cle\u{301}\u{200b}'").unwrap();
    assert_eq!(
        hero.error(&hero.item, "no such item").to_string(),
        "a:2: no such item. It has a zero-width space (U+200B): delete it"
    );
}

#[test]
fn any_line_end_is_a_newline() {
    assert_eq!(load::<String>("a\r\nb\rc\n").unwrap(), "a\nb\nc\n");
}

#[test]
fn text_with_nuls_is_refused() {
    let utf16 = Vec::from_iter("hp = 40\n".encode_utf16().flat_map(u16::to_le_bytes));
    for (bytes, line) in [(&utf16[..], 1), (&[0; 64], 1), (b"hp = 40\n\0\0\0", 2)] {
        for error in [
            load::<String>(bytes).unwrap_err(),
            load::<Anything>(bytes).unwrap_err(),
            load::<Map>(bytes).unwrap_err(),
        ] {
            assert!(error.message().contains("NUL bytes"), "{error}");
            assert_eq!(error.line(), Some(line));
        }
    }
}

#[test]
fn too_much_toml_is_not_parsed() {
    for (text, limit) in [
        ("\n".repeat((8 << 20) + 1), "8 MiB"),
        ("[".repeat(1_000_001), "1000000 keys and values"),
    ] {
        let error = load::<Anything>(text).unwrap_err();
        assert!(error.message().contains(limit), "{error}");
    }
}
