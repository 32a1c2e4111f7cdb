//! A simulated broker and internet, for tests. The same seed loses and delays the same packets.

use crate::link::{Arrival, Command, PeerId};
use std::collections::{BTreeMap, VecDeque};
use tickquad_base::rng::Rng;

/// How many packets wait for a machine that is not running, as in the real transport.
const QUEUE: usize = 256;

/// How bad a simulated network is. The default is a perfect one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// How long a packet takes one way, in seconds.
    pub delay: f32,
    /// Each packet takes up to this much longer, so some overtake others.
    pub jitter: f32,
    /// The share of packets that are lost, from 0 to 1.
    pub loss: f32,
}

#[derive(Default)]
struct Machine {
    /// Its id and its room.
    place: Option<(PeerId, String)>,
    is_cut_off: bool,
    version: u32,
    arrived: VecDeque<Arrival>,
}

/// Machines are numbered from 0.
pub struct Network {
    pub conditions: Conditions,
    tick_rate: u32,
    rng: Rng,
    now: u32,
    is_broker_down: bool,
    machines: BTreeMap<usize, Machine>,
    /// By the tick in which they arrive: the machine, the id that it had, and the packet.
    on_the_way: BTreeMap<u32, Vec<(usize, PeerId, Arrival)>>,
}

impl Network {
    pub fn new(conditions: Conditions, tick_rate: u32, seed: u64) -> Self {
        Self {
            conditions,
            tick_rate,
            rng: Rng::new(seed),
            now: 0,
            is_broker_down: false,
            machines: BTreeMap::new(),
            on_the_way: BTreeMap::new(),
        }
    }

    fn machine(&mut self, machine: usize) -> &mut Machine {
        self.machines.entry(machine).or_default()
    }

    /// Loses every packet to and from `machine`, or stops doing so. Nobody is told.
    pub fn cut_off(&mut self, machine: usize, is_cut_off: bool) {
        self.machine(machine).is_cut_off = is_cut_off;
    }

    pub fn set_version(&mut self, machine: usize, version: u32) {
        self.machine(machine).version = version;
    }

    /// Stops or starts the broker, which every machine notices.
    pub fn set_broker(&mut self, is_up: bool) {
        if std::mem::replace(&mut self.is_broker_down, !is_up) != is_up {
            return;
        }
        for machine in self.machines.values_mut().filter(|it| it.place.is_some()) {
            machine.arrived.push_back(Arrival::Broker { is_up });
        }
    }

    pub fn command(&mut self, machine: usize, command: Command) {
        match command {
            Command::Open { room } => self.open(machine, room),
            Command::Send { to, bytes } => self.send(machine, to, &bytes),
            Command::Close => self.machine(machine).place = None,
        }
    }

    fn open(&mut self, machine: usize, room: Option<String>) {
        let (me, is_broker_down) = (self.rng.next_u32().max(1), self.is_broker_down);
        let room = room.unwrap_or_else(|| format!("{:08X}", self.rng.next_u32()));
        let machine = self.machine(machine);
        machine.arrived.clear();
        if is_broker_down || machine.is_cut_off {
            machine.arrived.push_back(Arrival::Unreachable);
        } else {
            machine.place = Some((me, room.to_uppercase()));
            let version = machine.version;
            (machine.arrived).push_back(Arrival::Opened { me, room, version });
        }
    }

    fn send(&mut self, sender: usize, to: Option<PeerId>, bytes: &[u8]) {
        let Some((from, room)) = self.machine(sender).place.clone() else {
            return self.machine(sender).arrived.push_back(Arrival::Closed);
        };
        if self.is_broker_down || self.machine(sender).is_cut_off {
            return;
        }
        let Conditions {
            delay,
            jitter,
            loss,
        } = self.conditions;
        for (&index, machine) in self.machines.iter().filter(|(_, it)| !it.is_cut_off) {
            if let Some((id, their_room)) = &machine.place
                && *their_room == room
                && to.map_or(*id != from, |to| to == *id)
                && !self.rng.chance(loss)
            {
                let seconds = delay + jitter * self.rng.fraction();
                let due = self.now + ((seconds * self.tick_rate as f32).round() as u32).max(1);
                let bytes = bytes.into();
                let packet = (index, *id, Arrival::Packet { from, bytes });
                self.on_the_way.entry(due).or_default().push(packet);
            }
        }
    }

    /// Lets one tick pass.
    pub fn tick(&mut self) {
        self.now += 1;
        for (machine, id, packet) in self.on_the_way.remove(&self.now).unwrap_or_default() {
            let machine = self.machine(machine);
            if machine.place.as_ref().is_some_and(|place| place.0 == id) {
                let is_packet = |arrival: &Arrival| matches!(arrival, Arrival::Packet { .. });
                let oldest = machine.arrived.iter().position(is_packet);
                if let Some(oldest) = oldest.filter(|_| machine.arrived.len() >= QUEUE) {
                    machine.arrived.remove(oldest);
                }
                machine.arrived.push_back(packet);
            }
        }
    }

    /// Takes what has arrived at `machine`.
    pub fn receive(&mut self, machine: usize) -> Vec<Arrival> {
        self.machine(machine).arrived.drain(..).collect()
    }
}
