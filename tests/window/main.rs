//! Real games as processes: their flags, and real keys in a real window.
#![cfg(target_os = "linux")]

mod desk;
mod flags;
mod input;
mod outside;
mod play;
mod replays;
mod report;
mod shader;
mod sound;
mod timeline;
mod tools;
