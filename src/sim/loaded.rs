//! Loading a game's data.

use crate::game::{Game, Style};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::config::Config;
use tickquad_base::error::Result;
use tickquad_graphics::{Font, Texture};
use tickquad_sound::Sound;

/// All that came from the assets.
pub(crate) struct Loaded<G: Game> {
    pub data: G::Data,
    pub style: Style,
    pub sounds: Vec<Sound>,
    pub checksums: BTreeMap<String, u32>,
    /// What a reload need not decode again.
    #[cfg(debug_assertions)]
    pub assets: Rc<Assets>,
}

impl<G: Game> Loaded<G> {
    pub async fn load(config: &Config, assets: &Rc<Assets>) -> Result<Self> {
        if let Some(icon) = config.icon {
            Texture::load(assets, icon)?; // the window is open by now, but a mistake should show
        }
        let font = match ["font.ttf", "font.otf"]
            .into_iter()
            .find(|name| assets.exists(name))
        {
            Some(name) => assets.load(name).await?,
            None => Font::default(),
        };
        let data = G::load(assets).await?;
        let mut style = Style {
            font: font.with_size(config.font_size.into()),
            ..Style::default()
        };
        G::style(&data, &mut style);
        Ok(Self {
            data,
            style,
            sounds: assets.all_cached(),
            checksums: assets.checksums(),
            #[cfg(debug_assertions)]
            assets: assets.clone(),
        })
    }

    /// Loads with no progress screen.
    pub fn load_now(config: &Config) -> Result<Self> {
        Self::finish(config, config.assets())
    }

    /// Loads again, sharing with `self` whatever came from files that have not changed.
    #[cfg(debug_assertions)]
    pub fn reload(&self, config: &Config, patch: tickquad_base::assets::Patch) -> Result<Self> {
        Self::finish(config, config.assets().patched(patch).reusing(&self.assets))
    }

    fn finish(config: &Config, assets: Assets) -> Result<Self> {
        let assets = Rc::new(assets);
        let mut loading = std::pin::pin!(Self::load(config, &assets));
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
