//! The life of a window: loading, playing, and the error screen when either fails.

use super::dev::{self, Bench};
use super::{crash, flags::Flags, fullscreen::Fullscreen, messages, play::Play};
use crate::sim::{Hooks, Loaded};
use macroquad::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use tickquad_base::config::Config;
use tickquad_base::error::Result;
use tickquad_base::platform;
use tickquad_devices::Devices;
use tickquad_record::input::{Bindings, Latch};
use tickquad_sound::Speaker;

/// What lasts as long as the window, through restarts of the game.
pub(super) struct Host {
    hooks: Hooks,
    pub config: Config,
    pub flags: Flags,
    pub devices: Devices,
    pub speaker: Speaker,
    pub fullscreen: Fullscreen,
    pub bench: Bench,
    cap: platform::FrameCap,
}

#[derive(PartialEq)]
pub(super) enum Ending {
    Quit,
    Restart,
}

impl Host {
    /// Call it once the window is open.
    pub fn new(hooks: Hooks, config: Config, flags: Flags, fullscreen: Fullscreen) -> Self {
        Self {
            devices: Devices::listen(),
            speaker: Speaker::new(),
            bench: dev::bench(&config),
            cap: platform::FrameCap::new(config.max_fps),
            fullscreen,
            hooks,
            config,
            flags,
        }
    }

    /// Returns the exit code.
    pub async fn run(&mut self) -> i32 {
        loop {
            let (message, code) = match catching_panics(self.load_and_play()).await {
                Some(Ok(Ending::Quit)) => return 0,
                Some(Ok(Ending::Restart)) => continue,
                Some(Err(error)) => {
                    platform::fail(&error.to_string());
                    (error.to_string(), 1)
                }
                None => (crash::take_report(), 101),
            };
            if self.show_error(&message).await == Ending::Quit {
                return code;
            }
        }
    }

    pub async fn next_frame(&mut self) {
        next_frame().await;
        self.cap.wait();
        self.bench.after_frame();
    }

    /// Saves what has been drawn, if `--screenshot` asks for it.
    pub fn screenshot(&self) -> Result<()> {
        let path = self.flags.screenshot.as_deref();
        path.map_or(Ok(()), platform::screenshot)
    }

    async fn load_and_play(&mut self) -> Result<Ending> {
        let loaded = self.load().await?;
        self.speaker.load(&loaded.sounds);
        let mut session = dev::start(&mut self.bench, &self.flags, loaded)?;
        while dev::is_catching_up(&mut self.bench, &mut session) {
            self.next_frame().await;
        }
        #[cfg(not(target_arch = "wasm32"))]
        super::tools::film(&mut session, &self.flags)?;
        if self.flags.screenshot.is_some() && !self.flags.is_live() {
            session.run_to_the_end()?; // only the last frame is wanted
        }
        self.play(Play::new(session)).await
    }

    /// Loads for most of each frame, and draws the progress in the rest.
    async fn load(&mut self) -> Result<Loaded> {
        let (config, assets) = (self.config, Rc::new(self.config.assets().pausing()));
        let mut loading = pin!(Loaded::load(self.hooks, &config, &assets));
        loop {
            let deadline = platform::clock() + Duration::from_millis(30);
            while platform::clock() < deadline {
                if let Poll::Ready(loaded) = loading
                    .as_mut()
                    .poll(&mut Context::from_waker(Waker::noop()))
                {
                    return loaded;
                }
            }
            messages::draw_progress(config.title, assets.progress());
            self.next_frame().await;
        }
    }

    /// Shows `message` until the window is closed. A scripted run ends at once.
    async fn show_error(&mut self, message: &str) -> Ending {
        self.speaker.hush();
        self.bench.stopped();
        loop {
            let canvas = messages::draw_error(message, dev::ERROR_KEYS);
            (self.devices).poll(&mut Latch::default(), &Bindings::empty(), canvas);
            if let Err(error) = self.screenshot() {
                platform::warn(&error.to_string());
            }
            let unattended = self.flags.ends_by_itself() || self.flags.monkey;
            if unattended || is_quit_requested() || is_key_pressed(KeyCode::Escape) {
                return Ending::Quit;
            }
            if self.bench.wants_retry() {
                self.next_frame().await;
                return Ending::Restart;
            }
            self.next_frame().await;
        }
    }
}

/// The future's output, or `None` if it panics.
async fn catching_panics<T>(future: impl Future<Output = T>) -> Option<T> {
    let mut future = pin!(future);
    std::future::poll_fn(|context| {
        let poll = AssertUnwindSafe(|| future.as_mut().poll(context));
        catch_unwind(poll).map_or(Poll::Ready(None), |poll| poll.map(Some))
    })
    .await
}
