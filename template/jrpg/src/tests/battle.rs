use super::{Player, stage};
use crate::rules::combat::{Combat, End, HERO};
use crate::scenes::Scene;
use tickquad::{Action, Rng};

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

#[test]
fn doing_nothing_in_a_battle_is_a_game_over() {
    let mut play = stage::start();
    play.approach(|play| play.villager("Ogre"));
    while !matches!(play.game().scenes.top(), Scene::Battle(_)) {
        play.press(Action::CONFIRM);
        assert!(play.tick().count() < 2000, "the battle never began");
    }
    play.wait_until(
        5000,
        |game| matches!(game.scenes.top(), Scene::Ending(end) if !end.won),
    );
    assert!(play.sounds().contains(&"sounds/defeat.wav".into()));
}
