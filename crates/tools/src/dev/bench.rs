//! The tools in the window: their keys, their panels, and the link to `cargo dev`.

use super::banners::{self, Banners};
use super::carried;
use super::command::{Command, FUNCTION_KEYS};
use super::operator::{Operator, Resume, Turn};
use super::overlay::Overlay;
use super::place::clock_face;
use super::switches::SPEEDS;
use super::timeline::{self, Timeline};
use crate::run::Run;
use macroquad::input::{KeyCode, is_key_pressed};
use macroquad::math::Rect;
use std::time::Duration;
use tickquad_base::config::Config;
use tickquad_base::platform::{self, DevLink};
use tickquad_graphics::Canvas;
use tickquad_record::input::Bindings;
use tickquad_record::input::Claims;
use tickquad_record::replay::Replay;
use tickquad_sound::Audio;

/// How long a frame may spend on the way to another tick.
const SEEK_TIME: Duration = Duration::from_millis(80);

/// It lasts as long as the window, through restarts of the game.
pub struct Bench {
    link: DevLink,
    /// The play to pick up again at the next start.
    resume: Option<Vec<u8>>,
    /// Whether that start is to stop short of the panic, with the timeline open.
    looks_back: bool,
    /// From the first start on.
    operator: Option<Operator>,
    timeline: Timeline,
    overlay: Overlay,
    banners: Banners,
    #[cfg(not(target_arch = "wasm32"))]
    filming: super::clip::Filming,
    /// What the timeline was asked in the last frame.
    commands: Vec<Command>,
    /// Whether this frame is one of play, rather than of loading or of an error.
    is_playing: bool,
    /// The last real timestamp, and the slowed or hastened one that stood for it.
    time: Option<(Duration, Duration)>,
}

impl Bench {
    /// A frame longer than `longest_frame` is counted as clamped.
    pub fn new(config: &Config, longest_frame: Duration) -> Self {
        let link = DevLink::open(config.folder_now(), carried::latest);
        let (report, hooked) = (std::panic::take_hook(), link.clone());
        std::panic::set_hook(Box::new(move |info| {
            let had_old_files = carried::note_panic();
            hooked.keep_after_panic(had_old_files);
            report(info);
        }));
        Self {
            resume: link.take_resume(),
            looks_back: link.is_asked_to_look_back(),
            link,
            operator: None,
            timeline: Timeline::default(),
            overlay: Overlay::new(longest_frame),
            banners: Banners::default(),
            #[cfg(not(target_arch = "wasm32"))]
            filming: Default::default(),
            commands: Vec::new(),
            is_playing: false,
            time: None,
        }
    }

    fn operator(&mut self) -> &mut Operator {
        self.operator.as_mut().expect("`start` comes first")
    }

    /// Where the game is to start again, if anywhere. Unless a person `is_playing`, it starts over,
    /// except where the author had taken the run in hand.
    pub fn resume(&mut self, config: &Config, keys: &Bindings, is_playing: bool) -> Option<Resume> {
        let (file, looks_back) = (self.resume.take(), std::mem::take(&mut self.looks_back));
        let resume = file.and_then(|file| Resume::open(&file, config, keys, looks_back));
        let resume = resume.filter(|resume| is_playing || resume.was_in_hand());
        Resume::publish(resume.as_ref());
        resume
    }

    /// Takes charge of a run that has just started.
    pub fn start(&mut self, run: &mut dyn Run, resume: Option<Resume>, watches_replay: bool) {
        (self.timeline, self.banners, self.time) = Default::default();
        #[cfg(not(target_arch = "wasm32"))]
        self.filming.cancel();
        self.operator = Some(Operator::new(run, resume));
        self.operator().watches_replay = watches_replay;
    }

    /// Works on a resume for a frame's time. If that is not enough, it returns what to say and
    /// the share that is done.
    pub fn catch_up(&mut self, run: &mut dyn Run) -> Option<(String, f32)> {
        let operator = self.operator.as_mut()?;
        let (deck, deadline) = (&mut operator.deck, platform::clock() + SEEK_TIME);
        deck.goal()?;
        let arriving = |before: &dyn Run| {
            if operator.switches.inspects() {
                self.timeline.look_at(before);
            }
        };
        deck.work(run, || platform::clock() < deadline, arriving);
        let (now, rate) = (run.count(), run.config().tick_rate);
        let why = operator.why_replayed.as_deref().unwrap_or_default();
        let Some(goal) = deck.goal() else {
            // A note says so already, if the state could not be read.
            let why = if deck.notes.iter().any(|note| note == why) {
                ""
            } else {
                why
            };
            platform::warn(format!("Resumed at tick {now}. F5 starts afresh. {why}").trim_end());
            return None;
        };
        let (at, of) = (clock_face(now, rate), clock_face(goal, rate));
        let title = format!("Resuming: {at} of {of}. F5 starts afresh.");
        Some((title, now as f32 / goal as f32))
    }

    /// Says over the progress of a resume why it takes time.
    pub fn draw_why_replayed(&mut self) {
        if let Some(why) = &self.operator().why_replayed {
            banners::draw_note(why);
        }
    }

    pub fn after_frame(&mut self) {
        if !std::mem::take(&mut self.is_playing) && self.link.is_asked_to_leave() {
            self.link.hand_over();
        }
    }

    /// Call it when the error screen comes up.
    pub fn stopped(&mut self) {
        self.link.keep_for_resume();
    }

    /// On the error screen: whether to start again, afresh or from where play stopped.
    pub fn wants_retry(&mut self) -> bool {
        banners::draw_build_report(self.link.build_report());
        if self.wants_fresh_start() {
            self.resume = None;
            return true;
        }
        self.looks_back = is_key_pressed(KeyCode::F9);
        let retries = self.link.assets_changed() || self.looks_back;
        if retries && self.resume.is_none() {
            self.resume = carried::latest();
        }
        retries
    }

    pub fn wants_fresh_start(&self) -> bool {
        is_key_pressed(KeyCode::F5)
    }

    /// Whether the timeline opens in this frame, and so would [take over](Self::take_over).
    pub fn wants_replay(&self) -> bool {
        is_key_pressed(KeyCode::F9)
    }

    /// Opens the timeline, with the recorded input playing.
    pub fn play_in_timeline(&mut self) {
        let switches = &mut self.operator().switches;
        (switches.shows_timeline, switches.replays) = (true, true);
    }

    pub fn take_over(&mut self, replay: &Replay, run: &dyn Run) {
        self.operator().take_over(replay, run);
    }

    /// Where the game is drawn: beside the timeline, if that is open.
    pub fn place(&mut self, canvas: Canvas, config: &Config) -> Canvas {
        if !self.operator().switches.shows_timeline {
            return canvas;
        }
        self.timeline.make_room(canvas, config.pixel_art)
    }

    /// The timestamp to feed the loop, for a frame whose clock read `raw` and was paced to `now`.
    pub fn warp_time(&mut self, raw: Duration, now: Duration) -> Duration {
        self.overlay.note_frame(raw);
        let (last, warped) = self.time.unwrap_or((now, now));
        let switches = &self.operator().switches;
        let speed = SPEEDS[switches.speed] * f64::from(!switches.paused);
        let warped = warped + now.saturating_sub(last).mul_f64(speed);
        self.time = Some((now, warped));
        warped
    }

    /// Gives the game the files that have been saved, and returns whether there were any.
    pub fn reload(&mut self, run: &mut dyn Run) -> bool {
        if self.operator().deck.goal().is_some() || !self.link.assets_changed() {
            return false;
        }
        let error = self.operator().deck.reload(run).err();
        let has_reloaded = error.is_none();
        self.banners.set_reload_error(error);
        self.timeline.look_again();
        has_reloaded
    }

    /// Handles the keys, and moves the playhead. `hear` gets each recorded tick that it plays.
    pub fn steer(&mut self, due: u32, run: &mut dyn Run, hear: &mut dyn FnMut(&Audio)) -> Turn {
        self.is_playing = true;
        let operator = self.operator.as_mut().expect("`start` comes first");
        if self.link.is_asked_to_leave() {
            operator.prepare_to_leave(run);
            self.link.hand_over();
            return Turn::default();
        }
        #[cfg(not(target_arch = "wasm32"))]
        if self.filming.work(&mut operator.deck, run, SEEK_TIME) {
            return Turn::default();
        }
        let pressed = FUNCTION_KEYS
            .iter()
            .filter(|&&(key, _)| is_key_pressed(key));
        self.commands.extend(pressed.map(|&(_, command)| command));
        for command in self.commands.drain(..) {
            let was_playing = !operator.switches.paused && !operator.switches.replays;
            operator.obey(command, run);
            // One tick more, so that the timeline opens with what is changing marked.
            if command == Command::ToggleTimeline && was_playing && operator.switches.paused {
                if operator.switches.inspects() {
                    self.timeline.look_at(run);
                }
                operator.obey(Command::Step, run);
            }
        }
        let (deadline, switches) = (platform::clock() + SEEK_TIME, &operator.switches);
        let inspects = switches.inspects();
        if !inspects {
            self.timeline.look_away();
        }
        let arriving = |before: &dyn Run| {
            if inspects {
                self.timeline.look_at(before);
            }
        };
        self.overlay.start_watch();
        let hear = |audio: &Audio| {
            self.overlay.end_update();
            hear(audio);
            self.overlay.start_watch();
        };
        let turn = operator.advance(due, run, || platform::clock() < deadline, arriving, hear);
        let replays = operator.switches.replays && !operator.switches.paused;
        (self.overlay).note_ticks(if replays { due } else { turn.ticks });
        self.banners.add_notes(operator.deck.notes.drain(..));
        self.overlay.start_watch();
        turn
    }

    /// Call it after each tick that is played live.
    pub fn after_tick(&mut self, run: &dyn Run) {
        self.overlay.end_update();
        self.operator().deck.after_tick(run);
        self.overlay.start_watch();
    }

    /// Call it before the game draws. Returns whether that is to be at rest, and whether with the
    /// game's own debugging marks.
    pub fn before_draw(&mut self) -> (bool, bool) {
        timeline::before_the_game_draws();
        self.overlay.start_watch();
        let switches = &self.operator().switches;
        let is_still = switches.paused || !switches.interpolates;
        (is_still, switches.shows_overlay)
    }

    /// Returns what the tools keep of the next frame's input.
    pub fn draw(&mut self, run: &dyn Run, canvas: Canvas, clear: Rect, alpha: f32) -> Claims {
        self.overlay.end_draw();
        let mut claims = Claims::default();
        let Some(Operator { deck, switches, .. }) = &mut self.operator else {
            return claims;
        };
        if switches.shows_timeline || switches.shows_overlay || deck.looped().is_some() {
            timeline::draw_trails(deck, run, canvas);
        }
        if switches.shows_timeline {
            (self.commands, claims) = self.timeline.show(deck, switches, run);
        } else {
            banners::draw_switches(switches, deck, run);
        }
        #[cfg(not(target_arch = "wasm32"))]
        self.filming.draw();
        if switches.shows_overlay {
            self.overlay.draw(run.count(), alpha);
        }
        self.banners.draw(clear);
        banners::draw_build_report(self.link.build_report());
        claims
    }
}
