//! Acorn Run: a platformer in three levels. `data` reads the files, `hero` runs and jumps,
//! `things` is all that the hero meets, `world` plays a level, and `draw` shows it.

// No console window on Windows, except while developing.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod data;
mod draw;
mod hero;
#[cfg(test)]
mod tests;
mod things;
mod world;

use data::Data;
use hero::{Controls, JUMP};
use macroquad::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;
use tickquad::Control::{Key, Pad};
use tickquad::screens::{Outcome, Row, Screens};
use tickquad::{Assets, Bindings, Button, Frame, Game, Result, Tick, ui::Style};
use world::{SHAKE, World};

const RESTART: Row = Row::button("Restart level");
const SETTINGS: [Row; 2] = [Row::RESET_VOLUMES, SHAKE];
/// The name of the save.
const BEST_TIMES: &str = "best-times";

/// Everything that changes.
#[derive(Clone, Serialize)]
struct State {
    /// The library's title, pause, settings and credits.
    screens: Screens,
    world: World,
    /// Seconds, by the level's name, so that levels can be added and reordered.
    best_times: BTreeMap<String, f32>,
}

impl State {
    /// The first level that has never been finished.
    fn unfinished_level(&self, data: &Data) -> Option<usize> {
        let mut names = data.levels.iter().map(|level| level.map.name());
        names.position(|name| !self.best_times.contains_key(name))
    }

    fn show_title(&mut self, data: &Data, tick: &Tick) {
        let can_continue = self.unfinished_level(data).is_some_and(|level| level > 0);
        self.screens.show_title(tick, can_continue);
        self.world = World::new(0, data, tick);
    }

    fn start(&mut self, level: usize, data: &Data, tick: &Tick) {
        self.screens.close();
        self.world = World::new(level, data, tick);
    }

    fn show_result(&mut self, data: &Data, tick: &mut Tick) {
        let name = data.levels[self.world.level].map.name();
        let time = self.world.clock as f32 * tick.delta();
        let mut text = format!("Acorns: {}\nTime: {time:.2}\n", self.world.score(data));
        match self.best_times.get(name) {
            Some(&best) if best <= time => text += &format!("Best: {best:.2}"),
            _ => {
                text += "A new best time!";
                self.best_times.insert(name.into(), time);
                tick.storage.save(BEST_TIMES, &self.best_times);
            }
        }
        let is_last = self.world.level + 1 == data.levels.len();
        let heading = if is_last { "Home at last!" } else { "Made it!" };
        self.screens.show_message(tick, heading, &text);
    }
}

impl Game for State {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        Data::load(assets).await
    }

    fn new(data: &Data, tick: &mut Tick) -> Self {
        let mut state = Self {
            screens: Screens::new(tick, "Made with tickquad and macroquad"),
            world: World::new(0, data, tick),
            best_times: tick.storage.load(BEST_TIMES).unwrap_or_default(),
        };
        state.screens.ask_before_quitting(true);
        state.screens.show_pause_button(true);
        state.screens.set_pause_rows(&[RESTART]);
        state.screens.set_settings_rows(&SETTINGS);
        state.show_title(data, tick);
        tick.audio.play_music(&data.music);
        state
    }

    fn update(&mut self, data: &Data, tick: &mut Tick) {
        let (level, is_won) = (self.world.level, self.world.is_won());
        match self.screens.update(tick) {
            Outcome::NewGame => self.start(0, data, tick),
            Outcome::Continue => self.start(self.unfinished_level(data).unwrap_or(0), data, tick),
            Outcome::LeftGame => self.show_title(data, tick),
            Outcome::Playing if !is_won => {
                self.world.update(Controls::read(&tick.input), data, tick);
                if self.world.is_won() {
                    self.show_result(data, tick);
                }
            }
            // The result has been read.
            Outcome::Playing if level + 1 < data.levels.len() => self.start(level + 1, data, tick),
            Outcome::Playing => self.show_title(data, tick),
            _ if self.screens.picked() == Some(RESTART) => self.start(level, data, tick),
            _ => {}
        }
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        if self.screens.is_on_title() {
            // `world_ticks` stops behind a screen, but the title should be alive.
            draw::scene(&self.world, frame.ticks, data, frame);
        } else {
            draw::scene(&self.world, frame.world_ticks, data, frame);
            draw::hud(&self.world, &self.best_times, data, frame);
        }
        self.screens.draw(frame);
    }

    fn bindings() -> Bindings {
        let keys = [KeyCode::Space, KeyCode::Z, KeyCode::Up, KeyCode::W].map(Key);
        // A pad button also puts it on a phone's screen.
        Bindings::default().bind(JUMP, keys.into_iter().chain([Pad(Button::South)]))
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
