//! Several machines, on a simulated network.

use super::*;
use tickquad::Peers;
use tickquad::online::Conditions;

fn peers(count: usize) -> Peers<State> {
    let (delay, jitter, loss) = (0.075, 0.02, 0.05);
    Peers::new(
        tickquad::config!(),
        count,
        Conditions {
            delay,
            jitter,
            loss,
        },
    )
}

/// `Peers` panics if two machines go out of step.
#[test]
fn monkeys_stay_in_step_while_one_hides_its_tab_and_comes_back() {
    let mut peers = peers(3);
    peers.meet().monkeys(true).wait(300);
    peers.hide(1, true).wait(400).hide(1, false).wait(300);
    for peer in peers.iter() {
        assert_eq!(peer.game().night().present().count(), 3);
    }
}

#[test]
fn a_couch_and_a_friend_play_from_the_title_to_the_scores_and_again() {
    let mut peers = peers(2);
    peers.wait(30);
    for (peer, players) in peers.iter_mut().zip([2, 1]) {
        sit_down(peer.click_on("Online").wait(1), players);
        peer.wait(30);
    }
    peers[0].click_on("Make a room");
    peers.wait(30)[0].click_on("Copy the code");
    let code = peers[0].clipboard().to_owned();
    peers[1]
        .click_on("Join a room")
        .wait(30)
        .paste(&code)
        .click_on("Join");
    peers.wait(60)[0].click_on("Start a match");
    peers.wait(60).monkeys(true);
    peers.wait_until(30_000, |state| state.scores.is_some());
    let [host, guest] = [0, 1].map(|peer| &peers[peer].game().scores.as_ref().unwrap().entries);
    assert!(host == guest && host[0].players == 3);

    peers.monkeys(false).wait(30)[0].press(Action::CONFIRM);
    peers.wait(30)[0].click_on("Start a match");
    peers.wait_until(120, |state| {
        state.scores.is_none() && state.night().outcome().is_none()
    });
}

/// Prints what a correction costs in the thick of a night:
/// `cargo test --release rollback -- --ignored --nocapture`.
#[test]
#[ignore = "a benchmark"]
#[allow(clippy::disallowed_methods)] // it reads the clock
fn rollback() {
    let mut play = start(4, 3);
    night_mut(&mut play).ticks = play.tick().ticks_in(play.data().rules.dawn - 40.0);
    while night(&play).swarm.bugs.len() < 990 || night(&play).is_still() {
        bot::step(&mut play);
    }
    // As online play does: 8 ticks again and a new one, each on a copy, and one hash.
    let correction = |_| {
        let (mut tick, began) = (play.tick().clone(), std::time::Instant::now());
        let mut copies = vec![play.game().play.clone()];
        for last in 0..9 {
            copies.push(copies[last].clone());
            copies[last + 1].update(play.data(), &mut tick);
        }
        assert_eq!(copies[9].round().ticks, night(&play).ticks + 9);
        std::hint::black_box(tickquad::hash(copies[1].round()));
        began.elapsed()
    };
    let (least, bugs) = (
        (0..200).map(correction).min(),
        night(&play).swarm.bugs.len(),
    );
    println!(
        "a rollback of 8 ticks with {bugs} bugs: {:.1?}",
        least.unwrap()
    );
}
