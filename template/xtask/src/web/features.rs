//! The crates that need a feature turned on to work in a browser, and the command that does it.

use crate::{
    cargo::{self, Build, BuildFailed, Linked, WASM},
    project::Project,
};
use anyhow::Error;

/// A crate that does not compile for the web without a feature: its name, the first version of
/// a series in which the feature is enough, and the feature.
const REQUIRED: [(&str, &str, &str); 4] = [
    ("getrandom", "0.2", "js"),
    ("getrandom", "0.3.4", "wasm_js"),
    ("getrandom", "0.4", "wasm_js"),
    ("uuid", "1", "js"),
];

/// A crate that compiles, but panics when it reads the clock: its name, the feature that gives
/// it a clock, and the one that makes that the browser's.
const CLOCKS: [(&str, &str, &str); 2] = [
    ("chrono", "now", "wasmbind"),
    ("time", "std", "wasm-bindgen"),
];

/// Adds the remedy to a build that failed for want of a feature.
pub fn explain(mut error: Error, project: &Project) -> Error {
    let Some(BuildFailed(log)) = error.downcast_mut() else {
        return error;
    };
    // Most failures are in the game's own code, and need no question to cargo.
    let failed = |name: &str| log.contains(&format!("could not compile `{name}`"));
    if REQUIRED.iter().any(|(name, ..)| failed(name))
        && let Ok(linked) = cargo::linked(project, WASM)
        && let commands = commands(&Vec::from_iter(linked))
        && !commands.is_empty()
    {
        let advice =
            format!("\nOn the web, a crate needs a feature turned on. Run:\n\n{commands}\n");
        eprint!("{advice}");
        log.push_str(&advice);
    }
    error
}

/// One line for each crate that lacks its feature. Cargo stops at the first, but all are named.
fn commands(linked: &[Linked]) -> String {
    let mut lines = String::new();
    for (name, version, feature) in REQUIRED {
        let copies: Vec<_> = linked.iter().filter(|used| used.name == name).collect();
        let wanted = series(version);
        let lacks_it = |used: &&Linked| {
            // `custom` means that another crate has supplied the random numbers.
            series(&used.version.to_string()) == wanted
                && !used
                    .features
                    .iter()
                    .any(|on| on == feature || on == "custom")
        };
        if copies.iter().any(lacks_it) {
            lines +=
                &format!("    cargo add {name}@{version} --features {feature} --target {WASM}");
            if copies.len() > 1 {
                lines += &format!(" --rename {name}{}", wanted.concat());
            }
            lines += "\n";
        }
    }
    lines
}

/// The numbers that compatible versions share: `0.3` of 0.3.4, and `1` of 1.2.0.
fn series(version: &str) -> Vec<&str> {
    let length = if version.starts_with("0.") { 2 } else { 1 };
    version.split('.').take(length).collect()
}

pub fn warn(build: &Build) {
    for library in &build.libraries {
        let has = |feature: &str| library.features.iter().any(|on| on == feature);
        for (name, clock, feature) in CLOCKS {
            if library.name == name && has(clock) && !has(feature) {
                eprintln!(
                    "warning: on the web, `{name}` panics if it reads the clock. To let it, \
                     run:\n\n    cargo add {name} --features {feature} --target {WASM}\n"
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn getrandom(version: &str, feature: &str) -> Linked {
        Linked {
            name: "getrandom".into(),
            version: version.parse().unwrap(),
            features: vec![feature.into()],
        }
    }

    #[test]
    fn each_version_that_lacks_its_feature_gets_a_line() {
        assert_eq!(
            commands(&[getrandom("0.2.17", "std")]),
            "    cargo add getrandom@0.2 --features js --target wasm32-unknown-unknown\n"
        );
        let several = [
            getrandom("0.2.17", "custom"),
            getrandom("0.3.1", "std"),
            getrandom("0.4.1", "wasm_js"),
        ];
        assert_eq!(
            commands(&several),
            "    cargo add getrandom@0.3.4 --features wasm_js --target wasm32-unknown-unknown \
             --rename getrandom03\n"
        );
    }
}
