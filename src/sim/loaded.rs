//! Loading a game's data.

use super::hooks::Hooks;
use crate::game::Style;
use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use tickquad_base::assets::{Asset, Assets, Patch};
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_graphics::{Font, Texture};
use tickquad_sound::Sound;
use tickquad_tools::rules::Table;

/// A game that is ready to start, with all that came from its assets.
pub(crate) struct Loaded {
    pub hooks: Hooks,
    pub config: Config,
    pub data: Box<dyn Any>,
    pub style: Style,
    pub sounds: Vec<Sound>,
    pub checksums: BTreeMap<String, u32>,
    /// What a reload need not decode again.
    pub assets: Rc<Assets>,
}

impl Loaded {
    pub async fn load(hooks: Hooks, config: &Config, assets: &Rc<Assets>) -> Result<Self> {
        if let Some(icon) = config.icon {
            Texture::load(assets, icon)?; // the window is open by now, but a mistake should show
        }
        let font = match ["font.ttf", "font.otf", "font.fnt"]
            .into_iter()
            .find(|name| assets.exists(name))
        {
            Some(name) => assets.load(name).await?,
            None => Font::default(),
        };
        let data = (hooks.load)(assets).await?;
        let font = font.with_size(config.font_size.into());
        let mut style = Style::new(font, config.size(), config.pixel_art);
        (hooks.style)(&*data, &mut style);
        Ok(Self {
            hooks,
            config: *config,
            data,
            style,
            sounds: assets.all_cached(),
            checksums: assets.checksums(),
            // A release seldom reloads, and would rather have the memory.
            assets: match cfg!(debug_assertions) {
                true => assets.clone(),
                false => Rc::new(config.assets()),
            },
        })
    }

    /// The game's rounds, which `user` needs.
    pub fn table(&self, user: &str) -> Result<Table<'_>> {
        let lack = || Error::new(user, "this needs a `Round`, and the hook `Game::rounds`");
        Ok(Table {
            rules: (self.hooks.rules)().ok_or_else(lack)?,
            data: &*self.data,
            id: self.config.id,
            tick_rate: self.config.tick_rate,
        })
    }

    /// Loads with no progress screen.
    pub fn load_now(hooks: Hooks, config: &Config) -> Result<Self> {
        Self::finish(hooks, config, config.assets())
    }

    /// Loads again, sharing with `self` whatever came from files that have not changed.
    pub fn reload(&self, patch: Patch) -> Result<Self> {
        let assets = self.config.assets().patched(patch).reusing(&self.assets);
        Self::finish(self.hooks, &self.config, assets)
    }

    fn finish(hooks: Hooks, config: &Config, assets: Assets) -> Result<Self> {
        let assets = Rc::new(assets);
        let mut loading = std::pin::pin!(Self::load(hooks, config, &assets));
        loop {
            if let Poll::Ready(loaded) = loading
                .as_mut()
                .poll(&mut Context::from_waker(Waker::noop()))
            {
                return loaded;
            }
        }
    }
}
