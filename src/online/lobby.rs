//! The ready-made screens of online play.

use super::panels::{draw_members, draw_notice};
use super::session::Online;
use crate::game::round::Round;
use crate::game::{Frame, Tick};
use crate::screens::layout::{draw_heading, draw_note, room};
use crate::ui::{self, Entry, Signal, TextField, Ui, Widget};
use macroquad::math::Rect;
use serde::{Deserialize, Serialize};
use tickquad_online::status::Status;
use tickquad_record::input::{Device, PLAYERS};

/// The width of the panels, in pairs of digits.
const WIDTH: f32 = 16.0;
/// More than a code has, since a pasted one may come with quotation marks.
const MOST_LETTERS: usize = 32;
/// The seconds for which players see how a match ended, and their last presses go nowhere.
const LINGER: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Item {
    Make,
    Type,
    Join,
    Paste,
    Start,
    Resume,
    Copy,
    Leave,
    Back,
}

impl Item {
    fn label(self) -> &'static str {
        match self {
            Self::Make => "Make a room",
            Self::Type => "Join a room",
            Self::Join => "Join",
            Self::Paste => "Paste",
            Self::Start => "Start a match",
            Self::Resume => "Back to the match",
            Self::Copy => "Copy the code",
            Self::Leave => "Leave the room",
            Self::Back => "Back",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Page {
    #[default]
    Closed,
    Choice,
    Code,
    /// Connecting, or something that is wrong.
    Notice,
    Room,
}

/// Screens to make or join a room, to see who is in it with their ping, and to start a match.
///
/// It opens by itself while a room has no match or something is wrong, and closes when a match begins.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lobby {
    page: Page,
    /// Whether the game has asked for it.
    is_wanted: bool,
    /// The seed of the match that was last seen.
    seed: Option<u64>,
    /// The seconds since it ended.
    since_end: f32,
    /// The code that is being typed, or was typed for this room.
    field: Option<TextField>,
    has_copied: bool,
    items: Ui<Item>,
    /// The panel above the items, and theirs.
    #[serde(with = "tickquad_record::storage::serde_rect")]
    top: Rect,
    #[serde(with = "tickquad_record::storage::serde_rect")]
    list: Rect,
}

impl Lobby {
    /// Opens it at the next [`update`](Self::update), but leaves a match's end in view for two
    /// seconds. During a match it shows the room.
    pub fn open(&mut self) {
        self.is_wanted = true;
    }

    /// Whether it covers the game, and has the players' input.
    pub fn is_open(&self) -> bool {
        self.page != Page::Closed
    }

    /// Call it in every tick, after [`Online::update`]. The host's Start plays `setup`. It returns true
    /// when the player has left, and you should show your title.
    pub fn update<R: Round>(
        &mut self,
        online: &mut Online<R>,
        setup: &R::Setup,
        tick: &mut Tick,
    ) -> bool {
        let (mut has_left, page) = (false, self.page);
        match self.picked(tick) {
            Some(Item::Make) => online.make_room(tick),
            Some(Item::Type) => self.field = Some(TextField::new(self.top, MOST_LETTERS)),
            Some(Item::Paste) => {
                tick.paste();
                self.items.set_focus(Item::Join); // which is what Enter does
            }
            Some(Item::Join) => match self.field.as_ref().map(|field| field.text().trim()) {
                None | Some("") => {}
                Some(code) => online.join(code, tick),
            },
            Some(Item::Start) => online.start(setup.clone()),
            Some(Item::Resume) => self.is_wanted = false,
            Some(Item::Copy) => {
                tick.copy(online.code().unwrap_or_default());
                self.has_copied = true;
            }
            // Escape must not throw a player out of the room.
            Some(Item::Back) if page == Page::Room => {
                self.is_wanted = self.items.hitbox(Item::Resume).is_none()
            }
            Some(Item::Back) if page == Page::Code => self.field = None,
            Some(Item::Back) if page == Page::Notice => {
                online.leave(tick);
                self.is_wanted = true;
            }
            Some(Item::Back | Item::Leave) => {
                online.leave(tick);
                (*self, has_left) = (Self::default(), true);
            }
            None => {}
        }
        self.follow(online, tick);
        has_left
    }

    fn picked(&mut self, tick: &mut Tick) -> Option<Item> {
        let mut field = self.field.as_mut().filter(|_| self.page == Page::Code);
        if let (Some(field), Some(_)) = (&mut field, tick.pasted()) {
            field.set_text(""); // a pasted code replaces a mistyped one
        }
        match field.map(|field| field.update(tick)) {
            Some(Some(Entry::Done)) => return Some(Item::Join),
            Some(Some(Entry::Cancelled)) => return Some(Item::Back),
            // A pad spells in the field, so it cannot work the items too.
            Some(None) if tick.input.device() == Device::Pad => return None,
            _ if !self.is_open() => return None,
            _ => {}
        }
        match self.items.update(tick)? {
            Signal::Picked(item) => Some(item),
            Signal::Cancelled => Some(Item::Back),
            _ => None,
        }
    }

    /// Turns to the page that suits the room.
    fn follow<R: Round>(&mut self, online: &Online<R>, tick: &Tick) {
        let play = online.confirmed();
        let seed = play.map(|play| play.seed());
        let has_ended = play.is_some_and(|play| play.stage.has_ended());
        if std::mem::replace(&mut self.seed, seed) != seed && seed.is_some() {
            self.is_wanted = has_ended; // as one who has joined too late finds it
        }
        self.since_end = match has_ended {
            true => self.since_end + tick.delta(),
            false => 0.0,
        };
        let lingers = has_ended && self.since_end < LINGER && !self.is_open();
        let page = match online.status() {
            Status::Trouble(_) | Status::Connecting => Page::Notice,
            Status::Offline if self.field.is_some() => Page::Code,
            Status::Offline if self.is_wanted => Page::Choice,
            Status::Offline => Page::Closed,
            _ if self.is_wanted && !lingers || play.is_none() => Page::Room,
            _ => Page::Closed,
        };
        if std::mem::replace(&mut self.page, page) != page {
            (self.items, self.has_copied) = (Ui::default(), false);
        }
        let start = online.is_host().then_some(Item::Start);
        let (items, lines) = match page {
            Page::Closed => return self.field = None,
            Page::Choice => (vec![Item::Make, Item::Type, Item::Back], 0),
            Page::Code => (vec![Item::Join, Item::Paste, Item::Back], 1),
            Page::Notice => (vec![Item::Back], 3),
            Page::Room => {
                let resume = (play.is_some() && !has_ended).then_some(Item::Resume);
                let items = resume.into_iter().chain(start);
                (items.chain([Item::Copy, Item::Leave]).collect(), PLAYERS)
            }
        };
        self.lay_out(&items, lines, tick);
    }

    /// Puts a panel of that many `lines` above the items. Items that do not fit scroll.
    fn lay_out(&mut self, items: &[Item], lines: usize, tick: &Tick) {
        let (style, font) = (tick.style(), tick.style().widget_font());
        let (padding, row) = (
            2.0 * style.skin.padding,
            style.row_height(tick.input.device()),
        );
        let room = room(tick, WIDTH * font.width("00") + padding);
        let above = match lines {
            0 => 0.0,
            _ => (lines as f32 * font.line_height() + padding).ceil(),
        };
        let fitting = ((room.h - above - padding) / row) as usize;
        let below = items.len().min(fitting).max(1) as f32 * row + padding;
        let y = (room.y + (room.h - above - below - font.line_height()) / 2.0)
            .max(room.y)
            .floor();
        let top = Rect {
            y,
            h: above,
            ..room
        };
        self.list = Rect {
            y: top.bottom(),
            h: below,
            ..room
        };
        self.top = top;
        if let Some(field) = self.field.as_mut().filter(|_| self.page == Page::Code) {
            field.move_to(top);
        }
        let button = |&item: &Item| Widget::button(item, item.label(), Rect::default());
        if !(self.items.widgets_mut().iter().map(|it| it.id)).eq(items.iter().copied()) {
            self.items.set(items.iter().map(button));
        }
        self.items.stack(style.skin.inside(self.list), row);
    }

    /// Draws it if it is open, and otherwise a line while the match stands still. Call it last.
    pub fn draw<R: Round>(&self, online: &Online<R>, frame: &Frame) {
        let (top, say) = (self.top, |text| frame.translate(text));
        let note = match self.page {
            Page::Closed if online.is_stalled() => {
                let middle = frame.canvas.size() / 2.0;
                return draw_note(
                    frame,
                    "Waiting for the others...",
                    Rect::new(middle.x, middle.y, 0.0, 0.0),
                );
            }
            Page::Closed => return,
            Page::Choice => {
                draw_heading(frame, "Online", top);
                None
            }
            Page::Code => {
                draw_heading(frame, "Type or paste the room's code", top);
                self.field.iter().for_each(|field| field.draw(frame));
                None
            }
            Page::Notice => {
                draw_heading(frame, "Online", top);
                draw_notice(frame, top, online.status());
                None
            }
            Page::Room => {
                let code = online.code().unwrap_or_default();
                draw_heading(frame, &say("Room {}").replace("{}", code), top);
                draw_members(frame, top, &Vec::from_iter(online.members()));
                Some(match online.status() {
                    Status::Loading => "Loading the match...",
                    _ if self.has_copied => "Copied. Send it to your friends.",
                    _ if online.is_host() => "Friends join with this code.",
                    _ => "The host starts each match.",
                })
            }
        };
        ui::panel(frame, self.list);
        self.items.draw(frame);
        note.into_iter()
            .for_each(|note| draw_note(frame, note, self.list));
    }
}
