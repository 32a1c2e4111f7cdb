//! Everything loaded from `assets/`. Saving a file there reloads it in the running game.

use serde::Deserialize;
use std::collections::BTreeMap;
use tickquad::{Assets, Result, Shader, Sheet, Sound, Spanned, Texture, Toml};

pub struct Data {
    pub rules: Rules,
    pub sprites: Sheet,
    pub tiles: Texture,
    pub light: Texture,
    pub flash: Shader,
    pub music: Sound,
    pub sounds: BTreeMap<String, Sound>,
}

/// `bugs.toml` explains each of these.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub dawn: f32,
    pub toughness: f32,
    pub haste: f32,
    pub for_each_friend: f32,
    pub most: usize,
    #[serde(rename = "bug")]
    pub kinds: Vec<Kind>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    pub sprite: Spanned<String>,
    pub color: [u8; 3],
    pub health: f32,
    pub speed: f32,
    pub grip: f32,
    pub weight: f32,
    pub radius: f32,
    pub worth: u32,
    pub from: f32,
    pub every: f32,
    pub pack: [f32; 2],
    #[serde(default)]
    pub surrounds: bool,
    #[serde(default)]
    pub burrows: bool,
    #[serde(default)]
    pub is_queen: bool,
}

impl Rules {
    /// How many times the bugs of one player there are for so many.
    pub fn company(&self, players: usize) -> f32 {
        1.0 + self.for_each_friend * (players as f32 - 1.0)
    }
}

impl Data {
    pub async fn load(assets: &Assets) -> Result<Self> {
        let rules: Toml<Rules> = assets.load("bugs.toml").await?;
        let sprites: Sheet = assets.load("sprites.json").await?;
        for kind in &rules.value.kinds {
            if !sprites.animations().any(|tag| tag == kind.sprite.get_ref()) {
                return Err(rules.error(&kind.sprite, "sprites.json has no such tag"));
            }
        }
        Ok(Self {
            rules: rules.value,
            sprites,
            tiles: assets.load("tiles.png").await?,
            light: assets.load("light.png").await?,
            flash: assets.load("flash.glsl").await?,
            music: assets.load("music.ogg").await?,
            sounds: assets.load_all("sounds", "wav").await?,
        })
    }
}
