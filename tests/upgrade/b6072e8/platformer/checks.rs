use crate::{State, world::SHAKE};
use macroquad::input::KeyCode;
use tickquad::{Action, Control, Harness};

fn replay(name: &str) -> Harness<State> {
    Harness::replay(tickquad::config!(), format!("written/{name}.replay"))
}

#[test]
fn the_save_and_the_run_that_made_it_give_the_same_times() {
    for name in ["from-disk", "ending"] {
        let times = Vec::from_iter(replay(name).game().best_times.values().copied());
        assert_eq!(times, [21.550001, 15.950001, 20.416668], "{name}");
    }
}

#[test]
fn the_settings_open_whole() {
    let play = replay("from-disk");
    let settings = &play.tick().settings;
    assert_eq!(settings.music_volume(), 0.5);
    assert!(!SHAKE.is_on(settings));
    let up = settings.bindings().controls(Action::UP);
    assert_eq!((up[0], up.len()), (Control::Key(KeyCode::I), 3));
}
