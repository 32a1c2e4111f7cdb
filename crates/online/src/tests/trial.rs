//! Monkeys in a room on a simulated network. The tests and the benchmarks share it.

use std::collections::VecDeque;
use tickquad_base::rng::{Rng, mix};
use tickquad_online::link::Command;
use tickquad_online::network::{Conditions, Network};
use tickquad_online::room::{Locals, Room, Way};
use tickquad_online::status::{Problem, Status};
use tickquad_online::timeline::{Rules, pack, unpack};
use tickquad_record::round::{Intent, Intents, Past};

pub const RATE: u32 = 60;
const UNREACHABLE: Status = Status::Trouble(Problem::Unreachable);

/// A game whose state is a hash of all its input.
pub fn step(state: u64, intents: Intents) -> u64 {
    intents.into_iter().fold(state, |state, intent| {
        let [[a, b], [c, d]] = intent.sticks.map(|stick| stick.map(|axis| axis as u8));
        let rest = u64::from_le_bytes([a, b, c, d, intent.choice, intent.is_present.into(), 0, 1]);
        mix(mix(state ^ rest) ^ u64::from(intent.held) ^ u64::from(intent.odd) << 16)
    })
}

#[derive(Clone, Default)]
pub struct Toy {
    pub confirmed: u64,
    pub predicted: VecDeque<u64>,
    pub past: Past,
    /// The tick that this machine plays wrongly.
    pub flaw: Option<u32>,
    pub replayed: usize,
    /// The most ticks that one correction took back.
    pub deepest: usize,
    pub loads: u32,
}

impl Toy {
    pub fn now(&self) -> u32 {
        self.past.ticks() + self.predicted.len() as u32
    }
}

impl Rules for Toy {
    fn advance(&mut self, intents: Intents) {
        let newest = self.predicted.back().unwrap_or(&self.confirmed);
        let flaw = u64::from(self.flaw == Some(self.now()));
        self.predicted.push_back(step(*newest, intents) + flaw);
    }

    fn rewind(&mut self, ticks: usize) {
        self.replayed += ticks;
        self.deepest = self.deepest.max(ticks);
        self.predicted.truncate(self.predicted.len() - ticks);
    }

    fn confirm(&mut self, intents: Intents) -> u64 {
        self.past.push(intents);
        self.confirmed = self.predicted.pop_front().unwrap();
        self.confirmed
    }

    fn save(&self) -> Vec<u8> {
        pack(&(self.confirmed, &self.past))
    }

    fn load(&mut self, bytes: &[u8]) -> bool {
        let Some(state) = unpack(bytes) else {
            return false;
        };
        (self.confirmed, self.past) = state;
        self.predicted.clear();
        self.loads += 1;
        true
    }
}

/// Changes a button about six times a second. With a stick, it moves that in bursts too.
#[derive(Clone)]
pub struct Monkey {
    rng: Rng,
    intent: Intent,
    has_stick: bool,
    is_steering: bool,
}

impl Monkey {
    pub fn new(seed: u64, has_stick: bool) -> Self {
        Self {
            rng: Rng::new(seed),
            intent: Intent::IDLE,
            has_stick,
            is_steering: false,
        }
    }

    pub fn play(&mut self) -> Intent {
        if self.rng.chance(0.1) {
            self.intent.held ^= 1 << self.rng.range(0..6);
        }
        self.is_steering ^= self.has_stick && self.rng.chance(0.05);
        if self.is_steering {
            self.intent.sticks[0] = [0, 1].map(|_| self.rng.range(-70..=70) as i8);
        }
        self.intent
    }
}

#[derive(Clone)]
pub struct Machine {
    pub room: Option<Room>,
    pub toy: Toy,
    pub monkeys: Vec<Monkey>,
    pub is_hidden: bool,
    pub is_paused: bool,
    /// The updates in which a match that had begun did not move.
    pub stalled: u32,
    pub packets: usize,
    pub bytes: usize,
}

impl Machine {
    pub fn status(&self) -> Status {
        self.room.as_ref().map_or(Status::Offline, Room::status)
    }

    pub fn locals(&mut self) -> Locals {
        let mut locals = Locals::default();
        for (local, monkey) in self.monkeys.iter_mut().enumerate() {
            locals.players |= 1 << local;
            if !self.is_paused {
                locals.intents[local] = monkey.play();
            }
        }
        locals
    }
}

pub struct Trial {
    pub network: Network,
    pub machines: Vec<Machine>,
    /// A host starts the match when its room has this many players.
    pub starts_with: usize,
    /// If it is `Some`, each packet that is sent, with its sender.
    pub sent: Option<Vec<(usize, Vec<u8>)>>,
    rng: Rng,
}

impl Trial {
    /// Machines with that many players each. None has entered the room yet.
    pub fn new(seed: u64, players: &[usize], conditions: Conditions, has_sticks: bool) -> Self {
        let mut rng = Rng::new(seed);
        let machine = |&players: &usize| Machine {
            room: None,
            toy: Toy::default(),
            monkeys: Vec::from_iter(
                (0..players).map(|_| Monkey::new(rng.next_u32().into(), has_sticks)),
            ),
            is_hidden: false,
            is_paused: false,
            stalled: 0,
            packets: 0,
            bytes: 0,
        };
        Self {
            network: Network::new(conditions, RATE, !seed),
            machines: players.iter().map(machine).collect(),
            starts_with: players.iter().sum(),
            sent: None,
            rng,
        }
    }

    /// Starts the game afresh on a machine, and enters the room.
    pub fn enter(&mut self, machine: usize) {
        let machine = &mut self.machines[machine];
        machine.room = Some(Room::new(Way::JoinOrMake("room".into()), RATE));
        machine.toy = Toy::default();
    }

    /// Without a goodbye, it is as if the game had crashed.
    pub fn leave(&mut self, machine: usize, says_goodbye: bool) {
        let room = self.machines[machine].room.take().filter(|_| says_goodbye);
        for command in room.map_or(vec![Command::Close], Room::leave) {
            self.network.command(machine, command);
        }
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.network.tick();
            (0..self.machines.len()).for_each(|machine| self.update(machine));
        }
    }

    fn update(&mut self, index: usize) {
        let machine = &mut self.machines[index];
        let (locals, before) = (machine.locals(), machine.toy.now());
        let Some(room) = machine.room.as_mut().filter(|_| !machine.is_hidden) else {
            return;
        };
        let is_ready = room.status() == Status::Lobby && room.members().count() >= self.starts_with;
        if room.is_host() && is_ready {
            room.start(self.rng.next_u32());
        }
        for command in room.update(self.network.receive(index), locals, &mut machine.toy) {
            if let Command::Send { bytes, .. } = &command {
                machine.packets += 1;
                machine.bytes += bytes.len();
                self.sent
                    .iter_mut()
                    .for_each(|sent| sent.push((index, bytes.clone())));
            }
            self.network.command(index, command);
        }
        machine.stalled += u32::from(before > 0 && machine.toy.now() == before);
    }

    /// Checks that everyone in the room is in one match, and plays in it, and that each has the state
    /// which the match's input gives offline.
    pub fn verify(&self) -> Result<(), String> {
        let machines = Vec::from_iter(self.machines.iter().filter(|it| it.room.is_some()));
        let pasts = machines.iter().map(|machine| &machine.toy.past);
        let past = pasts
            .max_by_key(|past| past.ticks())
            .ok_or("nobody is left")?;
        let mut offline = vec![0];
        for intents in past.iter() {
            offline.push(step(offline[offline.len() - 1], intents));
        }
        for (index, machine) in machines.iter().enumerate() {
            let (status, ticks) = (machine.status(), machine.toy.past.ticks());
            if status != Status::Playing || ticks + 2 * RATE < past.ticks() {
                return Err(format!("machine {index} is {status:?} at tick {ticks}"));
            } else if machine.toy.confirmed != offline[ticks as usize] {
                return Err(format!("machine {index} has another state"));
            }
        }
        let players: usize = machines.iter().map(|it| it.monkeys.len()).sum();
        let last = past.iter().last().unwrap_or_default();
        let present = last.iter().filter(|intent| intent.is_present).count();
        (present == players)
            .then_some(())
            .ok_or(format!("{present} of {players} are there"))
    }
}

/// Plays a match of 2 to 4 with up to 300 ms of delay each way and 20% loss. For 20 seconds players
/// join, leave, crash, return, pause, hide their tabs and are cut off, and the broker restarts. Then
/// they have 12 seconds to come together.
pub fn stormy_match(seed: u64) -> Result<(), String> {
    let mut rng = Rng::new(mix(seed));
    let shapes: [&[usize]; 6] = [
        &[1, 1],
        &[1, 1, 1],
        &[1, 1, 1, 1],
        &[2, 1],
        &[2, 2],
        &[1, 2, 1],
    ];
    let players = *rng.pick(&shapes).unwrap();
    let (longest, jitter) = (rng.between(0.0, 0.4).min(0.3), rng.between(0.0, 0.3));
    let conditions = Conditions {
        delay: longest * (1.0 - jitter),
        jitter: longest * jitter,
        loss: rng.between(0.0, 0.27).min(0.2),
    };
    let mut trial = Trial::new(seed, players, conditions, rng.chance(0.5));
    trial.starts_with = 2;
    (0..2).for_each(|machine| trial.enter(machine));
    trial.run(4 * RATE);
    let mut left = 20 * RATE;
    while left > 0 {
        let machine = rng.range(0..players.len() as i32) as usize;
        let ticks = rng.range(10..200) as u32;
        match rng.range(0..12) {
            _ if trial.machines[machine].room.is_none() => trial.enter(machine),
            0 | 1 => trial.leave(machine, rng.chance(0.5)),
            2..=4 => trial.machines[machine].is_hidden ^= true,
            5 => trial.machines[machine].is_paused ^= true,
            6..=8 => trial.network.cut_off(machine, true),
            9 => trial.network.set_broker(false),
            _ => {}
        }
        trial.run(ticks);
        trial.network.set_broker(true);
        trial.network.cut_off(machine, false);
        left = left.saturating_sub(ticks);
    }
    for machine in 0..players.len() {
        (
            trial.machines[machine].is_hidden,
            trial.machines[machine].is_paused,
        ) = (false, false);
    }
    trial.run(1);
    for machine in 0..players.len() {
        // One that was opened while it could reach no broker is opened again, as its player would.
        if matches!(
            trial.machines[machine].status(),
            Status::Offline | UNREACHABLE
        ) {
            trial.enter(machine);
        }
    }
    trial.run(12 * RATE);
    trial.verify().map_err(|why| format!("seed {seed}: {why}"))
}
