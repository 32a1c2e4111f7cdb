//! Everything that is loaded from `assets/`. Saving a file there reloads it in the running game.

use crate::keyword::{Effect, KEYWORDS};
use macroquad::prelude::Color;
use serde::Deserialize;
use tickquad::{Assets, Csv, NineSlice, Result, Sheet, Sound, Tags, Texture};

/// As many as there is room for.
const MOST_FOES: usize = 3;

/// A row of `cards.csv`.
#[derive(Deserialize)]
pub struct CardKind {
    pub name: String,
    pub cost: i32,
    /// How many the first deck has. A card with none is a reward.
    pub copies: u8,
    pub picture: u32,
    pub effects: Vec<Effect>,
    pub hits_all: bool,
    pub text: String,
}

impl CardKind {
    /// Whether it is played on a foe, and not on the hero.
    pub fn is_attack(&self) -> bool {
        self.effects.iter().any(|it| it.keyword.is_harmful())
    }
}

/// A row of `foes.csv`.
#[derive(Deserialize)]
pub struct FoeKind {
    pub name: String,
    pub health: u16,
    /// One for each turn, over and over.
    pub moves: Vec<Effect>,
    pub picture: u32,
    pub scale: f32,
    /// From its feet to the top of its head, as it is drawn.
    pub height: f32,
}

/// A row of `fights.csv`.
#[derive(Deserialize)]
pub struct Fight {
    pub name: String,
    pub backdrop: String,
    pub foes: Vec<String>,
}

pub struct Data {
    pub cards: Csv<CardKind>,
    pub foes: Csv<FoeKind>,
    pub fights: Csv<Fight>,
    /// One for each fight.
    pub backdrops: Vec<Texture>,
    pub tags: Tags,
    pub art: Art,
    pub sounds: Sounds,
}

/// It is larger than it is drawn, so that it stays sharp on a large screen.
pub struct Art {
    pub fighters: Sheet,
    pub frames: Sheet,
    pub pictures: Sheet,
    pub icons: Sheet,
    pub orb: Texture,
    pub glow: Texture,
    pub panel: NineSlice,
    pub button: NineSlice,
    pub button_focused: NineSlice,
    pub button_pressed: NineSlice,
    pub bar: NineSlice,
}

pub struct Sounds {
    /// One for each keyword.
    pub keywords: Vec<Sound>,
    pub cursor: Sound,
    pub confirm: Sound,
    pub win: Sound,
    pub lose: Sound,
    pub music: Sound,
}

impl Data {
    pub async fn load(assets: &Assets) -> Result<Self> {
        let art = Art::load(assets).await?;
        let mut tags = Tags::default().color("key", Color::from_hex(0xb4400e));
        for keyword in KEYWORDS {
            tags = tags.icon(&keyword.name(), &art.icons, keyword as u32);
        }
        let fights: Csv<Fight> = assets.load("fights.csv").await?;
        let mut backdrops = Vec::new();
        for fight in fights.iter() {
            backdrops.push(assets.load(&fight.backdrop).await?);
        }
        let data = Self {
            cards: assets.load("cards.csv").await?,
            foes: assets.load("foes.csv").await?,
            sounds: Sounds::load(assets).await?,
            fights,
            backdrops,
            tags,
            art,
        };
        data.check_cards()?;
        data.check_fights()?;
        Ok(data)
    }

    fn check_cards(&self) -> Result<()> {
        for (row, card) in self.cards.iter().enumerate() {
            if self.cards[..row].iter().any(|it| it.name == card.name) {
                return Err(self.cards.error(row, "name", "another card has this name"));
            }
            let numbers = Vec::from_iter(card.effects.iter().map(|it| it.keyword.name()));
            let numbers = Vec::from_iter(numbers.iter().map(String::as_str));
            if let Err(why) = self.tags.check(&card.text, &numbers) {
                return Err(self.cards.error(row, "text", why));
            }
        }
        if self.cards.iter().all(|card| card.copies == 0) {
            return Err(self.cards.error(0, "copies", "the first deck is empty"));
        }
        Ok(())
    }

    fn check_fights(&self) -> Result<()> {
        if let Some(row) = self.foes.iter().position(|foe| foe.moves.is_empty()) {
            return Err(self.foes.error(row, "moves", "a foe needs a move"));
        }
        for (row, fight) in self.fights.iter().enumerate() {
            let is_unknown = |name: &&String| self.foes.iter().all(|foe| foe.name != **name);
            if let Some(name) = fight.foes.iter().find(is_unknown) {
                return Err(self
                    .fights
                    .error(row, "foes", format!("foes.csv has no `{name}`")));
            }
            if !(1..=MOST_FOES).contains(&fight.foes.len()) {
                return Err(self
                    .fights
                    .error(row, "foes", format!("name 1 to {MOST_FOES} foes")));
            }
        }
        if self.fights.is_empty() {
            return Err(self.fights.error(0, "name", "there are no fights"));
        }
        Ok(())
    }

    /// A save may name a card that has gone since. The first one stands in for it.
    pub fn card(&self, name: &str) -> &CardKind {
        let found = self.cards.iter().find(|card| card.name == name);
        found.unwrap_or(&self.cards[0])
    }

    pub fn foe(&self, name: &str) -> &FoeKind {
        let found = self.foes.iter().find(|foe| foe.name == name);
        found.unwrap_or(&self.foes[0])
    }
}

impl Art {
    async fn load(assets: &Assets) -> Result<Self> {
        let skin = async |name, border| -> Result<NineSlice> {
            Ok(NineSlice::new(&assets.load(name).await?, border).scaled(0.5))
        };
        Ok(Self {
            fighters: Sheet::load(assets, "art/fighters.png", 512, 512).await?,
            frames: Sheet::load(assets, "art/frames.png", 400, 544).await?,
            pictures: Sheet::load(assets, "art/pictures.jpg", 400, 260).await?,
            icons: Sheet::load(assets, "art/icons.png", 120, 120).await?,
            orb: assets.load("art/orb.png").await?,
            glow: assets.load("art/glow.png").await?,
            panel: skin("skin/panel.png", 40.0).await?,
            button: skin("skin/button.png", 44.0).await?,
            button_focused: skin("skin/button-focused.png", 44.0).await?,
            button_pressed: skin("skin/button-pressed.png", 44.0).await?,
            bar: skin("skin/bar.png", 22.0).await?,
        })
    }
}

impl Sounds {
    async fn load(assets: &Assets) -> Result<Self> {
        let mut keywords = Vec::new();
        for keyword in KEYWORDS {
            keywords.push(
                assets
                    .load(&format!("sounds/{}.wav", keyword.name()))
                    .await?,
            );
        }
        Ok(Self {
            keywords,
            cursor: assets.load("sounds/cursor.wav").await?,
            confirm: assets.load("sounds/confirm.wav").await?,
            win: assets.load("sounds/win.wav").await?,
            lose: assets.load("sounds/lose.wav").await?,
            music: assets.load("music.ogg").await?,
        })
    }
}
