//! Carries packets between the machines in a room. It runs outside `update`, in real time.
//!
//! A room meets on MQTT brokers, which relay its packets. Two browsers also call each other by
//! WebRTC, and stop using the broker for as long as that works.

mod mqtt;
mod peer;
mod room;
mod secret;
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod system;
#[cfg(test)]
mod tests;

use crate::link::{Arrival, Command, MAX_PACKET};
use room::Room;
use std::collections::VecDeque;
use std::time::Duration;
use tickquad_base::{config::Config, platform};
use tickquad_record::door::Door;

/// The most packets that one poll gives. After a stall, the newest are the ones worth having.
const MAX_ARRIVALS: usize = 256;
/// How long the brokers have to answer when a room is opened.
const PATIENCE: Duration = Duration::from_secs(4);
/// A longer gap between two polls counts as this much, so that our own stall times nobody out.
const LONGEST_STEP: Duration = Duration::from_millis(250);

/// One machine's way into rooms. It contacts nothing until one is opened.
pub struct Transport {
    config: Config,
    brokers: Vec<String>,
    room: Option<Room>,
    /// An answer that waits for the next poll.
    notice: Option<Arrival>,
    polled: Duration,
    /// What the last poll gave, and the door has yet to hand over.
    waiting: VecDeque<Arrival>,
}

impl Transport {
    /// It uses `brokers`, which are most often those of `config`.
    pub fn new(config: &Config, brokers: &[&str]) -> Self {
        Self {
            config: *config,
            brokers: brokers.iter().map(|&url| url.into()).collect(),
            room: None,
            notice: (!brokers.is_empty()).then_some(Arrival::Available),
            polled: Duration::ZERO,
            waiting: VecDeque::new(),
        }
    }

    /// Does what the game asks, without waiting.
    pub fn command(&mut self, command: Command) {
        match (command, &mut self.room) {
            (Command::Open { room }, _) => {
                let code = room.unwrap_or_else(secret::fresh_code);
                self.room = Some(Room::new(&self.config, code, &self.brokers));
                self.notice.take_if(|notice| *notice == Arrival::Closed);
            }
            (Command::Send { to, bytes }, Some(room)) => {
                debug_assert!(bytes.len() <= MAX_PACKET, "{} bytes", bytes.len());
                room.send_packet(to, &bytes);
            }
            (Command::Send { .. }, None) => _ = self.notice.get_or_insert(Arrival::Closed),
            (Command::Close, _) => self.room = None,
        }
    }

    /// What has arrived since the last call. Call it in each frame.
    pub fn poll(&mut self) -> Vec<Arrival> {
        let now = platform::clock();
        let step = now.saturating_sub(std::mem::replace(&mut self.polled, now));
        self.advance(step.min(LONGEST_STEP))
    }

    fn advance(&mut self, step: Duration) -> Vec<Arrival> {
        let mut arrivals = Vec::from_iter(self.notice.take());
        if let Some(room) = &mut self.room {
            arrivals.extend(room.advance(step));
            if !room.is_open && room.now > PATIENCE {
                room.problems().for_each(|problem| platform::warn(&problem));
                arrivals.push(Arrival::Unreachable);
                self.room = None;
            }
        }
        arrivals
    }
}

impl Door for Transport {
    fn send(&mut self, message: &[u8]) {
        if let Some(command) = Command::from_bytes(message) {
            self.command(command);
        }
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        if self.waiting.is_empty() {
            self.waiting = self.poll().into();
        }
        self.waiting.pop_front().as_ref().map(Arrival::to_bytes)
    }
}
