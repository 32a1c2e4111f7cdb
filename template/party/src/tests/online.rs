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
