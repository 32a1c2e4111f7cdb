use serde::Serialize;
use std::collections::{BTreeMap, HashMap, HashSet};
use tickquad::{Rng, hash};

#[derive(Serialize)]
enum Shape {
    Dot,
    Line(f32),
    Box { size: (u8, usize) },
}

#[test]
fn hashes_and_dice_never_change() {
    let shapes = [Shape::Dot, Shape::Line(-0.5), Shape::Box { size: (1, 2) }];
    let value = (
        shapes,
        Some("é"),
        vec![true],
        BTreeMap::from([('a', -1_i64)]),
        u128::MAX,
    );
    assert_eq!(hash(&value), 18_015_766_481_859_726_365);
    // The first output of the reference SplitMix64 for seed 0 is 0xe220a8397b1dcdaf.
    assert_eq!(Rng::new(0).next_u32(), 0xe220_a839);
}

#[test]
fn order_within_maps_and_sets_does_not_count() {
    let build = || {
        let sets = (0..50).map(|n| (n, HashSet::<i32>::from_iter(0..n)));
        HashMap::<_, _>::from_iter(sets)
    };
    let (a, b) = (build(), build());
    assert!(
        !a.keys().eq(b.keys()),
        "the two maps should iterate differently"
    );
    assert_eq!(hash(&a), hash(&b));
}

#[test]
fn width_and_nan_bits_do_not_count() {
    assert_eq!(
        hash(&(7_u32, -7_i32, u32::MAX)),
        hash(&(7_usize, -7_isize, usize::MAX))
    );
    assert_eq!(hash(&f32::NAN), hash(&-f32::NAN));
}

#[test]
fn the_sign_of_zero_does_not_count() {
    assert_eq!(hash(&(-0.0_f32, -0.0_f64)), hash(&(0.0_f32, 0.0_f64)));
    assert_ne!(hash(&0.0_f32), hash(&0.0_f32.next_down()));
}

#[test]
fn all_else_counts() {
    let sets = |a, b| vec![HashSet::from([a]), HashSet::from([b])];
    let all = [
        hash(&vec![vec![1], vec![2]]),
        hash(&vec![vec![1, 2], vec![]]),
        hash(&vec![vec![2], vec![1]]),
        hash(&sets(1, 2)),
        hash(&sets(2, 1)),
        hash(&HashMap::from([(1, 2), (3, 4)])),
        hash(&HashMap::from([(1, 4), (3, 2)])),
        hash(&("a", "bc")),
        hash(&("ab", "c")),
        hash(&1.0_f32),
        hash(&1.0_f32.next_up()),
        hash(&Some(0)),
        hash(&None::<i32>),
    ];
    assert_eq!(HashSet::from(all).len(), all.len());
}

#[test]
fn dice_cover_their_range_and_no_more() {
    let mut rng = Rng::new(5);
    let rolls = HashSet::<i32>::from_iter((0..200).map(|_| rng.range(-1..=2)));
    assert_eq!(rolls, [-1, 0, 1, 2].into());
    assert!((0..1000).all(|_| (0.0..1.0).contains(&rng.fraction())));
    assert_eq!(rng.pick::<u8>(&[]), None);
    let mut cards = Vec::from_iter(0..20);
    rng.shuffle(&mut cards);
    assert!(!cards.is_sorted() && cards.iter().sum::<i32>() == 190);
}
