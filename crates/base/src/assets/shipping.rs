//! A package holds only the files that its game uses. This tells `cargo dist` which those are, and
//! tells the author of any other that the game reads.

use super::name::normalise;
use crate::error::{Error, Result};
use crate::platform;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use tickquad_embed::Contents;

#[derive(Clone, Default)]
pub struct Shipping {
    /// `ship`, from `game.toml`.
    named: &'static [&'static str],
    /// In a package: the files that have only their name there.
    left_out: Option<&'static [&'static str]>,
    /// Whether a file that is not named is worth a warning.
    warns: bool,
    /// Where `cargo dist` wants to hear of each file, in the format of [`Contents`].
    log: Option<PathBuf>,
}

impl Shipping {
    pub fn new(
        named: &'static [&'static str],
        left_out: Option<&'static [&'static str]>,
        warns: bool,
    ) -> Self {
        Self {
            named,
            left_out,
            warns,
            log: std::env::var_os(Contents::TO_LOG).map(PathBuf::from),
        }
    }

    /// Refuses `name` if a package lacks it. `found` is the file that it means, if any.
    pub(super) fn check(&self, name: &str, found: Option<&str>) -> Result<()> {
        match self.left_out {
            Some(left_out) if found.is_none_or(|found| left_out.contains(&found)) => {
                let advice = advice(found.unwrap_or(name));
                let message = format!("this file is not in the package. {advice}");
                Err(Error::new(name, message))
            }
            _ => Ok(()),
        }
    }

    /// Notes that the game has `read` a file, or `seen` that it exists.
    pub(super) fn note(&self, verb: &str, name: &str) {
        self.log(verb, name);
        if cfg!(debug_assertions) && self.log.is_none() && self.is_at_risk(name) {
            platform::warn(&format!(
                "warning: {name} is used outside `Game::load`, where `cargo dist` may not see it. {}",
                advice(name)
            ));
        }
    }

    pub(super) fn log(&self, verb: &str, name: &str) {
        if platform::IS_NATIVE
            && let Some(path) = &self.log
        {
            let record = format!("{verb} {name}\0");
            let log = File::options().append(true).open(path);
            let written = log.and_then(|mut log| log.write_all(record.as_bytes()));
            written.expect("without the whole list, the package would lack files");
        }
    }

    fn is_at_risk(&self, name: &str) -> bool {
        let covers = |named: &&str| {
            let both = normalise(name).zip(normalise(named));
            both.is_some_and(|(name, named)| Path::new(&name).starts_with(named))
        };
        self.warns && !self.named.iter().any(covers)
    }
}

fn advice(name: &str) -> String {
    // A game that reads one file of a folder late most likely reads the others too.
    let name = name.rsplit_once('/').map_or(name, |(folder, _)| folder);
    // A string of JSON is one of TOML too.
    let name = serde_json::to_string(name).unwrap_or_default();
    format!("To ship it, add this to game.toml: ship = [{name}]")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::{Asset, Assets};
    use crate::config::Config;

    const FILES: &[(&str, &[u8])] = &[("A.txt", b"a"), ("b.txt", b""), ("c.txt", b"")];

    #[test]
    fn the_log_has_what_was_read_and_what_was_found() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let assets = Assets::embedded(FILES).shipped(Shipping {
            log: Some(file.path().into()),
            ..Shipping::default()
        });
        let logged = || Contents::parse(&std::fs::read_to_string(&file).unwrap()).to_string();
        assert!(assets.exists("B.TXT") && !assets.exists("gone") && assets.bytes("gone").is_err());
        String::load(&assets, "./a.txt").unwrap();
        assert_eq!(logged(), "read A.txt\0seen b.txt\0");
        assert_eq!(assets.names().count(), 3);
        assert_eq!(logged(), "read A.txt\0seen A.txt\0seen b.txt\0seen c.txt\0");
    }

    #[test]
    fn a_package_says_how_to_ship_what_it_lacks() {
        let mut config = Config::new("test");
        (config.embedded, config.left_out) = (Some(FILES), Some(&["b.txt"][..]));
        let assets = config.assets();
        assert_eq!(assets.text("a.txt").unwrap(), "a");
        assert!(assets.exists("b.txt") && !assets.exists("d.txt"));
        for (name, line) in [
            ("levels/1.txt", r#"ship = ["levels"]"#),
            ("B.txt", r#"ship = ["b.txt"]"#),
            ("d\\e", r#"ship = ["d\\e"]"#),
        ] {
            let error = assets.bytes(name).unwrap_err();
            assert!(error.message().ends_with(line), "{error}");
        }
    }

    #[test]
    fn a_late_read_is_at_risk_unless_it_is_named() {
        let at_risk = |warns| {
            let shipping = Shipping::new(&["Levels\\", "b"], None, warns);
            ["levels/1.txt", "b", "b.txt"].map(|name| shipping.is_at_risk(name))
        };
        assert_eq!(at_risk(true), [false, false, true]);
        assert_eq!(at_risk(false), [false; 3]);
    }
}
