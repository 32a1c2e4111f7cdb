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
//! | input | [`Input`], [`Action`], [`Bindings`], [`Seats`] |
//! | files | [`Assets`], [`Texture`], [`Sheet`], [`Map`], [`Font`], [`Sound`], [`Toml`], [`Csv`] |
//! | the screen | [`Canvas`], [`Camera`], [`Pose`], [`Shader`], [`Scenes`], [`ui`], [`screens`] |
//! | sound | [`Audio`], [`Cue`], [`Track`] |
//! | time | [`Timer`], [`Tween`], [`Shake`] |
//! | saves | [`Storage`], [`Saved`], [`Settings`] |
//! | ghosts and shared scores | [`Round`], [`Play`], [`Ghost`] |
//! | the outside | [`Door`], [`Tick::today`], [`Tick::copy`] |
//! | tests | [`Harness`], [`hash`] |

// Lets `screens` name the library as a game does, so that it can be copied into one.
extern crate self as tickquad;

mod game;
mod harness;
#[cfg(feature = "online")]
pub mod online;
mod run;
pub mod screens;
mod sim;
mod time;
pub mod ui;

pub use game::round::{Ghost, Play, Player, Round, Rounds, Step};
pub use game::{Frame, Game, Resume, Tick};
pub use harness::Harness;
#[cfg(feature = "online")]
pub use harness::Peers;
pub use run::run;
pub use time::{FixedLoop, FramePacer};
pub use ui::scenes::{Go, Scenes};

#[doc(hidden)]
pub use tickquad_base::assets::decode::Decoders;
#[doc(inline)]
pub use {
    tickquad_base::assets::{Asset, Assets, Csv, Spanned, Toml},
    tickquad_base::config::Config,
    tickquad_base::error::{Error, Result},
    tickquad_base::hash::hash,
    tickquad_base::rng::Rng,
    tickquad_base::serde_color,
    tickquad_base::time::{Date, Ease, Interpolated, Lerp, Shake, Timer, Tween},
    tickquad_graphics::{Align, Tags, Text},
    tickquad_graphics::{
        Blend, Camera, Canvas, Font, FrameTime, NineSlice, Offscreen, Pose, Shader, Sheet, Texture,
        Uniform, snap,
    },
    tickquad_map::{self as map, Crowd, Map},
    tickquad_record::door::{Door, Doors},
    tickquad_record::input::{Action, Bindings, Button, Control, Device, Input, Rumble, Side},
    tickquad_record::input::{Controller, Scheme, SeatChange, Seats},
    tickquad_record::round::{BadCode, Outcome, Score},
    tickquad_record::storage::{OldSave, Saved, Settings, Storage, serde_rect},
    tickquad_sound::{Audio, Cue, Sound, Track},
};

/// The [`Config`] that `tickquad_embed::build()`, in `build.rs`, made from `game.toml`.
#[macro_export]
macro_rules! config {
    () => {
        include!(concat!(env!("OUT_DIR"), "/tickquad_config.rs"))
    };
}
