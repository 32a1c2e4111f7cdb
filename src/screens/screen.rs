//! Each screen, and where its rows lead.

use super::controls::Controls;
use super::list::{BACK, List};
use super::page::Page;
use super::question::Question;
use super::row::Row;
use super::{pause, settings, title};
use macroquad::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};
use tickquad::{Action, Frame, Go, Seats, Tick};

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
    /// The player went back to the title. Call [`show_title`](super::Screens::show_title) to offer
    /// "Continue" there.
    LeftGame,
}

/// What the game has set.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Options {
    pub credits: String,
    pub can_continue: bool,
    pub title_rows: Vec<Row>,
    pub pause_rows: Vec<Row>,
    pub settings_rows: Vec<Row>,
    pub pauses_unfocused: bool,
    pub pauses_on_escape: bool,
    pub has_pause_button: bool,
    pub asks_before_quitting: bool,
    pub waits_for_pads: bool,
    pub stops_world: bool,
    /// The corner and the size of the room for the title's rows.
    pub title_area: Option<(Vec2, Vec2)>,
}

impl Options {
    /// The player whom the game is waiting for.
    fn missing(&self, seats: &Seats) -> Option<u8> {
        seats.missing().filter(|_| self.waits_for_pads)
    }
}

/// What the game is told of one tick.
pub struct Report {
    pub outcome: Outcome,
    /// One of the game's own buttons.
    pub picked: Option<Row>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Screen {
    Closed,
    Title(List),
    Pause(List),
    Settings(List),
    Question(Question),
    Controls(Controls),
    Page(Page),
}

impl Screen {
    pub fn update(&mut self, tick: &mut Tick, options: &Options, report: &mut Report) -> Go<Self> {
        let stay_unless = |is_done| if is_done { Go::pop() } else { Go::stay() };
        match self {
            Self::Closed if wants_pause(tick, options) => Go::push(Self::Pause(List::default())),
            Self::Closed => {
                report.outcome = Outcome::Playing;
                Go::stay()
            }
            Self::Title(list) => match list.update(tick) {
                None | Some(BACK) => Go::stay(),
                Some(title::CONTINUE) => start(Outcome::Continue, report),
                Some(title::NEW_GAME) => start(Outcome::NewGame, report),
                Some(settings::SETTINGS) => Go::push(Self::Settings(List::default())),
                Some(title::CREDITS) => {
                    Go::push(Self::Page(Page::new(tick, "Credits", &options.credits, 0)))
                }
                Some(title::QUIT) => {
                    tick.quit();
                    Go::stay()
                }
                Some(own) => pick(own, report),
            },
            Self::Pause(list) => match list.update(tick) {
                None => Go::stay(),
                Some(pause::RESUME | BACK) => {
                    stay_unless(options.missing(&tick.input.seats).is_none())
                }
                Some(pause::GO_ON) => {
                    let seats = &mut tick.input.seats;
                    seats.leave(seats.missing().unwrap_or(0));
                    stay_unless(seats.missing().is_none())
                }
                Some(settings::SETTINGS) => Go::push(Self::Settings(List::default())),
                Some(pause::QUIT) if options.asks_before_quitting => {
                    Go::push(Self::Question(Question::new("Really quit?", pause::QUIT)))
                }
                Some(pause::QUIT) => leave(report),
                Some(own) => pick(own, report),
            },
            Self::Settings(list) => match list.update(tick) {
                None => Go::stay(),
                Some(BACK) => Go::pop(),
                Some(settings::CONTROLS) => Go::push(Self::Controls(Controls::new(tick))),
                Some(settings::FULLSCREEN) => {
                    tick.toggle_fullscreen();
                    Go::stay()
                }
                Some(own) => pick(own, report),
            },
            Self::Question(question) => match question.update(tick) {
                None => Go::stay(),
                Some(BACK) => Go::pop(),
                Some(pause::QUIT) => leave(report),
                Some(own) => {
                    report.picked = Some(own);
                    Go::pop()
                }
            },
            Self::Controls(controls) => stay_unless(controls.update(tick)),
            Self::Page(page) => stay_unless(page.update(tick)),
        }
    }

    /// Fits the screen to its rows, the language and the device in use.
    pub fn lay_out(&mut self, tick: &Tick, options: &Options) {
        match self {
            Self::Title(list) => {
                let room =
                    (options.title_area).map(|(at, size)| Rect::new(at.x, at.y, size.x, size.y));
                title::lay_out(list, tick, options.can_continue, &options.title_rows, room)
            }
            Self::Pause(list) => pause::lay_out(
                list,
                tick,
                &options.pause_rows,
                options.missing(&tick.input.seats),
            ),
            Self::Settings(list) => settings::lay_out(list, tick, &options.settings_rows),
            Self::Question(question) => question.lay_out(tick),
            Self::Controls(controls) => controls.lay_out(tick),
            Self::Closed | Self::Page(_) => {}
        }
    }

    pub fn draw(&self, frame: &Frame, options: &Options, title: &dyn Fn(&Frame)) {
        match self {
            Self::Closed if options.has_pause_button => pause::draw_button(frame),
            Self::Closed => {}
            Self::Title(list) => {
                title(frame);
                frame.canvas.reset();
                list.draw(frame);
            }
            Self::Pause(list) => pause::draw(
                list,
                frame,
                options.stops_world,
                options.missing(&frame.seats),
            ),
            Self::Settings(list) => settings::draw(list, frame),
            Self::Question(question) => question.draw(frame),
            Self::Controls(controls) => controls.draw(frame),
            Self::Page(page) => page.draw(frame),
        }
    }
}

fn wants_pause(tick: &Tick, options: &Options) -> bool {
    let input = &tick.input;
    input.pressed(Action::PAUSE.anyone()) && (options.pauses_on_escape || !input.escaped())
        || options.pauses_unfocused && input.focus_lost()
        || options.missing(&input.seats).is_some()
        || options.has_pause_button && pause::button_is_clicked(tick)
}

fn start(outcome: Outcome, report: &mut Report) -> Go<Screen> {
    report.outcome = outcome;
    Go::reset(Screen::Closed)
}

fn leave(report: &mut Report) -> Go<Screen> {
    report.outcome = Outcome::LeftGame;
    Go::reset(Screen::Title(List::default()))
}

/// Picks one of the game's own buttons, or first asks about it.
fn pick(row: Row, report: &mut Report) -> Go<Screen> {
    if row.warning.is_some() {
        return Go::push(Screen::Question(Question::new("Are you sure?", row)));
    }
    report.picked = Some(row);
    Go::stay()
}
