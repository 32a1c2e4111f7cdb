//! The runner: flags, then a window or none.

mod code;
mod crash;
// The one seam between the runner and the development tools.
#[cfg_attr(not(debug_assertions), path = "no_dev.rs")]
mod dev;
#[cfg(not(target_arch = "wasm32"))]
mod explore;
mod flags;
mod frames;
mod fullscreen;
mod host;
mod messages;
#[cfg_attr(not(feature = "online"), path = "no_online.rs")]
mod online;
mod outside;
mod play;
#[cfg(test)]
mod recording_tests;
mod session;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod tools;
mod window;

use crate::game::Game;
use crate::sim::{Hooks, Loaded};
use crate::time::FixedLoop;
use flags::Flags;
use session::Session;
use std::path::Path;
use tickquad_base::config::Config;
use tickquad_base::error::Result;
use tickquad_base::platform;
use tickquad_sound::WavFile;

/// Runs a game: call it from a plain `fn main`. `--help` lists the flags that it takes.
///
/// # Panics
/// If the tick rate is one that [`FixedLoop::new`] refuses.
pub fn run<G: Game>(config: Config) {
    start(Hooks::of::<G>(), config);
}

fn start(hooks: Hooks, mut config: Config) {
    config.checks_reads = false; // `cargo dist` sees all that the runner reads
    FixedLoop::new(config.tick_rate);
    let flags = Flags::parse(platform::args());
    if let Some(url) = flags.as_ref().ok().and_then(|flags| flags.broker.clone()) {
        config.brokers = vec![&*url.leak()].leak();
    }
    match flags {
        Err(error) => {
            platform::fail(&format!("{error}\n\n{}", flags::HELP));
            platform::exit(2);
        }
        Ok(flags) if flags.help => platform::print(flags::HELP),
        Ok(flags) if flags.headless => {
            crash::install(config.id, &flags);
            if let Err(error) = headless(hooks, &config, &flags) {
                platform::fail(&error.to_string());
                platform::exit(1);
            }
        }
        Ok(flags) => window::open(hooks, config, flags),
    }
}

fn headless(hooks: Hooks, config: &Config, flags: &Flags) -> Result<()> {
    let loaded = Loaded::load_now(hooks, config)?;
    #[cfg(not(target_arch = "wasm32"))]
    if let Some(tool) = tools::headless(flags) {
        return tool(loaded, flags);
    }
    if let (Some(text), None, None) = (&flags.run, &flags.wav, &flags.record) {
        return code::score(text, &loaded);
    }
    if flags.check_sounds {
        tickquad_sound::check(&loaded.sounds)?;
    }
    let mut session = Session::new(flags, loaded)?;
    match &flags.wav {
        Some(path) => write_wav(&mut session, path)?,
        None => session.run_to_the_end()?,
    }
    session.finish(flags)
}

/// Runs the session to its end, and writes what would have been heard.
fn write_wav(session: &mut Session, path: &Path) -> Result<()> {
    let (loaded, rate) = (
        &session.simulation.loaded,
        session.simulation.tick.config.tick_rate,
    );
    let mut wav = WavFile::new(path, &loaded.sounds, rate, session.last_tick)?;
    while !session.is_over() {
        session.step()?;
        session.simulation.discard_requests();
        let tick = &session.simulation.tick;
        wav.add_tick(&tick.audio, tick.volumes());
    }
    wav.save()
}
