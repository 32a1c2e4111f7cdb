//! The battle's menus and timing. Its rules are in `rules::combat`, its picture in `draw`.

mod draw;

use super::{FADE, Scene, dialogue::Dialogue, ending::Ending, menus};
use crate::data::tables::Look;
use crate::data::{Data, file_id};
use crate::rules::ability::Ability;
use crate::rules::combat::{Combat, End, HERO, Report};
use crate::rules::party::Party;
use macroquad::math::Rect;
use serde::Serialize;
use tickquad::ui::{Choice, Menu};
use tickquad::{Go, Shake, Tick, Timer};

const COMMANDS: [&str; 4] = ["Attack", "Skill", "Item", "Flee"];
/// Where the menu may go. With a finger's rows it needs all of this.
const MENU_ROOM: Rect = Rect::new(200.0, 46.0, 118.0, 132.0);
/// The ticks for which an action shows, with every gauge stopped.
const SHOW: u32 = 36;

#[derive(Clone, Serialize)]
pub struct Battle {
    pub combat: Combat,
    backdrop: String,
    /// The open menu, while the hero's gauge is full. The enemies do not wait for it.
    pub menu: Option<(Page, Menu)>,
    /// Why the last choice was refused, for as long as that shows.
    pub refusal: Option<(&'static str, Timer)>,
    report: Report,
    pub showing: Timer,
    shake: Shake,
    end: Option<End>,
    /// The dialogue that follows a victory, and who says it.
    after: Option<(String, String)>,
}

#[derive(Clone, PartialEq, Serialize)]
pub enum Page {
    Commands,
    Skills,
    Items,
    Targets(Ability),
}

impl Page {
    /// What the entries of a page of skills or items stand for.
    pub fn abilities(&self, party: &Party, data: &Data) -> Vec<Ability> {
        match self {
            Self::Skills => Ability::skills(data),
            Self::Items => Ability::items(party, data),
            _ => Vec::new(),
        }
    }

    /// How many entries it has. A list ends with Back, since a finger has no Cancel.
    fn len(&self, combat: &Combat, party: &Party, data: &Data) -> usize {
        match self {
            Self::Commands => COMMANDS.len(),
            Self::Targets(_) => combat.foes().count() + 1,
            Self::Skills | Self::Items => self.abilities(party, data).len() + 1,
        }
    }
}

impl Battle {
    pub fn open(
        enemies: &[&str],
        after: Option<(String, String)>,
        party: &Party,
        data: &Data,
        tick: &mut Tick,
    ) -> Scene {
        tick.audio.play(&data.sounds.encounter);
        data.play_music(tick, "battle");
        let first = &data.enemies[enemies[0]];
        let greeting = match enemies.len() - 1 {
            0 => format!("{} draws near!", first.name),
            others => format!("{} and {others} more draw near!", first.name),
        };
        Scene::Battle(Box::new(Self {
            combat: Combat::new(enemies, party, data, &mut tick.rng),
            backdrop: file_id(first.terrain.as_ref()),
            menu: None,
            refusal: None,
            report: Report::message(greeting),
            showing: Timer::new(SHOW),
            shake: Shake::default(),
            end: None,
            after,
        }))
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Go<Scene> {
        self.shake.tick();
        self.showing.tick();
        self.refusal.take_if(|(_, timer)| timer.tick());
        if let Some(end) = self.end {
            if self.showing.is_running() {
                return Go::stay();
            }
            return self.leave(end, party, data, tick).fade(FADE);
        }
        // The menu answers even while an enemy's action shows, so that no press is lost.
        let mut report = self.run_menu(party, data, tick);
        if report.is_none() && !self.showing.is_running() {
            match self.combat.end() {
                Some(end) => self.conclude(end, party, data, tick),
                None => report = self.combat.tick(party, data, &mut tick.rng),
            }
        }
        if let Some(report) = report {
            self.show(report, data, tick);
        }
        if !self.combat.hero_is_ready() || self.combat.end().is_some() {
            (self.menu, self.refusal) = (None, None);
        } else if self.menu.is_none() {
            self.turn_to(Page::Commands, party, data, tick);
        }
        if let Some((page, menu)) = &mut self.menu {
            let rows = page.len(&self.combat, party, data).max(COMMANDS.len());
            menus::place(menu, rows, MENU_ROOM, tick);
        }
        Go::stay()
    }

    fn turn_to(&mut self, page: Page, party: &Party, data: &Data, tick: &mut Tick) {
        let len = page.len(&self.combat, party, data);
        if len > 1 {
            (self.menu, self.refusal) = (Some((page, Menu::new(MENU_ROOM, len))), None);
        } else if page == Page::Items {
            self.refuse("Nothing in the bag is of use.", data, tick);
        } else {
            self.refuse("No skills yet.", data, tick);
        }
    }

    fn refuse(&mut self, why: &'static str, data: &Data, tick: &mut Tick) {
        tick.audio.play(&data.sounds.cancel);
        self.refusal = Some((why, Timer::new(2 * SHOW)));
    }

    /// Returns what the hero did, if the player chose something.
    fn run_menu(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Option<Report> {
        let (page, menu) = self.menu.as_mut()?;
        let choice = match page {
            Page::Skills | Page::Items => menus::update_carefully(menu, tick)?,
            _ => menu.update(tick)?,
        };
        let last = page.len(&self.combat, party, data) - 1;
        let next = match (choice, page.clone()) {
            (Choice::Cancelled, _) => Page::Commands,
            (Choice::Picked(0), Page::Commands) => Page::Targets(Ability::attack()),
            (Choice::Picked(1), Page::Commands) => Page::Skills,
            (Choice::Picked(2), Page::Commands) => Page::Items,
            (Choice::Picked(_), Page::Commands) => return Some(self.combat.flee(&mut tick.rng)),
            (Choice::Picked(index), _) if index >= last => Page::Commands,
            (Choice::Picked(foe), Page::Targets(ability)) => {
                let rng = &mut tick.rng;
                return self.combat.hero_turn(&ability, foe, party, data, rng);
            }
            (Choice::Picked(index), page) => {
                Page::Targets(page.abilities(party, data).get(index)?.clone())
            }
            _ => return None,
        };
        if let Page::Targets(ability) = &next {
            let skill = ability.effect(data)?;
            if let Some(why) = self.combat.objection(skill, party, data) {
                self.refuse(why, data, tick);
                return None;
            }
            if !self.combat.needs_target(skill) {
                let rng = &mut tick.rng;
                return self.combat.hero_turn(ability, 0, party, data, rng);
            }
        }
        self.turn_to(next, party, data, tick);
        None
    }

    fn show(&mut self, report: Report, data: &Data, tick: &mut Tick) {
        let hero_is_hurt = report.hurts(HERO);
        if hero_is_hurt {
            self.shake.start(3.0, 16);
        }
        tick.audio.play(match report.look {
            Some(Look::Slash) if hero_is_hurt => &data.sounds.hurt,
            Some(Look::Slash) => &data.sounds.hit,
            Some(Look::Fire) => &data.sounds.fire,
            Some(Look::Heal) => &data.sounds.heal,
            Some(Look::Poison) => &data.sounds.poison,
            None => &data.sounds.flee,
        });
        (self.report, self.showing) = (report, Timer::new(SHOW));
    }

    fn conclude(&mut self, end: End, party: &mut Party, data: &Data, tick: &mut Tick) {
        self.end = Some(end);
        match end {
            End::Won => {
                tick.audio.play_jingle(&data.sounds.victory);
                data.play_music(tick, &data.places[&party.map].music);
                self.report = self.combat.reward(party, data);
            }
            End::Lost => {
                tick.audio.stop_music();
                tick.audio.play(&data.sounds.defeat);
                self.report = Report::message(format!("{} falls…", data.hero.name));
            }
            End::Fled => return,
        }
        self.showing = Timer::new(3 * SHOW);
    }

    fn leave(&self, end: End, party: &Party, data: &Data, tick: &Tick) -> Go<Scene> {
        match (end, &self.after) {
            (End::Lost, _) => Go::reset(Scene::Ending(Ending::new(false))),
            (End::Won, Some((id, villager))) => {
                Dialogue::open(id, villager, party, data, tick).map_or(Go::pop(), Go::replace)
            }
            _ => Go::pop(),
        }
    }
}
