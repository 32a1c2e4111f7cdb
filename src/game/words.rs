//! Text in the player's language, looked up by its English.

use super::frame::Frame;
use super::tick::Tick;

impl Tick {
    /// The name of the [language](super::Style::add_language) in use; "English" if the game added none.
    pub fn language(&self) -> &str {
        self.style.language_name(&self.settings)
    }

    /// `text` in the [language](super::Style::add_language) in use.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.style.translate(&self.settings, text)
    }
}

impl<'a> Frame<'a> {
    /// The name of the [language](super::Style::add_language) in use; "English" if the game added none.
    pub fn language(&self) -> &'a str {
        self.style.language_name(self.settings)
    }

    /// `text` in the [language](super::Style::add_language) in use.
    pub fn translate(&self, text: &'a str) -> &'a str {
        self.style.translate(self.settings, text)
    }
}
