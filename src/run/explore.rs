//! `--explore`: a search of each of the game's rounds.

use super::{flags::Flags, session::Session};
use crate::sim::Loaded;
use std::time::Duration;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_tools::explore::{Found, explore};

/// How long it tries each round, so that with the picture it takes under a minute.
const PATIENCE_SECONDS: u64 = 50;

pub(super) fn run(loaded: Loaded, flags: &Flags) -> Result<()> {
    let (table, mut unfinished) = (loaded.table("--explore")?, 0);
    let mut first_panic = None;
    let patience = Duration::from_secs(flags.seconds.unwrap_or(PATIENCE_SECONDS));
    for (number, setup) in (1..).zip(table.rules.setups(table.data)) {
        let (name, began) = (table.rules.name(table.data, &setup), platform::clock());
        let has_time = |_| platform::clock() - began < patience;
        let found = explore(table, &setup, flags.seed.unwrap_or(0), has_time);
        match found.map_err(|why| Error::new(&name, why))? {
            Found::Way(run) => {
                let (ticks, code) = (run.past.ticks(), run.code(table.id));
                platform::print(&format!("{name}: ticks={ticks} code={code}"));
            }
            Found::Panic(run) => {
                platform::print(&format!("{name}: unfinished, because of a panic"));
                first_panic.get_or_insert((name, run.code(table.id)));
            }
            Found::Nothing(reached) => {
                unfinished += 1;
                platform::print(&format!("{name}: unfinished. {}", reached.summary()));
                if let Some(picture) = reached.picture() {
                    let file = format!("explored-{number}.png");
                    platform::write_file(file.as_ref(), &picture)?;
                    platform::print(&format!("What it reached is drawn in {file}."));
                }
            }
        }
    }
    if let Some((name, code)) = first_panic {
        // Played as `--run` plays it, the panic leaves a replay like any other.
        let mut flags = flags.clone();
        flags.run = Some(code);
        Session::new(&flags, loaded)?.run_to_the_end()?;
        return Err(Error::new(name, "the panic did not happen a second time"));
    }
    match unfinished {
        0 => Ok(()),
        _ => Err(Error::new("--explore", "it did not finish every round")),
    }
}
