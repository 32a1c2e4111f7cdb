//! The function keys, reloading and resuming. Release builds have none of this.

mod overlay;

use crate::config::Config;
use crate::error::Result;
use crate::game::{Frame, Game};
use crate::graphics::Font;
use crate::platform;
use crate::run::flags::Flags;
use crate::run::session::{self, Session};
use crate::run::speaker::Speaker;
use crate::run::{crash, messages};
use crate::sim::History;
use crate::sim::replay::{Replay, Start};
use crate::sim::{Loaded, Simulation};
use macroquad::prelude::*;
use std::time::Duration;

const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;
const REWIND_SECONDS: u64 = 5;

pub(super) const ERROR_KEYS: &str = "Save an asset to try again. F5 starts afresh. Escape quits.";

/// All that the runner sees of the tools. `no_dev.rs` has the same calls for a release.
pub(super) struct Dev<G> {
    watcher: platform::Watcher,
    /// The play to pick up again at the next start.
    resume: Option<Vec<u8>>,
    tools: Tools<G>,
}

/// What lasts for one run of the game.
struct Tools<G> {
    history: History<G>,
    overlay: overlay::Overlay,
    shows_overlay: bool,
    paused: bool,
    interpolates: bool,
    speed: usize,
    /// The last real timestamp, and the slowed or hastened one that stood for it.
    time: Option<(Duration, Duration)>,
    /// Why the assets on disk are not the ones in use.
    reload_error: Option<String>,
}

impl<G: Game> Default for Tools<G> {
    fn default() -> Self {
        Self {
            history: History::new(),
            overlay: overlay::Overlay::new(),
            shows_overlay: false,
            paused: false,
            interpolates: true,
            speed: NORMAL_SPEED,
            time: None,
            reload_error: None,
        }
    }
}

impl<G: Game> Dev<G> {
    pub fn new(config: &Config) -> Self {
        Self {
            watcher: platform::Watcher::new(config.folder),
            resume: platform::take_resume(replay_so_far),
            tools: Tools::default(),
        }
    }

    /// Starts a run: where the last build left off, if it did.
    pub fn start(
        &mut self,
        config: &Config,
        flags: &Flags,
        loaded: Loaded<G>,
    ) -> Result<Session<G>> {
        self.tools = Tools::default();
        let resume = self.resume.take().filter(|_| flags.is_live());
        match resume.map(|bytes| session::open::<G>(config, "resuming", &bytes)) {
            Some(Ok(replay)) => return Ok(self.catch_up(config, loaded, &replay)),
            Some(Err(error)) => platform::warn(&error.to_string()),
            None => {}
        }
        Session::new(config, flags, loaded)
    }

    /// A session that has played `replay` with today's code, ready to play on.
    fn catch_up(&mut self, config: &Config, loaded: Loaded<G>, replay: &Replay) -> Session<G> {
        let start = Start {
            tick_rate: config.tick_rate,
            ..replay.start.clone()
        };
        let mut session = Session::play(config, loaded, start);
        let (simulation, ticks) = (&mut session.simulation, replay.ticks);
        self.tools.history.catch_up(simulation, replay, ticks);
        session.latch.restart_from(simulation.tick.input.down());
        platform::warn(&format!("Resumed at tick {ticks}. F5 starts afresh."));
        session
    }

    pub fn after_frame(&mut self) {
        platform::hand_over_if_asked();
    }

    /// Call it when the error screen comes up.
    pub fn stopped(&mut self) {
        platform::keep_for_resume();
    }

    /// On the error screen: whether to start again, afresh or from where play stopped.
    pub fn wants_retry(&mut self) -> bool {
        if is_key_pressed(KeyCode::F5) {
            self.resume = None;
            return true;
        }
        let changed = self.watcher.changed();
        if changed && self.resume.is_none() {
            self.resume = replay_so_far();
        }
        changed
    }

    /// The timestamp to feed the loop, for a frame whose clock read `raw` and was paced to `now`.
    pub fn warp_time(&mut self, raw: Duration, now: Duration) -> Duration {
        self.tools.overlay.note_frame(raw);
        let (last, warped) = self.tools.time.unwrap_or((now, now));
        let speed = if self.tools.paused {
            0.0
        } else {
            SPEEDS[self.tools.speed]
        };
        let warped = warped + now.saturating_sub(last).mul_f64(speed);
        self.tools.time = Some((now, warped));
        warped
    }

    /// Handles the keys and changed files. Returns the ticks to run, or `None` to start afresh.
    pub fn steer(
        &mut self,
        due: u32,
        session: &mut Session<G>,
        speaker: &mut Speaker,
    ) -> Option<u32> {
        let (step, was_paused) = (is_key_pressed(KeyCode::F3), self.tools.paused);
        self.tools.shows_overlay ^= is_key_pressed(KeyCode::F1);
        self.tools.paused = step || self.tools.paused ^ is_key_pressed(KeyCode::F2);
        self.tools.interpolates ^= is_key_pressed(KeyCode::F4);
        self.tools.speed = self
            .tools
            .speed
            .saturating_sub(is_key_pressed(KeyCode::F6).into());
        self.tools.speed =
            (self.tools.speed + usize::from(is_key_pressed(KeyCode::F7))).min(SPEEDS.len() - 1);

        let simulation = &mut session.simulation;
        let rewinds = is_key_pressed(KeyCode::F8);
        if rewinds {
            let ticks = REWIND_SECONDS * u64::from(simulation.tick.config.tick_rate);
            self.tools
                .history
                .rewind(simulation, simulation.tick.count.saturating_sub(ticks));
        }
        if rewinds || was_paused && !self.tools.paused {
            // Keys tapped during the pause are dropped; keys still held count.
            session.latch.restart_from(simulation.tick.input.down());
        }
        if self.watcher.changed() {
            self.reload(simulation, speaker);
        }
        (!is_key_pressed(KeyCode::F5)).then_some(if step { 1 } else { due })
    }

    fn reload(&mut self, simulation: &mut Simulation<G>, speaker: &mut Speaker) {
        match simulation.loaded.reload(&simulation.tick.config) {
            Ok(loaded) => {
                speaker.load(&loaded.sounds);
                simulation.tick.style = loaded.style.clone();
                simulation.loaded = loaded;
                simulation
                    .game
                    .reloaded(&simulation.loaded.data, &mut simulation.tick);
                self.tools.history.reloaded(simulation);
                self.tools.reload_error = None;
            }
            Err(error) => {
                platform::warn(&format!("not reloaded: {error}"));
                self.tools.reload_error = Some(format!("Not reloaded: {error}"));
            }
        }
    }

    pub fn after_tick(&mut self, simulation: &Simulation<G>) {
        self.tools.overlay.note_tick();
        self.tools.history.after_tick(simulation);
    }

    pub fn adjust<'a>(&self, frame: Frame<'a>) -> Frame<'a> {
        let frame = if self.tools.paused || !self.tools.interpolates {
            frame.at_rest()
        } else {
            frame
        };
        Frame {
            debug: self.tools.shows_overlay,
            ..frame
        }
    }

    pub fn draw(&self, tick: u64, alpha: f32) {
        if self.tools.shows_overlay {
            self.tools.overlay.draw(tick, alpha);
        }
        if self.tools.paused || self.tools.speed != NORMAL_SPEED || !self.tools.interpolates {
            let corner = vec2(messages::whole_window().size().x, 0.0);
            let paused = if self.tools.paused { "paused   " } else { "" };
            let raw = if self.tools.interpolates {
                ""
            } else {
                "no interpolation   "
            };
            let (font, speed) = (Font::default(), SPEEDS[self.tools.speed]);
            let text = format!("{paused}{raw}speed {speed}×");
            let width = font.width(&text) + 8.0;
            draw_rectangle(corner.x - width, 0.0, width, 16.0, BLACK.with_alpha(0.75));
            font.draw_right(text, corner + vec2(-4.0, 2.0), GOLD);
        }
        if let Some(error) = &self.tools.reload_error {
            messages::draw_banner(error, 0.0);
        }
    }
}

fn replay_so_far() -> Option<Vec<u8>> {
    crash::recording().map(|replay| replay.encode())
}
