//! Ready-made title, pause, settings, controls and credits screens.
//!
//! They use only the public API: to change more than the [`Style`](tickquad::ui::Style), copy
//! this folder into your game.

mod controls;
mod layout;
mod list;
mod page;
mod pause;
mod row;
mod settings;
mod title;

pub use row::Row;

use serde::Serialize;
use std::mem::discriminant;
use tickquad::{Action, Frame, Go, Scenes, Tick};

/// The screens around a game. It starts on the title, and pauses on [`Action::PAUSE`] and when
/// the window loses focus.
///
/// Update it first and draw it last:
///
/// ```
/// # use tickquad::{Tick, screens::{Outcome, Screens}};
/// # fn update(screens: &mut Screens, tick: &mut Tick) {
/// match screens.update(tick) {
///     Outcome::Playing => { /* update the world */ }
///     Outcome::NewGame => { /* reset the world */ }
///     _ => {}
/// }
/// # }
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Screens {
    stack: Scenes<Screen>,
    credits: String,
    pauses_unfocused: bool,
    // Replays hold hashes of what is serialised here and in each screen, so that cannot grow.
    #[serde(skip)]
    options: Options,
    /// Whether the last press opened the screen on top, so that a double of it is not meant.
    #[serde(skip)]
    is_new: bool,
    /// Whether the game has changed its rows since they were laid out.
    #[serde(skip)]
    rows_changed: bool,
}

/// What the game added, and what came of it.
#[derive(Clone, Debug, Default)]
struct Options {
    title_rows: Vec<Row>,
    pause_rows: Vec<Row>,
    settings_rows: Vec<Row>,
    asks_before_quitting: bool,
    has_pause_button: bool,
    picked: Option<Row>,
}

/// What the game should do in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// No screen is open: play on.
    Playing,
    /// A screen is open: do nothing.
    Waiting,
    /// The player chose "New game".
    NewGame,
    /// The player chose "Continue".
    Continue,
    /// The player went back to the title. Call [`Screens::show_title`] to offer "Continue" there.
    LeftGame,
}

#[derive(Clone, Debug, Serialize)]
enum Screen {
    Closed,
    Title(title::Title),
    Pause(pause::Pause),
    Settings(settings::Settings),
    Controls(controls::Controls),
    Page(page::Page),
    Quit(pause::Quit),
}

impl Screens {
    /// Opens the title screen. `credits` is the text of the credits screen.
    pub fn new(tick: &Tick, credits: &str) -> Self {
        let mut screens = Self {
            stack: Scenes::new(title::open(tick, false)),
            credits: credits.trim_end().into(),
            pauses_unfocused: true,
            options: Options::default(),
            is_new: false,
            rows_changed: false,
        };
        screens.lay_out(tick);
        screens
    }

    /// Goes to the title screen, with a "Continue" item if there is a save to continue from.
    pub fn show_title(&mut self, tick: &Tick, can_continue: bool) {
        self.stack.go(Go::reset(title::open(tick, can_continue)));
        self.lay_out(tick);
    }

    /// Shows `text` until the player dismisses it, and then whatever was open. For a win or a
    /// game over, call [`show_title`](Self::show_title) first.
    pub fn show_message(&mut self, tick: &Tick, heading: &str, text: &str) {
        // The player may still be pressing Jump, which is often also Confirm.
        let deaf_for = tick.ticks_in(0.5);
        self.stack
            .go(Go::push(page::open(tick, heading, text, deaf_for)));
    }

    /// Sets whether losing focus pauses the game, as it does at first.
    pub fn pause_on_focus_loss(&mut self, pauses: bool) {
        self.pauses_unfocused = pauses;
    }

    /// Sets whether "Quit to title" warns that unsaved progress will be lost. At first it does not.
    pub fn ask_before_quitting(&mut self, asks: bool) {
        self.options.asks_before_quitting = asks;
    }

    /// Sets whether a mouse has a button that pauses, in the top right corner. At first it has not.
    pub fn show_pause_button(&mut self, shows: bool) {
        self.options.has_pause_button = shows;
    }

    /// Sets the game's own rows on the title screen, which follow "New game".
    pub fn set_title_rows(&mut self, rows: &[Row]) {
        self.rows_changed |= replace(&mut self.options.title_rows, rows);
    }

    /// Sets the game's own rows on the pause screen, which follow "Resume".
    pub fn set_pause_rows(&mut self, rows: &[Row]) {
        self.rows_changed |= replace(&mut self.options.pause_rows, rows);
    }

    /// Sets the game's own rows on the settings screen, which follow the volumes.
    pub fn set_settings_rows(&mut self, rows: &[Row]) {
        self.rows_changed |= replace(&mut self.options.settings_rows, rows);
    }

    /// The game's own [button](Row::button) that the last [`update`](Self::update) picked. Its
    /// screen stays open until you [`close`](Self::close) it.
    pub fn picked(&self) -> Option<Row> {
        self.options.picked
    }

    /// Closes all screens: call it after [`new`](Self::new) to skip the title.
    pub fn close(&mut self) {
        self.stack.go(Go::reset(Screen::Closed));
    }

    /// Whether any screen is open.
    pub fn is_open(&self) -> bool {
        !matches!(self.stack.top(), Screen::Closed)
    }

    /// Whether the title, or a screen opened from it, is showing.
    pub fn is_on_title(&self) -> bool {
        matches!(self.stack.iter().next(), Some(Screen::Title(_)))
    }

    /// Runs one tick of whichever screen is open.
    pub fn update(&mut self, tick: &mut Tick) -> Outcome {
        if std::mem::take(&mut self.rows_changed) {
            self.lay_out(tick);
        }
        self.options.picked = None;
        let is_double = self.is_new && self.is_open() && is_double_press(tick);
        let outcome = if is_double {
            Outcome::Waiting
        } else {
            self.update_top(tick)
        };
        // After the input, so that a first tap finds the rows where the player saw them.
        self.lay_out(tick);
        if outcome != Outcome::Playing {
            tick.hold_still();
        }
        outcome
    }

    fn update_top(&mut self, tick: &mut Tick) -> Outcome {
        let (before, options) = (discriminant(self.stack.top()), &mut self.options);
        let mut outcome = Outcome::Waiting;
        self.stack.update(|screen| match screen {
            Screen::Closed
                if pressed_by_anyone(tick, Action::PAUSE)
                    || self.pauses_unfocused && tick.input.focus_lost()
                    || options.has_pause_button && pause::button_is_clicked(tick) =>
            {
                Go::push(pause::open(tick))
            }
            Screen::Closed => {
                outcome = Outcome::Playing;
                Go::stay()
            }
            Screen::Title(title) => title.update(tick, &self.credits, options, &mut outcome),
            Screen::Pause(pause) => pause.update(tick, options, &mut outcome),
            Screen::Settings(settings) => settings.update(tick, options),
            Screen::Controls(controls) => controls.update(tick),
            Screen::Page(page) => page.update(tick),
            Screen::Quit(quit) => quit.update(tick, &mut outcome),
        });
        if discriminant(self.stack.top()) != before || outcome == Outcome::Playing {
            self.is_new = true; // a press in the game can open a screen too
        } else if self.is_new {
            let pressed = |action| pressed_by_anyone(tick, action);
            self.is_new = !pressed(Action::CONFIRM) && !pressed(Action::CLICK);
        }
        outcome
    }

    /// Fits the screen on top to its rows, the language and the device in use.
    fn lay_out(&mut self, tick: &Tick) {
        match self.stack.iter_mut().next_back() {
            Some(Screen::Title(title)) => title.lay_out(tick, &self.options.title_rows),
            Some(Screen::Pause(pause)) => pause.lay_out(tick, &self.options.pause_rows),
            Some(Screen::Settings(page)) => page.lay_out(tick, &self.options.settings_rows),
            Some(Screen::Controls(controls)) => controls.lay_out(tick),
            Some(Screen::Quit(quit)) => quit.lay_out(tick),
            Some(Screen::Closed | Screen::Page(_)) | None => {}
        }
    }

    /// Draws the open screen, if any, over what the game drew.
    pub fn draw(&self, frame: &Frame) {
        self.stack.draw(frame, |screen, frame| match screen {
            Screen::Closed if self.options.has_pause_button => pause::draw_button(frame),
            Screen::Closed => {}
            Screen::Title(title) => title.draw(frame),
            Screen::Pause(pause) => pause.draw(frame),
            Screen::Settings(settings) => settings.draw(frame),
            Screen::Controls(controls) => controls.draw(frame),
            Screen::Page(page) => page.draw(frame),
            Screen::Quit(quit) => quit.draw(frame),
        });
    }
}

/// Returns whether that changed anything.
fn replace(rows: &mut Vec<Row>, new: &[Row]) -> bool {
    let differs = rows != new;
    new.clone_into(rows);
    differs
}

/// `action`, for each player who has it.
fn for_each_player(tick: &Tick, action: Action) -> impl Iterator<Item = Action> {
    let actions = tick.settings.bindings().actions();
    actions.filter(move |&it| it.player(1) == action)
}

fn pressed_by_anyone(tick: &Tick, action: Action) -> bool {
    for_each_player(tick, action).any(|action| tick.input.pressed(action))
}

fn is_double_press(tick: &Tick) -> bool {
    let mut picks = for_each_player(tick, Action::CONFIRM).chain([Action::CLICK]);
    picks.any(|action| tick.input.doubled(action))
}
