//! Everything loaded from `assets/`. A folder's files go by their lower-case names, so a new
//! map, sprite or tune needs no code.

pub mod check;
pub mod place;
pub mod tables;

pub use tables::{Table, file_id};

use place::Place;
use tables::{Enemy, Hero, Skill, Talk};
use tickquad::{Assets, Map, Result, Sheet, Sound, Texture, Tick, Toml};

/// The seconds in which one tune gives way to the next.
const CROSS_FADE: f32 = 0.6;

pub struct Data {
    pub hero: Toml<Hero>,
    pub dialogue: Toml<Table<Talk>>,
    pub enemies: Toml<Table<Enemy>>,
    pub items: Toml<Table<Skill>>,
    pub skills: Toml<Table<Skill>>,
    pub places: Table<Place>,
    pub credits: String,
    pub ending: String,
    pub art: Art,
    pub sounds: Sounds,
    pub music: Table<Sound>,
}

pub struct Art {
    /// The hero and whoever the maps name.
    pub people: Table<Sheet>,
    pub chest: Sheet,
    pub fighter: Sheet,
    pub effects: Sheet,
    pub enemies: Table<Texture>,
    pub backdrops: Table<Texture>,
    pub title: Texture,
    pub ending: Texture,
}

pub struct Sounds {
    pub cursor: Sound,
    pub confirm: Sound,
    pub cancel: Sound,
    pub text: Sound,
    pub door: Sound,
    pub chest: Sound,
    pub encounter: Sound,
    pub hit: Sound,
    pub hurt: Sound,
    pub fire: Sound,
    pub heal: Sound,
    pub poison: Sound,
    pub flee: Sound,
    pub victory: Sound,
    pub defeat: Sound,
}

impl Data {
    pub async fn load(assets: &Assets) -> Result<Self> {
        let mut places = Table::new();
        for (name, map) in assets.load_all::<Map>("maps", "tmx").await? {
            places.insert(name, Place::read(map)?);
        }
        let mut music = Table::new();
        for extension in ["ogg", "mp3", "wav"] {
            music.append(&mut assets.load_all("music", extension).await?);
        }
        Ok(Self {
            hero: assets.load("data/hero.toml").await?,
            dialogue: assets.load("data/dialogue.toml").await?,
            enemies: assets.load("data/enemies.toml").await?,
            items: assets.load("data/items.toml").await?,
            skills: assets.load("data/skills.toml").await?,
            credits: assets.load("data/credits.txt").await?,
            ending: assets.load("data/ending.txt").await?,
            art: Art::load(assets, &places).await?,
            sounds: Sounds::load(assets).await?,
            places,
            music,
        })
    }

    /// Fades to the file of this name in `music/`, or to silence if there is none.
    pub fn play_music(&self, tick: &mut Tick, name: &str) {
        if let Some(music) = self.music.get(name) {
            tick.audio.play_music_with(music).fade(CROSS_FADE);
        } else {
            tick.audio.fade_out_music(CROSS_FADE);
        }
    }
}

impl Art {
    async fn load(assets: &Assets, places: &Table<Place>) -> Result<Self> {
        let mut people = Table::from([("hero".into(), person(assets, "sprites/hero.png").await?)]);
        for villager in places.values().flat_map(|place| &place.villagers) {
            let file = format!("sprites/{}.png", villager.sprite);
            // A missing sprite is reported later, at the villager's line in the map.
            if assets.exists(&file) {
                people.insert(villager.sprite.clone(), person(assets, &file).await?);
            }
        }
        let fighter = Sheet::load(assets, "battle/hero.png", 32, 32)
            .await?
            .looping("idle", [0, 1], 0.4)?
            .once("attack", [2], 0.1)?
            .once("hurt", [3], 0.1)?;
        let effects = Sheet::load(assets, "battle/effects.png", 32, 32)
            .await?
            .once("slash", 0..4, 0.08)?
            .once("fire", 4..8, 0.08)?
            .once("heal", 8..12, 0.08)?
            .once("poison", 12..16, 0.08)?;
        Ok(Self {
            people,
            fighter,
            effects,
            chest: Sheet::load(assets, "sprites/chest.png", 16, 16).await?,
            enemies: assets.load_all("enemies", "png").await?,
            backdrops: assets.load_all("backdrops", "png").await?,
            title: assets.load("backdrops/title.png").await?,
            ending: assets.load("backdrops/ending.png").await?,
        })
    }
}

/// A row for each direction; the columns are stand, step, stand, other step.
async fn person(assets: &Assets, file: &str) -> Result<Sheet> {
    Sheet::load(assets, file, 16, 16)
        .await?
        .looping("down", 0..4, 0.1)?
        .looping("left", 4..8, 0.1)?
        .looping("right", 8..12, 0.1)?
        .looping("up", 12..16, 0.1)
}

impl Sounds {
    async fn load(assets: &Assets) -> Result<Self> {
        let sound = async |name| assets.load(&format!("sounds/{name}.wav")).await;
        Ok(Self {
            cursor: sound("move").await?,
            confirm: sound("confirm").await?,
            cancel: sound("cancel").await?,
            text: sound("text").await?,
            door: sound("door").await?,
            chest: sound("chest").await?,
            encounter: sound("encounter").await?,
            hit: sound("hit").await?,
            hurt: sound("hurt").await?,
            fire: sound("fire").await?,
            heal: sound("heal").await?,
            poison: sound("poison").await?,
            flee: sound("flee").await?,
            victory: sound("victory").await?,
            defeat: sound("defeat").await?,
        })
    }
}
