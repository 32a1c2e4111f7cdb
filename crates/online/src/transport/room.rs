//! An open room: finding the others in it, and sending each message by the right ways.

use super::mqtt::Broker;
use super::peer::Peer;
use super::secret::{Secret, Topic};
use super::system::Call;
use crate::link::{Arrival, MAX_PACKET, PeerId, encode};
use serde::{Deserialize, Serialize};
use std::time::Duration;
use tickquad_base::config::Config;

/// The most machines that are kept track of, with those who find the room full.
pub const MAX_PEERS: usize = 16;
const GREETING_PERIOD: Duration = Duration::from_secs(1);
const PROBE_PERIOD: Duration = Duration::from_millis(250);

/// Every version of a game must read these, so that it can say which version it is.
#[derive(Serialize, Deserialize)]
pub enum Message<'a> {
    /// On every broker, on entering and then each second.
    Greeting { takes_calls: bool },
    /// The page sends this while its tab is hidden.
    Away,
    /// One of the game's packets.
    Packet { to: Option<PeerId>, bytes: &'a [u8] },
    /// What two browsers tell each other to set up a call.
    Signal { to: PeerId, bytes: &'a [u8] },
    /// Over a call, to learn whether it works.
    Probe { hears_you: bool },
}

pub struct Room {
    code: String,
    version: u32,
    secret: Secret,
    greetings: String,
    inbox: String,
    outbox: String,
    brokers: Vec<Broker>,
    ice_servers: String,
    pub peers: Vec<Peer>,
    /// Whether a broker has ever passed on a message.
    pub is_open: bool,
    was_cut_off: bool,
    pub now: Duration,
    next_greeting: Duration,
    next_probe: Duration,
}

impl Room {
    pub fn new(config: &Config, code: String, brokers: &[String]) -> Self {
        let secret = Secret::new(config.id, &code);
        Self {
            code,
            version: config.fingerprint,
            greetings: secret.topic(Topic::Greetings),
            inbox: secret.topic(Topic::To(secret.me())),
            outbox: secret.topic(Topic::From(secret.me())),
            secret,
            brokers: brokers.iter().map(|url| Broker::new(url)).collect(),
            ice_servers: config.ice_servers.join("\n"),
            peers: Vec::new(),
            is_open: false,
            was_cut_off: false,
            now: Duration::ZERO,
            next_greeting: Duration::ZERO,
            next_probe: Duration::ZERO,
        }
    }

    pub fn problems(&self) -> impl Iterator<Item = String> {
        self.brokers.iter().map(Broker::problem)
    }

    /// Lets time pass, and gives what arrived.
    pub fn advance(&mut self, step: Duration) -> Vec<Arrival> {
        self.now += step;
        let mut messages = Vec::new();
        for at in 0..self.brokers.len() {
            let was_up = self.brokers[at].is_up();
            let relayed = self.brokers[at].poll(self.now).into_iter();
            messages.extend(relayed.map(|bytes| (Some(at), bytes)));
            if self.brokers[at].is_up() && !was_up {
                let away = self.seal(&Message::Away);
                self.brokers[at].publish_when_away(&self.greetings, &away);
                self.next_greeting = self.now;
            }
        }
        for call in self.peers.iter().filter_map(|peer| peer.call.as_ref()) {
            let direct = std::iter::from_fn(|| call.receive());
            messages.extend(direct.map(|bytes| (None, bytes.into())));
        }

        let mut arrivals = Vec::new();
        if !self.is_open && !messages.is_empty() {
            self.is_open = true;
            let (me, room, version) = (self.secret.me(), self.code.clone(), self.version);
            arrivals.push(Arrival::Opened { me, room, version });
        }
        if self.is_open && self.is_cut_off() != self.was_cut_off {
            let is_up = self.was_cut_off;
            arrivals.push(Arrival::Broker { is_up });
            self.was_cut_off = !is_up;
        }
        let stale = messages.len().saturating_sub(super::MAX_ARRIVALS);
        for (broker, bytes) in &messages[stale..] {
            arrivals.extend(self.receive(*broker, bytes));
        }
        self.subscribe();
        self.greet();
        self.tend_calls();
        arrivals
    }

    /// Whether there is no broker, and one is needed. Browsers on a call play on without.
    fn is_cut_off(&self) -> bool {
        let mut present = self.peers.iter().filter(|peer| !peer.is_gone(self.now));
        let are_direct = present.clone().count() > 0 && present.all(|it| it.is_direct(self.now));
        !are_direct && !self.brokers.iter().any(Broker::is_up)
    }

    /// Goes over each call that there is, and through a broker unless that call is known to work.
    pub fn send_packet(&mut self, to: Option<PeerId>, bytes: &[u8]) {
        let sealed = self.seal(&Message::Packet { to, bytes });
        let mut relays = Vec::new();
        for peer in &self.peers {
            if to.is_some_and(|to| to != peer.id) || peer.is_gone(self.now) {
                continue;
            }
            if let Some(call) = &peer.call {
                call.send(&sealed);
            }
            if !peer.is_direct(self.now)
                && let Some(route) = peer.route(&self.brokers)
                && !relays.contains(&route)
            {
                let topic = to.map_or(&self.outbox, |_| &peer.topic_to);
                self.brokers[route].publish(topic, &sealed);
                relays.push(route);
            }
        }
    }

    fn seal(&mut self, message: &Message) -> Vec<u8> {
        self.secret.seal(&encode(message))
    }

    /// Takes in a message that came through that broker, or else over a call.
    pub fn receive(&mut self, broker: Option<usize>, sealed: &[u8]) -> Option<Arrival> {
        let (me, now) = (self.secret.me(), self.now);
        let (stamp, plain) = self.secret.open(sealed)?;
        let from = Some(stamp.from).filter(|&from| from != me && from != 0)?;
        let message = postcard::from_bytes(&plain).ok()?;
        // A page has only the one, which it sends again and again.
        if let Message::Away = message {
            return Some(Arrival::Away { from });
        }
        let at = self.meet(from)?;
        let peer = &mut self.peers[at];
        let is_new = peer.is_new(stamp.number);
        // The same greeting comes through each broker, and shows that the peer is on it.
        if is_new || matches!(message, Message::Greeting { .. }) {
            peer.hear(broker, now);
        }
        match message {
            _ if !is_new => {}
            Message::Packet { to, bytes } if to.is_none_or(|to| to == me) => {
                let bytes = (bytes.len() <= MAX_PACKET).then(|| bytes.into())?;
                return Some(Arrival::Packet { from, bytes });
            }
            // The lower id calls, so that two never call each other at once.
            Message::Greeting { takes_calls: true } if me < from && peer.is_call_due(now) => {
                peer.call = Call::new(&self.ice_servers).inspect(Call::dial);
            }
            Message::Signal { to, bytes } if to == me => {
                peer.call = peer.call.take().or_else(|| Call::new(&self.ice_servers));
                peer.call.as_ref()?.take_signal(bytes);
            }
            Message::Probe { hears_you } if broker.is_none() => peer.hear_probe(hears_you, now),
            _ => {}
        }
        None
    }

    /// The peer's place in the list. A newcomer gets one if there is room, and is greeted at once.
    fn meet(&mut self, id: PeerId) -> Option<usize> {
        if let Some(at) = self.peers.iter().position(|peer| peer.id == id) {
            return Some(at);
        }
        if self.peers.len() == MAX_PEERS {
            let gone = self.peers.iter().position(|peer| peer.is_gone(self.now))?;
            self.peers.remove(gone);
        }
        let [from, to] = [Topic::From(id), Topic::To(id)].map(|it| self.secret.topic(it));
        self.peers.push(Peer::new(id, from, to, self.brokers.len()));
        self.next_greeting = self.now;
        Some(self.peers.len() - 1)
    }

    fn subscribe(&mut self) {
        let relayed = self.peers.iter().filter(|peer| !peer.is_direct(self.now));
        let mut topics = vec![&self.greetings, &self.inbox];
        topics.extend(relayed.map(|peer| &peer.topic_from));
        for broker in &mut self.brokers {
            broker.listen_to(&topics);
        }
    }

    fn greet(&mut self) {
        if self.now >= self.next_greeting {
            self.next_greeting = self.now + GREETING_PERIOD;
            let takes_calls = cfg!(target_arch = "wasm32");
            let greeting = self.seal(&Message::Greeting { takes_calls });
            for broker in &mut self.brokers {
                broker.publish(&self.greetings, &greeting);
            }
        }
    }

    fn tend_calls(&mut self) {
        let probes = self.now >= self.next_probe;
        if probes {
            self.next_probe = self.now + PROBE_PERIOD;
        }
        for peer in &self.peers {
            let Some(call) = &peer.call else { continue };
            let mut seal = |message: Message| self.secret.seal(&encode(&message));
            while let Some(route) = peer.route(&self.brokers)
                && let Some(bytes) = &call.next_signal()
            {
                let signal = seal(Message::Signal { to: peer.id, bytes });
                self.brokers[route].publish(&peer.topic_to, &signal);
            }
            if probes {
                let hears_you = peer.is_heard_directly(self.now);
                call.send(&seal(Message::Probe { hears_you }));
            }
        }
    }
}
