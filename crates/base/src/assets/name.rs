//! Matching the names that code and maps use to the files that exist.

use crate::error::{Error, Result};
use crate::platform;
use std::collections::BTreeMap;

pub fn fold(name: &str) -> String {
    match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => platform::fold(name),
    }
}

/// `name` in lower case with plain `/` separators, or `None` if it leaves the folder.
pub fn normalise(name: &str) -> Option<String> {
    if name.starts_with(['/', '\\']) || name.get(1..2) == Some(":") {
        return None;
    }
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(fold(&parts.join("/")))
}

/// The names of the files that exist.
pub struct Names {
    all: Vec<String>,
    /// By folded name: a file's index, and that of a second which differs only in letter case.
    folded: BTreeMap<String, (usize, Option<usize>)>,
}

impl Names {
    pub fn new(all: Vec<String>) -> Self {
        let mut folded = BTreeMap::<_, (_, Option<_>)>::new();
        for (index, name) in all.iter().enumerate() {
            let entry = folded.entry(fold(name));
            entry
                .and_modify(|(_, twin)| *twin = Some(index))
                .or_insert((index, None));
        }
        Self { all, folded }
    }

    pub fn all(&self) -> &[String] {
        &self.all
    }

    /// The index of the one file that `name` means.
    pub fn position(&self, name: &str) -> Option<usize> {
        let &(index, twin) = self.folded.get(&normalise(name)?)?;
        twin.is_none().then_some(index)
    }

    /// Like [`position`](Self::position), with the reason if there is none.
    pub fn find(&self, name: &str) -> Result<usize> {
        self.position(name)
            .ok_or_else(|| Error::new(name, self.why_not(name)))
    }

    fn why_not(&self, name: &str) -> String {
        let Some(wanted) = normalise(name) else {
            return "this is outside the assets folder, so it would not ship; move it inside"
                .into();
        };
        if let Some(&(a, Some(b))) = self.folded.get(&wanted) {
            let (a, b) = (&self.all[a], &self.all[b]);
            return format!("`{a}` and `{b}` differ only in letter case; rename one");
        }
        // A file of the same name in another folder, or with another extension.
        let stem = |name: &str| Some(fold(name.rsplit('/').next()?.split('.').next()?));
        match self.all.iter().find(|name| stem(name) == stem(&wanted)) {
            Some(near) => format!("no such file in the assets folder; did you mean `{near}`?"),
            None => "no such file in the assets folder".into(),
        }
    }

    /// The lower-case stem and the full name of each `folder/*.extension`.
    pub fn list(&self, folder: &str, extension: &str) -> Vec<(String, &str)> {
        let folder = normalise(folder);
        let ending = format!(".{}", fold(extension.trim_start_matches('.')));
        let mut found = Vec::new();
        for (lower, &(index, _)) in &self.folded {
            let (parent, file) = lower.rsplit_once('/').unwrap_or(("", lower));
            if Some(parent) == folder.as_deref()
                && let Some(stem) = file.strip_suffix(&ending)
            {
                found.push((stem.to_owned(), self.all[index].as_str()));
            }
        }
        found
    }
}
