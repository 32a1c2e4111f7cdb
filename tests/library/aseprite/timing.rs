use super::{load, writer::Ase};
use macroquad::math::{Rect, vec2};
use tickquad::{Asset, Config, Sheet};

/// Four frames of 100 ms.
fn four() -> Ase {
    Ase::new(1, 1).frame(100).frame(100).frame(100)
}

#[test]
fn tags_have_their_direction_and_repeats() {
    for (direction, repeats, frames, duration) in [
        (0, 0, "123123123", 3),
        (1, 0, "321321321", 3),
        (2, 0, "123212321", 4),
        (3, 0, "321232123", 4),
        (0, 1, "123333333", 3),
        (1, 2, "321321111", 6),
        (2, 1, "123333333", 3),
        (2, 2, "123211111", 5),
        (3, 3, "321232111", 7),
    ] {
        let sheet = load(&four().tag("a", [1, 3], direction, repeats))
            .unwrap()
            .with_tick_rate(10);
        let shown = String::from_iter((0..9).map(|ticks| sheet.frame("a", ticks).to_string()));
        assert_eq!((&*shown, sheet.duration("a")), (frames, duration));
        assert!(!sheet.finished("a", duration - 1));
        assert_eq!(sheet.finished("a", duration), repeats > 0);
    }
}

#[test]
fn times_hold_at_any_tick_rate_without_drift() {
    let file = Ase::new(1, 1).frame(35).frame(7).tag("once", [0, 2], 0, 1);
    for rate in [1, 24, 30, 60, 144, 1000, 10_000] {
        let sheet = load(&file).unwrap().with_tick_rate(rate);
        let rate = u64::from(rate);
        for ticks in (0..300).chain(rate * 86_400..rate * 86_400 + 300) {
            let expected = match ticks * 1000 / rate % 142 {
                0..100 => 0,
                100..135 => 1,
                _ => 2,
            };
            assert_eq!(sheet.frame("", ticks), expected);
            assert_eq!(sheet.finished("once", ticks), ticks * 1000 >= 142 * rate);
        }
        assert_eq!(sheet.frame("once", u64::MAX), 2);
    }
}

#[test]
fn a_game_gets_its_own_tick_rate() {
    let mut config = Config::new("test");
    config.embedded = Some(vec![("a.ase", &*four().bytes().leak())].leak());
    config.tick_rate = 30;
    let sheet: Sheet = Asset::load(&config.assets(), "a.ase").unwrap();
    assert_eq!(sheet.duration(""), 12);
    assert_eq!(load(&four()).unwrap().duration(""), 24);
}

#[test]
fn code_can_replace_a_tag_and_a_stray_tag_is_cut_short() {
    let sheet = load(&four().tag("hit", [0, 1], 0, 0).tag("stray", [3, 9], 2, 2)).unwrap();
    let sheet = sheet.once("hit", [2], 5).unwrap();
    assert_eq!(Vec::from_iter(sheet.animations()), ["stray", "hit"]);
    assert_eq!((sheet.frame("hit", 0), sheet.finished("hit", 5)), (2, true));
    assert_eq!((sheet.frame("stray", 7), sheet.duration("stray")), (3, 12));
}

#[test]
fn a_slice_holds_from_each_key_to_the_next() {
    let keys = [(1, [-2, 3, 4, 5], [1, -1]), (3, [0; 4], [0; 2])];
    let sheet = load(&four().slice("sword", &keys)).unwrap();
    let sword = Some(Rect::new(-2.0, 3.0, 4.0, 5.0));
    assert_eq!(
        [0, 1, 2, 3].map(|frame| sheet.slice("sword", frame)),
        [None, sword, sword, None]
    );
    assert_eq!(sheet.pivot("sword", 2), Some(vec2(-1.0, 2.0)));
    assert_eq!(sheet.slice("shield", 1), None);
}
