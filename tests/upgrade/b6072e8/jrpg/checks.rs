use crate::State;
use macroquad::input::KeyCode;
use tickquad::{Action, Control, Harness};

fn replay(name: &str) -> Harness<State> {
    Harness::replay(tickquad::config!(), format!("written/{name}.replay"))
}

#[test]
fn the_story_is_played_to_its_end() {
    let play = replay("ending");
    assert!(play.game().party.flags.contains("boss_beaten"));
    assert!(play.game().screens.is_on_title());
}

#[test]
fn a_replay_continues_from_the_save_inside_it() {
    assert_eq!(replay("continue").game().party.cell.to_array(), [17, 31]);
}

#[test]
fn the_save_opens_whole() {
    let mut play = replay("from-disk");
    let party = &play.press(Action::CONFIRM).game().party;
    assert_eq!(
        (&*party.map, party.cell.to_array()),
        ("overworld", [14, 31])
    );
    assert_eq!(format!("{:?}", party.facing), "Left");
    assert_eq!((party.hp, party.mp, party.gold), (40, 10, 15));
    assert_eq!(party.bag["potion"], 1);
}

#[test]
fn the_settings_open_whole() {
    let play = replay("from-disk");
    let settings = &play.tick().settings;
    assert_eq!(settings.music_volume(), 0.2);
    assert_eq!(settings.effects_volume(), 0.7);
    let up = settings.bindings().controls(Action::UP);
    assert_eq!((up[0], up.len()), (Control::Key(KeyCode::I), 3));
}
