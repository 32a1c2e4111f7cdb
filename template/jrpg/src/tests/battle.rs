use super::player::{A_MOMENT, row};
use super::{DEVICES, Player, stage};
use crate::State;
use crate::rules::combat::{Combat, End, HERO};
use crate::scenes::battle::page::{ATTACK, ITEM, Page, SKILL};
use crate::scenes::{Scene, battle::Battle};
use tickquad::{Action, Device, Harness};

#[test]
fn haste_halves_the_wait_for_a_turn() {
    let play = stage::start();
    let tick = &mut play.tick().clone();
    let (data, party) = (play.data(), &mut play.game().party.clone());
    let waits = ["antidote", "quickleaf"].map(|item| {
        let mut combat = Combat::new(&["slime".into()], party, data, &mut tick.rng);
        combat.act(HERO, &data.items[item], 1, tick);
        (1..).find(|_| {
            combat.tick(party, data, tick);
            combat.hero_is_ready()
        })
    });
    assert_eq!(waits, [Some(100), Some(50)]);
}

#[test]
fn poison_bites_until_it_wears_off_or_is_cured() {
    let play = stage::start();
    let tick = &mut play.tick().clone();
    let (data, party) = (play.data(), &mut play.game().party.clone());
    let lost = [false, true].map(|cured| {
        party.rest(data);
        let mut combat = Combat::new(&["slime".into()], party, data, &mut tick.rng);
        combat.act(1, &data.skills["spores"], HERO, tick);
        combat.fighters[1].hp = 0; // so that only the poison hurts
        if cured {
            combat.act(HERO, &data.items["antidote"], 1, tick);
        }
        (0..2000).for_each(|_| drop(combat.tick(party, data, tick)));
        combat.fighters[HERO].max_hp - combat.fighters[HERO].hp
    });
    assert_eq!(lost, [5 * 2, 0]);
}

#[test]
fn only_a_boss_cannot_be_fled() {
    let play = stage::start();
    let tick = &mut play.tick().clone();
    let ends = ["slime", "ogre"].map(|enemy| {
        let mut combat = Combat::new(
            &[enemy.into()],
            &play.game().party,
            play.data(),
            &mut tick.rng,
        );
        (0..20).find_map(|_| {
            combat.flee(&mut tick.rng);
            combat.end()
        })
    });
    assert_eq!(ends, [Some(End::Fled), None]);
}

/// A battle with the villager of this name, at the hero's first turn.
pub fn fight<'a>(play: &'a mut Harness<State>, name: &str) -> &'a mut Harness<State> {
    play.approach(|play| play.villager(name));
    play.press(Action::CONFIRM)
        .wait_seconds(A_MOMENT)
        .press(Action::CONFIRM);
    play.wait_until(500, |game| battle(game).is_some_and(|it| it.menu.is_some()))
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
        assert_eq!(
            battle(play.game()).unwrap().refusal.as_ref().unwrap().0,
            why
        );
        let party = &play.game().party;
        assert_eq!((party.count(bag), party.mp), (1, mp));
    }
}

pub fn page(play: &Harness<State>) -> Option<Page> {
    Some(battle(play.game())?.menu.clone()?.0)
}

#[test]
fn back_leaves_every_list_and_pressing_it_twice_spends_no_turn() {
    // The command, and the row of Back: after four foes, one skill or three items.
    for (command, back) in [(ATTACK, 4), (SKILL, 1), (ITEM, 3)] {
        for device in DEVICES {
            let mut play = stage::start();
            let bag = ["antidote", "ether", "potion"].map(|item| (item.into(), 1));
            play.talk_to("Elder", &[0]).game_mut().party.bag = bag.into();
            fight(&mut play, "Ghost").use_device(device).pick(command);
            assert!(page(&play) != Some(Page::Commands));
            let spot = row(&play, back);
            assert!(page(play.pick(back)) == Some(Page::Commands));
            match device {
                Device::Mouse | Device::Touch => play.wait(8).click(spot),
                _ => play.wait(8).press(Action::CONFIRM),
            };
            assert!(page(&play).is_some(), "{device:?}, from command {command}");
        }
    }
}

#[test]
fn hammering_on_attack_wins_a_fight() {
    let mut play = stage::start();
    fight(play.talk_to("Elder", &[0]), "Ghost");
    for _ in 0..200 {
        play.press(Action::CONFIRM).wait(8);
    }
    assert!(play.game().party.flags.contains("robbed_the_gang"));
}
