//! Text in the player's language, looked up by its English.

use super::{Frame, Style, Tick};
use std::collections::BTreeMap;
use std::rc::Rc;
use tickquad_record::storage::Settings;

#[derive(Clone, Debug)]
pub(crate) struct Language {
    name: String,
    /// Shared, as every snapshot of a `Tick` has a copy.
    words: Rc<BTreeMap<String, String>>,
}

impl Style {
    /// Adds a language: pairs of an English text and what to show in its place. What has no pair
    /// stays as it is. The first language added is used until the player chooses another.
    ///
    /// ```
    /// # let mut style = tickquad::ui::Style::default();
    /// style.add_language("English", [("New game", "Play")]);
    /// style.add_language("Français", [("New game", "Jouer"), ("Back", "Retour")]);
    /// ```
    pub fn add_language(
        &mut self,
        name: &str,
        words: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) {
        let words = words.into_iter().map(|(from, to)| (from.into(), to.into()));
        match self.languages.iter_mut().find(|known| known.name == name) {
            Some(known) => Rc::make_mut(&mut known.words).extend(words),
            None => self.languages.push(Language {
                name: name.into(),
                words: Rc::new(words.collect()),
            }),
        }
    }

    /// The names of the languages, in the order they were added.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.languages.iter().map(|language| &*language.name)
    }

    fn language(&self, settings: &Settings) -> Option<&Language> {
        let is_chosen = |language: &&Language| Some(&*language.name) == settings.language();
        let chosen = self.languages.iter().find(is_chosen);
        chosen.or(self.languages.first())
    }

    fn language_name(&self, settings: &Settings) -> &str {
        self.language(settings).map_or("English", |it| &it.name)
    }

    pub(crate) fn translate<'a>(&'a self, settings: &Settings, text: &'a str) -> &'a str {
        let words = self.language(settings).map(|language| &language.words);
        words.and_then(|it| it.get(text)).map_or(text, |to| to)
    }
}

impl Tick {
    /// The name of the [language](Style::add_language) in use; "English" if the game added none.
    pub fn language(&self) -> &str {
        self.style.language_name(&self.settings)
    }

    /// `text` in the [language](Style::add_language) in use.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.style.translate(&self.settings, text)
    }
}

impl<'a> Frame<'a> {
    /// The name of the [language](Style::add_language) in use; "English" if the game added none.
    pub fn language(&self) -> &'a str {
        self.style.language_name(self.settings)
    }

    /// `text` in the [language](Style::add_language) in use.
    pub fn translate(&self, text: &'a str) -> &'a str {
        self.style.translate(self.settings, text)
    }
}
