//! What a frame does to a session. None of it needs a window.

use super::flags::Flags;
use super::session::Session;
use crate::game::Frame;
use crate::sim::Simulation;
use crate::time::{FixedLoop, FramePacer};
use std::cell::Cell;
use std::time::Duration;
use tickquad_base::error::Result;
use tickquad_graphics::Canvas;
use tickquad_record::input::{Claims, Rumble};

/// How often `--record` writes its file on the way, in case the game is killed.
const RECORD_EVERY_SECONDS: u64 = 5;

pub(super) struct Play {
    pub session: Session,
    pub clock: FixedLoop,
    pacer: Option<FramePacer>,
}

/// What a frame's ticks asked of the window.
#[derive(Default)]
pub(super) struct Asked {
    pub quit: bool,
    pub toggle_fullscreen: bool,
    pub rumbles: Vec<Rumble>,
}

impl Play {
    pub fn new(session: Session) -> Self {
        let config = session.simulation.tick.config;
        Self {
            session,
            clock: FixedLoop::new(config.tick_rate),
            pacer: config.pacing.then(FramePacer::default),
        }
    }

    /// The ticks due in a frame whose clock read `raw`. `warp` may slow or hasten the paced time.
    pub fn due(&mut self, raw: Duration, warp: impl FnOnce(Duration) -> Duration) -> u32 {
        let paced = self.pacer.as_mut().map_or(raw, |pacer| pacer.smooth(raw));
        self.clock.advance(warp(paced))
    }

    /// Starts the clock anew, so that the time a tab spent hidden is not caught up.
    pub fn skip_lost_time(&mut self) {
        self.clock.stop();
        self.clock.start();
    }

    /// Runs a frame's ticks, and writes what they saved.
    pub fn update(
        &mut self,
        due: u32,
        flags: &Flags,
        mut after_tick: impl FnMut(&Simulation),
    ) -> Result<Asked> {
        let (session, live) = (&mut self.session, flags.is_live());
        let mut asked = Asked::default();
        session.catch_up_with_disk();
        for _ in 0..due {
            session.step()?;
            session.write_saves();
            after_tick(&session.simulation);

            let tick = &session.simulation.tick;
            let period = RECORD_EVERY_SECONDS * u64::from(tick.config.tick_rate);
            if let Some(path) = flags.record.as_ref().filter(|_| tick.count % period == 1) {
                session.save_recording(path)?;
            }
            asked.toggle_fullscreen ^= live && tick.requests.toggle_fullscreen;
            asked
                .rumbles
                .extend(tick.requests.rumbles.iter().filter(|_| live));
            asked.quit = live && tick.requests.quit;
            if asked.quit || session.is_over() {
                break;
            }
        }
        session.catch_up_with_disk();
        Ok(asked)
    }

    /// What `draw` is to be handed now.
    pub fn frame<'a>(&'a self, canvas: Canvas, claims: &'a Cell<Claims>) -> Frame<'a> {
        let (pointer, device) = self.session.pointer_and_device();
        let frame = (self.session.simulation).frame(canvas, self.clock.alpha(), claims);
        let frame = Frame {
            pointer,
            device,
            ..frame
        };
        // The last frame of a scripted run must not depend on timing.
        if self.session.is_over() {
            frame.at_rest()
        } else {
            frame
        }
    }
}
