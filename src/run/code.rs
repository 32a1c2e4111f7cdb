//! `--run`: a run's code from the command line.

use crate::sim::Loaded;
use std::path::Path;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_record::input::{Event, press_code};
use tickquad_record::replay::{Replay, Start};
use tickquad_record::round::{BadCode, Outcome, Run};

/// The run in `text`, or in the file of that name.
fn read(text: &str, loaded: &Loaded) -> Result<Run> {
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

/// A replay that plays it. Its events are only for the timeline, to show what player 1 held.
pub(super) fn tape(text: &str, loaded: &Loaded, mut start: Start) -> Result<Replay> {
    let (run, bindings) = (read(text, loaded)?, (loaded.hooks.bindings)());
    (start.seed, start.run) = (0, Some(run.code(loaded.config.id)));
    let mut tape = Replay::new(start);
    tape.actions = bindings.actions().map(|it| it.to_string()).collect();
    let code_of = |&action| {
        Some(press_code(
            0,
            bindings.actions().position(|it| it == action)?,
        ))
    };
    let codes = Vec::from_iter(loaded.table("--run")?.rules.actions().iter().map(code_of));
    let mut before = 0;
    for [player, ..] in run.past.iter() {
        for (bit, &code) in codes.iter().enumerate() {
            let event = match [before, player.held].map(|held| held >> bit & 1 == 1) {
                [false, true] => code.map(Event::Press),
                [true, false] => code.map(Event::Release),
                _ => None,
            };
            tape.events.extend(event.map(|event| (tape.ticks, event)));
        }
        (before, tape.ticks) = (player.held, tape.ticks + 1);
    }
    Ok(tape)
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
