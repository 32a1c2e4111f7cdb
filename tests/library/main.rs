//! The library through its public API, with no window.

mod aseprite;
mod assets;
mod camera;
mod hash;
mod images;
mod input;
mod recipes;
mod scenes;
mod screens;
mod shader;
mod sheets;
mod sound;
mod storage;
mod text;
mod text_font;
mod timers;
