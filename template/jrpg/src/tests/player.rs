//! A player for the tests. It finds its way and fights by pressing what a person would, so the
//! tests survive edits to the maps.

use crate::State;
use crate::data::place::TILE;
use crate::rules::walker::Facing;
use crate::rules::world::{HERO_STEP, World};
use crate::rules::{ability::Ability, combat::HERO, route};
use crate::scenes::Scene;
use crate::scenes::battle::{Battle, Page};
use crate::scenes::field::action_for;
use macroquad::math::{IVec2, Vec2};
use tickquad::ui::Menu;
use tickquad::{Action, Canvas, Device, Harness, Scenes};

/// The ticks after which a second press or click is no longer a double one.
pub const A_MOMENT: u32 = 31;

pub trait Player {
    fn world(&self) -> &World;
    /// Where the villager of this name stands.
    fn villager(&self, name: &str) -> IVec2;
    /// Puts the hero somewhere, which no real player can.
    fn warp(&mut self, map: &str, cell: IVec2) -> &mut Self;
    /// Walks, fighting whatever comes, until the hero stands next to `goal` and faces it.
    fn approach(&mut self, goal: impl Fn(&Self) -> IVec2) -> &mut Self;
    fn go_through_door(&mut self, map: &str) -> &mut Self;
    fn talk_to(&mut self, name: &str, answers: &[usize]) -> &mut Self;
    fn open_chest(&mut self, name: &str) -> &mut Self;
    /// Reads, answers and fights until the field or the ending is back.
    fn finish_talking(&mut self, answers: &[usize]) -> &mut Self;
    /// Picks the entry `index` of the scene's menu, by keys or by a click.
    fn pick(&mut self, index: usize) -> &mut Self;
    /// Opens the pause screen, and picks its row `index`.
    fn pause_and_pick(&mut self, index: usize) -> &mut Self;
    /// Clicks where `cell` is on the screen.
    fn click_cell(&mut self, cell: IVec2) -> &mut Self;
    /// The text that the dialogue on top shows, or will show.
    fn text(&self) -> String;
}

impl Player for Harness<State> {
    fn world(&self) -> &World {
        match self.game().scenes.iter().next() {
            Some(Scene::Field(field)) => &field.world,
            _ => panic!("the hero is not on a map"),
        }
    }

    fn villager(&self, name: &str) -> IVec2 {
        let villagers = &self.data().places[&self.world().map].villagers;
        let index = villagers.iter().position(|one| one.object.name() == name);
        let walker = index.and_then(|index| self.world().villagers[index].as_ref());
        walker.expect("nobody here has that name").cell
    }

    fn warp(&mut self, map: &str, cell: IVec2) -> &mut Self {
        let mut party = self.game().party.clone();
        (party.map, party.cell) = (map.into(), cell);
        let field = crate::Field::new(&party, self.data());
        (self.game_mut().party, self.game_mut().scenes) = (party, Scenes::new(Scene::Field(field)));
        self
    }

    fn approach(&mut self, goal: impl Fn(&Self) -> IVec2) -> &mut Self {
        for _ in 0..1000 {
            let (goal, hero) = (goal(self), &self.world().hero);
            if hero.ahead() == goal {
                return self;
            }
            let is_door = self.data().places[&self.world().map]
                .door_at(goal)
                .is_some();
            match first_step(self, goal) {
                Some(way) if is_door && hero.cell + way.step() == goal => {
                    return self; // turning would already step through it
                }
                Some(way) => self
                    .press(action_for(way))
                    .wait(HERO_STEP - 1)
                    .finish_talking(&[]),
                None => self.wait(30), // a villager is in the way
            };
        }
        panic!("the hero cannot reach {}", goal(self));
    }

    fn go_through_door(&mut self, map: &str) -> &mut Self {
        let doors = &self.data().places[&self.world().map].doors;
        let cell = doors.iter().find(|door| door.map == map).unwrap().cell;
        self.approach(|_| cell);
        let way = first_step(self, cell).unwrap();
        self.press(action_for(way))
            .wait(HERO_STEP)
            .finish_talking(&[]);
        assert_eq!(self.world().map, map);
        self
    }

    fn talk_to(&mut self, name: &str, answers: &[usize]) -> &mut Self {
        self.approach(|play| play.villager(name));
        self.press(Action::CONFIRM);
        assert!(matches!(self.game().scenes.top(), Scene::Dialogue(_)));
        self.finish_talking(answers)
    }

    fn open_chest(&mut self, name: &str) -> &mut Self {
        let chests = &self.data().places[&self.world().map].chests;
        let cell = chests
            .iter()
            .find(|one| one.object.name() == name)
            .unwrap()
            .cell;
        self.approach(|_| cell)
            .press(Action::CONFIRM)
            .finish_talking(&[])
    }

    fn finish_talking(&mut self, answers: &[usize]) -> &mut Self {
        let (mut answers, began) = (answers.iter(), self.tick().count());
        for _ in 0..50_000 {
            match self.game().scenes.top() {
                _ if self.game().scenes.is_fading() => self.wait(1),
                Scene::Battle(battle) => match tactic(self, battle) {
                    Some(index) => self.pick(index),
                    None => self.wait(1),
                },
                Scene::Dialogue(_) | Scene::Save(_) if menu(self).is_some() => {
                    self.pick(*answers.next().expect("one more answer is needed"))
                }
                Scene::Dialogue(talk) if talk.text.is_typing() => self.wait(2),
                Scene::Dialogue(_) => go_on(self).wait(1),
                _ if self.tick().count() > began => return self.wait(A_MOMENT),
                _ => return self,
            };
        }
        panic!("the talk or battle never ends");
    }

    fn pick(&mut self, index: usize) -> &mut Self {
        self.wait(A_MOMENT);
        let Some(menu) = menu(self) else {
            return self; // the hero fell meanwhile
        };
        if uses_pointer(self) {
            let row = menu.row(self.tick().font(), index).unwrap();
            return self.click(row.center()).wait(1);
        }
        let cursor = menu.cursor();
        for _ in cursor..index {
            self.press(Action::DOWN);
        }
        for _ in index..cursor {
            self.press(Action::UP);
        }
        self.press(Action::CONFIRM).wait(1)
    }

    fn pause_and_pick(&mut self, index: usize) -> &mut Self {
        self.press(Action::PAUSE);
        for _ in 0..index {
            self.press(Action::DOWN);
        }
        self.press(Action::CONFIRM)
    }

    fn click_cell(&mut self, cell: IVec2) -> &mut Self {
        let Scene::Field(field) = self.game().scenes.top() else {
            panic!("the hero is not on a map");
        };
        let (size, hero) = (self.tick().size(), field.world.hero.position.get());
        let corner = field.camera(hero, &Canvas::fit(size, size), self.data());
        self.click((cell.as_vec2() + 0.5) * TILE - corner)
    }

    fn text(&self) -> String {
        match self.game().scenes.top() {
            Scene::Dialogue(talk) => talk.text.pages.join(" "),
            _ => String::new(),
        }
    }
}

/// After [`Harness::use_device`] with a mouse or a finger, this player reads and picks by that.
fn uses_pointer(play: &Harness<State>) -> bool {
    matches!(play.tick().input.device(), Device::Mouse | Device::Touch)
}

fn go_on(play: &mut Harness<State>) -> &mut Harness<State> {
    if uses_pointer(play) {
        play.click(Vec2::ZERO)
    } else {
        play.press(Action::CONFIRM)
    }
}

pub fn menu(play: &Harness<State>) -> Option<&Menu> {
    match play.game().scenes.top() {
        Scene::Dialogue(talk) => talk.choices.as_ref(),
        Scene::Battle(battle) => Some(&battle.menu.as_ref()?.1),
        Scene::Bag(bag) => Some(&bag.menu),
        Scene::Save(save) => Some(&save.menu),
        _ => None,
    }
}

/// The way to set off for `goal`, if it can be reached now.
fn first_step(play: &Harness<State>, goal: IVec2) -> Option<Facing> {
    let (world, party) = (play.world(), &play.game().party);
    let is_next = |way: &Facing| world.hero.cell + way.step() == goal;
    let turn = Facing::ALL.into_iter().find(is_next);
    turn.or_else(|| route::find(goal, 1000, world, party, play.data()).pop())
}

/// The menu entry to pick: drink when hurt, use a skill on a strong enemy, and otherwise attack.
fn tactic(play: &Harness<State>, battle: &Battle) -> Option<usize> {
    let (party, data) = (&play.game().party, play.data());
    let potion = Ability::items(party, data)
        .iter()
        .position(|item| item.effect(data).unwrap().heal > 0);
    let spell = Ability::skills(data).iter().position(|skill| {
        let skill = skill.effect(data).unwrap();
        skill.power > 100 && party.can_pay_for(skill)
    });
    let (hero, enemy) = (&battle.combat.fighters[HERO], &battle.combat.fighters[1]);
    match battle.menu.as_ref()?.0 {
        Page::Commands if hero.hp * 2 < hero.max_hp && potion.is_some() => Some(2),
        Page::Commands if enemy.hp > 50 && spell.is_some() => Some(1),
        Page::Items => potion,
        Page::Skills => spell,
        _ => Some(0),
    }
}
