//! The page with a level's table of times, where runs are copied and pasted. It follows each finish.

use crate::data::Data;
use crate::draw::{INK, label};
use crate::runs::{self, Run};
use crate::world::World;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::ui::{self, Choice, Menu, TextField};
use tickquad::{Action, Frame, Ghost, Outcome, Play, Tick, Timer};

/// The option in the settings that holds the player's name.
const NAME: &str = "name";
const NAME_LENGTH: usize = 10;
/// How much of a pasted run is played in one tick, so that a long one cannot freeze the game.
const TICKS_AT_ONCE: u32 = 200;
const TABLE: Rect = Rect::new(8.0, 24.0, 176.0, 132.0);
const MENU: Rect = Rect::new(188.0, 24.0, 124.0, 132.0);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Item {
    GoOn,
    Race,
    Copy,
    Paste,
    Name,
    Back,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Board {
    /// Whose table shows. A pasted run turns to its own level.
    pub level: usize,
    /// The names and the seconds, fastest first.
    pub table: Vec<(String, f32)>,
    pub items: Vec<Item>,
    pub menu: Menu,
    pub note: String,
    heading: String,
    /// A pasted run, while it is played through to find its time.
    pasted: Option<Ghost<World>>,
    name_field: Option<TextField>,
    /// The player may still be pressing Jump, which is also Confirm.
    deaf: Timer,
}

/// Puts a run on the clipboard, with the player's name.
pub fn copy(play: &Play<World>, tick: &mut Tick) {
    let name = tick.settings.option(NAME).unwrap_or_default();
    tick.copy(&play.code(name, tick));
}

impl Board {
    /// The page that the title opens, to paste a run into.
    pub fn for_pasting(data: &Data, tick: &mut Tick) -> Self {
        let items = vec![Item::Paste, Item::Race, Item::Back];
        let mut board = Self {
            level: 0,
            table: Vec::new(),
            menu: Menu::new(Rect::default(), items.len()),
            items,
            note: "Copy a friend's code, and paste it here.".into(),
            heading: "Race a friend".into(),
            pasted: None,
            name_field: None,
            deaf: Timer::default(),
        };
        board.turn_to(0, data, tick);
        board
    }

    /// The page after a finish.
    pub fn of_result(level: usize, note: String, data: &Data, tick: &mut Tick) -> Self {
        let items = vec![Item::GoOn, Item::Race, Item::Copy, Item::Paste, Item::Name];
        let is_last = level + 1 == data.levels.len();
        let mut board = Self {
            menu: Menu::new(Rect::default(), items.len()),
            items,
            note,
            heading: if is_last { "Home at last!" } else { "Made it!" }.into(),
            deaf: Timer::new(tick.ticks_in(0.5)),
            ..Self::for_pasting(data, tick)
        };
        board.turn_to(level, data, tick);
        board
    }

    pub fn turn_to(&mut self, level: usize, data: &Data, tick: &mut Tick) {
        let row = |run: Run| (run.friend.unwrap_or("Your best".into()), run.seconds);
        (self.level, self.pasted) = (level, None);
        self.table = runs::of(&data.levels[level], tick)
            .into_iter()
            .map(row)
            .collect();
        self.table.sort_by(|a, b| a.1.total_cmp(&b.1));
        self.menu.place(tick, MENU);
    }

    /// Returns the item that the player leaves by. `play` is the run that they have just finished.
    pub fn update(&mut self, play: &Play<World>, data: &Data, tick: &mut Tick) -> Option<Item> {
        if self.edit_name(tick) {
            return None;
        }
        self.take_paste(data, tick);
        self.deaf.tick();
        if self.deaf.is_running() {
            return None;
        }
        let choice = self.menu.update(tick);
        self.menu.place(tick, MENU);
        let item = match choice? {
            Choice::Picked(row) => self.items[row],
            Choice::Cancelled => Item::Back,
            _ => return None,
        };
        match item {
            Item::Copy => {
                copy(play, tick);
                self.note = "Copied. Send it to a friend!".into();
            }
            Item::Paste => tick.paste(),
            Item::Name => {
                let height = Menu::height(tick.font(), 1);
                let area = Rect::new(TABLE.x, TABLE.bottom() - height, TABLE.w, height);
                let mut field = TextField::new(area, NAME_LENGTH);
                field.set_text(tick.settings.option(NAME).unwrap_or_default());
                self.name_field = Some(field);
                self.note = "This name goes into the runs that you copy.".into();
            }
            Item::GoOn | Item::Race | Item::Back => return Some(item),
        }
        None
    }

    /// Returns whether the name's field had this tick's input.
    fn edit_name(&mut self, tick: &mut Tick) -> bool {
        let Some(field) = &mut self.name_field else {
            return false;
        };
        if field.update(tick).is_some() || tick.input.pressed(Action::CLICK) {
            tick.settings.set_option(NAME, field.text());
            self.name_field = None;
        }
        true
    }

    /// A code holds no time to read. The only way to it is to play the run.
    fn take_paste(&mut self, data: &Data, tick: &mut Tick) {
        match tick.pasted().map(|text| Ghost::new(data, &text, tick)) {
            Some(Ok(ghost)) => self.pasted = Some(ghost),
            Some(Err(why)) => (self.pasted, self.note) = (None, why.to_string()),
            None => {}
        }
        let Some(mut ghost) = self.pasted.take() else {
            return;
        };
        match ghost.check(data, TICKS_AT_ONCE) {
            None => {
                self.note = format!("Checking the run: {:.0}%", 100.0 * ghost.progress());
                self.pasted = Some(ghost);
            }
            Some(Err(why)) => self.note = why.to_string(),
            Some(Ok(score)) if score.outcome == Some(Outcome::Won) => {
                self.add_friend(&ghost, score.points as f32 * tick.delta(), data, tick);
            }
            Some(Ok(_)) => self.note = "That run does not get to the door.".into(),
        }
    }

    fn add_friend(&mut self, ghost: &Ghost<World>, seconds: f32, data: &Data, tick: &mut Tick) {
        let name: String = match ghost.name() {
            "" => "A friend".into(),
            name => name.chars().take(NAME_LENGTH).collect(),
        };
        self.note = format!("{name} took {seconds:.2}. Can you beat that?");
        let run = Run {
            friend: Some(name),
            seconds,
            code: ghost.code(tick),
        };
        runs::add(run, &data.levels[*ghost.setup()], tick);
        self.turn_to(*ghost.setup(), data, tick);
    }

    pub fn draw(&self, data: &Data, frame: &Frame) {
        let (font, size) = (frame.font, frame.canvas.size());
        frame.canvas.fill(INK.with_alpha(0.4));
        label(&self.heading, vec2(size.x / 2.0, 6.0), 0.5, frame);

        let inside = ui::panel(frame, TABLE);
        let title = data.levels[self.level].title();
        font.draw_centered(
            title,
            vec2(inside.center().x, inside.y),
            frame.style.highlight,
        );
        let mut y = inside.y + 4.0;
        for (place, (name, seconds)) in (1..).zip(&self.table) {
            y += font.line_height();
            font.draw(
                format!("{place}. {name}"),
                vec2(inside.x, y),
                frame.style.text,
            );
            font.draw_right(
                format!("{seconds:.2}"),
                vec2(inside.right(), y),
                frame.style.text,
            );
        }
        let labels = self.items.iter().map(|item| match item {
            Item::GoOn => "Go on",
            Item::Race => "Race this level",
            Item::Copy => "Copy my run",
            Item::Paste => "Paste a run",
            Item::Name => "Set my name",
            Item::Back => "Back",
        });
        self.menu.draw(frame, labels);
        if let Some(field) = &self.name_field {
            field.draw(frame);
        }
        label(&self.note, vec2(size.x / 2.0, size.y - 18.0), 0.5, frame);
    }
}
