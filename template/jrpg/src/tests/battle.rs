use super::{Player, stage};
use crate::State;
use crate::rules::combat::{Combat, End, HERO};
use crate::scenes::{Scene, battle::Battle, battle::Page};
use tickquad::{Action, Device, Harness, Rng};

#[test]
fn haste_halves_the_wait_for_a_turn() {
    let (play, rng) = (stage::start(), &mut Rng::new(1));
    let (data, party) = (play.data(), &mut play.game().party.clone());
    let waits = ["antidote", "quickleaf"].map(|item| {
        let mut combat = Combat::new(&["slime"], party, data, rng);
        combat.act(HERO, &data.items[item], 1, rng);
        (1..).find(|_| {
            combat.tick(party, data, rng);
            combat.hero_is_ready()
        })
    });
    assert_eq!(waits, [Some(100), Some(50)]);
}

#[test]
fn poison_bites_until_it_wears_off_or_is_cured() {
    let (play, rng) = (stage::start(), &mut Rng::new(1));
    let (data, party) = (play.data(), &mut play.game().party.clone());
    let lost = [false, true].map(|cured| {
        party.rest(data);
        let mut combat = Combat::new(&["slime"], party, data, rng);
        combat.act(1, &data.skills["spores"], HERO, rng);
        combat.fighters[1].hp = 0; // so that only the poison hurts
        if cured {
            combat.act(HERO, &data.items["antidote"], 1, rng);
        }
        (0..2000).for_each(|_| drop(combat.tick(party, data, rng)));
        combat.fighters[HERO].max_hp - combat.fighters[HERO].hp
    });
    assert_eq!(lost, [5 * 2, 0]);
}

#[test]
fn only_a_boss_cannot_be_fled() {
    let (play, rng) = (stage::start(), &mut Rng::new(1));
    let ends = ["slime", "ogre"].map(|enemy| {
        let mut combat = Combat::new(&[enemy], &play.game().party, play.data(), rng);
        (0..20).find_map(|_| {
            combat.flee(rng);
            combat.end()
        })
    });
    assert_eq!(ends, [Some(End::Fled), None]);
}

/// A battle with the villager of this name, at the hero's first turn.
fn fight(play: &mut Harness<State>, name: &str) {
    play.approach(|play| play.villager(name));
    play.press(Action::CONFIRM).wait(40).press(Action::CONFIRM);
    play.wait_until(500, |game| battle(game).is_some_and(|it| it.menu.is_some()));
}

fn battle(game: &State) -> Option<&Battle> {
    match game.scenes.top() {
        Scene::Battle(battle) => Some(battle),
        _ => None,
    }
}

#[test]
fn doing_nothing_is_a_game_over_which_does_not_pause() {
    let mut play = stage::start();
    fight(&mut play, "Ogre");
    let is_lost = |game: &State| matches!(game.scenes.top(), Scene::Ending(end) if !end.won);
    play.wait_until(5000, is_lost)
        .press(Action::PAUSE)
        .lose_focus();
    assert!(play.sounds().contains(&"sounds/defeat.wav".into()));
    assert!(!play.game().screens.is_open());
}

#[test]
fn four_enemies_fight_and_what_follows_sees_their_gold() {
    let mut play = stage::start();
    play.talk_to("Elder", &[0]);
    fight(&mut play, "Ghost");
    let fighters = &battle(play.game()).unwrap().combat.fighters;
    assert_eq!((fighters.len(), &*fighters[4].name), (5, "Slime 4"));
    let party = &play.finish_talking(&[]).game().party;
    assert_eq!(party.gold, 15 + 4 * 4);
    assert!(party.flags.contains("robbed_the_gang"));
}

#[test]
fn what_would_do_nothing_is_kept_and_the_player_is_told_why() {
    const SKILL: usize = 1;
    const ITEM: usize = 2;
    for (bag, mp, picks, why) in [
        ("antidote", 10, &[ITEM, 0][..], "That would do nothing now."),
        ("ether", 10, &[ITEM, 0], "That would do nothing now."),
        ("key", 10, &[ITEM], "Nothing in the bag is of use."),
        ("potion", 2, &[SKILL, 0], "Not enough MP."),
    ] {
        let mut play = stage::start();
        let party = &mut play.game_mut().party;
        (party.bag, party.mp) = ([(bag.into(), 1)].into(), mp);
        fight(&mut play, "Ogre");
        for &index in picks {
            play.pick(index);
        }
        assert_eq!(battle(play.game()).unwrap().refusal.unwrap().0, why);
        let party = &play.game().party;
        assert_eq!((party.count(bag), party.mp), (1, mp));
    }
}

#[test]
fn a_finger_can_go_back_from_every_list() {
    // The command, and the row of Back: after four foes, one skill or one item.
    for (command, back) in [(0, 4), (1, 1), (2, 1)] {
        let mut play = stage::start();
        play.talk_to("Elder", &[0]).game_mut().party.bag = [("ether".into(), 1)].into();
        fight(&mut play, "Ghost");
        let page = |play: &Harness<State>| battle(play.game())?.menu.clone().map(|it| it.0);
        play.use_device(Device::Touch).pick(command);
        assert!(page(&play) != Some(Page::Commands));
        assert!(page(play.pick(back)) == Some(Page::Commands));
    }
}
