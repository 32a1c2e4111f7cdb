//! Where the runner meets the development tools. `no_dev.rs` has the same calls for a release.

use super::{flags::Flags, messages, session::Session};
use crate::game::Frame;
use crate::sim::Loaded;
use crate::time::FixedLoop;
use macroquad::input::is_quit_requested;
use tickquad_base::config::Config;
use tickquad_base::error::Result;
use tickquad_base::platform::Store;
use tickquad_record::storage::Disk;
use tickquad_sound::Speaker;

pub(super) use tickquad_tools::dev::Bench;

pub(super) const ERROR_KEYS: &str =
    "Save a file to try again. F9 looks back. F5 starts afresh. Escape quits.";

pub(super) fn bench(config: &Config) -> Bench {
    Bench::new(config, FixedLoop::MAX_FRAME)
}

/// Starts a run: on the way to where the last build left off, if it did.
pub(super) fn start(bench: &mut Bench, flags: &Flags, loaded: Loaded) -> Result<Session> {
    let resume = bench.resume(&loaded.config, &(loaded.hooks.bindings)(), flags.is_live());
    let mut session = match &resume {
        Some(resume) => {
            let disk = Disk::open(Store::of(loaded.config.id));
            Session::play(loaded, &resume.beginning(), Some(disk))
        }
        None => Session::new(flags, loaded)?,
    };
    let watches_replay = resume.is_none() && flags.plays_back();
    bench.start(&mut session.simulation, resume, watches_replay);
    let is_scripted = flags.ticks.is_some() || flags.screenshot.is_some() || flags.gif.is_some();
    if watches_replay
        && flags.run.is_some()
        && !is_scripted
        && let Some(replay) = session.take_replay()
    {
        bench.take_over(&replay, &session.simulation);
        bench.play_in_timeline();
    }
    Ok(session)
}

/// Works on a resume for a frame's time. While that is not enough, it draws the progress and
/// returns true.
pub(super) fn is_catching_up(bench: &mut Bench, session: &mut Session) -> bool {
    let Some((title, progress)) = bench.catch_up(&mut session.simulation) else {
        return false;
    };
    messages::draw_progress(&title, progress);
    bench.draw_why_replayed();
    // Both are for the frame loop to handle.
    !bench.wants_fresh_start() && !is_quit_requested()
}

/// Handles the keys and changed files. Returns the ticks to play live, or `None` to start afresh.
pub(super) fn steer(
    bench: &mut Bench,
    due: u32,
    session: &mut Session,
    speaker: &mut Speaker,
) -> Option<u32> {
    if bench.wants_fresh_start() {
        return None;
    }
    if bench.wants_replay()
        && let Some(replay) = session.take_replay()
    {
        bench.take_over(&replay, &session.simulation);
    }
    let simulation = &mut session.simulation;
    if bench.reload(simulation) {
        speaker.load(&simulation.shelf.today.sounds);
    }
    let turn = bench.steer(due, simulation, &mut |audio| speaker.hear(audio));
    if turn.drops_input {
        session.latch.restart_from(simulation.tick.input.down());
    }
    Some(turn.ticks)
}

pub(super) fn adjust<'a>(bench: &mut Bench, frame: Frame<'a>) -> Frame<'a> {
    let (is_still, debug) = bench.before_draw();
    let frame = if is_still { frame.at_rest() } else { frame };
    Frame { debug, ..frame }
}
