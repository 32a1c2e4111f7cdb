//! Everything loaded from `assets/`. Saving a file there reloads it in the running game.

use macroquad::prelude::*;
use serde::Deserialize;
use std::collections::BTreeMap;
use tickquad::{Assets, Error, Map, Result, Sheet, Sound, Spanned, Toml, map::Levels};

pub struct Data {
    pub feel: Feel,
    pub levels: Vec<Level>,
    pub sprites: Sprites,
    pub sounds: Sounds,
    pub music: Sound,
}

/// `feel.toml` explains each of these. All must be numbers: see `Feel::load`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feel {
    pub run_speed: f32,
    pub ground_grip: f32,
    pub air_grip: f32,
    pub jump_height: f32,
    pub jump_time: f32,
    pub let_go_gravity: f32,
    pub fall_gravity: f32,
    pub fall_speed: f32,
    pub coyote_time: f32,
    pub jump_buffer: f32,
    pub stomp_height: f32,
    pub spring_height: f32,
    pub beetle_speed: f32,
    pub lift_speed: f32,
    pub camera_lag: f32,
    pub camera_lead: f32,
}

pub struct Level {
    pub map: Map,
    /// Each frame is a plane of the background, the farthest first.
    pub sky: Sheet,
    pub start: Vec2,
}

pub struct Sprites {
    pub hero: Sprite,
    pub acorn: Sprite,
    pub beetle: Sprite,
    pub lift: Sprite,
    pub spring: Sprite,
    pub flag: Sprite,
    pub sign: Sprite,
    pub door: Sprite,
    pub puffs: Sprite,
}

pub struct Sounds {
    pub jump: Sound,
    pub land: Sound,
    pub acorn: Sound,
    pub stomp: Sound,
    pub spring: Sound,
    pub flag: Sound,
    pub hurt: Sound,
    pub win: Sound,
    pub cursor: Sound,
}

impl Data {
    pub async fn load(assets: &Assets) -> Result<Self> {
        let mut levels = Vec::new();
        for map in assets.load::<Levels>("levels.ldtk").await?.iter() {
            levels.push(Level::load(assets, map).await?);
        }
        let sprite = async |name, tags: &[&str]| Sprite::load(assets, name, tags).await;
        let sprites = Sprites {
            hero: sprite("hero", &["idle", "run", "jump", "fall", "hurt", "cheer"]).await?,
            acorn: sprite("acorn", &["idle"]).await?,
            beetle: sprite("beetle", &["idle"]).await?,
            lift: sprite("lift", &["idle"]).await?,
            spring: sprite("spring", &["idle", "used"]).await?,
            flag: sprite("flag", &["idle", "used"]).await?,
            sign: sprite("sign", &["idle"]).await?,
            door: sprite("door", &["idle", "used"]).await?,
            puffs: sprite("puffs", &["dust", "sparkle", "pop"]).await?,
        };
        let sounds = Sounds {
            jump: assets.load("sounds/jump.wav").await?,
            land: assets.load("sounds/land.wav").await?,
            acorn: assets.load("sounds/acorn.wav").await?,
            stomp: assets.load("sounds/stomp.wav").await?,
            spring: assets.load("sounds/spring.wav").await?,
            flag: assets.load("sounds/flag.wav").await?,
            hurt: assets.load("sounds/hurt.wav").await?,
            win: assets.load("sounds/win.wav").await?,
            cursor: assets.load("sounds/cursor.wav").await?,
        };
        Ok(Self {
            feel: Feel::load(assets).await?,
            levels,
            sprites,
            sounds,
            music: assets.load("music.ogg").await?,
        })
    }
}

impl Feel {
    async fn load(assets: &Assets) -> Result<Self> {
        let feel: Toml<Self> = assets.load("feel.toml").await?;
        let numbers: Toml<BTreeMap<String, Spanned<f32>>> = assets.load("feel.toml").await?;
        for (key, number) in numbers.iter() {
            // Gravity comes from these two, and there must be some.
            let makes_gravity = key == "jump_height" || key == "jump_time";
            let least = if makes_gravity { 0.01 } else { 0.0 };
            if !(least..=100_000.0).contains(number.get_ref()) {
                let message = format!("`{key}` must be from {least} to 100000");
                return Err(numbers.error(number, message));
            }
        }
        Ok(feel.value)
    }
}

impl Level {
    async fn load(assets: &Assets, map: &Map) -> Result<Self> {
        let lacks = |what| map.error(format!("the level {} needs a {what}", map.name()));
        let find = |kind| map.objects_of(kind).next().ok_or_else(|| lacks(kind));
        find("Door")?;
        let sky = map.properties().text("sky").ok_or_else(|| lacks("`sky`"))?;
        let sky = assets.load(&format!("skies/{sky}.aseprite")).await;
        Ok(Self {
            map: map.clone(),
            sky: sky.map_err(|error| map.error(format!("the sky of {}: {error}", map.name())))?,
            start: feet_of(find("Start")?.rect()),
        })
    }

    /// Its name, for players: LDtk allows no spaces in one.
    pub fn title(&self) -> String {
        self.map.name().replace('_', " ")
    }
}

/// The middle of the bottom edge.
pub fn feet_of(rect: Rect) -> Vec2 {
    vec2(rect.center().x, rect.bottom())
}

/// An Aseprite file with a slice named `body`. That is its hitbox, and its pivot is the feet.
pub struct Sprite {
    pub sheet: Sheet,
    pub pivot: Vec2,
    body: Rect,
}

impl Sprite {
    async fn load(assets: &Assets, name: &str, tags: &[&str]) -> Result<Self> {
        let file = format!("sprites/{name}.aseprite");
        let sheet: Sheet = assets.load(&file).await?;
        for tag in tags {
            if !sheet.animations().any(|name| name == *tag) {
                return Err(Error::new(&file, format!("it needs a tag `{tag}`")));
            }
        }
        match (sheet.slice("body", 0), sheet.pivot("body", 0)) {
            (Some(body), Some(pivot)) => Ok(Self { sheet, pivot, body }),
            _ => Err(Error::new(&file, "it needs a slice `body`, with a pivot")),
        }
    }

    pub fn hitbox(&self, feet: Vec2) -> Rect {
        self.body.offset(feet - self.pivot)
    }
}
