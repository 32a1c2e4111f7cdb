use super::skin::Skin;
use macroquad::prelude::{Color, Vec2, vec2};
use std::collections::BTreeMap;
use std::rc::Rc;
use tickquad_graphics::Font;
use tickquad_record::input::Device;
use tickquad_record::storage::Settings;
use tickquad_sound::Sound;

/// The look, sound and words of panels and menus. Change it in `Game::style`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Style {
    /// The default font.
    pub font: Font,
    /// Ordinary text.
    pub text: Color,
    /// Text that matters less.
    pub dim: Color,
    /// The chosen item, and headings.
    pub highlight: Color,
    /// The inside of a panel.
    pub panel: Color,
    /// The edge of a panel.
    pub border: Color,
    /// The pictures and sizes of panels and widgets.
    pub skin: Skin,
    /// Played when a menu's cursor moves.
    pub move_sound: Option<Sound>,
    /// Played when an item is picked.
    pub confirm_sound: Option<Sound>,
    /// Played when a menu is cancelled.
    pub cancel_sound: Option<Sound>,
    languages: Vec<Language>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            font: Font::default(),
            text: Color::from_hex(0xf4efe0),
            dim: Color::from_hex(0x9a9ab8),
            highlight: Color::from_hex(0xffd166),
            panel: Color::from_hex(0x1d1b38).with_alpha(0.95),
            border: Color::from_hex(0xd8d2c0),
            skin: Skin::for_canvas(vec2(320.0, 180.0), true),
            move_sound: None,
            confirm_sound: None,
            cancel_sound: None,
            languages: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
struct Language {
    name: String,
    /// Shared, as every snapshot of a `Tick` has a copy.
    words: Rc<BTreeMap<String, String>>,
}

impl Style {
    /// What `Game::style` starts from, on a canvas of this `size`.
    #[doc(hidden)]
    pub fn new(font: Font, size: Vec2, is_pixel_art: bool) -> Self {
        Self {
            font,
            skin: Skin::for_canvas(size, is_pixel_art),
            ..Self::default()
        }
    }

    /// The font of widgets and the screens: the skin's, or else the default font. If that has been
    /// left at a size of 12, it grows with the canvas here.
    pub fn widget_font(&self) -> Font {
        match &self.skin.font {
            Some(font) => font.clone(),
            None if self.font.size() == 12.0 => self.font.with_size(12.0 * self.skin.zoom),
            None => self.font.clone(),
        }
    }

    /// The height of a row of a list, for a player who is using `device`.
    pub fn row_height(&self, device: Device) -> f32 {
        let height = self.skin.row_height.max(self.widget_font().line_height());
        match device {
            Device::Touch => height.max(self.skin.finger).ceil(),
            _ => height.ceil(),
        }
    }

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

    #[doc(hidden)]
    pub fn language_name(&self, settings: &Settings) -> &str {
        self.language(settings).map_or("English", |it| &it.name)
    }

    #[doc(hidden)]
    pub fn translate<'a>(&'a self, settings: &Settings, text: &'a str) -> &'a str {
        let words = self.language(settings).map(|language| &language.words);
        words.and_then(|it| it.get(text)).map_or(text, |to| to)
    }
}
