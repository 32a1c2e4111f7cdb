//! The list of a package's assets. A debug build writes it as it loads, `cargo dist` adds what
//! `game.toml` names, and the release's build script embeds the result.

use std::collections::BTreeSet;
use std::fmt;

/// As text it is a run of `read NAME` and `seen NAME`, each ended by a NUL.
#[derive(Debug, Default, PartialEq)]
pub struct Contents {
    /// The files to embed.
    pub read: BTreeSet<String>,
    /// The files that the game knows to exist. Unless they are also read, only their names are
    /// embedded, so that it gets the same answers as in development.
    pub seen: BTreeSet<String>,
}

impl Contents {
    /// The environment variable with the file that a running game adds to.
    pub const TO_LOG: &str = "TICKQUAD_ASSET_LOG";
    /// The environment variable with the file that the build script follows.
    pub const TO_EMBED: &str = "TICKQUAD_ASSET_LIST";

    pub fn parse(text: &str) -> Self {
        let names = |verb| {
            let names = text.split('\0').filter_map(|line| line.strip_prefix(verb));
            names.map(String::from).collect()
        };
        Self {
            read: names("read "),
            seen: names("seen "),
        }
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (verb, names) in [("read", &self.read), ("seen", &self.seen)] {
            (names.iter()).try_for_each(|name| write!(f, "{verb} {name}\0"))?;
        }
        Ok(())
    }
}
