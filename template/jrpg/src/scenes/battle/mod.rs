//! The battle's menus and timing. Its rules are in `rules::combat`, its picture in `draw`.

mod draw;
pub mod page;

use super::{menus, next::Next};
use crate::data::tables::Look;
use crate::data::{Data, file_id};
use crate::rules::ability::Ability;
use crate::rules::combat::{Combat, End, HERO, Report};
use crate::rules::party::Party;
use macroquad::math::Rect;
use page::{ATTACK, COMMANDS, ITEM, Page, SKILL};
use serde::{Deserialize, Serialize};
use tickquad::ui::{Choice, Menu};
use tickquad::{Camera, Tick, Timer};

/// Where the menu may go. With a finger's rows it needs all of this.
const MENU_ROOM: Rect = Rect::new(200.0, 46.0, 118.0, 132.0);
/// The seconds for which an action shows, with every gauge stopped.
const SHOW: f32 = 0.6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Battle {
    pub combat: Combat,
    backdrop: String,
    /// The open menu, while the hero's gauge is full. The enemies do not wait for it.
    pub menu: Option<(Page, Menu)>,
    /// Why the last choice was refused, for as long as that shows.
    pub refusal: Option<(String, Timer)>,
    report: Report,
    pub showing: Timer,
    /// It stays put, and only shakes.
    camera: Camera,
    end: Option<End>,
    after_victory: Next,
}

impl Battle {
    pub fn new(
        enemies: &[String],
        after_victory: Next,
        party: &Party,
        data: &Data,
        tick: &mut Tick,
    ) -> Self {
        tick.audio.play(&data.sounds.encounter);
        data.play_music(tick, "battle");
        let first = &data.enemies[&enemies[0]];
        let greeting = match enemies.len() - 1 {
            0 => format!("{} draws near!", first.name),
            others => format!("{} and {others} more draw near!", first.name),
        };
        Self {
            combat: Combat::new(enemies, party, data, &mut tick.rng),
            backdrop: file_id(first.terrain.as_ref()),
            menu: None,
            refusal: None,
            report: Report::message(greeting),
            showing: Timer::new(tick.ticks_in(SHOW)),
            camera: Camera::new(tick.size()),
            end: None,
            after_victory,
        }
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Option<Next> {
        self.camera.follow(self.camera.position());
        self.showing.tick();
        self.refusal.take_if(|(_, timer)| timer.tick());
        if let Some(end) = self.end {
            if self.showing.is_running() {
                return None;
            }
            return Some(match end {
                End::Won => self.after_victory.clone(),
                End::Lost => Next::Ending { won: false },
                End::Fled => Next::Close,
            });
        }
        // The menu answers even while an enemy's action shows, so that no press is lost.
        let mut report = self.run_menu(party, data, tick);
        if report.is_none() && !self.showing.is_running() {
            match self.combat.end() {
                Some(end) => self.conclude(end, party, data, tick),
                None => report = self.combat.tick(party, data, tick),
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
        None
    }

    pub fn can_go_back(&self) -> bool {
        matches!(&self.menu, Some((page, _)) if *page != Page::Commands)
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

    fn refuse(&mut self, why: &str, data: &Data, tick: &mut Tick) {
        tick.audio.play(&data.sounds.cancel);
        self.refusal = Some((why.into(), Timer::new(tick.ticks_in(2.0 * SHOW))));
    }

    /// Returns what the hero did, if the player chose something.
    fn run_menu(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Option<Report> {
        let (page, menu) = self.menu.as_mut()?;
        // Plain attacks can be hammered out. All else spends something.
        let is_free = *page == Page::Commands || *page == Page::Targets(Ability::attack());
        let choice = if is_free {
            menu.update(tick)?
        } else {
            menus::update_carefully(menu, tick)?
        };
        let last = page.len(&self.combat, party, data) - 1;
        let next = match (choice, page.clone()) {
            (Choice::Picked(ATTACK), Page::Commands) => Page::Targets(Ability::attack()),
            (Choice::Picked(SKILL), Page::Commands) => Page::Skills,
            (Choice::Picked(ITEM), Page::Commands) => Page::Items,
            (Choice::Picked(_), Page::Commands) => return Some(self.combat.flee(&mut tick.rng)),
            (Choice::Picked(foe), Page::Targets(ability)) if foe < last => {
                return self.combat.hero_turn(&ability, foe, party, data, tick);
            }
            (Choice::Picked(index), page) if index < last => {
                Page::Targets(page.abilities(party, data).get(index)?.clone())
            }
            (
                Choice::Picked(_) | Choice::Cancelled,
                Page::Skills | Page::Items | Page::Targets(_),
            ) => {
                // On the command that led here, so that one press too many spends no turn.
                *menu = Menu::new(MENU_ROOM, COMMANDS.len());
                menu.set_cursor(page.command());
                (*page, self.refusal) = (Page::Commands, None);
                return None;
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
                return self.combat.hero_turn(ability, 0, party, data, tick);
            }
        }
        self.turn_to(next, party, data, tick);
        None
    }

    fn show(&mut self, report: Report, data: &Data, tick: &mut Tick) {
        let hero_is_hurt = report.hurts(HERO);
        if hero_is_hurt {
            self.camera.shake(3.0, tick.ticks_in(0.27));
        }
        tick.audio.play(match report.look {
            Some(Look::Slash) if hero_is_hurt => &data.sounds.hurt,
            Some(Look::Slash) => &data.sounds.hit,
            Some(Look::Fire) => &data.sounds.fire,
            Some(Look::Heal) => &data.sounds.heal,
            Some(Look::Poison) => &data.sounds.poison,
            None => &data.sounds.flee,
        });
        (self.report, self.showing) = (report, Timer::new(tick.ticks_in(SHOW)));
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
        self.showing = Timer::new(tick.ticks_in(3.0 * SHOW));
    }
}
