//! The library through its public API, with no window.

mod assets;
mod camera;
mod hash;
mod layers;
mod scenes;
mod screens;
mod storage;
mod text;
mod timers;
