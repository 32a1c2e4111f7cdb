//! Tables as spreadsheets save them.

use crate::images::{assets, mutations};
use serde::Deserialize;
use std::collections::BTreeMap;
use tickquad::{Asset, Csv, Result};

#[derive(Debug, Deserialize, PartialEq)]
enum Kind {
    Attack,
    QuickSkill,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Card {
    name: String,
    kind: Kind,
    max_hp: u32,
    chance: f32,
    rare: bool,
    text: String,
    #[serde(default)]
    block: i32,
    upgrade: Option<String>,
}

const CLEAN: &str = "name,kind,max_hp,chance,rare,text,block,upgrade
Épée,Attack,1200,0.25,true,\"Hit, then \"\"run\"\"\nfast\",-2,007
Duck,QuickSkill,3,1.5,false,,,
";

fn load(bytes: impl AsRef<[u8]>) -> Result<Csv<Card>> {
    Csv::load(&assets(&[("a.csv", bytes.as_ref())]), "a.csv")
}

#[test]
fn cells_go_into_fields_and_empty_ones_take_defaults() {
    let cards = load(CLEAN).unwrap();
    let [sword, duck] = &cards[..] else { panic!() };
    assert_eq!(
        (&*sword.name, sword.max_hp, sword.block),
        ("Épée", 1200, -2)
    );
    assert_eq!((sword.chance, sword.rare), (0.25, true));
    assert_eq!(sword.text, "Hit, then \"run\"\nfast");
    assert_eq!(sword.upgrade.as_deref(), Some("007"));
    assert_eq!((&*duck.text, duck.block, &duck.upgrade), ("", 0, &None));
    let error = cards.error(1, "max_hp", "too few").to_string();
    assert_eq!(error, "a.csv:4: row 3, column C (max_hp): too few");
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let with = |separator: &str| {
        CLEAN
            .replace(',', separator)
            .replace(&format!("Hit{separator}"), "Hit,")
    };
    let unicode_text = format!("\u{feff}{}", with("\t"));
    let mut files = vec![Vec::from_iter(
        unicode_text.encode_utf16().flat_map(u16::to_le_bytes),
    )];
    files.extend(
        [
            format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
            CLEAN.replace("1200", "\"1,200\""),
            with(";").replace("1200", "1\u{a0}200"),
            format!("sep=;\n{}", with(";").replace('.', ",")),
            format!("Cards, by name,,\n\n,,,\n{CLEAN},,,,,,,\n\n"),
            CLEAN
                .replace("max_hp", " Max HP ")
                .replace("QuickSkill", "quick skill"),
            CLEAN.replace("true", "TRUE").replace("false", ""),
            CLEAN
                .replace("0.25", "25%")
                .replace(",3,", ",3.00,")
                .replace("-2", "−2"),
            CLEAN.replace("1.5", "\"1,5\"").replace(",,,\n", ""),
            CLEAN
                .replace("upgrade", "upgrade,Notes,")
                .replace("007", "007,dull,?"),
        ]
        .map(String::into_bytes),
    );
    for file in files {
        assert_eq!(load(&file).unwrap().rows, load(CLEAN).unwrap().rows);
    }
}

#[test]
fn a_mistake_names_its_row_and_column() {
    for (right, wrong, words) in [
        (
            ",3,",
            ",3o,",
            "a.csv:4: row 3, column C (max_hp): `3o` is not a plain number",
        ),
        (
            "Duck,QuickSkill,3",
            "\n\nDuck,Attack,",
            "a.csv:6: row 5, column C (max_hp): this cell is empty",
        ),
        (",3,", ",3.5,", "`3.5` is not a plain whole number"),
        (
            ",3,",
            ",-3,",
            "row 3, column C (max_hp): `-3` is not from 0 to 4294967295",
        ),
        (
            "1.5",
            "\"1,200\"",
            "`1,200` could be two numbers; write 1200 or 1.200",
        ),
        ("1200", "1.000", "`1.000` is not a plain whole number"),
        ("1.5", "#DIV/0!", "column D (chance): `#DIV/0!` is not"),
        ("1.5", "NaN", "`NaN` is not"),
        (
            "QuickSkill",
            "Skil",
            "column B (kind): `Skil` is not one of Attack, QuickSkill",
        ),
        (
            "chance",
            "chanse",
            "a.csv:1: row 1: there is no column `chance`",
        ),
        ("007", "0,07", "row 2, column I: this cell has no header"),
        (
            "Duck",
            "\"Duck",
            "a.csv:4: row 3: a cell starts with a quote that is never closed",
        ),
        (
            "fast\",-2,007\nDuck,QuickSkill,3,1.5,false,",
            "fast,-2,007\nDuck,QuickSkill,3,1.5,false,\"Quack\"",
            "a.csv:2: row 2: a cell starts with a quote that is never closed",
        ),
        ("upgrade", "Name", "duplicate field `name`"),
        (
            CLEAN,
            "",
            "no row names the columns. They should be: name, kind",
        ),
        (CLEAN, "PK\x03\x04", "this is a workbook"),
    ] {
        let error = load(CLEAN.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let error = load(b"name\n\xc9p\xe9e").unwrap_err();
    assert!(error.line() == Some(2) && error.message().contains("CSV UTF-8"));
    let read = mutations(CLEAN.as_bytes(), 300).filter(|file| load(file).is_ok());
    assert!((1..300).contains(&read.count()));
}

#[test]
fn a_row_can_be_a_map_and_a_cell_a_list() {
    let files = assets(&[("a.csv", b"Drops\nrat,bat\n\"1, 2\",\n")]);
    let table = Csv::<BTreeMap<String, Vec<u8>>>::load(&files, "a.csv").unwrap();
    assert_eq!(
        table.rows,
        [[("rat".into(), vec![1, 2]), ("bat".into(), vec![])].into()]
    );
}
