use super::Tree;
use crate::hash::{hash, tree_of};
use macroquad::math::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Default, Serialize)]
struct State {
    enemies: Vec<Enemy>,
    bag: HashMap<String, u8>,
    seen: HashSet<(i32, i32)>,
}

#[derive(Clone, Default, Serialize)]
struct Enemy {
    at: Vec2,
    target: Option<usize>,
    mood: Mood,
}

#[derive(Clone, Default, Serialize)]
enum Mood {
    #[default]
    Calm,
    Waiting(u32),
    Angry {
        ticks: u32,
    },
}

fn state() -> State {
    let mut enemies = vec![Enemy::default(); 4];
    enemies[3].target = Some(7);
    enemies[1].mood = Mood::Angry { ticks: 5 };
    State {
        enemies,
        bag: (0..30).map(|n| (format!("item {n}"), n)).collect(),
        seen: (0..30).map(|n| (n, -n)).collect(),
    }
}

fn after(change: fn(&mut State)) -> String {
    let mut changed = state();
    change(&mut changed);
    let [was, then] = [&state(), &changed].map(|state| tree_of(|| hash(state)).unwrap());
    let difference = was.first_difference(&then);
    assert_eq!(difference.is_none(), hash(&state()) == hash(&changed));
    difference.map_or("same".into(), |difference| difference.to_string())
}

#[test]
fn a_difference_names_its_field() {
    let said = [
        after(|state| state.enemies[3].target = Some(2)),
        after(|state| state.enemies[0].at = vec2(0.0, 0.1)),
        after(|state| state.enemies[0].mood = Mood::Waiting(3)),
        after(|state| state.enemies[1].mood = Mood::Angry { ticks: 6 }),
        after(|state| state.enemies.truncate(3)),
        after(|state| _ = state.bag.insert("key".into(), 1)),
        after(|state| _ = state.seen.remove(&(2, -2))),
    ];
    let expected = [
        "enemies[3].target was 7, then 2",
        "enemies[0].at.y was 0.0, then 0.1",
        "enemies[0].mood was Calm, then Waiting(3)",
        "enemies[1].mood.ticks was 5, then 6",
        "enemies[3] was (at: (0.0, 0.0), target: 7, mood: Calm), then absent",
        "bag[\"key\"] was absent, then 1",
        "seen[(2, -2)] was present, then absent",
    ];
    assert_eq!(said, expected);
}

#[test]
fn what_the_hash_ignores_is_no_difference() {
    assert_eq!(after(|state| state.enemies[0].at.x = -0.0), "same");
}

#[test]
fn between_versions_a_new_field_is_no_difference() {
    #[derive(Serialize)]
    struct Newer {
        lives: u8,
        target: u8,
    }
    let old = tree_of(|| hash(&state().enemies[3])).unwrap();
    let against = |target| {
        let new = tree_of(|| hash(&Newer { lives: 3, target })).unwrap();
        Some(old.first_shared_difference(&new)?.path)
    };
    assert_eq!([against(7), against(8)], [None, Some("target".into())]);
}

#[test]
fn a_hook_may_hash_nothing_or_several_things() {
    assert_eq!(tree_of(|| 7), None);
    let two = tree_of(|| hash(&1) ^ hash("é")).unwrap();
    assert_eq!(two.root().summary(80), "(1, \"é\")");
    assert_eq!(two.root().summary(6), "(1, \"é…");
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Dot,
    Wrapped(Option<Option<Box<Shape>>>),
    Pair(i8, char),
    Named { text: String },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Number(u8),
    Shapes(Vec<Shape>),
}

type Everything = (
    Vec<Shape>,
    (u64, i64, u128, i128, f32, f64, bool, ()),
    HashMap<(i32, bool), HashSet<String>>,
    Vec<Untagged>,
    Vec<Vec<u16>>,
);

fn everything() -> Everything {
    let shapes = || {
        vec![
            Shape::Dot,
            Shape::Wrapped(Some(None)),
            Shape::Wrapped(Some(Some(Shape::Pair(-3, 'é').into()))),
            Shape::Named { text: "a".into() },
        ]
    };
    let numbers = (
        u64::MAX,
        i64::MIN,
        u128::MAX,
        i128::MIN,
        f32::INFINITY,
        0.1,
        true,
        (),
    );
    let map = [((-1, true), ["x".into(), "y".into()].into())].into();
    let untagged = vec![Untagged::Number(250), Untagged::Shapes(shapes())];
    (
        shapes(),
        numbers,
        map,
        untagged,
        vec![(0..300).collect(); 2],
    )
}

fn packed(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    Tree::of(value).unwrap().pack(&mut bytes);
    bytes
}

#[test]
fn every_kind_of_value_is_read_back() {
    let tree = Tree::unpack(&mut &packed(&everything())[..]).unwrap();
    assert_eq!(tree.read::<Everything>().unwrap(), everything());
    let zero: f32 = Tree::of(&-0.0_f32).unwrap().read().unwrap();
    assert!(zero.is_sign_negative());
}

#[test]
fn damaged_bytes_never_panic() {
    let (whole, mut rng) = (packed(&everything()), crate::rng::Rng::new(1));
    let mut refused = 0;
    for _ in 0..2000 {
        let mut bytes = whole.clone();
        bytes[rng.range(0..250) as usize] = rng.range(0..256) as u8;
        let read = Tree::unpack(&mut &bytes[..]).map(|tree| tree.read::<Everything>());
        refused += u32::from(!matches!(read, Some(Ok(_))));
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn fields_may_come_go_and_move() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct State {
        lives: Vec<u8>,
        enemies: Vec<Enemy>,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Enemy {
        target: Option<usize>,
        #[serde(default = "nine")]
        armour: u8,
        home: (Vec2, Shape, String),
        at: Vec2,
    }
    fn nine() -> u8 {
        9
    }
    let old = Tree::of(&state()).unwrap();
    let read = |enemies| {
        let lives = vec![3];
        let fresh = State { lives, enemies };
        old.read_beside::<State>(&|| Tree::of(&fresh).ok()).unwrap()
    };
    let enemy = |target, armour, x| Enemy {
        target,
        armour,
        home: (vec2(x, 0.0), Shape::Dot, String::new()),
        at: Vec2::ZERO,
    };
    let (new, zeroed) = read(vec![]);
    assert_eq!(
        (new.lives, &new.enemies[3]),
        (vec![3], &enemy(Some(7), 9, 0.0))
    );
    assert_eq!(zeroed, ["Enemy.home"]);

    // The one in the same place, or else the first.
    let (new, zeroed) = read(vec![enemy(None, 1, 5.0), enemy(None, 1, 6.0)]);
    let homes = Vec::from_iter(new.enemies.iter().map(|enemy| enemy.home.0.x));
    assert_eq!((homes, zeroed.len()), (vec![5.0, 6.0, 5.0, 5.0], 0));
}

#[test]
fn variants_and_their_fields_may_come_and_move() {
    #[derive(Debug, PartialEq, Deserialize)]
    enum Newer {
        Asleep,
        Angry { at: Vec2, ticks: u32 },
        Waiting(u32),
        Calm { ticks: u32 },
    }
    let old = [Mood::Calm, Mood::Waiting(3), Mood::Angry { ticks: 5 }];
    let (at, ticks) = (Vec2::ZERO, 5);
    let expected = [
        Newer::Calm { ticks: 0 },
        Newer::Waiting(3),
        Newer::Angry { at, ticks },
    ];
    assert_eq!(
        Tree::of(&old).unwrap().read::<[Newer; 3]>().unwrap(),
        expected
    );
}

#[test]
fn what_cannot_be_read_is_named() {
    #[derive(Debug, Deserialize)]
    struct State {
        #[serde(rename = "enemies")]
        _enemies: Vec<Enemy>,
    }
    #[derive(Debug, Deserialize)]
    struct Enemy {
        #[serde(rename = "target")]
        _target: Option<String>,
    }
    let fault = Tree::of(&state()).unwrap().read::<State>().unwrap_err();
    let expected = "enemies[3].target: invalid type: integer `7`, expected a string";
    assert_eq!(fault.to_string(), expected);
    assert!(Tree::of(&[1, 2, 3]).unwrap().read::<[u8; 2]>().is_err());
}

#[test]
fn a_tree_is_about_as_large_as_its_value() {
    let grid = Vec::from_iter((0..100_000_u32).map(|n| n as u8));
    let tree = tree_of(|| hash(&grid)).unwrap();
    assert!(tree.size() < 130_000 && tree.weight() / 1000 == 100);
}
