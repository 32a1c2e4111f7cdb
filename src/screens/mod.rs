//! Ready-made title, pause, settings, controls and credits screens.
//!
//! They use only the public API: to change more than the [`Style`](tickquad::ui::Style), copy
//! this folder into your game.

mod controls;
mod page;
mod pause;
mod settings;
mod title;

use macroquad::prelude::{BLACK, Rect, vec2};
use serde::Serialize;
use tickquad::ui::Menu;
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
}

impl Screens {
    /// Opens the title screen. `credits` is the text of the credits screen.
    pub fn new(tick: &Tick, credits: &str) -> Self {
        Self {
            stack: Scenes::new(title::open(tick, false)),
            credits: credits.trim_end().into(),
            pauses_unfocused: true,
        }
    }

    /// Goes to the title screen, with a "Continue" item if there is a save to continue from.
    pub fn show_title(&mut self, tick: &Tick, can_continue: bool) {
        self.stack.go(Go::reset(title::open(tick, can_continue)));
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
        let mut outcome = Outcome::Waiting;
        self.stack.update(|screen| match screen {
            Screen::Closed
                if tick.input.pressed(Action::PAUSE)
                    || self.pauses_unfocused && tick.input.focus_lost() =>
            {
                Go::push(pause::open(tick))
            }
            Screen::Closed => {
                outcome = Outcome::Playing;
                Go::stay()
            }
            Screen::Title(title) => title.update(tick, &self.credits, &mut outcome),
            Screen::Pause(pause) => pause.update(tick, &mut outcome),
            Screen::Settings(settings) => settings.update(tick),
            Screen::Controls(controls) => controls.update(tick),
            Screen::Page(page) => page.update(tick),
        });
        if outcome != Outcome::Playing {
            tick.hold_still();
        }
        outcome
    }

    /// Draws the open screen, if any, over what the game drew.
    pub fn draw(&self, frame: &Frame) {
        self.stack.draw(frame, |screen, frame| match screen {
            Screen::Closed => {}
            Screen::Title(title) => title.draw(frame),
            Screen::Pause(pause) => pause.draw(frame),
            Screen::Settings(settings) => settings.draw(frame),
            Screen::Controls(controls) => controls.draw(frame),
            Screen::Page(page) => page.draw(frame),
        });
    }
}

/// A panel below the heading for `rows` lines of text, `ems` pairs of digits wide, or as much of
/// that as fits.
fn area(tick: &Tick, ems: f32, rows: usize) -> Rect {
    let (font, canvas) = (tick.font(), tick.size());
    let heading = font.line_height() * 2.0;
    let fitting = (canvas.y - heading - Menu::height(font, 0) - 4.0) / font.line_height();
    let height = Menu::height(font, rows.min(fitting as usize).max(1));
    let size = vec2((ems * font.width("00")).min(canvas.x - 4.0), height);
    let corner = ((canvas + vec2(0.0, heading) - size) / 2.0).floor();
    Rect::new(corner.x, corner.y, size.x, size.y)
}

/// Dims the game, and writes `text` above `area`.
fn draw_heading(frame: &Frame, text: &str, area: Rect) {
    frame.canvas.fill(BLACK.with_alpha(0.55));
    let top = vec2(area.center().x, area.y - frame.font.line_height() - 4.0);
    frame.font.draw_centered(text, top, frame.style.highlight);
}
