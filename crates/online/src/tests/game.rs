//! Online play as a game uses it.

use super::race::{Race, State, config};
use tickquad::online::{Conditions, Problem, Status};
use tickquad::{Action, Ghost, Peers};

fn peers(count: usize) -> Peers<State> {
    let (delay, jitter, loss) = (0.1, 0.05, 0.1);
    Peers::new(
        config(),
        count,
        Conditions {
            delay,
            jitter,
            loss,
        },
    )
}

fn race(peers: &Peers<State>, machine: usize) -> &Race {
    peers[machine].game().online.confirmed().unwrap().round()
}

/// The index of a machine's player in the round.
fn seat(peers: &Peers<State>, machine: usize) -> usize {
    let mut members = peers[machine].game().online.members();
    usize::from(members.find(|it| it.local.is_some()).unwrap().player - 1)
}

/// Has machine 0 make a room through the lobby, and machine 1 paste its code.
fn in_one_room() -> Peers<State> {
    let mut peers = peers(2);
    peers.wait(2)[0].click_on("Make a room");
    peers.wait(30)[0].click_on("Copy the code");
    let code = peers[0].clipboard().to_lowercase();
    peers[1].click_on("Join a room").set_clipboard(&code);
    peers.wait(30)[1].click_on("Paste");
    peers.wait(30)[1].click_on("Join");
    peers
        .wait_until(120, |game| game.online.members().count() == 2)
        .wait(1);
    peers
}

#[test]
fn the_lobby_leads_to_a_match_and_to_the_next() {
    let mut peers = in_one_room();
    assert_eq!(peers[1].labels(), ["Copy the code", "Leave the room"]);
    for matches in 1..=2 {
        peers[0].click_on("Start a match");
        peers.wait_until(120, |game| !game.lobby.is_open());
        peers
            .monkeys(true)
            .wait_until(3000, |game| game.saved.len() == matches);
        assert_eq!(peers[0].game().saved, peers[1].game().saved);
        // The end stays in view for a moment, and late presses start nothing.
        peers.monkeys(false).wait(30)[0].press(Action::CONFIRM);
        assert!(peers.wait(30).iter().all(|it| !it.game().lobby.is_open()));
        peers.wait_until(90, |game| game.lobby.is_open()).wait(30);
    }
    peers[0].click_on("Leave the room");
    peers.wait(90);
    assert_eq!(
        peers[1].labels(),
        ["Start a match", "Copy the code", "Leave the room"]
    );
}

#[test]
fn a_wrong_code_is_kept_for_the_player_to_mend() {
    let mut peers = peers(1);
    peers.wait(2)[0]
        .click_on("Join a room")
        .wait(1)
        .type_text("nobody");
    peers.wait(30)[0].click_on("Join");
    let wrong = Status::Trouble(Problem::NoSuchRoom);
    peers.wait_until(200, |game| game.online.status() == wrong)[0].click_on("Back");
    peers.wait(30)[0].type_text("!").click_on("Join");
    assert_eq!(peers.wait(2)[0].game().online.code(), Some("nobody!"));
    peers.wait_until(200, |game| game.online.status() == wrong)[0].click_on("Back");
    peers.wait(30)[0].paste("pasted").type_keys("\n");
    assert_eq!(peers.wait(2)[0].game().online.code(), Some("pasted"));
}

#[test]
fn corrections_repeat_nothing_and_the_match_is_a_code_and_a_replay() {
    let mut peers = peers(3);
    peers.meet().monkeys(true);
    peers
        .wait_until(3000, |game| !game.saved.is_empty())
        .wait(60);
    let saved = peers[0].game().saved.clone();
    let [(points, code)] = &saved[..] else {
        panic!("a score is saved once");
    };
    for (machine, peer) in peers.iter().enumerate() {
        assert_eq!(peer.game().saved, saved);
        // A step that was predicted just after the finish is heard, and then taken back.
        assert!((0..=2).contains(&(peer.sounds().len() as i64 - points)));
        let own = race(&peers, machine).steps[seat(&peers, machine)] as usize;
        assert!((own..=own + 1).contains(&peer.rumbles().len()));
        assert!(peer.rumbles().iter().all(|rumble| rumble.player == 1));
    }
    let mut ghost = Ghost::<Race>::new(peers[0].data(), code, peers[0].tick()).unwrap();
    assert_eq!(
        ghost.check(peers[0].data(), 9999).unwrap().unwrap().points,
        *points
    );
}

#[test]
fn all_see_a_pause_or_a_hidden_tab_in_the_same_tick() {
    let mut peers = peers(3);
    peers.meet().wait(30)[0].down(Action::UP);
    peers.hide(1, true).wait(400)[0].up(Action::UP);
    peers.hide(1, false).wait(150)[1].down(Action::RIGHT);
    peers.wait(90);
    let seen = race(&peers, 2);
    let has_left = [0, 1, 2].map(|machine| seen.left_at[seat(&peers, machine)].is_some());
    assert_eq!(
        (has_left, seen.steps[seat(&peers, 1)]),
        ([true, true, false], 1)
    );
    assert!((0..2).all(|machine| race(&peers, machine).left_at == seen.left_at));
    peers[1].check(); // which plays its recording again
}

#[test]
#[should_panic(expected = "round.luck was")]
fn a_desync_names_its_field() {
    let mut peers = in_one_room();
    peers[0].down(Action::DOWN).click_on("Start a match");
    let stopped = Status::Trouble(Problem::Desync { tick: 90 });
    peers.wait_until(300, |game| game.online.status() == stopped);
    assert!(peers.iter().all(|peer| peer.game().lobby.is_open()));
    peers.wait(60);
}
