//! Acorn Run: a platformer in three levels. `data` reads the files, `hero` runs and jumps,
//! `things` is all that the hero meets, `world` plays a level, and `draw` shows it. This file goes
//! from the title to a level, and from one level to the next.

// No console window on Windows, except while developing.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod best_times;
mod data;
mod draw;
mod hero;
mod level_menu;
#[cfg(test)]
mod tests;
mod things;
mod world;

use best_times::BestTimes;
use data::Data;
use hero::{Controls, JUMP};
use level_menu::LevelMenu;
use macroquad::prelude::*;
use serde::Serialize;
use things::Thing;
use tickquad::Control::{Key, Mouse, Pad};
use tickquad::screens::{Outcome, Row, Screens};
use tickquad::ui::{Choice, Style};
use tickquad::{Action, Assets, Bindings, Button, Device, Frame, Game, Input, Result, Tick};
use world::{SHAKE, World};

const LEVELS: Row = Row::button("Choose a level");
const RESTART: Row = Row::button("Restart level").asking("Your time and acorns will be reset.");
const SETTINGS: [Row; 2] = [Row::RESET_VOLUMES, SHAKE];

/// Everything that changes.
#[derive(Clone, Serialize)]
struct State {
    /// The library's title, pause, settings and credits.
    screens: Screens,
    level_menu: Option<LevelMenu>,
    world: World,
    best_times: BestTimes,
    /// Whether the last finish was a best time.
    is_record: bool,
    /// Whether the mouse button is held, from a press in the level and not in a menu.
    follows_mouse: bool,
}

impl State {
    fn show_title(&mut self, data: &Data, tick: &Tick) {
        self.screens.show_title(tick, self.best_times.has_any(data));
        self.offer_levels(data);
        self.level_menu = None;
        self.world = World::new(0, data, tick);
    }

    /// Once a level has been finished, the title has Continue and a choice of level.
    fn offer_levels(&mut self, data: &Data) {
        let has_any = self.best_times.has_any(data);
        self.screens.set_can_continue(has_any);
        self.screens
            .set_title_rows(if has_any { &[LEVELS] } else { &[] });
    }

    fn start(&mut self, level: usize, data: &Data, tick: &Tick) {
        self.screens.close();
        self.level_menu = None;
        self.world = World::new(level, data, tick);
    }

    fn play(&mut self, data: &Data, tick: &mut Tick) {
        let was_finished = self.world.is_finished();
        self.world.update(self.controls(&tick.input), data, tick);
        let level = &data.levels[self.world.level];
        let time = self.world.seconds(tick);
        // Saved at the door, since the player may leave before the cheer is over.
        if self.world.is_finished() && !was_finished {
            self.is_record = self.best_times.record(level, time, tick);
        }
        if self.world.is_won() {
            self.show_result(time, data, tick);
        }
    }

    /// With no key held, the hero runs towards the mouse while its button is.
    fn controls(&self, input: &Input) -> Controls {
        let mut controls = Controls::read(input);
        if self.follows_mouse && controls.run == 0.0 {
            let goal = self.world.camera.to_world(input.pointer());
            controls.run = ((goal.x - self.world.hero.feet.get().x) / 8.0).clamp(-1.0, 1.0);
        }
        controls
    }

    fn verdict(&self, time: f32, data: &Data) -> String {
        match self.best_times.of(&data.levels[self.world.level]) {
            // Another tab may have done better during the cheer.
            Some(best) if best < time || !self.is_record => format!("Best: {best:.2}"),
            _ => "A new best time!".into(),
        }
    }

    fn show_result(&mut self, time: f32, data: &Data, tick: &Tick) {
        let (acorns, verdict) = (self.world.score(data), self.verdict(time, data));
        let text = format!("Acorns: {acorns}\nTime: {time:.2}\n{verdict}");
        let is_last = self.world.level + 1 == data.levels.len();
        let heading = if is_last { "Home at last!" } else { "Made it!" };
        self.screens.show_message(tick, heading, &text);
    }
}

impl Game for State {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        let data = Data::load(assets).await?;
        for level in &data.levels {
            Thing::all_in(level)?; // so that an unknown entity is reported now, and not in play
        }
        Ok(data)
    }

    fn new(data: &Data, tick: &mut Tick) -> Self {
        let mut state = Self {
            screens: Screens::new(tick, "Made with tickquad and macroquad"),
            level_menu: None,
            world: World::new(0, data, tick),
            best_times: BestTimes::load(tick),
            is_record: false,
            follows_mouse: false,
        };
        state.screens.set_pause_rows(&[RESTART]);
        state.screens.set_settings_rows(&SETTINGS);
        state.show_title(data, tick);
        tick.audio.play_music(&data.music);
        state
    }

    fn update(&mut self, data: &Data, tick: &mut Tick) {
        if tick.storage.changed_elsewhere(best_times::SAVE) {
            self.best_times.merge(tick);
            self.offer_levels(data);
        }
        if let Some(menu) = &mut self.level_menu {
            return match menu.update(&self.best_times, data, tick) {
                Some(Choice::Picked(level)) => self.start(level, data, tick),
                Some(Choice::Cancelled) => self.show_title(data, tick),
                _ => tick.hold_still(),
            };
        }
        let (outcome, input) = (self.screens.update(tick), &tick.input);
        self.follows_mouse |= input.pressed(Action::CLICK) && input.device() != Device::Touch;
        self.follows_mouse &= input.held(Action::CLICK) && outcome == Outcome::Playing;

        let (level, picked) = (self.world.level, self.screens.picked());
        match outcome {
            Outcome::NewGame => self.start(0, data, tick),
            Outcome::Continue => match self.best_times.unfinished_level(data) {
                Some(level) => self.start(level, data, tick),
                None => self.level_menu = Some(LevelMenu::new(data, tick)),
            },
            Outcome::LeftGame => self.show_title(data, tick),
            Outcome::Playing if !self.world.is_won() => self.play(data, tick),
            // The result has been read.
            Outcome::Playing if level + 1 < data.levels.len() => self.start(level + 1, data, tick),
            Outcome::Playing => self.show_title(data, tick),
            _ if picked == Some(LEVELS) => self.level_menu = Some(LevelMenu::new(data, tick)),
            _ if picked == Some(RESTART) => self.start(level, data, tick),
            _ => {}
        }
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        if self.screens.is_on_title() || self.level_menu.is_some() {
            // `world_ticks` stops behind a screen, but the title should be alive.
            draw::scene(&self.world, frame.ticks, data, frame);
        } else {
            draw::scene(&self.world, frame.world_ticks, data, frame);
            draw::hud(&self.world, &self.best_times, data, frame);
        }
        match &self.level_menu {
            Some(menu) => menu.draw(&self.best_times, data, frame),
            None => self.screens.draw(frame),
        }
    }

    fn bindings() -> Bindings {
        let keys = [KeyCode::Space, KeyCode::Z, KeyCode::Up, KeyCode::W].map(Key);
        // A pad button also puts it on a phone's screen.
        let others = [Pad(Button::South), Mouse(MouseButton::Right)];
        Bindings::default().bind(JUMP, keys.into_iter().chain(others))
    }

    fn style(data: &Data, style: &mut Style) {
        style.move_sound = Some(data.sounds.cursor.clone());
        style.confirm_sound = Some(data.sounds.acorn.clone());
        style.cancel_sound = Some(data.sounds.land.clone());
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    /// A file was saved: the hero stays, and all else goes where the level now has it.
    fn reloaded(&mut self, data: &Data, tick: &mut Tick) {
        self.world.level = self.world.level.min(data.levels.len() - 1);
        self.world.place_things(data, tick);
    }
}

fn main() {
    tickquad::run::<State>(tickquad::config!());
}
