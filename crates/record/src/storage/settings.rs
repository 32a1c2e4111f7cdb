mod rebind;

use crate::input::{Action, Bindings, Control};
use crate::storage::{Saved, Storage};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const KEY: &str = "tickquad-settings";
const VOLUME: f32 = 0.7;
const LANGUAGE: &str = "tickquad-language";

/// The player's volumes, controls, language and other options. A change takes effect at once, and
/// is remembered.
#[derive(Clone, Debug)]
pub struct Settings {
    music: f32,
    effects: f32,
    bindings: Bindings,
    defaults: Bindings,
    options: BTreeMap<String, String>,
    changed: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    music: f32,
    effects: f32,
    /// Only what the player changed, so that the rest follows the game's defaults.
    controls: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    options: BTreeMap<String, String>,
}

impl Saved for Stored {}

impl Settings {
    #[doc(hidden)]
    pub fn load(storage: &mut Storage, defaults: Bindings) -> Self {
        let mut settings = Self {
            music: VOLUME,
            effects: VOLUME,
            bindings: defaults.clone(),
            defaults,
            options: BTreeMap::new(),
            changed: false,
        };
        if let Some(stored) = storage.load::<Stored>(KEY) {
            settings.music = stored.music.clamp(0.0, 1.0);
            settings.effects = stored.effects.clamp(0.0, 1.0);
            settings.options = stored.options;
            for action in settings.defaults.actions() {
                if let Some(names) = stored.controls.get(&action.to_string()) {
                    let controls = names.iter().filter_map(|name| Control::named(name));
                    settings.bindings.set(action, controls.collect());
                }
            }
        }
        settings
    }

    #[doc(hidden)]
    pub fn save_if_changed(&mut self, storage: &mut Storage) {
        if !std::mem::take(&mut self.changed) {
            return;
        }
        let mut controls = BTreeMap::new();
        for action in self.bindings.actions() {
            let bound = self.bindings.controls(action);
            if bound != self.defaults.controls(action) {
                let names = bound.iter().map(Control::to_string).collect();
                controls.insert(action.to_string(), names);
            }
        }
        let stored = Stored {
            music: self.music,
            effects: self.effects,
            controls,
            options: self.options.clone(),
        };
        storage.save(KEY, &stored);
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

    /// What was last [set](Self::set_option) under `name`. A `Row` keeps
    /// its value here, under its label.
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
    pub fn try_rebind(&mut self, action: Action, control: Control) -> bool {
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
