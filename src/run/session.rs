//! A simulation with a source of input and an end: all of a run that needs no window.

use super::outside::{self, Outside};
use super::{crash, flags::Flags};
use crate::sim::{Loaded, Playback, Simulation};
use macroquad::math::Vec2;
use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform::{self, Store};
use tickquad_record::input::{Device, Event, Latch};
use tickquad_record::monkey::Monkey;
use tickquad_record::replay::{Replay, Start};
use tickquad_record::storage::{Disk, Problem};

enum Source {
    Player,
    Monkey(Monkey),
    Replay(Box<Playback>),
}

pub(crate) struct Session {
    pub simulation: Simulation,
    pub latch: Latch,
    /// What the player should be told, such as a save that failed.
    pub problems: Vec<Problem>,
    source: Source,
    /// Who plays on when the replay ends.
    monkey_after: Option<Monkey>,
    pub last_tick: Option<u64>,
    events: Vec<Event>,
    /// Only a player's run has one. It is shared with the panic hook.
    disk: Option<Rc<RefCell<Disk>>>,
    /// Likewise. With none, what the game sends is dropped.
    pub(super) outside: Option<Outside>,
    is_online: bool,
}

impl Session {
    pub fn new(flags: &Flags, loaded: Loaded) -> Result<Self> {
        let (config, seed) = (
            loaded.config,
            flags.seed.unwrap_or_else(platform::random_seed),
        );
        let mut start = Start {
            seed,
            tick_rate: config.tick_rate,
            // With no player it always can, so that one seed gives one hash, on the web too.
            can_quit: platform::IS_NATIVE || !flags.is_live(),
            ..Start::default()
        };
        let mut last_tick = flags.ticks;
        let bindings = (loaded.hooks.bindings)();
        let mut monkey = (flags.monkey).then(|| Monkey::new(seed, &bindings, config.size()));
        let mut source = if let Some(path) = &flags.replay {
            let playback = Playback::open(path, &loaded)?;
            let length = playback.tape.ticks;
            if !flags.monkey {
                last_tick = Some(length.min(last_tick.unwrap_or(u64::MAX)));
            } else if last_tick.is_some_and(|last| last <= length) {
                let why = format!("it has {length} ticks, so --ticks leaves none for the monkey");
                return Err(Error::new(playback.name, why));
            }
            Source::Replay(Box::new(playback))
        } else if let Some(text) = &flags.run {
            let tape = super::code::tape(text, &loaded, start.clone())?;
            last_tick = Some(tape.ticks.min(last_tick.unwrap_or(u64::MAX)));
            Source::Replay(Box::new(Playback::of("--run", tape)))
        } else {
            monkey.take().map_or(Source::Player, Source::Monkey)
        };
        let disk = flags.is_live().then(|| Disk::open(Store::of(config.id)));
        start.storage = disk.as_ref().map(Disk::saves).unwrap_or_default();
        if flags.is_live() {
            start.today = outside::today();
        }
        if flags.screenshot.is_some() {
            last_tick = last_tick.or(Some(config.tick_rate.into()));
        }
        let mut session = match &source {
            Source::Replay(playback) => Self::play(loaded, &playback.tape, None),
            _ => Self::play(loaded, &Replay::new(start), disk),
        };
        if flags.online.is_some() {
            // The round has the monkey and the count of ticks, so the game as a whole has neither.
            (source, last_tick) = (Source::Player, last_tick.filter(|_| flags.ticks.is_none()));
            (session.outside).get_or_insert_with(|| Outside::new(&session.simulation.loaded));
        }
        if let Some(outside) = &mut session.outside {
            outside.online.follow(flags, &config)?;
        }
        Ok(Self {
            source,
            monkey_after: monkey,
            is_online: flags.online.is_some(),
            last_tick,
            ..session
        })
    }

    /// A session for a player, which starts as `tape` did and has no end.
    pub fn play(loaded: Loaded, tape: &Replay, disk: Option<Disk>) -> Self {
        Self {
            outside: disk.is_some().then(|| Outside::new(&loaded)),
            simulation: Simulation::new(loaded, tape, crash::new_recording()),
            latch: Latch::default(),
            problems: Vec::new(),
            source: Source::Player,
            monkey_after: None,
            is_online: false,
            last_tick: None,
            events: Vec::new(),
            disk: disk.map(crash::share_disk),
        }
    }

    /// The pointer and the device to draw for: a player's are newer than the last tick's.
    pub fn pointer_and_device(&self) -> (Vec2, Device) {
        let input = &self.simulation.tick.input;
        match self.source {
            Source::Player => (
                self.latch.pointer().unwrap_or(input.pointer()),
                self.latch.device,
            ),
            _ => (input.pointer(), input.device()),
        }
    }

    /// Hands over the replay that is playing, if one is. The run then has no end and no checks.
    #[cfg(debug_assertions)]
    pub fn take_replay(&mut self) -> Option<Replay> {
        let Source::Replay(playback) = &mut self.source else {
            return None;
        };
        let replay = std::mem::take(&mut playback.tape);
        (self.source, self.last_tick) = (Source::Player, None);
        self.latch.restart_from(self.simulation.tick.input.down());
        Some(replay)
    }

    pub fn is_over(&self) -> bool {
        (self.last_tick).is_some_and(|last| self.simulation.tick.count >= last)
    }

    /// Runs one tick, unless the run is over. It fails if a replay diverges.
    pub fn step(&mut self) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        let (simulation, events) = (&mut self.simulation, &mut self.events);
        if let Source::Replay(playback) = &self.source
            && let Some(monkey) = self
                .monkey_after
                .take_if(|_| simulation.tick.count == playback.tape.ticks)
        {
            self.source = Source::Monkey(monkey);
        }
        events.clear();
        match &mut self.source {
            Source::Player => {
                self.latch.take(&simulation.tick.input, events);
                if let Some(disk) = &self.disk {
                    let arrivals = &mut simulation.replay.borrow_mut().start.arrivals;
                    (simulation.tick.storage).ask(&disk.borrow(), arrivals, events);
                }
            }
            Source::Monkey(monkey) => monkey.play(&simulation.tick.input, events),
            Source::Replay(playback) => {
                simulation.step_along(&playback.tape);
                return match playback.compare(simulation) {
                    Err(difference) if playback.tape.is_of_older_format => {
                        platform::warn(&format!("warning: {difference}"));
                        Ok(())
                    }
                    verdict => verdict,
                };
            }
        }
        if let Some(outside) = &mut self.outside {
            outside.receive(simulation, events);
            outside.online.give_orders(simulation, events);
        }
        simulation.step(events);
        if let Some(outside) = &mut self.outside {
            self.last_tick = outside.online.take_reports(simulation)?.or(self.last_tick);
            outside.send(simulation);
        }
        Ok(())
    }

    /// Call it once a frame. Keys that are pressed while a replay or a monkey plays must not wait
    /// for a player's turn.
    pub fn drop_unheard_input(&mut self) {
        if !matches!(self.source, Source::Player) {
            self.latch.restart_from(Default::default());
        }
    }

    /// Writes what the game has saved, or drops it if there is no player.
    pub fn write_saves(&mut self) {
        if let Some(disk) = &self.disk {
            let changes = self.simulation.tick.storage.take_changes();
            disk.borrow_mut().write(changes);
        }
        self.problems.extend(self.simulation.discard_requests());
    }

    /// Call it before and after a frame's ticks.
    pub fn catch_up_with_disk(&mut self) {
        self.write_saves();
        if let Some(mut disk) = self.disk.as_ref().map(|disk| disk.borrow_mut()) {
            disk.catch_up();
            self.problems.extend(disk.take_problems());
        }
    }

    /// Runs all remaining ticks in silence: at once, or in real time if other machines take part.
    pub fn run_to_the_end(&mut self) -> Result<()> {
        let began = platform::clock();
        while !self.is_over() {
            if self.is_online {
                let tick = &self.simulation.tick;
                let due = began + Duration::from_secs(tick.count) / tick.config.tick_rate;
                std::thread::sleep(due.saturating_sub(platform::clock()));
            }
            self.step()?;
            self.simulation.discard_requests();
        }
        Ok(())
    }

    pub fn save_recording(&self, path: &Path) -> Result<()> {
        platform::write_kept(path, &self.simulation.replay_file())
    }

    /// Writes the recording, and the line that ends a run of known length.
    pub fn finish(&self, flags: &Flags) -> Result<()> {
        if let Some(path) = &flags.record {
            self.save_recording(path)?;
        }
        if matches!(self.source, Source::Replay(_)) && !self.simulation.hashes_state() {
            platform::warn("With no `Game::hash`, only the dice and the volumes were compared.");
        }
        if let Source::Replay(playback) = &self.source
            && let Some(panic) = &playback.tape.panic
            && self.simulation.tick.count == playback.tape.ticks
        {
            platform::warn(&format!(
                "The recording ended in a panic that did not happen now; one in `draw` needs a \
                 window. It was:\n{panic}"
            ));
        }
        if flags.ends_by_itself() && flags.online.is_none() {
            let (ticks, hash) = (self.simulation.tick.count, self.simulation.hash());
            platform::print(&format!("ticks={ticks} hash={hash:016x}"));
        }
        Ok(())
    }
}
