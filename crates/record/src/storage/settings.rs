mod rebind;
mod schemes;
mod stored;

use super::state::Storage;
use crate::input::{Action, Bindings, Control, Scheme};
use std::collections::BTreeMap;
use std::sync::Arc;
use stored::{KEY, Stored, VOLUME};

const LANGUAGE: &str = "tickquad-language";

/// The player's volumes, controls, language and other options. A change takes effect at once, and
/// is remembered. One made in another tab or copy of the game takes effect here too.
#[derive(Clone, Debug)]
pub struct Settings {
    music: f32,
    effects: f32,
    bindings: Bindings,
    defaults: Bindings,
    options: BTreeMap<String, String>,
    /// As they were last loaded or saved.
    stored: Arc<Stored>,
    changed: bool,
}

impl Settings {
    #[doc(hidden)]
    pub fn load(storage: &mut Storage, defaults: Bindings) -> Self {
        let mut settings = Self {
            music: VOLUME,
            effects: VOLUME,
            bindings: defaults.clone(),
            defaults,
            options: BTreeMap::new(),
            stored: Arc::default(),
            changed: false,
        };
        settings.merge_from(storage);
        settings
    }

    #[doc(hidden)]
    pub fn follow_changes_elsewhere(&mut self, storage: &mut Storage) {
        if storage.changed_elsewhere(KEY) {
            self.merge_from(storage);
        }
    }

    #[doc(hidden)]
    pub fn save_if_changed(&mut self, storage: &mut Storage) {
        if self.changed {
            (self.stored, self.changed) = (Arc::new(self.to_stored()), false);
            storage.save_merging(KEY, &*self.stored, Some(stored::merge_texts));
        }
    }

    fn merge_from(&mut self, storage: &mut Storage) {
        let Some(theirs) = storage.load::<Stored>(KEY) else {
            return;
        };
        let merged = match self.changed {
            true => self.to_stored().merge(&self.stored, theirs.clone()),
            false => theirs.clone(),
        };
        self.music = merged.music.clamp(0.0, 1.0);
        self.effects = merged.effects.clamp(0.0, 1.0);
        self.bindings = merged.bindings(&self.defaults);
        self.options = merged.options;
        self.stored = Arc::new(theirs);
    }

    fn to_stored(&self) -> Stored {
        let mut stored = Stored {
            music: self.music,
            effects: self.effects,
            controls: self.stored.controls.clone(),
            options: self.options.clone(),
        };
        stored.set_bindings(&self.bindings, &self.defaults);
        stored
    }

    /// The volume of music, from 0 to 1.
    pub fn music_volume(&self) -> f32 {
        self.music
    }

    /// Sets the volume of music, clamped to 0 to 1.
    pub fn set_music_volume(&mut self, volume: f32) {
        self.music = volume.clamp(0.0, 1.0);
        self.changed = true;
    }

    /// The volume of sound effects, from 0 to 1.
    pub fn effects_volume(&self) -> f32 {
        self.effects
    }

    /// Sets the volume of sound effects, clamped to 0 to 1.
    pub fn set_effects_volume(&mut self, volume: f32) {
        self.effects = volume.clamp(0.0, 1.0);
        self.changed = true;
    }

    /// Puts both volumes back as they were at first.
    pub fn reset_volumes(&mut self) {
        self.set_music_volume(VOLUME);
        self.set_effects_volume(VOLUME);
    }

    /// What was last [set](Self::set_option) under `name`. A `Row` keeps its value here.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.get(name).map(String::as_str)
    }

    /// Remembers an option of the game's own.
    pub fn set_option(&mut self, name: &str, value: &str) {
        if self.option(name) != Some(value) {
            self.options.insert(name.into(), value.into());
            self.changed = true;
        }
    }

    #[doc(hidden)]
    pub fn language(&self) -> Option<&str> {
        self.option(LANGUAGE)
    }

    /// Switches to the language of this name, or to the first if
    /// there is no such language.
    pub fn set_language(&mut self, name: &str) {
        self.set_option(LANGUAGE, name);
    }

    /// The controls as the player has them.
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// Makes `control` replace the action's other keys, mouse buttons or pad buttons, except
    /// Escape. Another action that had it loses it. If that leaves it with none, it gets the old
    /// ones in exchange, or goes on sharing. Where that would lock a player out, this changes
    /// nothing and returns false.
    ///
    /// With seats, it changes the half of the keyboard that the key lies in, or player 1's pad.
    pub fn try_rebind(&mut self, action: Action, control: Control) -> bool {
        if self.bindings.has_seats() {
            return self.try_rebind_in(Scheme::home_of(control), action, control);
        }
        let Some(bindings) = rebind::safely(&self.bindings, action, control) else {
            return false;
        };
        (self.bindings, self.changed) = (bindings, true);
        true
    }

    /// Goes back to the game's own bindings.
    pub fn reset_bindings(&mut self) {
        self.bindings = self.defaults.clone();
        self.changed = true;
    }
}
