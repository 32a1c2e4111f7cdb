//! Fullscreen, and remembering it natively. A page may only go fullscreen in answer to input.

use super::flags::Flags;
use macroquad::input::{KeyCode, is_key_pressed};
use serde::{Deserialize, Serialize};
use std::time::Duration;
use tickquad_base::config::Config;
use tickquad_base::error::Error;
use tickquad_base::platform;
use tickquad_record::storage::{Saved, Storage};

const KEY: &str = "tickquad-window";

#[derive(Serialize, Deserialize)]
struct Stored {
    fullscreen: bool,
}

impl Saved for Stored {}

pub(super) struct Fullscreen {
    /// The game whose storage remembers it, if a person is playing.
    game: Option<&'static str>,
    /// When the window will have settled from the last change.
    settles_at: Duration,
    /// Whether a browser has been asked for it, and has not yet given it.
    is_awaited: bool,
}

impl Fullscreen {
    pub fn new(config: &Config, flags: &Flags) -> Self {
        Self {
            game: (platform::IS_NATIVE && flags.is_live()).then_some(config.id),
            settles_at: Duration::ZERO,
            is_awaited: false,
        }
    }

    /// Whether the player left it on.
    pub fn was_on(&self) -> bool {
        let stored = self.game.and_then(|game| Storage::open(game).load(KEY));
        stored.is_some_and(|stored: Stored| stored.fullscreen)
    }

    pub fn is_changing(&self) -> bool {
        platform::clock() < self.settles_at
    }

    /// Toggles it if the game `asked` or F11 was pressed, and returns any trouble with that.
    pub fn update(&mut self, asked: bool) -> Vec<Error> {
        let by_key = platform::IS_NATIVE && is_key_pressed(KeyCode::F11);
        self.is_awaited &= !platform::is_fullscreen();
        if self.is_awaited && platform::clock() > self.settles_at + Duration::from_secs(1) {
            self.is_awaited = false;
            return vec![Error::new(
                "Fullscreen",
                "the browser does not allow it here",
            )];
        }
        if asked == by_key {
            return Vec::new();
        }
        let fullscreen = !platform::is_fullscreen();
        platform::set_fullscreen(fullscreen);
        self.is_awaited = fullscreen && !platform::IS_NATIVE;
        self.settles_at = platform::clock() + Duration::from_secs(1);
        if let Some(game) = self.game {
            // Apart from the game's storage, which only its ticks may change.
            let mut storage = Storage::open(game);
            storage.load::<Stored>(KEY); // or a copy of it would be kept
            storage.save(KEY, &Stored { fullscreen });
            for problem in storage.flush() {
                platform::warn(&format!("warning: {problem}"));
            }
        }
        Vec::new()
    }
}
