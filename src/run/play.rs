//! The game loop.

use super::messages::Notices;
use super::session::Session;
use super::window::{Ending, Host};
use crate::error::Result;
use crate::game::{Frame, Game};
use crate::graphics::Canvas;
use crate::platform;
use crate::time::{FixedLoop, FramePacer};
use macroquad::input::{KeyCode, is_key_pressed, is_quit_requested};
use macroquad::miniquad::window::screen_size;
use std::time::Duration;

/// How often `--record` writes its file on the way, in case the game is killed.
const RECORD_EVERY_SECONDS: u64 = 5;

pub(super) struct Play<G: Game> {
    pub session: Session<G>,
    pub clock: FixedLoop,
    pub pacer: FramePacer,
    pub notices: Notices,
    /// When the window will have settled from the last change of fullscreen.
    pub settles_at: Duration,
    #[cfg(debug_assertions)]
    pub tools: crate::run::dev::Tools<G>,
}

impl<G: Game> Play<G> {
    pub fn new(session: Session<G>) -> Self {
        Self {
            clock: FixedLoop::new(session.simulation.tick.config.tick_rate),
            session,
            pacer: FramePacer::default(),
            notices: Notices::default(),
            settles_at: Duration::ZERO,
            #[cfg(debug_assertions)]
            tools: crate::run::dev::Tools::default(),
        }
    }

    pub async fn run(mut self, host: &mut Host) -> Result<Ending> {
        loop {
            let canvas = canvas(host);
            self.session.latch.hides_focus_loss = platform::clock() < self.settles_at;
            let bindings = self.session.simulation.tick.settings.bindings();
            if host.devices.poll(&mut self.session.latch, bindings, canvas) {
                // Focus came or went. The time a tab spent hidden is not to be caught up.
                self.clock.stop();
                self.clock.start();
            }
            let due = self.ticks_due(host);
            #[cfg(debug_assertions)]
            let Some(due) =
                self.tools
                    .steer(due, &mut self.session, &mut host.bench, &mut host.speaker)
            else {
                host.next_frame().await;
                return Ok(Ending::Restart);
            };
            let quit = self.update(due, host)? || is_quit_requested();
            self.draw(canvas);
            if quit || self.session.is_over() {
                host.flags
                    .screenshot
                    .as_deref()
                    .map_or(Ok(()), platform::screenshot)?;
                return self.session.finish(&host.flags).map(|()| Ending::Quit);
            }
            self.draw_overlays(host);
            host.next_frame().await;
        }
    }

    fn ticks_due(&mut self, host: &Host) -> u32 {
        let raw = platform::frame_time();
        let now = if host.config.pacing {
            self.pacer.smooth(raw)
        } else {
            raw
        };
        #[cfg(debug_assertions)]
        let now = self.tools.warp_time(raw, now);
        self.clock.advance(now)
    }

    /// Runs the ticks and does what they asked for. Returns whether one asked to quit.
    fn update(&mut self, due: u32, host: &mut Host) -> Result<bool> {
        let (live, mut quit) = (host.flags.is_live(), false);
        let mut toggle_fullscreen = platform::CAN_QUIT && is_key_pressed(KeyCode::F11);
        for _ in 0..due {
            self.session.step()?;
            #[cfg(debug_assertions)]
            self.tools.after_tick(&self.session.simulation);
            let tick = &self.session.simulation.tick;
            let period = RECORD_EVERY_SECONDS * u64::from(tick.config.tick_rate);
            if let Some(path) = host
                .flags
                .record
                .as_ref()
                .filter(|_| tick.count % period == 1)
            {
                self.session.save_recording(path)?;
            }
            toggle_fullscreen ^= live && tick.requests.toggle_fullscreen;
            quit = live && tick.requests.quit;
            if quit || self.session.is_over() {
                break;
            }
        }
        let tick = &mut self.session.simulation.tick;
        if toggle_fullscreen {
            self.settles_at = platform::clock() + Duration::from_secs(1);
            // Stored apart from the game's storage, which only its ticks may change.
            let mut storage = crate::storage::Storage::open(host.config.id);
            platform::set_fullscreen(!platform::is_fullscreen(), &mut storage);
            self.session
                .problems
                .extend(storage.flush_to(live.then_some(host.config.id)));
        }
        host.speaker.play(&mut tick.audio, &tick.settings);
        let unsaved = tick.storage.flush_to(live.then_some(host.config.id));
        for problem in self
            .session
            .problems
            .drain(..)
            .chain(unsaved)
            .chain(host.speaker.poll())
        {
            self.notices.add(&problem);
        }
        Ok(quit)
    }

    fn draw(&self, canvas: Canvas) {
        let simulation = &self.session.simulation;
        let tick = &simulation.tick;
        let frame = Frame {
            alpha: self.clock.alpha(),
            ticks: tick.count,
            world_ticks: tick.world_ticks,
            time: self.clock.time_of(tick.world_ticks),
            delta: tick.delta(),
            canvas,
            font: tick.font(),
            style: tick.style(),
            settings: &tick.settings,
            title: tick.config.title,
            fullscreen: platform::is_fullscreen(),
            debug: false,
        };
        // The last frame of a scripted run must not depend on timing.
        let at_rest = tick.requests.hold_still || self.session.is_over();
        let frame = if at_rest { frame.at_rest() } else { frame };
        #[cfg(debug_assertions)]
        let frame = self.tools.adjust(frame);
        canvas.reset();
        simulation.game.draw(&simulation.loaded.data, &frame);
    }

    fn draw_overlays(&mut self, host: &Host) {
        host.devices
            .draw_touch_pad(self.session.simulation.tick.settings.bindings());
        self.notices.draw();
        #[cfg(debug_assertions)]
        self.tools
            .draw(self.session.simulation.tick.count, self.clock.alpha());
    }
}

fn canvas(host: &Host) -> Canvas {
    let (size, window) = (host.config.size(), screen_size().into());
    match host.config.pixel_art {
        true => Canvas::pixel_perfect(size, window),
        false => Canvas::fit(size, window),
    }
}
