//! What comes back from a save, and what is refused.

use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use tickquad::{Rng, Saved, Storage};

#[track_caller]
fn through_a_save<T: Saved>(value: &T) -> T {
    let mut storage = Storage::default();
    assert!(storage.save("s", value), "{:?}", storage.flush());
    storage.load("s").unwrap()
}

#[test]
fn every_finite_float_survives_bit_for_bit() {
    let mut rng = Rng::new(3);
    let mut bits = || u64::from(rng.next_u32()) << 32 | u64::from(rng.next_u32());
    let mut wide = vec![
        3940.8535042303324,
        -0.0,
        f64::MAX,
        f64::MIN_POSITIVE,
        5e-324,
    ];
    wide.extend(
        (0..10_000)
            .map(|_| f64::from_bits(bits()))
            .filter(|n| n.is_finite()),
    );
    // The first is the one that goes wrong by way of an `f64`.
    let mut narrow = vec![7.038531e-26, -0.0, f32::MAX, 1e-45];
    narrow.extend(
        (0..10_000)
            .map(|_| f32::from_bits(bits() as u32))
            .filter(|n| n.is_finite()),
    );
    for (saved, loaded) in wide.iter().zip(through_a_save(&wide)) {
        assert_eq!(saved.to_bits(), loaded.to_bits(), "{saved}");
    }
    for (saved, loaded) in narrow.iter().zip(through_a_save(&narrow)) {
        assert_eq!(saved.to_bits(), loaded.to_bits(), "{saved}");
    }
}

#[test]
fn a_map_can_have_any_key_at_any_depth() {
    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    enum Place {
        Home,
        Floor(u8),
        Cell {
            at: [i32; 2],
            marks: BTreeMap<(u8, String), bool>,
        },
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct World {
        chests: BTreeMap<(i32, i32), String>,
        seen: Option<Vec<HashMap<macroquad::math::IVec2, Place>>>,
        visits: BTreeMap<Place, u32>,
    }
    impl Saved for World {}

    let marks = [((1, "a \"b\" {".into()), true)].into();
    let cell = Place::Cell { at: [-1, 2], marks };
    let world = World {
        chests: [((-3, 4), "key".into())].into(),
        seen: Some(vec![[((1, 2).into(), cell.clone())].into()]),
        visits: [(Place::Home, 1), (Place::Floor(2), 2), (cell, 3)].into(),
    };
    assert_eq!(through_a_save(&world), world);
    assert_eq!(through_a_save(&world.chests), world.chests);
}

#[test]
fn a_value_that_would_not_come_back_is_refused_by_its_field() {
    #[derive(Serialize, Deserialize)]
    struct Level {
        best: Option<f32>,
        medal: Option<Option<u8>>,
    }
    let refusal = |best, medal| {
        let mut storage = Storage::default();
        let is_saved = storage.save("s", &vec![Level { best, medal }]);
        assert_eq!(storage.contains("s"), is_saved);
        Some(storage.flush().first()?.message().to_owned())
    };
    assert_eq!(refusal(Some(1.0), Some(Some(1))), None);
    assert_eq!(
        refusal(Some(f32::INFINITY), None).unwrap(),
        "not saved: in `best`, a save cannot hold inf"
    );
    assert_eq!(
        refusal(None, Some(None)).unwrap(),
        "not saved: in `medal`, this `Some` would load as `None`"
    );
    assert!(!Storage::default().save("s", &Some(f64::NAN)));
    let nearly_null = Some(vec![Some("null".to_owned()), None]);
    assert_eq!(through_a_save(&nearly_null), nearly_null);
}

#[test]
fn a_flush_that_cannot_write_still_returns_the_problems() {
    let mut storage = Storage::default();
    storage.save("s", &f32::NAN);
    assert_eq!((storage.flush().len(), storage.flush().len()), (1, 0));
}
