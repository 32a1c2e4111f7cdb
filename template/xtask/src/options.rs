//! The command line.

use anyhow::{Result, anyhow, bail};
use lexopt::prelude::*;
use std::ffi::OsString;

pub const USAGE: &str = "\
cargo web [--port N] [--no-resume]       serve the game; rebuild and reload it on each change
cargo dev [--no-resume] [-- GAME FLAGS]  run the game; rebuild and restart it on each change
cargo dev --check [-- GAME FLAGS]        check that a debug and a release build play alike
cargo dist web                           write dist/NAME-web.zip
cargo dist windows                       write dist/NAME-windows.zip, on any system
cargo dist native                        write dist/NAME-SYSTEM.zip

  --port N               the port on localhost: 8000 by default, 0 for any free one
  --no-resume            start afresh after each rebuild
  --players N            for cargo dev: open 2 to 4 windows that play each other online
  --lag MS               for cargo dev: add this ping between online players
  --quick                build a release sooner, and make a larger zip
  -p, --package NAME     the game, in a workspace with several
  -F, --features LIST    as for cargo build
  --no-default-features  as for cargo build
";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Web,
    Dev,
    Compare,
    DistWeb,
    DistWindows,
    DistNative,
}

impl Task {
    /// The word after `cargo`.
    pub fn command(self) -> &'static str {
        match self {
            Self::Web => "web",
            Self::Dev | Self::Compare => "dev",
            Self::DistWeb | Self::DistWindows | Self::DistNative => "dist",
        }
    }
}

#[derive(Debug)]
pub struct Options {
    pub task: Task,
    pub package: Option<String>,
    pub features: Vec<String>,
    pub default_features: bool,
    pub port: u16,
    pub resume: bool,
    pub quick: bool,
    pub players: Option<u8>,
    pub lag: u32,
    pub game_flags: Vec<OsString>,
}

impl Options {
    /// Gives `None` when help was asked for.
    pub fn parse(args: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Option<Self>> {
        Self::read(lexopt::Parser::from_args(args)).map_err(|error| anyhow!("{error}\n\n{USAGE}"))
    }

    fn read(mut parser: lexopt::Parser) -> Result<Option<Self>> {
        let mut words = Vec::new();
        let (mut package, mut features, mut default_features) = (None, Vec::new(), true);
        let (mut port, mut resume, mut game_flags) = (8000, true, Vec::new());
        let (mut checks, mut quick) = (false, false);
        let (mut players, mut lag) = (None, 0);
        while let Some(arg) = parser.next()? {
            match (words.first().map(String::as_str), arg) {
                (_, Short('h') | Long("help")) => return Ok(None),
                (_, Short('p') | Long("package")) => package = Some(parser.value()?.string()?),
                (_, Short('F') | Long("features")) => features.push(parser.value()?.string()?),
                (_, Long("no-default-features")) => default_features = false,
                (Some("web"), Long("port")) => port = parser.value()?.parse()?,
                (Some("web" | "dev"), Long("no-resume")) => resume = false,
                (Some("dev"), Long("players")) => players = Some(parser.value()?.parse()?),
                (Some("dev"), Long("lag")) => lag = parser.value()?.parse()?,
                (Some("dev"), Long("check")) => checks = true,
                (Some("dev" | "dist"), Long("quick")) => quick = true,
                (Some("dev"), Value(flag)) => game_flags.push(flag),
                (None | Some("dist"), Value(word)) => words.push(word.string()?),
                (_, arg) => bail!(arg.unexpected()),
            }
        }
        let task = match words.join(" ").as_str() {
            "web" => Task::Web,
            "dev" if checks && (players.is_some() || lag > 0) => {
                bail!("--check goes with neither --players nor --lag")
            }
            "dev" if players.is_some_and(|count| !(2..=4).contains(&count)) => {
                bail!("--players takes a number from 2 to 4")
            }
            "dev" if lag > 2000 => bail!("--lag takes at most 2000 milliseconds"),
            "dev" if checks => Task::Compare,
            "dev" if quick => bail!("--quick goes with --check"),
            "dev" => Task::Dev,
            "dist web" => Task::DistWeb,
            "dist windows" => Task::DistWindows,
            "dist native" => Task::DistNative,
            "dist" => bail!("say which package to make: web, windows or native"),
            other => bail!("there is no command `{other}`"),
        };
        Ok(Some(Self {
            task,
            package,
            features,
            default_features,
            port,
            // One window's past cannot be played again without the others.
            resume: resume && players.is_none(),
            quick,
            players,
            lag,
            game_flags,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Option<Options>> {
        Options::parse(line.split(' '))
    }

    #[test]
    fn flags_after_two_dashes_go_to_the_game() {
        let options = parse("dev -p blank -- --seed 7 --help").unwrap().unwrap();
        assert_eq!(options.task, Task::Dev);
        assert_eq!(options.package.as_deref(), Some("blank"));
        assert_eq!(options.game_flags, ["--seed", "7", "--help"]);
    }

    #[test]
    fn mistakes_are_answered_with_the_usage() {
        for line in [
            "dist",
            "dist ios",
            "dist web --port 1",
            "web --port x",
            "dev --seed 7",
            "dev --players 5",
            "dev --lag 9000",
            "dev --check --players 2",
        ] {
            assert!(
                parse(line).unwrap_err().to_string().ends_with(USAGE),
                "{line}"
            );
        }
    }
}
