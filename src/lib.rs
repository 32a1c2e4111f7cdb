//! A fixed-timestep loop for macroquad, and the parts that a jam game builds on it.
//!
//! In order of priority:
//!
//! 1. The same game on every display and platform: `update` runs at a fixed rate and sees only
//!    its [`Tick`], so every playthrough is a replay and every game runs in a test.
//! 2. No lost hour: mistakes in files are reported with their place, and edits show at once.
//! 3. Still macroquad: draw with its functions, and use any piece here alone.
//!
//! ```no_run
//! use macroquad::prelude::*;
//! use tickquad::{Assets, Config, Frame, Game, Interpolated, Result, Tick};
//!
//! struct Ball(Interpolated<Vec2>);
//!
//! impl Game for Ball {
//!     type Data = ();
//!     async fn load(_: &Assets) -> Result<()> {
//!         Ok(())
//!     }
//!     fn new(_: &(), tick: &mut Tick) -> Self {
//!         Self(Interpolated::new(tick.size() / 2.0))
//!     }
//!     fn update(&mut self, _: &(), tick: &mut Tick) {
//!         self.0.set(self.0.get() + tick.input.direction() * 2.0);
//!     }
//!     fn draw(&self, _: &(), frame: &Frame) {
//!         let at = self.0.at(frame.alpha);
//!         draw_circle(at.x, at.y, 8.0, ORANGE);
//!     }
//! }
//!
//! fn main() {
//!     tickquad::run::<Ball>(Config::new("ball"));
//! }
//! ```
//!
//! | For | See |
//! | --- | --- |
//! | the loop | [`Game`], [`FixedLoop`], [`FramePacer`], [`Interpolated`] |
//! | input | [`Input`], [`Action`], [`Bindings`] |
//! | files | [`Assets`], [`Texture`], [`Sheet`], [`Map`], [`Font`], [`Sound`], [`Toml`] |
//! | the screen | [`Canvas`], [`Camera`], [`Pose`], [`Shader`], [`Scenes`], [`ui`], [`screens`] |
//! | sound | [`Audio`], [`Cue`], [`Track`] |
//! | time | [`Timer`], [`Tween`], [`Shake`] |
//! | saves | [`Storage`], [`Saved`], [`Settings`] |
//! | tests | [`Harness`], [`hash`] |

// Lets `screens` name the library as a game does, so that it can be copied into one.
extern crate self as tickquad;

mod assets;
mod audio;
mod config;
mod error;
mod game;
mod graphics;
mod harness;
mod hash;
mod input;
pub mod map;
mod platform;
mod rng;
mod run;
pub mod screens;
mod sim;
mod storage;
mod time;
pub mod ui;

#[doc(hidden)]
pub use assets::formats;
pub use assets::{Asset, Assets, Toml};
pub use audio::{Audio, Cue, Sound, Track};
pub use config::Config;
pub use error::{Error, Result};
pub use game::{Frame, Game, Tick};
pub use graphics::{
    Blend, Camera, Canvas, Font, Offscreen, Pose, Shader, Sheet, Texture, Uniform, snap,
};
pub use harness::Harness;
pub use hash::hash;
pub use input::{Action, Bindings, Button, Control, Device, Input, Rumble, Side};
pub use map::Map;
pub use rng::Rng;
pub use run::run;
pub use storage::{OldSave, Saved, Settings, Storage, serde_rect};
pub use time::{Ease, FixedLoop, FramePacer, Interpolated, Lerp, Shake, Timer, Tween};
pub use toml::Spanned;
pub use ui::scenes::{Go, Scenes};
