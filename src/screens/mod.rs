//! Ready-made title, pause, settings, controls and credits screens.
//!
//! They are made of [widgets](tickquad::ui), and take their look from the game's
//! [`Style`](tickquad::ui::Style). They use only the public API.

mod control_names;
mod controls;
pub(crate) mod layout;
mod list;
mod page;
mod pause;
mod question;
mod row;
mod screen;
mod settings;
mod title;
mod words;

pub use row::Row;
pub use screen::Outcome;

use list::List;
use macroquad::math::Rect;
use page::Page;
use screen::{Options, Report, Screen};
use serde::{Deserialize, Serialize};
use std::mem::discriminant;
use tickquad::{Action, Frame, Go, Scenes, Tick};

/// The screens around a game. It starts on the title, and pauses on [`Action::PAUSE`], when the
/// window loses focus, and when a seated player's pad goes.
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
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Screens {
    stack: Scenes<Screen>,
    options: Options,
    picked: Option<Row>,
    /// Whether the last press opened the screen on top, so that a double of it is not meant.
    is_new: bool,
    /// Whether the game has changed the rows since they were laid out.
    rows_changed: bool,
    drag: Drag,
}

/// What the game last saw of the mouse button or the finger.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Drag {
    None,
    Held,
    /// It was held when a screen opened, so the game will never see it let go.
    CutShort,
}

impl Screens {
    /// Opens the title screen. `credits` is the text of the credits screen.
    pub fn new(tick: &Tick, credits: &str) -> Self {
        let mut screens = Self {
            stack: Scenes::new(Screen::Title(List::default())),
            options: Options {
                credits: credits.trim_end().into(),
                pauses_unfocused: true,
                pauses_on_escape: true,
                has_pause_button: true,
                asks_before_quitting: true,
                waits_for_pads: true,
                stops_world: true,
                ..Options::default()
            },
            picked: None,
            is_new: false,
            rows_changed: false,
            drag: Drag::None,
        };
        screens.lay_out(tick);
        screens
    }

    /// Goes to the title screen, with a "Continue" item if there is a save to continue from.
    pub fn show_title(&mut self, tick: &Tick, can_continue: bool) {
        self.options.can_continue = can_continue;
        self.stack.go(Go::reset(Screen::Title(List::default())));
        self.lay_out(tick);
    }

    /// Adds or drops the title's "Continue", and leaves the player where they are.
    pub fn set_can_continue(&mut self, can_continue: bool) {
        self.rows_changed |= self.options.can_continue != can_continue;
        self.options.can_continue = can_continue;
    }

    /// Shows `text` until the player dismisses it, and then whatever was open. For a win or a
    /// game over, call [`show_title`](Self::show_title) first.
    pub fn show_message(&mut self, tick: &Tick, heading: &str, text: &str) {
        // The player may still be pressing Jump, which is often also Confirm.
        let page = Page::new(tick, heading, text, tick.ticks_in(0.5));
        self.stack.go(Go::push(Screen::Page(page)));
    }

    /// Sets whether losing focus pauses the game, as it does at first.
    pub fn pause_on_focus_loss(&mut self, pauses: bool) {
        self.options.pauses_unfocused = pauses;
    }

    /// Sets whether the game pauses until a [seat's](tickquad::Seats) lost pad is back, as it does
    /// at first.
    pub fn pause_on_lost_pad(&mut self, pauses: bool) {
        self.options.waits_for_pads = pauses;
    }

    /// Sets whether the world's clock stops behind a screen, as it does at first. Turn that off in
    /// an online game, and update the world also when the outcome is [`Outcome::Waiting`].
    pub fn stop_world_on_pause(&mut self, stops: bool) {
        self.options.stops_world = stops;
    }

    /// Sets whether Escape pauses the game, as it does at first. Turn that off while the game has
    /// a menu of its own for Escape to close. The other controls of Pause still pause.
    pub fn pause_on_escape(&mut self, pauses: bool) {
        self.options.pauses_on_escape = pauses;
    }

    /// Sets whether "Quit to title" warns that unsaved progress will be lost, as it does at first.
    pub fn ask_before_quitting(&mut self, asks: bool) {
        self.options.asks_before_quitting = asks;
    }

    /// Sets whether the top right corner has a button that pauses, as it has at first. It shows for
    /// a mouse, and for a finger that has no on-screen pad to pause with.
    pub fn show_pause_button(&mut self, shows: bool) {
        self.options.has_pause_button = shows;
    }

    /// Puts the title's rows in the middle of `room`, and makes them as wide. What does not fit scrolls.
    pub fn set_title_area(&mut self, tick: &Tick, room: Rect) {
        self.options.title_area = Some((room.point(), room.size()));
        self.lay_out(tick);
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
        self.picked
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
        let mut report = Report {
            outcome: Outcome::Waiting,
            picked: None,
        };
        if !(self.is_new && self.is_open() && list::is_doubled(tick)) {
            self.update_top(tick, &mut report);
        }
        self.picked = report.picked;
        if report.outcome == Outcome::LeftGame {
            self.options.can_continue = false;
        }
        self.follow_drag(tick, report.outcome);
        if report.outcome != Outcome::Playing {
            // After the input, so that a first tap finds the rows where the player saw them.
            self.lay_out(tick);
            if self.options.stops_world {
                tick.hold_still();
            }
        }
        report.outcome
    }

    fn follow_drag(&mut self, tick: &mut Tick, outcome: Outcome) {
        let input = &mut tick.input;
        if outcome == Outcome::Playing && self.drag == Drag::CutShort {
            input.cancel_drag();
        }
        self.drag = match outcome {
            Outcome::Playing if input.pressed(Action::CLICK) || self.drag == Drag::Held => {
                let is_held = input.held(Action::CLICK) && !input.released(Action::CLICK);
                if is_held { Drag::Held } else { Drag::None }
            }
            Outcome::Waiting if self.drag != Drag::None => Drag::CutShort,
            _ => Drag::None,
        };
    }

    fn update_top(&mut self, tick: &mut Tick, report: &mut Report) {
        let before = discriminant(self.stack.top());
        self.stack
            .update(|screen| screen.update(tick, &self.options, report));
        if discriminant(self.stack.top()) != before || report.outcome == Outcome::Playing {
            self.is_new = true; // a press in the game can open a screen too
        } else if self.is_new {
            let pressed = |action: Action| tick.input.pressed(action.anyone());
            self.is_new = !pressed(Action::CONFIRM) && !pressed(Action::CLICK);
        }
    }

    fn lay_out(&mut self, tick: &Tick) {
        if let Some(top) = self.stack.iter_mut().next_back() {
            top.lay_out(tick, &self.options);
        }
    }

    /// Draws the open screen, if any, over what the game drew.
    pub fn draw(&self, frame: &Frame) {
        self.draw_with_title(frame, title::draw_name);
    }

    /// Like [`draw`](Self::draw), but on the title screen `title` draws in place of the game's name.
    pub fn draw_with_title(&self, frame: &Frame, title: impl Fn(&Frame)) {
        let draw = |screen: &Screen, frame: &Frame| screen.draw(frame, &self.options, &title);
        self.stack.draw(frame, draw);
    }
}

/// Returns whether that changed anything.
fn replace(rows: &mut Vec<Row>, new: &[Row]) -> bool {
    let differs = rows != new;
    if differs {
        new.clone_into(rows);
    }
    differs
}
