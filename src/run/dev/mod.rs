//! The function keys, reloading and resuming. Release builds have none of this.

mod overlay;

use crate::config::Config;
use crate::game::{Frame, Game};
use crate::graphics::Font;
use crate::platform;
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

/// What outlives one run of the game: the file watcher, and the play to pick up again.
pub(crate) struct Workbench {
    watcher: platform::Watcher,
    resume: Option<Vec<u8>>,
}

impl Workbench {
    pub fn new(config: &Config) -> Self {
        Self {
            watcher: platform::Watcher::new(config.folder),
            resume: platform::take_resume(),
        }
    }

    pub fn take_resume<G: Game>(&mut self, config: &Config) -> Option<Replay> {
        let replay = session::open::<G>(config, "resuming", &self.resume.take()?);
        replay
            .inspect_err(|error| platform::warn(&error.to_string()))
            .ok()
    }

    /// On the error screen: whether to start again, afresh or from where play stopped.
    pub fn wants_retry(&mut self) -> bool {
        if is_key_pressed(KeyCode::F5) {
            self.resume = None;
            return true;
        }
        let changed = self.watcher.changed();
        if changed && self.resume.is_none() {
            self.resume = crash::replay_so_far();
        }
        changed
    }
}

/// A session that has played `replay` with today's code, ready to play on.
pub(crate) fn resume<G: Game>(
    config: &Config,
    loaded: Loaded<G>,
    replay: &Replay,
) -> (Session<G>, Tools<G>) {
    let start = Start {
        tick_rate: config.tick_rate,
        ..replay.start.clone()
    };
    let (mut session, mut tools) = (Session::play(config, loaded, start), Tools::default());
    tools
        .history
        .catch_up(&mut session.simulation, replay, replay.ticks);
    session
        .latch
        .restart_from(session.simulation.tick.input.down());
    platform::warn(&format!(
        "Resumed at tick {}. F5 starts afresh.",
        replay.ticks
    ));
    (session, tools)
}

pub(crate) struct Tools<G> {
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

impl<G: Game> Tools<G> {
    /// The timestamp to feed the loop, for a frame whose clock read `raw` and was paced to `now`.
    pub fn warp_time(&mut self, raw: Duration, now: Duration) -> Duration {
        self.overlay.note_frame(raw);
        let (last, warped) = self.time.unwrap_or((now, now));
        let speed = if self.paused { 0.0 } else { SPEEDS[self.speed] };
        let warped = warped + now.saturating_sub(last).mul_f64(speed);
        self.time = Some((now, warped));
        warped
    }

    /// Handles the keys and changed files. Returns the ticks to run, or `None` to start afresh.
    pub fn steer(
        &mut self,
        due: u32,
        session: &mut Session<G>,
        bench: &mut Workbench,
        speaker: &mut Speaker,
    ) -> Option<u32> {
        let (step, was_paused) = (is_key_pressed(KeyCode::F3), self.paused);
        self.shows_overlay ^= is_key_pressed(KeyCode::F1);
        self.paused = step || self.paused ^ is_key_pressed(KeyCode::F2);
        self.interpolates ^= is_key_pressed(KeyCode::F4);
        self.speed = self
            .speed
            .saturating_sub(is_key_pressed(KeyCode::F6).into());
        self.speed = (self.speed + usize::from(is_key_pressed(KeyCode::F7))).min(SPEEDS.len() - 1);

        let simulation = &mut session.simulation;
        let rewinds = is_key_pressed(KeyCode::F8);
        if rewinds {
            let ticks = REWIND_SECONDS * u64::from(simulation.tick.config.tick_rate);
            self.history
                .rewind(simulation, simulation.tick.count.saturating_sub(ticks));
        }
        if rewinds || was_paused && !self.paused {
            // Keys tapped during the pause are dropped; keys still held count.
            session.latch.restart_from(simulation.tick.input.down());
        }
        if bench.watcher.changed() {
            self.reload(simulation, speaker);
        }
        (!is_key_pressed(KeyCode::F5)).then_some(if step { 1 } else { due })
    }

    fn reload(&mut self, simulation: &mut Simulation<G>, speaker: &mut Speaker) {
        match Loaded::load_now(&simulation.tick.config) {
            Ok(loaded) => {
                speaker.load(&loaded.sounds);
                simulation.tick.style = loaded.style.clone();
                simulation.loaded = loaded;
                simulation
                    .game
                    .reloaded(&simulation.loaded.data, &mut simulation.tick);
                self.history.reloaded(simulation);
                self.reload_error = None;
            }
            Err(error) => {
                platform::warn(&format!("not reloaded: {error}"));
                self.reload_error = Some(format!("Not reloaded: {error}"));
            }
        }
    }

    pub fn after_tick(&mut self, simulation: &Simulation<G>) {
        self.overlay.note_tick();
        self.history.after_tick(simulation);
    }

    pub fn adjust<'a>(&self, frame: Frame<'a>) -> Frame<'a> {
        let frame = if self.paused || !self.interpolates {
            frame.at_rest()
        } else {
            frame
        };
        Frame {
            debug: self.shows_overlay,
            ..frame
        }
    }

    pub fn draw(&self, tick: u64, alpha: f32) {
        if self.shows_overlay {
            self.overlay.draw(tick, alpha);
        }
        if self.paused || self.speed != NORMAL_SPEED || !self.interpolates {
            let corner = vec2(messages::whole_window().size().x, 0.0);
            let paused = if self.paused { "paused   " } else { "" };
            let raw = if self.interpolates {
                ""
            } else {
                "no interpolation   "
            };
            let (font, speed) = (Font::default(), SPEEDS[self.speed]);
            let text = format!("{paused}{raw}speed {speed}×");
            let width = font.width(&text) + 8.0;
            draw_rectangle(corner.x - width, 0.0, width, 16.0, BLACK.with_alpha(0.75));
            font.draw_right(text, corner + vec2(-4.0, 2.0), GOLD);
        }
        if let Some(error) = &self.reload_error {
            messages::draw_banner(error, 0.0);
        }
    }
}
