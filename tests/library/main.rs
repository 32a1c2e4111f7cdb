//! The library through its public API. Only the ignored tests need a display.

mod aseprite;
mod assets;
mod camera;
mod fixed_loop;
mod hash;
mod images;
mod input;
mod map;
mod maps;
mod maths;
mod memory;
mod pacing;
mod recipes;
mod scenes;
mod screens;
mod seats;
mod shader;
mod sheets;
mod sound;
mod sprite_draw;
mod storage;
mod text;
mod text_files;
mod text_font;
mod timers;
mod traces;
