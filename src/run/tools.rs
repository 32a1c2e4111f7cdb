//! The flags that hand a playthrough to a tool. A page has none of them.

use super::{flags::Flags, session::Session};
use crate::sim::{Loaded, Playback, Simulation};
use std::path::Path;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_record::replay::Replay;
use tickquad_tools::{Run, check::Check, film::Film, shrink, witness};

/// The tool that needs no window, if `flags` ask for one.
pub(super) fn headless(flags: &Flags) -> Option<fn(Loaded, &Flags) -> Result<()>> {
    if flags.shrink.is_some() {
        Some(shrink)
    } else if flags.explore {
        Some(super::explore::run)
    } else if flags.report.is_some() {
        Some(report)
    } else if flags.check {
        Some(check)
    } else if flags.replay.is_some() && witness::is_asked() {
        Some(answer)
    } else {
        None
    }
}

fn open(file: &Path, loaded: Loaded) -> Result<(Simulation, Replay)> {
    let tape = Playback::open(file, &loaded)?.tape;
    Ok((Simulation::new(loaded, &tape, Default::default()), tape))
}

fn shrink(loaded: Loaded, flags: &Flags) -> Result<()> {
    let file = flags.shrink.clone().unwrap_or_default();
    let config = loaded.config;
    let (mut simulation, tape) = open(&file, loaded)?;
    shrink::run(
        &mut simulation,
        &config,
        &tape,
        &file,
        flags.record.as_deref(),
    )
}

fn report(loaded: Loaded, flags: &Flags) -> Result<()> {
    let path = flags.report.clone().unwrap_or_default();
    tickquad_tools::report::write(loaded.table("--report")?, loaded.config.title, &path)
}

fn answer(loaded: Loaded, flags: &Flags) -> Result<()> {
    let file = flags.replay.clone().unwrap_or_default();
    let (mut simulation, tape) = open(&file, loaded)?;
    witness::answer(&mut simulation, &tape, &file)
}

fn check(loaded: Loaded, flags: &Flags) -> Result<()> {
    let (hooks, config) = (loaded.hooks, loaded.config);
    let mut session = Session::new(flags, loaded)?;
    let (mut hashes, mut as_recorded) = (vec![session.simulation.hash()], Ok(()));
    while !session.is_over() {
        as_recorded = as_recorded.and(session.step());
        session.simulation.discard_requests();
        hashes.push(session.simulation.hash());
    }
    let tape = session.simulation.replay.borrow().clone();
    let program = std::env::current_exe().map_err(|error| Error::new("--check", error))?;
    let check = Check {
        tape: &tape,
        start: &|| -> Result<Box<dyn Run>> {
            let loaded = Loaded::load_now(hooks, &config)?;
            Ok(Box::new(Simulation::new(loaded, &tape, Default::default())))
        },
        program: Some(&program),
        against: flags.against.as_deref(),
    };
    if let Some(finding) = check.finding(&hashes)? {
        if let Some(path) = &flags.record {
            session.save_recording(path)?;
        }
        platform::print(&finding);
        return Err(Error::new("--check", "the game is not repeatable"));
    }
    as_recorded?;
    platform::print(match session.simulation.hashes_state() {
        true => "The game is repeatable.",
        false => "The dice and the volumes repeat. The state was not checked: add `Game::hash`.",
    });
    session.finish(flags)
}

/// Films what `--gif` asks for, if anything, and so plays `session` to its end.
pub(super) fn film(session: &mut Session, flags: &Flags) -> Result<()> {
    let Some(path) = &flags.gif else {
        return Ok(());
    };
    let (from, to) = (flags.from.unwrap_or(0), session.last_tick.unwrap_or(0));
    let from = from.max(session.simulation.tick.count); // a resumed run begins late
    let mut film = Film::new(path, &session.simulation.tick.config, from, to, flags.size)?;
    while !session.is_over() {
        session.step()?;
        session.simulation.discard_requests();
        film.shoot(&session.simulation);
    }
    film.save()
}
