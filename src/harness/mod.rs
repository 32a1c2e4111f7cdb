mod hands;
mod input;
mod outside;
#[cfg(feature = "online")]
mod peers;
mod pointer;
mod replay;
#[cfg(not(target_arch = "wasm32"))]
mod rounds;
mod saves;
mod seats;

#[cfg(feature = "online")]
pub use peers::Peers;

use crate::game::{Game, Tick};
use crate::sim::{Hooks, Loaded, Simulation};
use macroquad::math::Vec2;
use std::marker::PhantomData;
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_record::input::Event;
use tickquad_record::input::{Action, Control, Down, press_code};
use tickquad_record::monkey::Monkey;
use tickquad_record::replay::{Replay, Start};
use tickquad_record::storage::Saves;
use tickquad_sound::Cue;

/// Plays a game in `cargo test`, with no window, sound or real saves.
///
/// ```ignore
/// let mut play = Harness::<MyGame>::new(tickquad::config!());
/// play.hold(Action::RIGHT, 30).press(Action::CONFIRM);
/// assert!(play.game().door_is_open);
/// ```
///
/// To watch a test, run it alone with `TICKQUAD_RECORD=FILE` and play that file with `--replay`.
pub struct Harness<G: Game> {
    simulation: Simulation,
    game: PhantomData<G>,
    events: Vec<Event>,
    /// The actions that the test wants down.
    down: Down,
    hands: hands::Hands,
    outside: outside::Outside,
    monkey: Monkey,
    /// The ticks that had run after the last click.
    last_click: Option<u64>,
    sounds: Vec<String>,
    cues: Vec<Cue>,
    problems: Vec<Error>,
}

impl<G: Game> Harness<G> {
    /// Loads and starts the game with seed 0 and nothing saved.
    ///
    /// # Panics
    /// With the file and place, if an asset does not load.
    #[track_caller]
    pub fn new(config: Config) -> Self {
        Self::with_seed(config, 0)
    }

    /// Like [`new`](Self::new), but an asset that does not load is an error.
    pub fn try_new(config: Config) -> Result<Self> {
        Ok(Self::start(
            Loaded::load_now(Hooks::of::<G>(), &config)?,
            0,
            Saves::default(),
        ))
    }

    /// Like [`new`](Self::new), with another seed for the game and the monkey.
    #[track_caller]
    pub fn with_seed(config: Config, seed: u64) -> Self {
        Self::start(load::<G>(&config), seed, Saves::default())
    }

    fn start(loaded: Loaded, seed: u64, storage: Saves) -> Self {
        let start = Start {
            seed,
            tick_rate: loaded.config.tick_rate,
            storage,
            ..Start::default()
        };
        Self::start_from(loaded, &Replay::new(start))
    }

    fn start_from(loaded: Loaded, tape: &Replay) -> Self {
        let (seed, config) = (tape.start.seed, loaded.config);
        Self {
            simulation: Simulation::new(loaded, tape, Default::default()),
            game: PhantomData,
            events: Vec::new(),
            down: Down::default(),
            hands: Default::default(),
            outside: Default::default(),
            monkey: Monkey::new(seed, &G::bindings(), config.size()),
            last_click: None,
            sounds: Vec::new(),
            cues: Vec::new(),
            problems: Vec::new(),
        }
    }

    /// The state.
    pub fn game(&self) -> &G {
        self.simulation.game()
    }

    /// The state, to set a scene. A recording does not hold what is changed here.
    pub fn game_mut(&mut self) -> &mut G {
        self.simulation.game_mut()
    }

    /// What [`Game::load`] returned.
    pub fn data(&self) -> &G::Data {
        self.simulation.data::<G>()
    }

    /// The tick count, settings and music, as the next `update` will find them.
    pub fn tick(&self) -> &Tick {
        &self.simulation.tick
    }

    /// The hash that `--ticks` and `--replay` print.
    pub fn hash(&self) -> u64 {
        self.simulation.hash()
    }

    /// The file names of the sound effects played so far.
    pub fn sounds(&self) -> &[String] {
        &self.sounds
    }

    /// The same effects, each with its volume, pitch and pan. Music and lasting sounds are in
    /// `tick().audio`.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// The details of the storage problems that a player would have been told of so far.
    pub fn problems(&self) -> &[Error] {
        &self.problems
    }

    /// Whether the last tick asked to quit.
    pub fn has_quit(&self) -> bool {
        self.tick().requests.quit
    }

    /// Runs `ticks` ticks.
    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let input = &self.simulation.tick.input;
            let (before, by_hand) = (input.down(), self.hands.take(input, &mut self.events));
            for (channel, before) in before.into_iter().enumerate() {
                let down = self.down[channel] | by_hand[channel];
                let mut changed = before ^ down;
                while changed != 0 {
                    let index = changed.trailing_zeros() as usize;
                    self.events.push(match down >> index & 1 {
                        1 => Event::Press(press_code(channel, index)),
                        _ => Event::Release(press_code(channel, index)),
                    });
                    changed &= changed - 1;
                }
            }
            self.step();
        }
        self
    }

    fn step(&mut self) {
        self.collect_sent(); // that of `Game::new`
        self.simulation.step(&self.events);
        self.events.clear();
        let storage = &mut self.simulation.tick.storage;
        if storage.write_failed() && !storage.take_changes().is_empty() {
            self.events.push(Event::Written);
        }
        self.after_tick();
    }

    fn after_tick(&mut self) {
        if self.tick().input.pressed(Action::CLICK) {
            self.last_click = Some(self.tick().count);
        }
        self.collect_sent();
        let rumbles = self.tick().requests.rumbles;
        self.hands.rumbles.extend(rumbles.iter());
        for cue in self.simulation.tick.audio.effects() {
            self.sounds.push(cue.sound.name().into());
            self.cues.push(cue.clone());
        }
        for problem in self.simulation.discard_requests() {
            eprintln!("warning: {}", problem.detail);
            self.problems.push(problem.detail);
        }
    }

    /// Runs until `done` says so.
    ///
    /// # Panics
    /// If that takes more than `limit` ticks.
    #[track_caller]
    pub fn wait_until(&mut self, limit: u32, done: impl Fn(&G) -> bool) -> &mut Self {
        let end = self.tick().count + u64::from(limit);
        while !done(self.game()) {
            assert!(self.tick().count < end, "still waiting after {limit} ticks");
            self.wait(1);
        }
        self
    }

    /// Holds `action` from the next tick on. It runs no tick itself.
    #[track_caller]
    pub fn down(&mut self, action: Action) -> &mut Self {
        let (channel, index) = self.place(action);
        self.down[channel] |= 1 << index;
        self
    }

    /// Releases `action` in the next tick. It runs no tick itself.
    #[track_caller]
    pub fn up(&mut self, action: Action) -> &mut Self {
        let (channel, index) = self.place(action);
        self.down[channel] &= !(1 << index);
        self
    }

    /// Presses `action` and runs `ticks` ticks. The tick after them sees the release.
    #[track_caller]
    pub fn hold(&mut self, action: Action, ticks: u32) -> &mut Self {
        let (channel, index) = self.place(action);
        // Straight after an earlier hold, this is a new press.
        if ticks > 0 && (self.tick().input.down()[channel] & !self.down[channel]) >> index & 1 == 1
        {
            let code = press_code(channel, index);
            self.events
                .extend([Event::Release(code), Event::Press(code)]);
        }
        self.down(action).wait(ticks);
        self.down[channel] &= !(1 << index); // the player may have left their seat by now
        self
    }

    /// Taps `action`, which takes one tick.
    #[track_caller]
    pub fn press(&mut self, action: Action) -> &mut Self {
        self.hold(action, 1)
    }

    /// Moves the pointer for the next tick. It runs no tick itself.
    pub fn point_at(&mut self, point: Vec2) -> &mut Self {
        self.events
            .push(Event::Pointer(point.x as i16, point.y as i16));
        self
    }

    /// Types `text`, which takes one tick. No key goes down: see [`type_keys`](Self::type_keys).
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.events.extend(text.chars().map(Event::Char));
        self.wait(1)
    }

    /// Offers `control` to [`Input::control`](crate::Input::control) for one tick.
    pub fn offer_control(&mut self, control: Control) -> &mut Self {
        self.events.push(Event::Control(control));
        self.wait(1)
    }

    /// Switches to another window, which takes one tick.
    pub fn lose_focus(&mut self) -> &mut Self {
        self.down = Down::default();
        self.hands.lose_focus();
        self.events.push(Event::FocusLost);
        self.wait(1)
    }

    /// Plays `ticks` ticks of seeded random input, calling `check` after each.
    pub fn monkey(&mut self, ticks: u32, mut check: impl FnMut(&G, &G::Data)) -> &mut Self {
        for _ in 0..ticks {
            (self.monkey).play(&self.simulation.tick.input, &mut self.events);
            self.step();
            check(self.game(), self.data());
        }
        self
    }

    /// The channel that `action` is pressed on, and its position in the bindings.
    #[track_caller]
    fn place(&self, action: Action) -> (usize, usize) {
        let bindings = self.tick().settings.bindings();
        let (channel, bound) = if bindings.has_seats() && action != Action::CLICK {
            (
                self.controller_of(action.owner()).channel(),
                action.player(1),
            )
        } else {
            (0, action)
        };
        match bindings.actions().position(|other| other == bound) {
            Some(index) => (channel, index),
            None => panic!("the action `{action}` is not in `Game::bindings`"),
        }
    }
}

#[track_caller]
fn load<G: Game>(config: &Config) -> Loaded {
    match Loaded::load_now(Hooks::of::<G>(), config) {
        Ok(loaded) => loaded,
        Err(error) => panic!("{error}"),
    }
}

impl<G: Game> Drop for Harness<G> {
    fn drop(&mut self) {
        let Some(path) = std::env::var_os("TICKQUAD_RECORD") else {
            if std::thread::panicking() {
                let replay = self.simulation.replay.borrow();
                eprintln!(
                    "This was after {} ticks with seed {}. To watch it, run this test alone with \
                     TICKQUAD_RECORD=r, then `cargo run -- --replay r`.",
                    replay.ticks, replay.start.seed
                );
            }
            return;
        };
        let bytes = match std::thread::panicking() {
            true => self.simulation.replay.borrow().encode(), // the state may be half updated
            false => self.simulation.replay_file(),
        };
        if let Err(error) = std::fs::write(&path, bytes) {
            eprintln!("{}: cannot be written: {error}", path.display());
        }
    }
}
