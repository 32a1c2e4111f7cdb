//! Acorn Run: a platformer in three levels. `data` reads the files, `hero` runs and jumps,
//! `things` is all that the hero meets, `world` plays a level, `race` adds the camera and the
//! ghosts, and `draw` shows it. This file goes from the title to a level, and from one to the next.

// No console window on Windows, except while developing.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod best_times;
mod board;
mod data;
mod draw;
mod hero;
mod level_menu;
mod race;
mod runs;
#[cfg(test)]
mod tests;
mod things;
mod world;

use best_times::BestTimes;
use board::{Board, Item};
use data::Data;
use hero::JUMP;
use level_menu::LevelMenu;
use macroquad::prelude::*;
use race::{Race, SHAKE};
use runs::Run;
use serde::{Deserialize, Serialize};
use things::Thing;
use tickquad::Control::{Key, Mouse, Pad};
use tickquad::screens::{Outcome, Row, Screens};
use tickquad::ui::{Choice, Style};
use tickquad::{Assets, Bindings, Button, Frame, Game, Result, Resume, Rounds, Tick};
use world::World;

const LEVELS: Row = Row::button("Choose a level");
const FRIENDS: Row = Row::button("Race a friend");
const RESTART: Row = Row::button("Restart level").asking("Your time and acorns will be reset.");
const COPY: Row = Row::button("Copy my run so far");
const SETTINGS: [Row; 2] = [Row::RESET_VOLUMES, SHAKE];

/// Everything that changes.
#[derive(Clone, Serialize, Deserialize)]
struct State {
    /// The library's title, pause, settings and credits.
    screens: Screens,
    level_menu: Option<LevelMenu>,
    board: Option<Board>,
    race: Race,
    best_times: BestTimes,
    /// Whether the last finish was a best time.
    is_record: bool,
}

impl State {
    fn show_title(&mut self, data: &Data, tick: &mut Tick) {
        self.screens.show_title(tick, self.best_times.has_any(data));
        self.offer_levels(data);
        (self.level_menu, self.board) = (None, None);
        self.race = Race::alone(0, data, tick);
    }

    /// Once a level has been finished, the title has Continue and a choice of level.
    fn offer_levels(&mut self, data: &Data) {
        let has_any = self.best_times.has_any(data);
        self.screens.set_can_continue(has_any);
        self.screens.set_title_rows(if has_any {
            &[LEVELS, FRIENDS]
        } else {
            &[FRIENDS]
        });
    }

    fn start(&mut self, level: usize, data: &Data, tick: &mut Tick) {
        self.screens.close();
        (self.level_menu, self.board) = (None, None);
        self.race = Race::new(level, data, tick);
    }

    fn play(&mut self, data: &Data, tick: &mut Tick) {
        let was_finished = self.race.world().is_finished();
        self.race.update(data, tick);
        let (world, seconds) = (self.race.world(), self.race.seconds(tick));
        // Saved at the door, since the player may leave before the cheer is over.
        if world.is_finished() && !was_finished {
            let level = &data.levels[world.level];
            self.is_record = self.best_times.record(level, seconds, tick);
            let (friend, code) = (None, self.race.play.code("", tick));
            runs::add(
                Run {
                    friend,
                    seconds,
                    code,
                },
                level,
                tick,
            );
        }
        if world.is_won() {
            let (acorns, verdict) = (world.acorn_count(data), self.verdict(seconds, data));
            let note = format!("Acorns: {acorns}   Time: {seconds:.2}   {verdict}");
            self.board = Some(Board::of_result(world.level, note, data, tick));
        }
    }

    fn verdict(&self, time: f32, data: &Data) -> String {
        match self.best_times.of(&data.levels[self.race.world().level]) {
            // Another tab may have done better during the cheer.
            Some(best) if best < time || !self.is_record => format!("Best: {best:.2}"),
            _ => "A new best time!".into(),
        }
    }

    /// Leaves the board for the next level, or for the title if there is none.
    fn go_on(&mut self, data: &Data, tick: &mut Tick) {
        let world = self.race.world();
        if world.is_won() && world.level + 1 < data.levels.len() {
            self.start(world.level + 1, data, tick);
        } else {
            self.show_title(data, tick);
        }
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
            board: None,
            race: Race::alone(0, data, tick),
            best_times: BestTimes::load(tick),
            is_record: false,
        };
        state.screens.set_pause_rows(&[RESTART, COPY]);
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
        if let Some(board) = &mut self.board {
            return match (board.update(&self.race.play, data, tick), board.level) {
                (Some(Item::Race), level) => self.start(level, data, tick),
                (Some(_), _) => self.go_on(data, tick),
                (None, _) => tick.hold_still(),
            };
        }
        let outcome = self.screens.update(tick);
        let (level, picked) = (self.race.world().level, self.screens.picked());
        match outcome {
            Outcome::NewGame => self.start(0, data, tick),
            Outcome::Continue => match self.best_times.unfinished_level(data) {
                Some(level) => self.start(level, data, tick),
                None => self.level_menu = Some(LevelMenu::new(data, tick)),
            },
            Outcome::LeftGame => self.show_title(data, tick),
            Outcome::Playing => self.play(data, tick),
            _ if picked == Some(FRIENDS) => self.board = Some(Board::for_pasting(data, tick)),
            _ if picked == Some(LEVELS) => self.level_menu = Some(LevelMenu::new(data, tick)),
            _ if picked == Some(RESTART) => self.start(level, data, tick),
            // A run that was given up tells the report where players get stuck.
            _ if picked == Some(COPY) => {
                board::copy(&self.race.play, tick);
                self.screens
                    .show_message(tick, "Copied", "Your run is on the clipboard.");
            }
            _ => {}
        }
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        let (race, world) = (&self.race, self.race.world());
        let is_in_menus =
            self.screens.is_on_title() || self.level_menu.is_some() || self.board.is_some();
        // `world_ticks` stops behind a screen, but the title should be alive.
        let ticks = if is_in_menus {
            frame.ticks
        } else {
            frame.world_ticks
        };
        draw::scene(world, &race.camera, &race.ghosts, ticks, data, frame);
        if !is_in_menus {
            draw::hud(world, &self.best_times, data, frame);
        }
        match (&self.level_menu, &self.board) {
            (Some(menu), _) => menu.draw(&self.best_times, data, frame),
            (_, Some(board)) => board.draw(data, frame),
            _ => self.screens.draw(frame),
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

    fn resume() -> Resume<Self> {
        Resume::from_state()
    }

    fn rounds() -> Option<Rounds<Data>> {
        Some(Rounds::of::<World>())
    }

    /// A file was saved: the hero stays, and all else goes where the level now has it.
    fn reloaded(&mut self, data: &Data, tick: &mut Tick) {
        let (world, last) = (self.race.play.round_mut(), data.levels.len() - 1);
        world.level = world.level.min(last);
        world.place_things(data, tick.delta());
        self.race.ghosts.clear(); // they ran by the old rules
        if let Some(board) = &mut self.board {
            board.turn_to(board.level.min(last), data, tick);
        }
    }
}

fn main() {
    tickquad::run::<State>(tickquad::config!());
}
