//! A game stepped tick by tick, with no window, recording as it goes.

use crate::assets::{Asset, Assets};
use crate::audio::Audio;
use crate::audio::Sound;
use crate::config::Config;
use crate::error::Result;
use crate::game::Game;
use crate::game::Requests;
use crate::game::Style;
use crate::game::Tick;
use crate::graphics::Font;
use crate::graphics::Texture;
use crate::input::Event;
use crate::input::Input;
use crate::rng::Rng;
use crate::sim::replay::{CHECK_EVERY, Replay, Start};
use crate::storage::{Settings, Storage};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// All that came from the assets.
pub(crate) struct Loaded<G: Game> {
    pub data: G::Data,
    pub style: Style,
    pub sounds: Vec<Sound>,
    checksums: BTreeMap<String, u32>,
}

impl<G: Game> Loaded<G> {
    pub async fn load(config: &Config, assets: &Assets) -> Result<Self> {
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
        })
    }

    /// Loads with no progress screen.
    pub fn load_now(config: &Config) -> Result<Self> {
        let assets = config.assets();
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

pub(crate) struct Simulation<G: Game> {
    pub game: G,
    pub tick: Tick,
    pub loaded: Loaded<G>,
    /// Shared with the panic hook, and so never borrowed while the game's code runs.
    pub replay: Rc<RefCell<Replay>>,
}

impl<G: Game> Simulation<G> {
    /// Starts the game, recording into `replay`.
    pub fn new(
        config: &Config,
        loaded: Loaded<G>,
        start: Start,
        replay: Rc<RefCell<Replay>>,
    ) -> Self {
        let mut tick = first_tick(config, &loaded, &start);
        replay.replace(Replay {
            game: config.id.into(),
            start,
            actions: G::bindings().actions().map(|a| a.to_string()).collect(),
            assets: loaded.checksums.clone(),
            ..Replay::default()
        });
        let game = G::new(&loaded.data, &mut tick);
        Self {
            game,
            tick,
            loaded,
            replay,
        }
    }

    /// Runs one tick.
    pub fn step(&mut self, events: &[Event]) {
        let count = self.tick.count;
        // Recorded before `update`, so that the replay of a panic includes the fatal tick.
        let mut replay = self.replay.borrow_mut();
        let recorded = replay.events.len();
        replay
            .events
            .extend(events.iter().map(|&event| (count, event)));
        replay.ticks = count + 1;
        drop(replay);

        let tick = &mut self.tick;
        tick.input.advance(events);
        tick.requests = Requests::default();
        self.game.update(&self.loaded.data, tick);
        tick.settings.save_if_changed(&mut tick.storage);
        tick.count += 1;
        tick.world_ticks += u64::from(!tick.requests.hold_still);

        let check = (self.tick.count.is_multiple_of(CHECK_EVERY)).then(|| self.hash() as u32);
        let mut replay = self.replay.borrow_mut();
        replay.checks.extend(check);
        replay.events.truncate(recorded);
        let kept = events
            .iter()
            .filter(|&&event| self.tick.input.mattered(event));
        replay.events.extend(kept.map(|&event| (count, event)));
    }

    /// Drops the sounds and saves that were asked for, and returns the storage's problems.
    pub fn discard_requests(&mut self) -> Vec<crate::error::Error> {
        self.tick.audio.effects.clear();
        self.tick.storage.flush_to(None)
    }

    pub fn hash(&self) -> u64 {
        // Not the storage's text: a saved `HashMap` is written in any order.
        let Tick {
            count,
            rng,
            settings,
            ..
        } = &self.tick;
        let volumes = (settings.music_volume(), settings.effects_volume());
        crate::hash::hash(&(self.game.hash(), count, rng, volumes))
    }

    /// The replay so far, as a file.
    pub fn recording(&self) -> Vec<u8> {
        let last_hash = Some(self.hash());
        Replay {
            last_hash,
            ..self.replay.borrow().clone()
        }
        .encode()
    }

    /// Goes back to an earlier state or, given none, to the start.
    #[cfg(debug_assertions)]
    pub fn go_back(&mut self, to: Option<(G, Tick)>) {
        (self.game, self.tick) = to.unwrap_or_else(|| {
            let start = self.replay.borrow().start.clone();
            let mut tick = first_tick(&self.tick.config, &self.loaded, &start);
            (G::new(&self.loaded.data, &mut tick), tick)
        });
        self.tick.style = self.loaded.style.clone();
        self.replay.borrow_mut().truncate(self.tick.count);
    }
}

fn first_tick<G: Game>(config: &Config, loaded: &Loaded<G>, start: &Start) -> Tick {
    let mut storage = Storage::default();
    storage.documents = start.storage.clone();
    let settings = Settings::load(&mut storage, G::bindings());
    let tick_rate = start.tick_rate;
    Tick {
        input: Input::new(settings.bindings(), tick_rate),
        rng: Rng::new(start.seed),
        audio: Audio::default(),
        storage,
        settings,
        style: loaded.style.clone(),
        config: Config {
            tick_rate,
            ..*config
        },
        count: 0,
        world_ticks: 0,
        can_quit: start.can_quit,
        requests: Requests::default(),
    }
}
