use super::words::{self, Word, Words};
use serde::{Deserialize, Serialize};
use tickquad::{Settings, Tick};

/// A slider's steps from empty to full.
pub(super) const NOTCHES: u8 = 10;

/// A row of the title, pause or settings screen. What the player sets is saved with their settings.
///
/// ```
/// # use tickquad::{Tick, screens::{Row, Screens}};
/// const SHAKE: Row = Row::toggle("Screen shake", true);
///
/// # fn new(screens: &mut Screens, tick: &Tick) {
/// screens.set_settings_rows(&[Row::RESET_VOLUMES, SHAKE]);
/// if SHAKE.is_on(&tick.settings) { /* shake */ }
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    #[serde(deserialize_with = "words::one")]
    pub(super) label: Word,
    pub(super) kind: Kind,
    /// The notch or the option that it starts on.
    default: usize,
    /// What the settings know it by, and each option of a choice.
    #[serde(deserialize_with = "words::one")]
    saved_name: Word,
    #[serde(deserialize_with = "words::several")]
    saved_options: Words,
    /// What a button says before it acts.
    #[serde(deserialize_with = "words::maybe")]
    pub(super) warning: Option<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Kind {
    Button,
    Choice(#[serde(deserialize_with = "words::several")] Words),
    Slider,
    Music,
    Effects,
    Language,
}

impl Row {
    /// Puts both volumes back as they were at first.
    pub const RESET_VOLUMES: Self = Self::button("Reset volumes");
    /// Chooses among the game's [languages](tickquad::ui::Style::add_language).
    pub const LANGUAGE: Self = Self::new("Language", Kind::Language, 0);

    pub(super) const fn new(label: &'static str, kind: Kind, default: usize) -> Self {
        Self {
            label,
            kind,
            default,
            saved_name: label,
            saved_options: match kind {
                Kind::Choice(options) => options,
                _ => &[],
            },
            warning: None,
        }
    }

    /// A row that does something: see [`Screens::picked`](super::Screens::picked).
    pub const fn button(label: &'static str) -> Self {
        Self::new(label, Kind::Button, 0)
    }

    /// On or off: read it with [`is_on`](Self::is_on).
    pub const fn toggle(label: &'static str, default: bool) -> Self {
        Self::new(label, Kind::Choice(&["Off", "On"]), default as usize)
    }

    /// A bar from 0 to 1, in tenths: read it with [`level`](Self::level).
    pub const fn slider(label: &'static str, default: f32) -> Self {
        let notch = default.clamp(0.0, 1.0) * NOTCHES as f32 + 0.5;
        Self::new(label, Kind::Slider, notch as usize)
    }

    /// One of `options`, starting on the one at `default`: read it with [`chosen`](Self::chosen).
    ///
    /// # Panics
    /// If there is no option at `default`. For a `const`, that is an error when compiling.
    pub const fn choice(
        label: &'static str,
        options: &'static [&'static str],
        default: usize,
    ) -> Self {
        assert!(default < options.len(), "the default is not an option");
        Self::new(label, Kind::Choice(options), default)
    }

    /// Has a button ask first. The player reads `warning`, and then goes back or picks it again.
    #[must_use]
    pub const fn asking(mut self, warning: &'static str) -> Self {
        self.warning = Some(warning);
        self
    }

    /// Saves the value under `name` rather than under the label. When you reword a row, give its
    /// first label here, and players keep what they had set.
    #[must_use]
    pub const fn saved_as(mut self, name: &'static str) -> Self {
        self.saved_name = name;
        self
    }

    /// Like [`saved_as`](Self::saved_as), for the options of a choice.
    ///
    /// # Panics
    /// Unless there is one name for each option. For a `const`, that is an error when compiling.
    #[must_use]
    pub const fn options_saved_as(mut self, names: &'static [&'static str]) -> Self {
        let fits = names.len() == self.saved_options.len();
        assert!(fits, "each option needs one name");
        self.saved_options = names;
        self
    }

    /// Whether a toggle is on.
    pub fn is_on(self, settings: &Settings) -> bool {
        self.chosen(settings) > 0
    }

    /// How full a slider is, from 0 to 1.
    pub fn level(self, settings: &Settings) -> f32 {
        self.chosen(settings) as f32 / f32::from(NOTCHES)
    }

    /// The position of a choice's option, counted from 0.
    pub fn chosen(self, settings: &Settings) -> usize {
        let stored = settings.option(self.saved_name);
        let notch = |volume: f32| (volume * f32::from(NOTCHES)).round() as usize;
        let chosen = match self.kind {
            // Stored by name, so that a later version of the game can add options.
            Kind::Choice(_) => (self.saved_options.iter()).position(|&it| Some(it) == stored),
            Kind::Slider => stored.and_then(|it| it.parse().ok()).map(notch),
            Kind::Music => Some(notch(settings.music_volume())),
            Kind::Effects => Some(notch(settings.effects_volume())),
            Kind::Button | Kind::Language => None,
        };
        let last = if self.is_slider() {
            NOTCHES.into()
        } else {
            usize::MAX
        };
        chosen.unwrap_or(self.default).min(last)
    }

    pub(super) fn is_slider(self) -> bool {
        matches!(self.kind, Kind::Slider | Kind::Music | Kind::Effects)
    }

    /// The notch or option that it is on, and how many there are.
    pub(super) fn position(self, tick: &Tick) -> (usize, usize) {
        let languages = || tick.style().languages();
        match self.kind {
            Kind::Button => (0, 1),
            Kind::Choice(options) => (self.chosen(&tick.settings), options.len()),
            Kind::Language => {
                let position = languages().position(|name| name == tick.language());
                (position.unwrap_or(0), languages().count().max(1))
            }
            _ => (self.chosen(&tick.settings), usize::from(NOTCHES) + 1),
        }
    }

    /// Moves it to `position`, or as near as there is one.
    pub(super) fn set(self, tick: &mut Tick, position: f32) {
        let level = (position / f32::from(NOTCHES)).clamp(0.0, 1.0);
        let position = (position as usize).min(self.position(tick).1 - 1);
        let name = self.saved_name;
        match self.kind {
            Kind::Button => {}
            Kind::Choice(_) => tick.settings.set_option(name, self.saved_options[position]),
            Kind::Slider => tick.settings.set_option(name, &level.to_string()),
            Kind::Music => tick.settings.set_music_volume(level),
            Kind::Effects => tick.settings.set_effects_volume(level),
            Kind::Language => {
                let name = tick.style().languages().nth(position).map(String::from);
                tick.settings.set_language(&name.unwrap_or_default());
            }
        }
    }
}
