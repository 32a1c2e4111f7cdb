use super::matches::under_way;
use super::trial::{Monkey, RATE};
use crate::link::{Arrival, Command, MAX_PACKET, encode};
use crate::network::Conditions;
use crate::once::Once;
use crate::packet::{self, Message, Refusal};
use crate::span::Span;
use tickquad_base::rng::Rng;

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    // The version stays, or nothing would be read.
    let at = rng.range(4..bytes.len().max(5) as i32) as usize;
    match rng.range(0..5) {
        _ if bytes.len() <= at => bytes.push(rng.next_u32() as u8),
        0 => bytes[at] ^= 1 << rng.range(0..8),
        1 => bytes[at] = rng.next_u32() as u8,
        2 => bytes.truncate(at),
        3 => _ = bytes.remove(at),
        // The largest numbers, which as lengths would take gigabytes.
        _ => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, rng.range(0..16) as u8])),
    }
}

#[test]
fn mutated_packets_crash_nobody_and_take_little_memory() {
    let mut trial = under_way(&[1, 1, 1], Conditions::default());
    trial.sent = Some(Vec::new());
    trial.leave(2, true);
    trial.enter(2);
    trial.run(2);
    let rooms = trial.machines.clone(); // a host, a follower, and one that has yet to load
    trial.run(RATE);
    trial.machines[1].toy.flaw = Some(trial.machines[1].toy.now() + 1);
    trial.run(RATE / 2);
    let sent = trial.sent.unwrap();
    let messages = sent
        .iter()
        .flat_map(|(_, bytes)| packet::read(0, bytes).unwrap());
    let kinds = std::collections::HashSet::<_>::from_iter(messages.map(|it| encode(&it)[0]));
    assert_eq!(kinds.len(), 6, "all but Bye, which has no bytes to spoil");

    let id_of = |machine: usize| rooms[machine].room.as_ref().unwrap().me();
    for seed in 0..90 {
        let (mut rng, mut machine) = (Rng::new(seed), rooms[seed as usize % 3].clone());
        for (sender, bytes) in &sent {
            let mut bytes = bytes.clone();
            (0..rng.range(0..3)).for_each(|_| mutate(&mut bytes, &mut rng));
            let from = if rng.chance(0.1) {
                rng.next_u32()
            } else {
                id_of(*sender)
            };
            let (locals, arrivals) = (machine.locals(), vec![Arrival::Packet { from, bytes }]);
            let room = machine.room.as_mut().unwrap();
            for command in room.update(arrivals, locals, &mut machine.toy) {
                assert!(
                    !matches!(command, Command::Send { bytes, .. } if bytes.len() > MAX_PACKET)
                );
            }
        }
        assert!(encode(&machine.room).len() < 100_000 && machine.toy.predicted.len() <= 120);
    }
}

#[test]
fn a_packet_past_a_limit_is_refused() {
    let read = |message| packet::read(7, &packet::write(7, &[message])[0]).map(|_| ());
    let ask = |count| Message::Ask {
        sum: 0,
        pieces: vec![0; count],
    };
    let desync = |tick, count| Message::Desync {
        id: 0,
        tick,
        hashes: vec![0; count],
    };
    assert_eq!(
        [read(ask(32)), read(desync(1 << 30, 200))],
        [Ok(()), Ok(())]
    );
    for message in [ask(33), desync(0, 201), desync((1 << 30) + 1, 0), ask(1100)] {
        assert_eq!(read(message), Err(Refusal::Malformed));
    }
    let byes = packet::write(7, &vec![Message::Bye; 17]);
    assert_eq!(packet::read(7, &byes[0]).unwrap().len(), 16);
    assert_eq!(
        packet::read(7, &[&byes[0], &byes[1][4..]].concat()),
        Err(Refusal::Malformed)
    );
    assert_eq!(packet::read(8, &byes[0]), Err(Refusal::OtherVersion));
}

#[test]
fn spans_give_back_their_input_and_fit_in_packets() {
    let mut monkeys = [0, 1, 2, 3].map(|seed| Monkey::new(seed, true));
    let mut rows = Vec::from_iter((0..500).map(|_| monkeys.each_mut().map(Monkey::play)));
    rows.resize(1100, Default::default());
    let spans = Vec::from_iter(Span::pack(9, rows.iter().copied()));
    assert!(spans.iter().all(|span| encode(span).len() < MAX_PACKET / 2));
    assert!(
        spans
            .iter()
            .flat_map(|span| span.unpack().unwrap())
            .eq(rows)
    );
    assert_eq!(spans.last().unwrap().end(), 1109);
}

#[test]
fn an_effect_that_a_correction_moves_is_given_once() {
    let mut once = Once::default();
    assert!(once.is_new(10, 1, 30) && once.is_new(12, 1, 30));
    once.rewind(11);
    let asked = [(11, 2), (15, 1), (16, 1)].map(|(tick, kind)| once.is_new(tick, kind, 30));
    assert_eq!(asked, [true, false, true]);
    once.rewind(16);
    assert!(
        once.is_new(50, 1, 30),
        "this is too late to be the same one"
    );
}
