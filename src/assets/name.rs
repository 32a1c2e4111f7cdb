//! Matching the names that code and maps use to the files that exist.

use crate::{Error, Result, platform};

pub fn fold(name: &str) -> String {
    match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => platform::fold(name),
    }
}

/// `name` in lower case with plain `/` separators, or `None` if it leaves the folder.
fn normalise(name: &str) -> Option<String> {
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

/// The index in `names` of the one file that `name` means.
pub fn find(names: &[String], name: &str) -> Result<usize> {
    let outside = "this is outside the assets folder, so it would not ship; move it inside";
    let wanted = normalise(name).ok_or_else(|| Error::new(name, outside))?;
    let is_wanted = |name: &str| match name.is_ascii() {
        true => name.eq_ignore_ascii_case(&wanted),
        false => fold(name) == wanted,
    };
    let mut found = (0..names.len()).filter(|&i| is_wanted(&names[i]));
    match (found.next(), found.next()) {
        (Some(index), None) => Ok(index),
        (None, _) => {
            let hint = similar(names, &wanted).map(|near| format!("; did you mean `{near}`?"));
            Err(Error::new(
                name,
                format!(
                    "no such file in the assets folder{}",
                    hint.unwrap_or_default()
                ),
            ))
        }
        (Some(a), Some(b)) => {
            let (a, b) = (&names[a], &names[b]);
            let message = format!("`{a}` and `{b}` differ only in letter case; rename one");
            Err(Error::new(name, message))
        }
    }
}

/// A file of the same name in another folder, or with another extension.
fn similar<'a>(names: &'a [String], wanted: &str) -> Option<&'a String> {
    let stem = |name: &str| Some(fold(name.rsplit('/').next()?.split('.').next()?));
    names.iter().find(|name| stem(name) == stem(wanted))
}

/// The lower-case stem and the full name of each `folder/*.extension`.
pub fn list<'a>(names: &'a [String], folder: &str, extension: &str) -> Vec<(String, &'a str)> {
    let folder = normalise(folder);
    let ending = format!(".{}", fold(extension.trim_start_matches('.')));
    let entry = |name: &'a String| {
        let lower = fold(name);
        let (parent, file) = lower.rsplit_once('/').unwrap_or(("", &lower));
        let stem = file.strip_suffix(&ending)?;
        (Some(parent) == folder.as_deref()).then(|| (stem.to_owned(), name.as_str()))
    };
    names.iter().filter_map(entry).collect()
}
