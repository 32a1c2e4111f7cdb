//! The function keys, the timeline, reloading and resuming. Release builds have none of this.

mod banners;
mod carried;
#[cfg(not(target_arch = "wasm32"))]
mod clip;
mod command;
mod deck;
mod overlay;
mod switches;
#[cfg(test)]
mod tests;
mod timeline;
mod tools;
mod traces;

use crate::game::{Frame, Game};
use crate::run::flags::Flags;
use crate::run::messages;
use crate::run::session::Session;
use crate::run::speaker::Speaker;
use crate::sim::{Loaded, Simulation};
use banners::Banners;
use command::{Command, FUNCTION_KEYS};
use macroquad::input::{KeyCode, is_key_pressed, is_quit_requested};
use overlay::Overlay;
use std::time::Duration;
use switches::SPEEDS;
use tickquad_base::config::Config;
use tickquad_base::error::Result;
use tickquad_base::platform;
use tickquad_graphics::Canvas;
use timeline::Timeline;
use tools::Tools;

pub(super) const ERROR_KEYS: &str =
    "Save a file to try again. F9 looks back. F5 starts afresh. Escape quits.";

/// How long a frame may spend on the way to another tick.
const SEEK_TIME: Duration = Duration::from_millis(80);

/// All that the runner sees of the tools. `no_dev.rs` has the same calls for a release.
pub(super) struct Dev<G: Game> {
    /// The play to pick up again at the next start.
    resume: Option<Vec<u8>>,
    /// Whether that start is to stop short of the panic, with the timeline open.
    looks_back: bool,
    /// From the first start on.
    tools: Option<Tools<G>>,
    timeline: Timeline,
    overlay: Overlay,
    banners: Banners,
    /// What the timeline was asked in the last frame.
    commands: Vec<Command>,
    /// Whether this frame is one of play, rather than of loading or of an error.
    is_playing: bool,
    /// The last real timestamp, and the slowed or hastened one that stood for it.
    time: Option<(Duration, Duration)>,
}

impl<G: Game> Dev<G> {
    pub fn new(config: &Config) -> Self {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            let had_old_files = carried::note_panic();
            platform::keep_after_panic(had_old_files);
            report(info);
        }));
        platform::watch_assets(config.folder);
        Self {
            resume: platform::take_resume(carried::latest),
            looks_back: platform::is_asked_to_look_back(),
            tools: None,
            timeline: Timeline::default(),
            overlay: Overlay::new(),
            banners: Banners::default(),
            commands: Vec::new(),
            is_playing: false,
            time: None,
        }
    }

    fn tools(&mut self) -> &mut Tools<G> {
        self.tools.as_mut().expect("`start` comes first")
    }

    /// Starts a run: on the way to where the last build left off, if it did.
    pub fn start(
        &mut self,
        config: &Config,
        flags: &Flags,
        loaded: Loaded<G>,
    ) -> Result<Session<G>> {
        (self.timeline, self.banners, self.time) = Default::default();
        let (resume, looks_back) = (self.resume.take(), std::mem::take(&mut self.looks_back));
        let (tools, session) = Tools::start(config, flags, loaded, resume, looks_back)?;
        self.tools = Some(tools);
        Ok(session)
    }

    /// Works on a resume for a frame's time. While that is not enough, it draws the progress and
    /// returns true.
    pub fn is_catching_up(&mut self, session: &mut Session<G>) -> bool {
        let (simulation, deadline) = (&mut session.simulation, platform::clock() + SEEK_TIME);
        let Some(tools) = self.tools.as_mut().filter(|it| it.deck.goal().is_some()) else {
            return false;
        };
        let has_time = || platform::clock() < deadline;
        (tools.deck).work(simulation, has_time, |before| self.timeline.look_at(before));
        let (now, rate) = (simulation.tick.count, simulation.tick.config.tick_rate);
        let Some(goal) = tools.deck.goal() else {
            platform::warn(&format!("Resumed at tick {now}. F5 starts afresh."));
            return false;
        };
        let (at, of) = (clock_face(now, rate), clock_face(goal, rate));
        let title = format!("Resuming: {at} of {of}. F5 starts afresh.");
        messages::draw_progress(&title, now as f32 / goal as f32);
        // Both are for `steer` and the frame loop to handle.
        !is_key_pressed(KeyCode::F5) && !is_quit_requested()
    }

    pub fn after_frame(&mut self) {
        if !std::mem::take(&mut self.is_playing) && platform::is_asked_to_leave() {
            platform::hand_over();
        }
    }

    /// Call it when the error screen comes up.
    pub fn stopped(&mut self) {
        platform::keep_for_resume();
    }

    /// On the error screen: whether to start again, afresh or from where play stopped.
    pub fn wants_retry(&mut self) -> bool {
        banners::draw_build_report();
        if is_key_pressed(KeyCode::F5) {
            self.resume = None;
            return true;
        }
        self.looks_back = is_key_pressed(KeyCode::F9);
        let retries = platform::assets_changed() || self.looks_back;
        if retries && self.resume.is_none() {
            self.resume = carried::latest();
        }
        retries
    }

    /// Where the game is drawn: beside the timeline, if that is open.
    pub fn place(&mut self, canvas: Canvas, config: &Config) -> Canvas {
        if !self.tools().switches.shows_timeline {
            return canvas;
        }
        self.timeline.make_room(canvas, config.pixel_art)
    }

    /// The timestamp to feed the loop, for a frame whose clock read `raw` and was paced to `now`.
    pub fn warp_time(&mut self, raw: Duration, now: Duration) -> Duration {
        self.overlay.note_frame(raw);
        let (last, warped) = self.time.unwrap_or((now, now));
        let switches = &self.tools().switches;
        let speed = SPEEDS[switches.speed] * f64::from(!switches.paused);
        let warped = warped + now.saturating_sub(last).mul_f64(speed);
        self.time = Some((now, warped));
        warped
    }

    /// Handles the keys and changed files. Returns the ticks to play live, or `None` to start
    /// afresh.
    pub fn steer(
        &mut self,
        due: u32,
        session: &mut Session<G>,
        speaker: &mut Speaker,
    ) -> Option<u32> {
        self.is_playing = true;
        let tools = self
            .tools
            .as_mut()
            .filter(|_| !is_key_pressed(KeyCode::F5))?;
        if platform::is_asked_to_leave() {
            tools.prepare_to_leave(session);
            platform::hand_over();
            return Some(0);
        }
        if tools.deck.goal().is_none() && platform::assets_changed() {
            let reloaded = tools.reload(session, |loaded| speaker.load(&loaded.sounds));
            self.banners.set_reload_error(reloaded.err());
            self.timeline.look_again();
        }
        #[cfg(not(target_arch = "wasm32"))]
        if is_key_pressed(KeyCode::F10) {
            let saved = clip::save(&mut tools.deck, &mut session.simulation);
            tools
                .deck
                .notes
                .push(saved.unwrap_or_else(|error| error.to_string()));
        }
        let pressed = FUNCTION_KEYS
            .iter()
            .filter(|&&(key, _)| is_key_pressed(key));
        self.commands.extend(pressed.map(|&(_, command)| command));
        for command in self.commands.drain(..) {
            let was_playing = !tools.switches.paused && !tools.switches.replays;
            tools.obey(command, session);
            // One tick more, so that the timeline opens with what is changing marked.
            if command == Command::ToggleTimeline && was_playing && tools.switches.paused {
                self.timeline.look_at(&session.simulation);
                tools.obey(Command::Step, session);
            }
        }
        let (deadline, switches) = (platform::clock() + SEEK_TIME, &tools.switches);
        let inspects = switches.shows_timeline && switches.shows_state;
        let arriving = |before: &Simulation<G>| {
            if inspects {
                self.timeline.look_at(before);
            }
        };
        let live = tools.advance(due, session, || platform::clock() < deadline, arriving);
        let replays = tools.switches.replays && !tools.switches.paused;
        self.overlay.note_ticks(if replays { due } else { live });
        self.banners.add_notes(tools.deck.notes.drain(..));
        Some(live)
    }

    pub fn after_tick(&mut self, simulation: &Simulation<G>) {
        self.tools().deck.after_tick(simulation);
    }

    pub fn adjust<'a>(&mut self, frame: Frame<'a>) -> Frame<'a> {
        timeline::before_the_game_draws();
        let switches = &self.tools().switches;
        let is_still = switches.paused || !switches.interpolates;
        Frame {
            debug: switches.shows_overlay,
            ..if is_still { frame.at_rest() } else { frame }
        }
    }

    pub fn draw(&mut self, simulation: &Simulation<G>, canvas: Canvas, alpha: f32) {
        let Some(Tools { deck, switches, .. }) = &mut self.tools else {
            return;
        };
        if switches.shows_timeline || switches.shows_overlay || deck.looped().is_some() {
            timeline::draw_trails(deck, simulation, canvas);
        }
        if switches.shows_timeline {
            self.commands = self.timeline.show(deck, switches, simulation);
        } else {
            banners::draw_switches(switches, deck, simulation);
        }
        if switches.shows_overlay {
            self.overlay.draw(simulation.tick.count, alpha);
        }
        self.banners.draw();
        banners::draw_build_report();
    }
}

/// `ticks` as minutes and seconds, such as `12:03.25`.
fn clock_face(ticks: u64, rate: u32) -> String {
    let hundredths = ticks * 100 / u64::from(rate);
    let (minutes, seconds) = (hundredths / 6000, hundredths / 100 % 60);
    format!("{minutes}:{seconds:02}.{:02}", hundredths % 100)
}
