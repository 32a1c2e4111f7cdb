use crate::input::{Action, Bindings, Control};
use crate::storage::{Saved, Storage};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const KEY: &str = "tickquad-settings";

/// The player's volumes and controls. A change takes effect at once, and is remembered.
#[derive(Clone, Debug)]
pub struct Settings {
    music: f32,
    effects: f32,
    bindings: Bindings,
    defaults: Bindings,
    changed: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    music: f32,
    effects: f32,
    /// Only what the player changed, so that the rest follows the game's defaults.
    controls: BTreeMap<String, Vec<String>>,
}

impl Saved for Stored {}

impl Settings {
    pub(crate) fn load(storage: &mut Storage, defaults: Bindings) -> Self {
        let mut settings = Self {
            music: 0.7,
            effects: 0.7,
            bindings: defaults.clone(),
            defaults,
            changed: false,
        };
        if let Some(stored) = storage.load::<Stored>(KEY) {
            settings.music = stored.music.clamp(0.0, 1.0);
            settings.effects = stored.effects.clamp(0.0, 1.0);
            for action in settings.defaults.actions() {
                if let Some(names) = stored.controls.get(&action.to_string()) {
                    let controls = names.iter().filter_map(|name| Control::named(name));
                    settings.bindings.set(action, controls.collect());
                }
            }
        }
        settings
    }

    pub(crate) fn save_if_changed(&mut self, storage: &mut Storage) {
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
        let Self { music, effects, .. } = *self;
        storage.save(
            KEY,
            &Stored {
                music,
                effects,
                controls,
            },
        );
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

    /// The controls as the player has them.
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// Makes `control` the action's only key, or only pad button. An action that used it loses
    /// it, and gets the old controls in exchange if it would be left with none.
    pub fn rebind(&mut self, action: Action, control: Control) {
        self.bindings.rebind(action, control);
        self.changed = true;
    }

    /// Goes back to the game's own bindings.
    pub fn reset_bindings(&mut self) {
        self.bindings = self.defaults.clone();
        self.changed = true;
    }
}
