//! Real sockets on loopback, through the broker of `cargo dev`. Each poll counts as 10 ms.

use super::room::{MAX_PEERS, Message};
use super::secret::{Secret, Topic, fresh_code};
use super::*;
use crate::link::{PeerId, encode};
use std::collections::BTreeSet;
use std::net::TcpListener;
use std::time::Instant;
use tickquad_base::rng::Rng;
use tickquad_broker::Broker;

const GAME: Config = Config::new("game");
const STEP: Duration = Duration::from_millis(10);

struct Machine {
    transport: Transport,
    arrivals: Vec<Arrival>,
}

impl Machine {
    fn new(game: &'static str, brokers: &[&str], room: Option<&str>) -> Self {
        let mut transport = Transport::new(&Config::new(game), brokers);
        let (room, arrivals) = (room.map(String::from), Vec::new());
        transport.command(Command::Open { room });
        Self {
            transport,
            arrivals,
        }
    }

    fn opened(&self) -> Option<(PeerId, String)> {
        self.arrivals.iter().find_map(|arrival| match arrival {
            Arrival::Opened { me, room, .. } => Some((*me, room.clone())),
            _ => None,
        })
    }

    fn send(&mut self, to: Option<PeerId>, text: &str) {
        let bytes = text.into();
        self.transport.command(Command::Send { to, bytes });
    }

    /// How many packets with this text have come.
    fn count(&self, text: &str) -> usize {
        let is_it =
            |it: &&Arrival| matches!(it, Arrival::Packet { bytes, .. } if bytes == text.as_bytes());
        self.arrivals.iter().filter(is_it).count()
    }
}

fn until(machines: &mut [Machine], mut is_done: impl FnMut(&mut [Machine]) -> bool) {
    let start = Instant::now();
    while !is_done(machines) {
        assert!(start.elapsed().as_secs() < 60, "gave up waiting");
        for machine in &mut *machines {
            machine.arrivals.extend(machine.transport.advance(STEP));
        }
        std::thread::sleep(STEP / 2);
    }
}

/// Each machine sends `text` to all, until each has had it from every other.
fn all_hear(machines: &mut [Machine], text: &str) {
    until(machines, |machines| {
        let others = machines.len() - 1;
        for (at, machine) in machines.iter_mut().enumerate() {
            machine.send(None, &format!("{text} {at}"));
        }
        machines.iter().all(|machine| {
            let heard = (0..=others).filter(|at| machine.count(&format!("{text} {at}")) > 0);
            heard.count() == others
        })
    });
}

fn broker() -> Broker {
    Broker::start(Duration::ZERO).unwrap()
}

#[test]
fn a_code_leads_to_its_room_however_it_is_typed() {
    let broker = broker();
    let join = |game, room| Machine::new(game, &[broker.url()], room);
    let mut machines = vec![join("game", None)];
    until(&mut machines, |all| all[0].opened().is_some());
    let (_, code) = machines[0].opened().unwrap();
    let typed = code.to_lowercase().replace('-', "");
    let pasted = format!("\u{201c}{}\u{201d}\r\n", code.replace('-', " \u{2013} "));
    machines.extend([join("game", Some(&typed)), join("game", Some(&pasted))]);
    all_hear(&mut machines, "hello");

    machines.extend([join("sequel", Some(&code)), join("game", None)]);
    until(&mut machines, |all| {
        all.iter().all(|it| it.opened().is_some())
    });
    let (second, _) = machines[1].opened().unwrap();
    machines[0].send(Some(second), "whisper");
    machines[0].send(None, "shout");
    until(&mut machines, |all| {
        all[1..3].iter().all(|it| it.count("shout") > 0)
    });
    let counts = |text| Vec::from_iter(machines.iter().map(|it| it.count(text)));
    assert_eq!(counts("whisper"), [0, 1, 0, 0, 0]);
    assert_eq!(counts("shout"), [0, 1, 1, 0, 0]);
}

#[test]
fn any_other_text_is_a_room_of_its_own() {
    let names = ["", "!", "?", "1-12", "11-2", "a", "A", "tq/#", "部屋"];
    let topics = names.map(|name| Secret::new("game", name).topic(Topic::Greetings));
    assert_eq!(BTreeSet::from(topics).len(), names.len());
}

#[test]
fn a_room_outlasts_its_connections_and_its_first_broker() {
    let (first, second) = (broker(), broker());
    let join = |brokers: &[&str]| Machine::new("game", brokers, Some("room"));
    let both = [first.url(), second.url()];
    let mut machines = [join(&both), join(&both), join(&[second.url()])];
    all_hear(&mut machines, "before");
    machines[0].send(None, "once");
    until(&mut machines, |all| {
        all[1..].iter().all(|it| it.count("once") > 0)
    });
    drop(first);
    second.hang_up();
    all_hear(&mut machines, "after");
    assert_eq!(machines[1].count("once"), 1);
    let mut news = machines[0].arrivals.clone();
    news.retain(|it| !matches!(it, Arrival::Packet { .. }));
    assert!(matches!(
        news[..2],
        [Arrival::Available, Arrival::Opened { .. }]
    ));
    assert_eq!(
        news[2..],
        [false, true].map(|is_up| Arrival::Broker { is_up })
    );
}

#[test]
fn nothing_is_contacted_before_a_room_opens_and_silence_is_reported() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    silent.set_nonblocking(true).unwrap();
    let url = format!("ws://{}", silent.local_addr().unwrap());
    assert_eq!(Transport::new(&GAME, &[]).poll(), []);
    let mut transport = Transport::new(&GAME, &[&url, "no address"]);
    assert_eq!(transport.advance(PATIENCE), [Arrival::Available]);
    assert!(silent.accept().is_err());

    transport.command(Command::Open { room: None });
    let arrivals = (0..=PATIENCE.as_secs()).flat_map(|_| transport.advance(STEP * 100));
    assert_eq!(Vec::from_iter(arrivals), [Arrival::Unreachable]);
    let (to, bytes) = (None, Vec::new());
    transport.command(Command::Send { to, bytes });
    assert_eq!(transport.poll(), [Arrival::Closed]);
}

#[test]
fn codes_and_nonces_never_repeat_and_a_broker_learns_nothing() {
    let codes = BTreeSet::from_iter((0..1000).map(|_| fresh_code()));
    assert_eq!(codes.len(), 1000);
    assert!(codes.iter().all(|code| code.len() == 14));
    assert_eq!(
        BTreeSet::from_iter(codes.iter().flat_map(|it| it.chars())).len(),
        33
    );

    let [mut one, mut other] = [(); 2].map(|()| Secret::new("game", "ABCD-EFGH-JKLM"));
    let sealed = [one.seal(b"jump"), one.seal(b"jump"), other.seal(b"jump")];
    assert_eq!(
        BTreeSet::from_iter(sealed.iter().map(|it| &it[..12])).len(),
        3
    );
    assert!(!sealed.concat().windows(4).any(|part| part == b"jump"));
    assert_eq!(other.open(&sealed[0]).unwrap().1, b"jump");
    assert_eq!(Secret::new("game", "ABCD-EFGH-JKLN").open(&sealed[0]), None);
    // Worked out with Python's hmac. If it changes, two versions of a game no longer meet.
    assert_eq!(one.topic(Topic::Greetings), "tq/f8daf824ed");
}

#[test]
fn a_changed_or_repeated_message_is_dropped_and_no_message_does_harm() {
    let mut room = Room::new(&GAME, "room".into(), &["ws://unused.test".into()]);
    let mut friend = Secret::new("game", "room");
    let packet = |bytes| encode(&Message::Packet { to: None, bytes });
    let sealed = friend.seal(&packet(b"jump"));
    for at in 0..sealed.len() {
        let mut changed = sealed.clone();
        changed[at] ^= 1;
        assert_eq!(room.receive(Some(0), &changed), None);
        assert_eq!(room.receive(Some(0), &sealed[..at]), None);
    }
    assert!(room.peers.is_empty());
    let (from, bytes) = (friend.me(), b"jump".into());
    assert_eq!(
        room.receive(Some(0), &sealed),
        Some(Arrival::Packet { from, bytes })
    );
    assert_eq!(room.receive(Some(0), &sealed), None);
    assert_eq!(
        room.receive(None, &friend.seal(&packet(&[0; MAX_PACKET + 1]))),
        None
    );

    // These have the right key, so they reach the reader.
    let (mut rng, mut packets) = (Rng::new(1), 0);
    for _ in 0..100 {
        let mut stranger = Secret::new("game", "room");
        for _ in 0..20 {
            let mut message = packet(b"jump");
            let at = rng.next_u32() as usize % message.len();
            message[at] = [rng.next_u32() % 6, rng.next_u32()][at % 2] as u8;
            packets += room.receive(Some(0), &stranger.seal(&message)).iter().len();
        }
    }
    assert!(packets > 50);
    assert_eq!(room.peers.len(), MAX_PEERS);
}

#[test]
fn a_machine_that_stalled_gets_a_bounded_backlog() {
    let broker = broker();
    let mut machines = [(); 3].map(|()| Machine::new("game", &[broker.url()], Some("room")));
    all_hear(&mut machines, "before");
    (0..3 * MAX_ARRIVALS).for_each(|_| machines[0].send(None, "old"));
    machines[0].send(None, "new");
    until(&mut machines[..2], |awake| awake[1].count("new") > 0);
    let backlog = machines[2].transport.advance(STEP);
    assert_eq!(backlog.len(), MAX_ARRIVALS);
}
