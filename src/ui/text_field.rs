use super::panel::{PADDING, inside, panel};
use crate::game::{Frame, Tick};
use macroquad::prelude::{Rect, draw_rectangle, vec2};
use serde::{Deserialize, Serialize};
use tickquad_record::input::{Action, Device, Edit, Event, Input};
use tickquad_ui::layout::inset;

/// What up and down go through, for a player who has no keyboard.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

/// One line of text in a panel, for a name.
///
/// It has the focus for as long as you [`update`](Self::update) it, and keys then trigger no
/// actions. It takes a paste, and brings up a phone's keyboard. On a pad, up and down choose a
/// letter and right starts the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TextField {
    #[serde(with = "tickquad_record::storage::serde_rect")]
    area: Rect,
    max_chars: usize,
    text: String,
    /// In bytes.
    caret: usize,
    /// The tick that it took the keys for.
    focused_at: Option<u64>,
}

/// How the player left a [`TextField`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// With Enter, or a pad's Confirm.
    Done,
    /// With Escape, or a pad's Cancel when there is nothing left to erase.
    Cancelled,
}

impl TextField {
    /// An empty field whose panel covers `area`. A line of the style's widget font suits it, with
    /// the skin's padding all round.
    pub fn new(area: Rect, max_chars: usize) -> Self {
        Self {
            area,
            max_chars,
            text: String::new(),
            caret: 0,
            focused_at: None,
        }
    }

    /// Moves its panel to `area`.
    pub fn move_to(&mut self, area: Rect) {
        self.area = area;
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the text with as much of `text` as fits, and puts the caret after it.
    pub fn set_text(&mut self, text: &str) {
        (self.text, self.caret) = (String::new(), 0);
        self.insert_all(text);
    }

    /// Handles this tick's input, and takes the keys for the next unless the player has left.
    pub fn update(&mut self, tick: &mut Tick) -> Option<Entry> {
        // Otherwise this tick's input is what opened the field.
        let has_focus = self.focused_at.take() == Some(tick.count());
        if let Some(text) = tick.pasted().filter(|_| has_focus) {
            self.insert_all(text.trim());
        }
        let entry = has_focus.then(|| self.handle_input(&tick.input)).flatten();
        if entry.is_none() {
            tick.input.take_keys();
            self.focused_at = Some(tick.count() + 1);
            if tick.input.device() == Device::Touch {
                tick.input.phone_field = Some((self.text.clone(), self.max_chars));
            }
        }
        entry
    }

    fn handle_input(&mut self, input: &Input) -> Option<Entry> {
        for &event in input.typing() {
            match event {
                Event::Char(letter) => self.insert(letter),
                Event::Edit(Edit::Enter) => return Some(Entry::Done),
                Event::Edit(Edit::Escape) => return Some(Entry::Cancelled),
                Event::Edit(edit) => self.edit(edit),
                _ => {}
            }
        }
        // The keys are taken, so actions come from a pad.
        if input.pressed(Action::CONFIRM) {
            return Some(Entry::Done);
        }
        if input.pressed(Action::CANCEL) && self.text.is_empty() {
            return Some(Entry::Cancelled);
        }
        if input.pressed(Action::CANCEL) {
            self.edit(Edit::End);
            self.edit(Edit::Backspace);
        }
        if input.repeated(Action::LEFT) && self.previous() > 0 {
            self.edit(Edit::Left);
        }
        if input.repeated(Action::RIGHT) && self.caret == self.text.len() {
            self.insert('A');
        } else if input.repeated(Action::RIGHT) {
            self.edit(Edit::Right);
        }
        if input.repeated(Action::UP) {
            self.turn_letter(1);
        }
        if input.repeated(Action::DOWN) {
            self.turn_letter(LETTERS.len() - 1);
        }
        None
    }

    fn insert(&mut self, letter: char) {
        self.insert_all(letter.encode_utf8(&mut [0; 4]));
    }

    /// Inserts as much as fits, without line breaks and the like.
    fn insert_all(&mut self, text: &str) {
        let room = self.max_chars.saturating_sub(self.text.chars().count());
        let letters = text.chars().filter(|letter| !letter.is_control());
        let letters: String = letters.take(room).collect();
        self.text.insert_str(self.caret, &letters);
        self.caret += letters.len();
    }

    /// Where the letter before the caret starts.
    fn previous(&self) -> usize {
        let last = self.text[..self.caret].chars().next_back();
        self.caret - last.map_or(0, char::len_utf8)
    }

    /// Where the letter after the caret ends.
    fn next(&self) -> usize {
        let first = self.text[self.caret..].chars().next();
        self.caret + first.map_or(0, char::len_utf8)
    }

    fn edit(&mut self, edit: Edit) {
        let (previous, next) = (self.previous(), self.next());
        match edit {
            Edit::Backspace => {
                self.text.replace_range(previous..self.caret, "");
                self.caret = previous;
            }
            Edit::Delete => self.text.replace_range(self.caret..next, ""),
            Edit::Left => self.caret = previous,
            Edit::Right => self.caret = next,
            Edit::Home => self.caret = 0,
            Edit::End => self.caret = self.text.len(),
            Edit::Enter | Edit::Escape => {}
        }
    }

    /// Replaces the letter before the caret with the one `steps` further on in [`LETTERS`].
    fn turn_letter(&mut self, steps: usize) {
        let old = &self.text.as_bytes()[self.previous()..self.caret];
        let place = LETTERS.iter().position(|&l| old.eq_ignore_ascii_case(&[l]));
        let new = place.map_or(0, |place| (place + steps) % LETTERS.len());
        self.edit(Edit::Backspace);
        self.insert(LETTERS[new].into());
    }

    /// Draws the panel, as much of the text as fits in it, and the caret if it has the focus.
    pub fn draw(&self, frame: &Frame) {
        panel(frame, self.area);
        let (skin, large) = (&frame.style.skin, frame.style.widget_font());
        // A panel that was sized for the default font keeps that.
        let fits = large.line_height() <= inside(self.area).h;
        let font = if fits { &large } else { frame.font };
        let spare = (self.area.h - font.line_height()) / 2.0;
        let area = inset(self.area, skin.padding.min(spare).max(PADDING), 0.0);
        // From the caret outwards, so that a long text costs no more than a short one.
        let is_narrow = |text: &str| font.width(text) <= area.w;
        let starts = self.text[..self.caret]
            .char_indices()
            .rev()
            .map(|(at, _)| at);
        let start = starts
            .take_while(|&at| is_narrow(&self.text[at..self.caret]))
            .last();
        let rest = &self.text[start.unwrap_or(self.caret)..];
        let before = &self.text[start.unwrap_or(self.caret)..self.caret];
        let parts = rest
            .char_indices()
            .map(|(at, it)| &rest[..at + it.len_utf8()]);
        let shown = parts
            .take_while(|part| is_narrow(part))
            .last()
            .unwrap_or("");
        let top = (area.center().y - font.line_height() / 2.0).floor();
        font.draw(shown, vec2(area.x, top), frame.style.text);
        let blinks_on = (frame.ticks as f32 * frame.delta).fract() < 0.7;
        if self.focused_at == Some(frame.ticks) && blinks_on {
            let x = area.x + font.width(before);
            draw_rectangle(x, top, skin.line, font.line_height(), frame.style.highlight);
        }
    }
}
