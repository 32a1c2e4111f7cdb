//! A player for the tests. It finds its way and fights by pressing what a person would, so the
//! tests survive edits to the maps.

use crate::State;
use crate::rules::walker::Facing;
use crate::rules::world::{HERO_STEP, World};
use crate::rules::{ability::Ability, combat::HERO, route};
use crate::scenes::Scene;
use crate::scenes::battle::Battle;
use crate::scenes::battle::page::{ATTACK, ITEM, Page, SKILL};
use crate::scenes::field::action_for;
use macroquad::math::{IVec2, Vec2};
use tickquad::ui::Menu;
use tickquad::{Action, Device, Harness, Scenes};

/// The seconds after which a second press or click is no longer a double one.
pub const A_MOMENT: f32 = 0.55;

pub trait Player {
    fn wait_seconds(&mut self, seconds: f32) -> &mut Self;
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
    /// The text that the scene on top shows, or will show.
    fn text(&self) -> String;
}

impl Player for Harness<State> {
    fn wait_seconds(&mut self, seconds: f32) -> &mut Self {
        self.wait(self.tick().ticks_in(seconds))
    }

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
        let field = crate::Field::new(&party, self.data(), self.tick());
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
                Some(way) => step(self, way),
                None => self.wait_seconds(0.5), // a villager is in the way
            };
        }
        panic!("the hero cannot reach {}", goal(self));
    }

    fn go_through_door(&mut self, map: &str) -> &mut Self {
        let doors = &self.data().places[&self.world().map].doors;
        let cell = doors.iter().find(|door| door.map == map).unwrap().cell;
        self.approach(|_| cell);
        let way = first_step(self, cell).unwrap();
        assert_eq!(step(self, way).world().map, map);
        self
    }

    fn talk_to(&mut self, name: &str, answers: &[usize]) -> &mut Self {
        self.approach(|play| play.villager(name));
        self.press(Action::CONFIRM);
        assert_ne!(self.text(), "");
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
        for _ in 0..self.tick().ticks_in(1000.0) {
            match self.game().scenes.top() {
                _ if self.game().scenes.is_fading() => self.wait(1),
                Scene::Battle(battle) => match tactic(self, battle) {
                    Some(index) => self.pick(index),
                    None => self.wait(1),
                },
                Scene::Dialogue(_) | Scene::Shop(_) | Scene::Save(_) if menu(self).is_some() => {
                    self.pick(*answers.next().expect("one more answer is needed"))
                }
                Scene::Dialogue(talk) if talk.text.is_typing() => self.wait(2),
                Scene::Dialogue(_) | Scene::Message(_) => go_on(self).wait(1),
                _ if self.tick().count() > began => return self.wait_seconds(A_MOMENT),
                _ => return self,
            };
        }
        panic!("the talk or battle never ends");
    }

    fn pick(&mut self, index: usize) -> &mut Self {
        self.wait_seconds(A_MOMENT);
        let Some(menu) = menu(self) else {
            return self; // the hero fell meanwhile
        };
        if uses_pointer(self) {
            return self.click(row(self, index)).wait(1);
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
        let centre = self.data().places[&field.world.map].map.cell_center(cell);
        self.click(field.camera.to_canvas(centre))
    }

    fn text(&self) -> String {
        match self.game().scenes.top() {
            Scene::Dialogue(talk) => talk.text.pages.join(" "),
            Scene::Message(message) => message.text.pages.join(" "),
            Scene::Save(save) => save.question.pages.join(" "),
            _ => String::new(),
        }
    }
}

/// Takes one step, and deals with what it leads to.
fn step(play: &mut Harness<State>, way: Facing) -> &mut Harness<State> {
    let ticks = play.tick().ticks_in(HERO_STEP);
    play.press(action_for(way))
        .wait(ticks - 1)
        .finish_talking(&[])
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
        Scene::Shop(shop) => Some(&shop.menu),
        Scene::Save(save) => Some(&save.menu),
        _ => None,
    }
}

/// The middle of the entry `index` of the scene's menu.
pub fn row(play: &Harness<State>, index: usize) -> Vec2 {
    let row = menu(play).and_then(|menu| menu.row(play.tick().font(), index));
    row.expect("no such entry is in view").center()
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
        Page::Commands if hero.hp * 2 < hero.max_hp && potion.is_some() => Some(ITEM),
        Page::Commands if enemy.hp > 50 && spell.is_some() => Some(SKILL),
        Page::Items => potion,
        Page::Skills => spell,
        Page::Commands => Some(ATTACK),
        Page::Targets(_) => Some(0),
    }
}
