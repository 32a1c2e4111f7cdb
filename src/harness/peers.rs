//! Several copies of a game that play each other.

use super::Harness;
use crate::game::Game;
use std::ops::{Deref, DerefMut};
use tickquad_base::config::Config;
use tickquad_online::link::{Arrival, CHANNEL, Command};
use tickquad_online::network::{Conditions, Network};
use tickquad_online::script::{DOOR, Order, Report};
use tickquad_online::status::Problem;
use tickquad_online::timeline::{pack, unpack};

/// Several machines on a simulated network. Each is a [`Harness`], as in `peers[0]`.
///
/// Only the calls here let time pass for all of them, so give a peer its input with
/// [`down`](Harness::down) and [`up`](Harness::up) during a match.
pub struct Peers<G: Game> {
    machines: Vec<Harness<G>>,
    is_hidden: Vec<bool>,
    network: Network,
}

impl<G: Game> Peers<G> {
    /// Starts `count` copies of the game, with the seeds 0, 1 and so on.
    #[track_caller]
    pub fn new(config: Config, count: usize, conditions: Conditions) -> Self {
        let mut machines = Vec::new();
        for seed in 0..count as u64 {
            let mut machine = Harness::with_seed(config, seed);
            machine.deliver(CHANNEL, Arrival::Available.to_bytes());
            machines.push(machine);
        }
        Self {
            machines,
            is_hidden: vec![false; count],
            network: Network::new(conditions, config.tick_rate, 0),
        }
    }

    /// Has them all skip the menus and enter one room, as `--online` does, and waits until the match
    /// has begun.
    #[track_caller]
    pub fn meet(&mut self) -> &mut Self {
        let (room, players) = ("test".into(), self.len() as u8);
        self.order(&Order::Meet { room, players });
        self.order(&Order::Reach(1));
        let mut has_begun = vec![false; self.len()];
        for _ in 0..self[0].tick().ticks_in(20.0) {
            for (machine, report) in self.step() {
                has_begun[machine] |= matches!(report, Report::Reached { .. });
            }
            if !has_begun.contains(&false) {
                return self;
            }
        }
        panic!("no match began in 20 seconds: is `Online::update` called in every tick?");
    }

    /// Runs `ticks` ticks on every machine.
    ///
    /// # Panics
    /// A second after a desync, with its tick. If the game has a [`hash`](Game::hash) hook and does
    /// not repeat itself, it names the field too.
    #[track_caller]
    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.step();
        }
        self
    }

    /// Runs until `done` says so of every machine.
    ///
    /// # Panics
    /// If that takes more than `limit` ticks.
    #[track_caller]
    pub fn wait_until(&mut self, limit: u32, done: impl Fn(&G) -> bool) -> &mut Self {
        let mut ticks = 0;
        while !self.iter().all(|machine| done(machine.game())) {
            assert!(ticks < limit, "still waiting after {limit} ticks");
            self.step();
            ticks += 1;
        }
        self
    }

    /// Sets whether monkeys play the round in place of every machine's players. It runs no tick itself.
    pub fn monkeys(&mut self, are_on: bool) -> &mut Self {
        self.order(&Order::Monkeys(are_on));
        self
    }

    /// Sets whether a machine's tab is hidden, so that it gets no ticks. It runs no tick itself.
    pub fn hide(&mut self, machine: usize, is_hidden: bool) -> &mut Self {
        self.is_hidden[machine] = is_hidden;
        self
    }

    /// Sets whether all of a machine's packets are lost. It runs no tick itself.
    pub fn cut_off(&mut self, machine: usize, is_cut_off: bool) -> &mut Self {
        self.network.cut_off(machine, is_cut_off);
        self
    }

    fn order(&mut self, order: &Order) {
        for machine in &mut self.machines {
            machine.deliver(DOOR, pack(order));
        }
    }

    #[track_caller]
    fn step(&mut self) -> Vec<(usize, Report)> {
        self.network.tick();
        let mut reports = Vec::new();
        for (index, machine) in self.machines.iter_mut().enumerate() {
            if self.is_hidden[index] {
                continue;
            }
            for arrival in self.network.receive(index) {
                machine.deliver(CHANNEL, arrival.to_bytes());
            }
            let sent = machine.wait(1).take_sent(CHANNEL);
            for command in sent.iter().filter_map(|bytes| Command::from_bytes(bytes)) {
                self.network.command(index, command);
            }
            for report in machine.take_sent(DOOR).iter().filter_map(|it| unpack(it)) {
                if let Report::Trouble(Problem::Desync { tick }) = report {
                    let finding = super::replay::finding(&machine.simulation);
                    let finding = finding.ok().flatten().unwrap_or_default();
                    panic!("the peers went out of step in tick {tick} of the round\n{finding}");
                }
                reports.push((index, report));
            }
        }
        reports
    }
}

impl<G: Game> Deref for Peers<G> {
    type Target = [Harness<G>];

    fn deref(&self) -> &Self::Target {
        &self.machines
    }
}

impl<G: Game> DerefMut for Peers<G> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.machines
    }
}
