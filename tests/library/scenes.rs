use tickquad::{Go, Scenes};

#[test]
fn each_change_leaves_the_right_stack() {
    let mut scenes = Scenes::new('a');
    for (go, expected) in [
        (Go::push('b'), "ab"),
        (Go::overlay('c'), "abc"),
        (Go::replace('d'), "abd"),
        (Go::stay(), "abd"),
        (Go::pop(), "ab"),
        (Go::reset('e'), "e"),
        (Go::pop(), "e"),
    ] {
        scenes.update(|_| go);
        assert_eq!(String::from_iter(scenes.iter()), expected);
    }
}

#[test]
fn a_fade_changes_scene_at_black_and_updates_none() {
    let mut scenes = Scenes::new('a');
    scenes.update(|_| Go::replace('b').fade(2));
    let seen = [(); 5].map(|()| {
        let mut updated = false;
        scenes.update(|_| {
            updated = true;
            Go::stay()
        });
        (*scenes.top(), updated)
    });
    assert_eq!(
        seen,
        [
            ('a', false),
            ('b', false),
            ('b', false),
            ('b', false),
            ('b', true)
        ]
    );
}
