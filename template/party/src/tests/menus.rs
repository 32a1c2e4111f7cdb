//! From the title to the table of scores.

use super::*;
use crate::night::{PATIENCE, Place};
use crate::scores::Scores;
use tickquad::{BadCode, Date, Outcome};

const TODAY: Date = Date::new(2030, 5, 17);

/// Picks an item of the title, or of the scores, counted from the cursor.
fn pick(play: &mut Harness<State>, below: usize) {
    wait_seconds(play, 0.5);
    for _ in 0..below {
        play.press(Action::DOWN).wait(1);
    }
    play.press(Action::CONFIRM).wait(1);
}

fn on_the_title() -> Harness<State> {
    let mut play = Harness::new(tickquad::config!());
    play.set_today(TODAY).wait(1);
    play
}

fn scores(play: &Harness<State>) -> &Scores {
    play.game().scores.as_ref().unwrap()
}

#[test]
fn a_pair_plays_the_daily_map_and_a_friend_checks_their_score() {
    let mut friend = on_the_title();
    let mut play = on_the_title();
    pick(&mut play, 1);
    sit_down(&mut play, 2);
    assert!(night(&play).place == Place::Daily(TODAY));
    // They fly to a wall, and stay there.
    for player in [1, 2] {
        play.down(Action::LEFT.player(player));
    }
    while play.game().scores.is_none() {
        play.press(Action::CONFIRM).press(Action::CONFIRM.player(2));
        wait_seconds(&mut play, 1.0);
    }
    play.up(Action::LEFT).up(Action::LEFT.player(2));
    let points = night(&play).score();
    assert_eq!(night(&play).outcome(), Some(Outcome::Lost), "hiding pays");
    assert!(points > 0 && night(&play).level > 1);
    pick(&mut play, 3);
    play.wait(2).type_text("Ada").wait(1);
    play.tap(tickquad::Control::Key(macroquad::input::KeyCode::Enter));
    pick(&mut play, 3);
    let code = play.clipboard().to_owned();

    pick(&mut friend, 2);
    friend.paste(&code[..code.len() / 2]).wait(1);
    assert_eq!(scores(&friend).message, BadCode::Cut.message());
    friend.paste(&format!("Beat this! {code}")).wait(1);
    friend.wait_until(5000, |state| state.scores.as_ref().unwrap().ghost.is_none());
    pick(friend.restart(), 2);
    let [entry] = &scores(&friend).entries[..] else {
        panic!("{}", scores(&friend).message);
    };
    assert_eq!(
        (&*entry.name, entry.players, entry.points),
        ("Ada", 2, points)
    );
    assert!(scores(&play).entries == [entry.clone()]);
}

#[test]
fn each_player_picks_and_a_slow_one_gets_the_first_offer() {
    let mut play = start(2, 1);
    night_mut(&mut play).progress = 1.0;
    play.wait(1).press(Action::CONFIRM);
    let before = night(&play).clone();
    assert!(before.ships[0].upgrades.is_empty(), "too soon to be meant");
    pick(&mut play, 0);
    play.press(Action::DOWN.player(2));
    wait_seconds(&mut play, PATIENCE - 1.0);
    assert_eq!(night(&play).ships[0].upgrades, [before.ships[0].offers[0]]);
    assert_eq!(night(&play).ticks, before.ticks);
    wait_seconds(&mut play, 1.0);
    assert_eq!(night(&play).ships[1].upgrades, [before.ships[1].offers[0]]);
    assert!(night(&play).ticks > before.ticks);
}

#[test]
fn a_player_leaves_the_lobby_and_then_the_lobby_closes() {
    let mut play = on_the_title();
    pick(&mut play, 0);
    play.join(Controller::Pad(1)).join(Controller::LeftKeys);
    play.press(Action::CANCEL).wait(1);
    assert_eq!(Vec::from_iter(play.tick().input.seats.players()), [2]);
    play.press(Action::PAUSE.player(2));
    assert!(play.game().lobby.is_none() && play.game().screens.is_on_title());
}

#[test]
fn a_monkey_keeps_everything_out_of_the_walls() {
    let (mut play, mut longest) = (start(2, 2), 0);
    play.monkey(600, |state, _| {
        let night = state.play.round();
        let bugs = night.swarm.bugs.iter().map(|bug| bug.body.at);
        for at in bugs.chain(night.present().map(|ship| ship.body.at)) {
            assert!(night.map.bounds().contains(at) && !night.map.is_solid(night.map.cell_at(at)));
        }
        longest = longest.max(night.ticks);
    });
    assert!(longest > 100, "the monkey never played");
    play.check();
}
