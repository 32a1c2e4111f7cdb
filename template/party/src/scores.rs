//! The table of scores on one map. A friend's score is worked out by playing their code.

use crate::data::Data;
use crate::draw::label;
use crate::night::{Night, Place};
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::ui::{self, Choice, Menu, TextField};
use tickquad::{Frame, Ghost, Outcome, Play, Round, Tick};

const SAVE: &str = "scores";
const NAME: &str = "name";
const ROWS: usize = 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub place: Place,
    pub name: String,
    pub players: usize,
    pub points: i64,
    pub has_won: bool,
    /// Tells one run from another, under whatever name.
    seed: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Scores {
    pub place: Place,
    /// Those of every map, the best first.
    pub entries: Vec<Entry>,
    pub message: String,
    /// Whether the players have just ended a run, which they can copy.
    has_run: bool,
    /// A pasted run that is being played.
    pub ghost: Option<Ghost<Night>>,
    menu: Menu,
    name: TextField,
    is_typing: bool,
}

impl Scores {
    pub fn new(place: Place, run: Option<&Play<Night>>, tick: &mut Tick) -> Self {
        let mut scores = Self {
            place,
            entries: tick.storage.load(SAVE).unwrap_or_default(),
            message: "Paste a friend's run to add it to the table.".into(),
            has_run: run.is_some(),
            ghost: None,
            menu: Menu::new(Rect::default(), 5),
            name: TextField::new(Rect::new(170.0, 118.0, 140.0, 26.0), 12),
            is_typing: false,
        };
        let name: String = tick.storage.load(NAME).unwrap_or_default();
        scores.name.set_text(&name);
        if let Some(run) = run {
            scores.add(run.round(), &name, run.seed(), tick);
        }
        scores
    }

    fn add(&mut self, night: &Night, name: &str, seed: u64, tick: &mut Tick) {
        let (place, points) = (night.place, night.score());
        // Another tab may have added some.
        self.entries = tick.storage.load(SAVE).unwrap_or(self.entries.clone());
        (self.entries).retain(|it| (it.place, it.seed, it.points) != (place, seed, points));
        self.entries.push(Entry {
            place,
            name: name.into(),
            players: night.ships.iter().filter(|it| it.has_played).count(),
            points,
            has_won: night.outcome() == Some(Outcome::Won),
            seed,
        });
        self.entries.sort_by_key(|entry| -entry.points);
        tick.storage.save(SAVE, &self.entries);
        let rank = self.here().filter(|it| it.points > points).count() + 1;
        self.message = format!("{points} points: number {rank} on this map.");
    }

    fn here(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|it| it.place == self.place)
    }

    /// Returns true to play this map, and false to go back. `run` is the last one played.
    pub fn update(&mut self, run: &Play<Night>, data: &Data, tick: &mut Tick) -> Option<bool> {
        if tick.storage.changed_elsewhere(SAVE) {
            self.entries = tick.storage.load(SAVE).unwrap_or_default();
        }
        if let Some(text) = tick.pasted().filter(|_| !self.is_typing) {
            match Ghost::new(data, &text, tick) {
                Ok(ghost) => self.ghost = Some(ghost),
                Err(problem) => self.message = problem.message().into(),
            }
        }
        self.check(data, tick);
        if self.is_typing {
            self.is_typing = self.name.update(tick).is_none();
            let name = self.name.text().to_owned();
            if !self.is_typing {
                tick.storage.save(NAME, &name);
            }
            if !self.is_typing && self.has_run {
                self.place = *run.setup();
                self.add(run.round(), &name, run.seed(), tick);
            }
            return None;
        }
        self.menu.place(tick, Rect::new(320.0, 44.0, 130.0, 194.0));
        match self.menu.update(tick)? {
            Choice::Picked(0) => return Some(true),
            Choice::Picked(1) if self.has_run => {
                tick.copy(&run.code(self.name.text(), tick));
                self.message = "Copied. Send it to your friends.".into();
            }
            Choice::Picked(1) => self.message = "Play first, and copy your run at its end.".into(),
            Choice::Picked(2) => tick.paste(),
            Choice::Picked(3) => self.is_typing = true,
            Choice::Picked(_) | Choice::Cancelled => return Some(false),
            _ => {}
        }
        None
    }

    /// Plays on through a pasted run, by as much as fits in a frame.
    fn check(&mut self, data: &Data, tick: &mut Tick) {
        let Some(mut ghost) = self.ghost.take() else {
            return;
        };
        self.place = *ghost.setup();
        let ticks = 6000 / (200 + ghost.round().swarm.bugs.len() as u32) + 1;
        match ghost.check(data, ticks) {
            Some(Ok(_)) => self.add(ghost.round(), ghost.name(), ghost.seed(), tick),
            Some(Err(problem)) => self.message = problem.message().into(),
            None => {
                self.message = format!("Playing that run: {:.0}%", ghost.progress() * 100.0);
                self.ghost = Some(ghost);
            }
        }
    }

    pub fn draw(&self, data: &Data, frame: &Frame) {
        let (font, style) = (frame.font, frame.style);
        let heading = Night::name(data, &self.place);
        label(&font.with_size(24.0), heading, vec2(240.0, 12.0), GOLD);
        label(font, &self.message, vec2(240.0, 250.0), WHITE);
        if self.is_typing {
            label(font, "Your name:", vec2(240.0, 102.0), WHITE);
            return self.name.draw(frame);
        }
        let area = ui::panel(frame, Rect::new(30.0, 44.0, 284.0, 194.0));
        let mut entries = self.here();
        for row in 0..ROWS {
            let at = area.point() + vec2(20.0, 4.0 + 18.0 * row as f32);
            font.draw_right(row + 1, at - vec2(6.0, 0.0), style.dim);
            let Some(entry) = entries.next() else {
                continue;
            };
            let color = if entry.has_won { GOLD } else { style.text };
            let name = String::from_iter(entry.name.chars().take(16));
            font.draw(if name.is_empty() { "Nameless" } else { &name }, at, color);
            font.draw_right(entry.points, vec2(area.right() - 4.0, at.y), color);
            for player in 0..entry.players {
                let (ship, x) = (format!("ship{}", player + 1), 120.0 + 18.0 * player as f32);
                data.sprites.draw(&ship, 0, at + vec2(x, -6.0));
            }
        }
        let items = [
            "Play this map",
            "Copy my run",
            "Paste a run",
            "Change my name",
            "Back",
        ];
        self.menu.draw(frame, items);
    }
}
