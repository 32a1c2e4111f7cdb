//! Until Dawn: one to four players hold out against a swarm. `night` is the match, and uses `ship`,
//! `swarm`, `weapons` and `gems`. This file goes from the title to the lobby, the match and the scores.

// No console window on Windows, except while developing.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod body;
mod data;
mod draw;
mod gems;
mod lobby;
mod night;
mod online;
mod picks;
mod ruins;
mod scores;
mod ship;
mod show;
mod swarm;
#[cfg(test)]
mod tests;
mod upgrade;
mod weapons;

use data::Data;
use lobby::Lobby;
use macroquad::prelude::*;
use night::{Night, Place};
use picks::Picks;
use scores::Scores;
use serde::{Deserialize, Serialize};
use tickquad::Control::{Key, Pad};
use tickquad::online::Online;
use tickquad::screens::{Outcome, Row, Screens};
use tickquad::ui::Style;
use tickquad::{Assets, Bindings, Button, Frame, Game, Play, Result, Resume, Rounds, Tick};

const ONLINE: Row = Row::button("Online");
const ROOM: Row = Row::button("Room");
const DAILY: Row = Row::button("Today's map");
const SCORES: Row = Row::button("Today's scores");

/// Everything that changes.
#[derive(Clone, Serialize, Deserialize)]
struct State {
    /// The library's title, pause, settings and credits.
    screens: Screens,
    lobby: Option<Lobby>,
    scores: Option<Scores>,
    /// The match, which also lies behind the menus.
    play: Play<Night>,
    picks: Picks,
    online: Online<Night>,
    /// The library's screens for making and joining a room.
    room: tickquad::online::Lobby,
    /// Whether the players chose Online on the title.
    wants_online: bool,
    /// An online match whose score is about to show.
    finished: Option<Play<Night>>,
}

impl State {
    fn start(&mut self, place: Place, data: &Data, tick: &mut Tick) {
        self.play = Play::new(data, place, tick.rng.next_u32().into(), tick);
        (self.lobby, self.scores, self.picks) = Default::default();
        self.screens.close();
    }

    /// Starts a match here, or else goes to the room, where the host starts one.
    fn set_off(&mut self, place: Place, data: &Data, tick: &mut Tick) {
        self.start(place, data, tick);
        if self.wants_online || self.is_online() {
            self.room.open();
        }
    }

    fn show_lobby(&mut self, place: Place, data: &Data, tick: &mut Tick) {
        self.start(place, data, tick);
        self.lobby = Some(Lobby::new(tick));
    }

    fn show_title(&mut self, data: &Data, tick: &mut Tick) {
        tick.input.seats.clear();
        self.online.leave(tick);
        (self.wants_online, self.finished) = (false, None);
        self.start(Place::Daily(tick.today()), data, tick);
        self.screens.show_title(tick, false);
    }

    fn play(&mut self, data: &Data, tick: &mut Tick) {
        for player in 1..=4 {
            if let Some(offer) = self.picks.update(self.play.round(), player, player, tick) {
                self.play.choose(player, offer);
            }
        }
        self.play.update(data, tick);
        if self.play.round().afterwards > 3.0 {
            self.scores = Some(Scores::new(*self.play.setup(), Some(&self.play), tick));
        }
    }

    fn rebuild(&mut self, data: &Data) {
        self.play.rebuild(data);
        self.online.rebuild(data);
        self.finished.iter_mut().for_each(|run| run.rebuild(data));
        if let Some(ghost) = self.scores.as_mut().and_then(|it| it.ghost.as_mut()) {
            ghost.rebuild(data);
        }
    }
}

impl Game for State {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        Data::load(assets).await
    }

    fn new(data: &Data, tick: &mut Tick) -> Self {
        let mut screens = Screens::new(tick, "Made with tickquad and macroquad");
        screens.set_title_rows(&[DAILY, SCORES]);
        tick.audio.play_music_with(&data.music).volume(0.6);
        Self {
            screens,
            lobby: None,
            scores: None,
            play: Play::new(data, Place::Daily(tick.today()), 0, tick),
            picks: Picks::default(),
            online: Online::default(),
            room: Default::default(),
            wants_online: false,
            finished: None,
        }
    }

    fn update(&mut self, data: &Data, tick: &mut Tick) {
        if self.update_online(data, tick) {
            return;
        }
        if let Some(lobby) = &mut self.lobby {
            return match lobby.update(tick) {
                Some(true) => self.set_off(*self.play.setup(), data, tick),
                Some(false) => self.show_title(data, tick),
                None => tick.hold_still(),
            };
        }
        if let Some(scores) = &mut self.scores {
            let (wants_to_play, place) = (scores.update(&self.play, data, tick), scores.place);
            let is_seated = tick.input.seats.count() > 0 || self.is_online();
            return match wants_to_play {
                Some(true) if is_seated => self.set_off(place, data, tick),
                Some(true) => self.show_lobby(place, data, tick),
                Some(false) => self.show_title(data, tick),
                None => tick.hold_still(),
            };
        }
        let (outcome, today) = (self.screens.update(tick), Place::Daily(tick.today()));
        match (outcome, self.screens.picked()) {
            (Outcome::Playing, _) if self.is_online() => self.pick_online(tick),
            (Outcome::Playing, _) => self.play(data, tick),
            (Outcome::NewGame, picked) | (_, picked @ Some(ONLINE)) => {
                self.wants_online = picked == Some(ONLINE);
                let number = tick.rng.range(1..10_000) as u16;
                self.show_lobby(Place::Numbered(number), data, tick);
            }
            (Outcome::LeftGame, _) => self.show_title(data, tick),
            (_, Some(ROOM)) => {
                self.screens.close();
                self.room.open();
            }
            (_, Some(DAILY)) => self.show_lobby(today, data, tick),
            (_, Some(SCORES)) => self.scores = Some(Scores::new(today, None, tick)),
            _ => {}
        }
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        // A pasted run shows behind the table while it is checked.
        let ghost = self.scores.as_ref().and_then(|it| it.ghost.as_ref());
        let night = ghost.map_or(self.night(), |ghost| ghost.round());
        night.draw_world(data, frame);
        if self.room.is_open() {
            self.room.draw(&self.online, frame);
        } else if let Some(lobby) = &self.lobby {
            lobby.draw(night, data, frame);
        } else if let Some(scores) = &self.scores {
            scores.draw(data, frame);
        } else {
            if !self.screens.is_on_title() {
                for own in self.online.members().filter(|it| it.local.is_some()) {
                    night.draw_arrow(own.player, frame);
                }
                night.draw_hud(data, frame);
                self.picks.draw(night, data, frame);
                self.room.draw(&self.online, frame); // which says so if the match has to wait
            }
            self.screens.draw(frame);
        }
    }

    fn bindings() -> Bindings {
        // A key for each half of the keyboard, and a button, which also shows on a phone.
        let dash = [Key(KeyCode::Space), Key(KeyCode::Enter), Pad(Button::South)];
        Bindings::default().bind(ship::DASH, dash).with_seats()
    }

    fn style(data: &Data, style: &mut Style) {
        style.move_sound = Some(data.sounds["cursor"].clone());
        style.confirm_sound = Some(data.sounds["pick"].clone());
    }

    fn rounds() -> Option<Rounds<Data>> {
        Some(Rounds::of::<Night>())
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn resume() -> Resume<Self> {
        Resume::rebuilding(Self::rebuild)
    }

    fn reloaded(&mut self, data: &Data, _: &mut Tick) {
        self.rebuild(data);
    }
}

fn main() {
    tickquad::run::<State>(tickquad::config!());
}
