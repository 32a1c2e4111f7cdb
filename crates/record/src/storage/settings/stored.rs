//! The settings as they are saved.

use crate::input::{Action, Bindings, Control, Scheme};
use crate::storage::saved::{self, Saved};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const KEY: &str = "tickquad-settings";
pub const VOLUME: f32 = 0.7;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stored {
    pub music: f32,
    pub effects: f32,
    /// Only what the player changed, so that the rest follows the game's defaults.
    pub controls: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
}

impl Saved for Stored {}

impl Default for Stored {
    fn default() -> Self {
        Self {
            music: VOLUME,
            effects: VOLUME,
            controls: BTreeMap::new(),
            options: BTreeMap::new(),
        }
    }
}

impl Stored {
    pub fn bindings(&self, defaults: &Bindings) -> Bindings {
        let mut bindings = defaults.clone();
        for (scheme, action, key) in entries(defaults) {
            let Some(names) = self.controls.get(&key) else {
                continue;
            };
            match bindings.of_mut(scheme) {
                Some(share) => share.set(action, known(names)),
                None => bindings.set(action, known(names)),
            }
        }
        bindings
    }

    /// Touches only the actions that differ, so another version's actions and controls stay.
    pub fn set_bindings(&mut self, bindings: &Bindings, defaults: &Bindings) {
        for (scheme, action, key) in entries(defaults) {
            let bound = bindings.of(scheme).controls(action);
            if bound == defaults.of(scheme).controls(action) {
                self.controls.remove(&key);
                continue;
            }
            let names = Vec::from_iter(bound.iter().map(Control::to_string));
            // Reading names back is slow, so it is left for when they differ.
            let is_same = |old: &Vec<String>| *old == names || known(old) == bound;
            if !self.controls.get(&key).is_some_and(is_same) {
                self.controls.insert(key, names);
            }
        }
    }

    /// `theirs`, with whatever we have changed since `base`.
    pub fn merge(mut self, base: &Self, theirs: Self) -> Self {
        fn pick<T: PartialEq>(ours: T, base: &T, theirs: T) -> T {
            if ours == *base { theirs } else { ours }
        }
        let mut options = theirs.options;
        (self.options).retain(|name, value| base.options.get(name) != Some(value));
        options.append(&mut self.options);
        Self {
            music: pick(self.music, &base.music, theirs.music),
            effects: pick(self.effects, &base.effects, theirs.effects),
            // As one: halves of two sets of controls could lock the player out.
            controls: pick(self.controls, &base.controls, theirs.controls),
            options,
        }
    }
}

/// All that can be rebound, each with the key that it is stored under: "Up", or "Up (Pad 2)".
fn entries(bindings: &Bindings) -> impl Iterator<Item = (Scheme, Action, String)> {
    // Without seats, any one scheme stands for all the controls.
    let count = if bindings.has_seats() {
        Scheme::ALL.len()
    } else {
        1
    };
    Scheme::ALL.into_iter().take(count).flat_map(move |scheme| {
        bindings.actions().map(move |action| match count {
            1 => (scheme, action, action.to_string()),
            _ => (scheme, action, format!("{action} ({})", scheme.name())),
        })
    })
}

/// The controls of these names that this version has.
fn known(names: &[String]) -> Vec<Control> {
    names
        .iter()
        .filter_map(|name| Control::named(name))
        .collect()
}

pub fn merge_texts(base: Option<&str>, ours: &str, theirs: &str) -> Option<String> {
    let read = |text| saved::read::<Stored>(KEY, text).ok();
    let base = base.and_then(read).unwrap_or_default();
    saved::document(&read(ours)?.merge(&base, read(theirs)?)).ok()
}
