//! Asks whether to save, and says what came of it.

use super::{menus, next::Next, text_box::TextBox};
use crate::data::Data;
use crate::rules::party::Party;
use serde::{Deserialize, Serialize};
use tickquad::ui::{Choice, Menu};
use tickquad::{Frame, Tick};

/// The key that the game is saved under.
pub const SAVE: &str = "save";
/// The answers, in order.
const YES: usize = 0;
const NO: usize = 1;

/// What saving would replace.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Slot {
    Empty,
    /// The save that this playthrough loaded or wrote.
    Ours,
    /// A save of an earlier playthrough, another tab or another version of the game.
    Theirs,
}

impl Slot {
    /// The slot, for a playthrough that did not load or write what is in it.
    pub fn as_found(tick: &Tick) -> Self {
        if tick.storage.contains(SAVE) {
            Self::Theirs
        } else {
            Self::Empty
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Save {
    pub question: TextBox,
    pub menu: Menu,
    /// Whether the storage took the save, in the tick before this one.
    accepted: Option<bool>,
}

impl Save {
    pub fn new(slot: Slot, tick: &Tick) -> Self {
        let question = match slot {
            Slot::Empty => "Save the game?",
            Slot::Ours => "Save the game? That replaces your last save.",
            Slot::Theirs => "A different game is saved here. Save this one in its place?",
        };
        let harmless = if slot == Slot::Empty { YES } else { NO };
        Self {
            question: TextBox::new("", &[question], tick),
            menu: menus::answers(2, harmless, 56.0, tick),
            accepted: None,
        }
    }

    pub fn update(
        &mut self,
        party: &Party,
        slot: &mut Slot,
        data: &Data,
        tick: &mut Tick,
    ) -> Option<Next> {
        // A save is written between two ticks, so only now is it known how that went.
        if let Some(accepted) = self.accepted {
            let is_saved = accepted && !tick.storage.write_failed();
            let text = if is_saved {
                "Saved."
            } else {
                "The game could not be saved."
            };
            return Some(Next::Message(text.into()));
        }
        self.question.update(data, tick);
        match menus::update_carefully(&mut self.menu, tick) {
            Some(Choice::Picked(YES)) => {
                if *slot == Slot::Theirs {
                    // `save` alone would refuse to replace a save of a newer version.
                    tick.storage.remove(SAVE);
                }
                self.accepted = Some(tick.storage.save(SAVE, party));
                *slot = Slot::Ours;
            }
            Some(Choice::Picked(_) | Choice::Cancelled) => return Some(Next::Close),
            _ => {}
        }
        menus::place_answers(&mut self.menu, 2, tick);
        None
    }

    pub fn draw(&self, frame: &Frame) {
        self.question.draw(frame);
        self.menu.draw(frame, ["Save", "Don't save"]);
    }
}
