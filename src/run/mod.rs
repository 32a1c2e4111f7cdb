//! The runner: flags, then a window or none.

mod crash;
// The one seam between the runner and the development tools.
#[cfg_attr(not(debug_assertions), path = "no_dev.rs")]
mod dev;
mod devices;
mod flags;
mod frames;
mod fullscreen;
mod host;
mod messages;
mod play;
mod session;
mod speaker;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod tools;
mod wav;
mod window;

use crate::game::Game;
use crate::sim::Loaded;
use crate::time::FixedLoop;
use flags::Flags;
use session::Session;
use tickquad_base::config::Config;
use tickquad_base::error::Result;
use tickquad_base::platform;

/// Runs a game: call it from a plain `fn main`. `--help` lists the flags that it takes.
///
/// # Panics
/// If the tick rate is one that [`FixedLoop::new`] refuses.
pub fn run<G: Game>(config: Config) {
    FixedLoop::new(config.tick_rate);
    match Flags::parse(platform::args()) {
        Err(error) => {
            platform::fail(&format!("{error}\n\n{}", flags::HELP));
            platform::exit(2);
        }
        Ok(flags) if flags.help => platform::print(flags::HELP),
        Ok(flags) if flags.headless => {
            crash::install(config.id, &flags);
            if let Err(error) = headless::<G>(&config, &flags) {
                platform::fail(&error.to_string());
                platform::exit(1);
            }
        }
        Ok(flags) => window::open::<G>(config, flags),
    }
}

fn headless<G: Game>(config: &Config, flags: &Flags) -> Result<()> {
    #[cfg(not(target_arch = "wasm32"))]
    if let Some(outcome) = tools::headless::<G>(config, flags) {
        return outcome;
    }
    let mut session = Session::<G>::new(config, flags, Loaded::load_now(config)?)?;
    if flags.check_sounds {
        wav::check(&session.simulation.loaded.sounds)?;
    }
    match &flags.wav {
        Some(path) => wav::render(&mut session, path)?,
        None => session.run_to_the_end()?,
    }
    session.finish(flags)
}
