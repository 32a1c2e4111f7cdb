//! The state as a tree of named fields, got from the game's `hash` hook.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A value and its parts. What `hash` does not tell apart, such as the order of a map or the sign
/// of a zero, gives equal trees.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// The step from its parent: `.target`, `[3]` or `["key"]`.
    pub step: String,
    /// A number, a text in quotes or the name of a variant. Empty for a struct, list or map.
    pub value: String,
    pub children: Vec<Tree>,
}

/// It prints as `enemies[3].target was 7, then 2`.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub path: String,
    pub was: String,
    pub then: String,
}

impl Tree {
    pub(super) fn push(&mut self, step: String, child: Self) {
        self.children.push(Self { step, ..child });
    }

    pub(super) fn push_item(&mut self, child: Self) {
        self.push(format!("[{}]", self.children.len()), child);
    }

    /// The child at `step`. It is looked for at `index` first, which keeps long lists quick.
    pub fn child(&self, index: usize, step: &str) -> Option<&Self> {
        let mut likeliest_first = self.children.get(index).into_iter().chain(&self.children);
        likeliest_first.find(|child| child.step == step)
    }

    /// The first field in which `later` differs.
    pub fn first_difference(&self, later: &Self) -> Option<Difference> {
        self.difference(later, true)
    }

    /// The same between two versions of a game: it passes over fields that only one of them has.
    pub fn first_shared_difference(&self, later: &Self) -> Option<Difference> {
        self.difference(later, false)
    }

    fn difference(&self, later: &Self, all_fields: bool) -> Option<Difference> {
        let mut difference = differ(Some(self), Some(later), all_fields)?;
        difference.path = match difference.path.trim_start_matches('.') {
            "" => "the state".into(),
            path => path.into(),
        };
        Some(difference)
    }

    /// The value on one line of about `letters` at most.
    pub fn summary(&self, letters: usize) -> String {
        let mut line = String::new();
        self.write(&mut line, letters.saturating_mul(4));
        if let Some((end, _)) = line.char_indices().nth(letters) {
            line.replace_range(end.., "…");
        }
        line
    }

    /// Stops soon after `line` has `bytes`.
    fn write(&self, line: &mut String, bytes: usize) {
        *line += &self.value;
        if self.children.is_empty() && !self.value.is_empty() {
            return;
        }
        line.push('(');
        let steps = self.children.iter().map(|child| &child.step);
        let is_vector = steps.eq([".x", ".y"]);
        for (index, child) in self.children.iter().enumerate() {
            if line.len() > bytes {
                return;
            }
            *line += if index == 0 { "" } else { ", " };
            if !is_vector && child.step != format!("[{index}]") {
                *line += child.step.trim_start_matches('.');
                *line += ": ";
            }
            child.write(line, bytes);
        }
        line.push(')');
    }
}

fn differ(was: Option<&Tree>, then: Option<&Tree>, all_fields: bool) -> Option<Difference> {
    let (was, then) = match (was, then) {
        (Some(was), Some(then)) if was.value == then.value => (was, then),
        _ => {
            let show = |tree: Option<&Tree>| tree.map_or("absent".into(), |tree| tree.summary(80));
            let (path, was, then) = (String::new(), show(was), show(then));
            return Some(Difference { path, was, then });
        }
    };
    let below = |step: &str, was: Option<&Tree>, then: Option<&Tree>| {
        if !all_fields && step.starts_with('.') {
            was.and(then)?;
        }
        let mut difference = differ(was, then, all_fields)?;
        difference.path.insert_str(0, step);
        Some(difference)
    };
    let mut olds = was.children.iter().enumerate();
    olds.find_map(|(index, old)| below(&old.step, Some(old), then.child(index, &old.step)))
        .or_else(|| {
            let news = then.children.iter().enumerate();
            news.filter(|(index, new)| was.child(*index, &new.step).is_none())
                .find_map(|(_, new)| below(&new.step, None, Some(new)))
        })
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} was {}, then {}", self.path, self.was, self.then)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::{hash, tree_of};
    use macroquad::math::{Vec2, vec2};
    use std::collections::{HashMap, HashSet};

    #[derive(Clone, Default, Serialize)]
    struct State {
        enemies: Vec<Enemy>,
        bag: HashMap<String, u8>,
        seen: HashSet<(i32, i32)>,
    }

    #[derive(Clone, Default, Serialize)]
    struct Enemy {
        at: Vec2,
        target: Option<usize>,
        mood: Mood,
    }

    #[derive(Clone, Default, Serialize)]
    enum Mood {
        #[default]
        Calm,
        Waiting(u32),
        Angry {
            ticks: u32,
        },
    }

    fn state() -> State {
        let mut enemies = vec![Enemy::default(); 4];
        enemies[3].target = Some(7);
        enemies[1].mood = Mood::Angry { ticks: 5 };
        State {
            enemies,
            bag: (0..30).map(|n| (format!("item {n}"), n)).collect(),
            seen: (0..30).map(|n| (n, -n)).collect(),
        }
    }

    fn after(change: fn(&mut State)) -> String {
        let mut changed = state();
        change(&mut changed);
        let [was, then] = [state(), changed].map(|state| tree_of(|| hash(&state)).unwrap());
        let difference = was.first_difference(&then);
        assert_eq!(difference.is_none(), was == then);
        difference.map_or("same".into(), |difference| difference.to_string())
    }

    #[test]
    fn a_difference_names_its_field() {
        let said = [
            after(|state| state.enemies[3].target = Some(2)),
            after(|state| state.enemies[0].at = vec2(0.0, 0.1)),
            after(|state| state.enemies[0].mood = Mood::Waiting(3)),
            after(|state| state.enemies[1].mood = Mood::Angry { ticks: 6 }),
            after(|state| state.enemies.truncate(3)),
            after(|state| _ = state.bag.insert("key".into(), 1)),
            after(|state| _ = state.seen.remove(&(2, -2))),
        ];
        let expected = [
            "enemies[3].target was 7, then 2",
            "enemies[0].at.y was 0.0, then 0.1",
            "enemies[0].mood was Calm, then Waiting(3)",
            "enemies[1].mood.ticks was 5, then 6",
            "enemies[3] was (at: (0.0, 0.0), target: 7, mood: Calm), then absent",
            "bag[\"key\"] was absent, then 1",
            "seen[(2, -2)] was present, then absent",
        ];
        assert_eq!(said, expected);
    }

    #[test]
    fn what_the_hash_ignores_is_no_difference() {
        assert_eq!(after(|state| state.enemies[0].at.x = -0.0), "same");
    }

    #[test]
    fn between_versions_a_new_field_is_no_difference() {
        #[derive(Serialize)]
        struct Newer {
            lives: u8,
            target: u8,
        }
        let old = tree_of(|| hash(&state().enemies[3])).unwrap();
        let against = |target| {
            let new = tree_of(|| hash(&Newer { lives: 3, target })).unwrap();
            Some(old.first_shared_difference(&new)?.path)
        };
        assert_eq!([against(7), against(8)], [None, Some("target".into())]);
    }

    #[test]
    fn a_hook_may_hash_nothing_or_several_things() {
        assert_eq!(tree_of(|| 7), None);
        let two = tree_of(|| hash(&1) ^ hash("é")).unwrap();
        assert_eq!(two.summary(80), "(1, \"é\")");
        assert_eq!(two.summary(6), "(1, \"é…");
    }
}
