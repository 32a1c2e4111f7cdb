//! `--run`: a run's code from the command line.

use crate::sim::Loaded;
use std::path::Path;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_record::round::{BadCode, Outcome, Run};

/// The run in `text`, or in the file of that name.
pub(super) fn read(text: &str, loaded: &Loaded) -> Result<Run> {
    let (path, id) = (Path::new(text), loaded.config.id);
    let run = match platform::stamp(path) {
        Some(_) => Run::first_in(
            &String::from_utf8_lossy(&platform::read_file(text, path)?),
            id,
        ),
        None => match Run::first_in(text, id) {
            Err(BadCode::NotFound) => {
                let why = format!("`{text}` is not a run's code, and there is no such file");
                return Err(Error::new("--run", why));
            }
            run => run,
        },
    };
    let table = loaded.table("--run")?;
    let run = run.and_then(|run| table.start(&run.origin).and(Ok(run)));
    run.map_err(|why| Error::new("--run", why))
}

/// Plays it with no window, and prints how it went.
pub(super) fn score(text: &str, loaded: &Loaded) -> Result<()> {
    let run = read(text, loaded)?;
    let score = loaded.table("--run")?.play(&run, |_, _| {});
    let score = score.map_err(|why| Error::new("--run", why))?;
    let outcome = match score.outcome {
        Some(Outcome::Won) => "won",
        Some(Outcome::Lost) => "lost",
        None => "abandoned",
    };
    let (points, ticks) = (score.points, score.ticks);
    platform::print(&format!("score={points} ticks={ticks} {outcome}"));
    Ok(())
}
