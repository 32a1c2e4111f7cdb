//! What is known of another machine in the room, and by which way it is best reached.

use super::{mqtt::Broker, system::Call};
use crate::link::PeerId;
use std::time::Duration;

/// Peers greet each second, so a broker that is this far behind the others has lost one.
const BROKER_BEHIND: Duration = Duration::from_millis(2500);
/// Nothing is sent to a peer that has been silent for longer.
const GONE: Duration = Duration::from_secs(10);
/// A call that has carried no probe for this long is not relied on.
const CALL_SILENCE: Duration = Duration::from_millis(800);
/// How long the first call has to connect. Each later one waits twice as long.
const CALL_PATIENCE: Duration = Duration::from_secs(10);

pub struct Peer {
    pub id: PeerId,
    pub topic_from: String,
    pub topic_to: String,
    pub call: Option<Call>,
    /// When it was last heard, by any way.
    pub heard: Duration,
    heard_on: Vec<Option<Duration>>,
    /// When its last probe came over the call, and whether that said that it hears ours.
    probed: Option<(Duration, bool)>,
    next_call: Duration,
    patience: Duration,
    /// The highest number among its messages, and a bit for that one and each of those before it.
    newest: u64,
    seen: u128,
}

impl Peer {
    pub fn new(id: PeerId, topic_from: String, topic_to: String, brokers: usize) -> Self {
        Self {
            id,
            topic_from,
            topic_to,
            call: None,
            heard: Duration::ZERO,
            heard_on: vec![None; brokers],
            probed: None,
            next_call: Duration::ZERO,
            patience: CALL_PATIENCE,
            newest: 0,
            seen: 0,
        }
    }

    /// Accepts each number once. A message may come by two ways, and anyone can publish it again.
    pub fn is_new(&mut self, number: u64) -> bool {
        let shifted = |bits: u128, by: u64| if by < 128 { bits << by } else { 0 };
        if number > self.newest {
            self.seen = shifted(self.seen, number - self.newest);
            self.newest = number;
        }
        let bit = shifted(1, self.newest - number);
        let is_new = bit & !self.seen != 0;
        self.seen |= bit;
        is_new
    }

    pub fn hear(&mut self, broker: Option<usize>, now: Duration) {
        self.heard = now;
        if let Some(broker) = broker {
            self.heard_on[broker] = Some(now);
        }
    }

    pub fn hear_probe(&mut self, hears_us: bool, now: Duration) {
        self.probed = Some((now, hears_us));
        (self.next_call, self.patience) = (now + CALL_PATIENCE, CALL_PATIENCE);
    }

    pub fn is_gone(&self, now: Duration) -> bool {
        now > self.heard + GONE
    }

    pub fn is_heard_directly(&self, now: Duration) -> bool {
        self.probed.is_some_and(|(at, _)| now < at + CALL_SILENCE)
    }

    /// Whether the call is known to work both ways.
    pub fn is_direct(&self, now: Duration) -> bool {
        self.is_heard_directly(now) && self.probed.is_some_and(|(_, hears_us)| hears_us)
    }

    /// Whether to call it now, for the first time or because the last call failed.
    pub fn is_call_due(&mut self, now: Duration) -> bool {
        let is_due = now >= self.next_call;
        if is_due {
            self.next_call = now + self.patience;
            self.patience *= 2;
        }
        is_due
    }

    /// The first of the brokers that both of us are on.
    pub fn route(&self, brokers: &[Broker]) -> Option<usize> {
        let heard_on = |at: usize| self.heard_on[at].filter(|_| brokers[at].is_up());
        let latest = (0..brokers.len()).filter_map(heard_on).max()?;
        (0..brokers.len()).find(|&at| heard_on(at).is_some_and(|it| it + BROKER_BEHIND > latest))
    }
}

#[test]
fn each_number_is_accepted_once_in_any_order() {
    let mut peer = Peer::new(1, String::new(), String::new(), 1);
    let numbers = [500, 500, 502, 501, 502, 375, 374, 375, u64::MAX, 503];
    let accepted = Vec::from_iter(numbers.into_iter().filter(|&it| peer.is_new(it)));
    assert_eq!(accepted, [500, 502, 501, 375, u64::MAX]);
}
