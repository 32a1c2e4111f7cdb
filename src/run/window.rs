//! The life of a window: loading, playing, and the error screen when either fails.

use super::devices::{Devices, Latch};
use super::{crash, flags::Flags, messages, play::Play, session::Session};
use crate::config::Config;
use crate::error::Result;
use crate::game::Game;
use crate::input::Bindings;
use crate::platform;
use crate::run::speaker::Speaker;
use crate::sim::Loaded;
use macroquad::miniquad::conf::Conf;
use macroquad::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

/// What lasts as long as the window, through restarts of the game.
pub(super) struct Host {
    pub config: Config,
    pub flags: Flags,
    pub devices: Devices,
    pub speaker: Speaker,
    cap: platform::FrameCap,
    #[cfg(debug_assertions)]
    pub bench: crate::run::dev::Workbench,
}

#[derive(PartialEq)]
pub(super) enum Ending {
    Quit,
    #[cfg_attr(not(debug_assertions), allow(dead_code))]
    Restart,
}

pub(super) fn open<G: Game>(config: Config, flags: Flags) {
    let scale = (vec2(1280.0, 720.0) / config.size())
        .min_element()
        .floor()
        .max(1.0);
    let conf = macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_title: config.title.into(),
            window_width: (config.size().x * scale) as i32,
            window_height: (config.size().y * scale) as i32,
            high_dpi: true,
            fullscreen: flags.is_live() && platform::starts_fullscreen(config.id),
            icon: platform::icon(&config),
            ..Default::default()
        },
        default_filter_mode: if config.pixel_art {
            FilterMode::Nearest
        } else {
            FilterMode::Linear
        },
        ..Default::default()
    };
    // miniquad panics when it finds no display or no OpenGL.
    std::panic::set_hook(Box::new(|info| {
        platform::fail(&format!(
            "no display: the window could not be opened. `--headless --ticks N` runs without \
             one.\n({info})"
        ));
        platform::exit(1);
    }));
    macroquad::Window::from_config(conf, async move {
        drop(std::panic::take_hook());
        crash::install(config.id, &flags);
        prevent_quit(); // closing the window must still write the recording
        let mut host = Host {
            devices: Devices::new(),
            speaker: Speaker::new(),
            cap: platform::FrameCap::new(config.max_fps),
            #[cfg(debug_assertions)]
            bench: crate::run::dev::Workbench::new(&config),
            config,
            flags,
        };
        let code = host.run::<G>().await;
        host.speaker.set_music(None, 0.0);
        platform::exit(code);
    });
}

impl Host {
    /// Returns the exit code.
    async fn run<G: Game>(&mut self) -> i32 {
        loop {
            let (message, code) = match catching_panics(self.load_and_play::<G>()).await {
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
        #[cfg(debug_assertions)]
        platform::hand_over_if_asked();
    }

    async fn load_and_play<G: Game>(&mut self) -> Result<Ending> {
        let loaded = self.load::<G>().await?;
        self.speaker.load(&loaded.sounds);
        #[cfg(debug_assertions)]
        if let Some(replay) = self
            .bench
            .take_resume::<G>(&self.config)
            .filter(|_| self.flags.is_live())
        {
            let (session, tools) = crate::run::dev::resume(&self.config, loaded, &replay);
            return Play {
                tools,
                ..Play::new(session)
            }
            .run(self)
            .await;
        }
        let mut session = Session::new(&self.config, &self.flags, loaded)?;
        if self.flags.screenshot.is_some() && !self.flags.is_live() {
            session.run_to_the_end()?; // only the last frame is wanted
        }
        Play::new(session).run(self).await
    }

    /// Loads for most of each frame, and draws the progress in the rest.
    async fn load<G: Game>(&mut self) -> Result<Loaded<G>> {
        let (config, assets) = (self.config, self.config.assets());
        let mut loading = pin!(Loaded::load(&config, &assets));
        loop {
            let deadline = platform::clock() + Duration::from_millis(30);
            while platform::clock() < deadline {
                if let Poll::Ready(loaded) = poll_once(loading.as_mut()).await {
                    return loaded;
                }
            }
            messages::draw_progress(config.title, assets.progress());
            self.next_frame().await;
        }
    }

    /// Shows `message` until the window is closed. A scripted run ends at once.
    async fn show_error(&mut self, message: &str) -> Ending {
        self.speaker.set_music(None, 0.0);
        #[cfg(debug_assertions)]
        platform::keep_for_resume();
        loop {
            let canvas = messages::draw_error(message);
            (self.devices).poll(&mut Latch::default(), &Bindings::empty(), canvas);
            if let Some(Err(error)) = self.flags.screenshot.as_deref().map(platform::screenshot) {
                platform::warn(&error.to_string());
            }
            let unattended = self.flags.ends_by_itself() || self.flags.monkey;
            if unattended || is_quit_requested() || is_key_pressed(KeyCode::Escape) {
                return Ending::Quit;
            }
            #[cfg(debug_assertions)]
            if self.bench.wants_retry() {
                self.next_frame().await;
                return Ending::Restart;
            }
            self.next_frame().await;
        }
    }
}

async fn poll_once<F: Future>(mut future: std::pin::Pin<&mut F>) -> Poll<F::Output> {
    std::future::poll_fn(|context| Poll::Ready(future.as_mut().poll(context))).await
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
