//! The battle's menus and timing. Its rules are in `rules::combat`, its picture in `draw`.

mod draw;

use super::{FADE, Scene, ending::Ending};
use crate::data::tables::Look;
use crate::data::{Data, file_id};
use crate::rules::combat::{Ability, Combat, End, HERO, Report};
use crate::rules::party::Party;
use macroquad::math::{Rect, Vec2};
use serde::Serialize;
use tickquad::ui::{Choice, Menu};
use tickquad::{Font, Go, Shake, Tick, Timer};

const COMMANDS: [&str; 4] = ["Attack", "Skill", "Item", "Flee"];
/// The ticks for which an action shows, with every gauge stopped.
const SHOW: u32 = 36;

#[derive(Clone, Serialize)]
pub struct Battle {
    pub combat: Combat,
    backdrop: String,
    /// The open menu, while the hero's gauge is full. The enemies do not wait for it.
    pub menu: Option<(Page, Menu)>,
    report: Report,
    pub showing: Timer,
    shake: Shake,
    end: Option<End>,
    /// The scene that follows a victory, if not the one below.
    after: Option<Scene>,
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
            Self::Items => Ability::items(party),
            _ => Vec::new(),
        }
    }
}

fn menu_area(canvas: Vec2, font: &Font) -> Rect {
    let height = Menu::height(font, 4);
    Rect::new(2.0, canvas.y - height - 2.0, 124.0, height)
}

impl Battle {
    pub fn open(
        enemies: &[&str],
        after: Option<Scene>,
        party: &Party,
        data: &Data,
        tick: &mut Tick,
    ) -> Scene {
        tick.audio.play(&data.sounds.encounter);
        data.play_music(tick, "battle");
        let first = &data.enemies[enemies[0]];
        Scene::Battle(Box::new(Self {
            combat: Combat::new(enemies, party, data, &mut tick.rng),
            backdrop: file_id(first.terrain.as_ref()),
            menu: None,
            report: Report::message(format!("{} draws near!", first.name)),
            showing: Timer::new(SHOW),
            shake: Shake::default(),
            end: None,
            after,
        }))
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Go<Scene> {
        self.shake.tick();
        self.showing.tick();
        if let Some(end) = self.end {
            return if self.showing.is_running() {
                Go::stay()
            } else {
                self.leave(end)
            };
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
            self.menu = None;
        } else if self.menu.is_none() {
            self.turn_to(Page::Commands, party, data, tick);
        }
        Go::stay()
    }

    fn turn_to(&mut self, page: Page, party: &Party, data: &Data, tick: &Tick) {
        let len = match page {
            Page::Commands => COMMANDS.len(),
            Page::Targets(_) => self.combat.foes().count(),
            _ => page.abilities(party, data).len(),
        };
        let area = menu_area(tick.size(), tick.font());
        self.menu = Some((page, Menu::new(area, len)));
    }

    /// Returns what the hero did, if the player chose something.
    fn run_menu(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Option<Report> {
        let (page, menu) = self.menu.as_mut()?;
        let next = match (menu.update(tick)?, page.clone()) {
            (Choice::Cancelled, _) => Page::Commands,
            (Choice::Picked(0), Page::Commands) => Page::Targets(Ability::attack()),
            (Choice::Picked(1), Page::Commands) => Page::Skills,
            (Choice::Picked(2), Page::Commands) => Page::Items,
            (Choice::Picked(_), Page::Commands) => return Some(self.combat.flee(&mut tick.rng)),
            (Choice::Picked(index), Page::Targets(ability)) => {
                return self
                    .combat
                    .hero_turn(&ability, index, party, data, &mut tick.rng);
            }
            (Choice::Picked(index), page) => {
                Page::Targets(page.abilities(party, data).get(index)?.clone())
            }
            _ => return None,
        };
        if let Page::Targets(ability) = &next {
            let effect = ability.effect(data)?;
            if !party.can_pay_for(effect) {
                tick.audio.play(&data.sounds.cancel);
                return None;
            }
            if !self.combat.needs_target(effect) {
                return self
                    .combat
                    .hero_turn(ability, 0, party, data, &mut tick.rng);
            }
        }
        self.turn_to(next, party, data, tick);
        None
    }

    fn show(&mut self, report: Report, data: &Data, tick: &mut Tick) {
        let hero_is_hurt = report
            .hits
            .iter()
            .any(|&(who, change)| who == HERO && change < 0);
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
        tick.audio.stop_music();
        let (report, jingle) = match end {
            End::Won => (self.combat.reward(party, data), &data.sounds.victory),
            End::Lost => (
                Report::message(format!("{} falls…", data.hero.name)),
                &data.sounds.defeat,
            ),
            End::Fled => return,
        };
        tick.audio.play(jingle);
        (self.report, self.showing) = (report, Timer::new(3 * SHOW));
    }

    fn leave(&mut self, end: End) -> Go<Scene> {
        match (end, self.after.take()) {
            (End::Lost, _) => Go::reset(Scene::Ending(Ending::new(false))),
            (End::Won, Some(scene)) => Go::replace(scene),
            _ => Go::pop(),
        }
        .fade(FADE)
    }
}
