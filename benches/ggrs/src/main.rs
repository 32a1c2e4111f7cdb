//! Our rollback beside ggrs's, with the same monkeys on the same simulated network.
//!
//! Both delay a player's own input by two ticks. It counts, so the build's speed does not matter.

#[allow(dead_code)] // the tests use the rest
#[path = "../../../crates/online/src/tests/trial.rs"]
mod trial;

use ggrs::{GgrsEvent, GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;
use tickquad_online::link::{Arrival, Command, PeerId};
use tickquad_online::network::{Conditions, Network};
use tickquad_record::round::Intent;
use trial::{RATE, Trial};

const NETWORK: Conditions = Conditions {
    delay: 0.1,
    jitter: 0.0,
    loss: 0.05,
};
const SEEDS: u64 = 5;
const TICKS: u32 = 60 * RATE;
/// Time to meet, which is not counted.
const WARM_UP: u32 = 8 * RATE;

/// Summed over the machines. Bytes and packets count once for each machine that they go to.
#[derive(Clone, Copy, Default)]
struct Tally {
    stalled: usize,
    replayed: usize,
    packets: usize,
    bytes: usize,
}

fn ours(seed: u64, players: usize, has_sticks: bool, tally: &mut Tally) {
    let mut trial = Trial::new(seed, &vec![1; players], NETWORK, has_sticks);
    (0..players).for_each(|machine| trial.enter(machine));
    trial.run(WARM_UP);
    for machine in &mut trial.machines {
        (
            machine.stalled,
            machine.toy.replayed,
            machine.packets,
            machine.bytes,
        ) = (0, 0, 0, 0);
    }
    trial.run(TICKS);
    trial.verify().unwrap();
    for machine in trial.machines {
        tally.stalled += machine.stalled as usize;
        tally.replayed += machine.toy.replayed;
        tally.packets += machine.packets * (players - 1);
        tally.bytes += machine.bytes * (players - 1);
    }
}

struct Types;

impl ggrs::Config for Types {
    type Input = Intent;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = ();
    type Address = PeerId;
}

struct Socket(usize, Rc<RefCell<(Network, Tally)>>);

impl ggrs::NonBlockingSocket<PeerId> for Socket {
    fn send_to(&mut self, message: &Message, &to: &PeerId) {
        // As its own UDP socket writes them.
        let bytes = bincode::serialize(message).unwrap();
        let (network, tally) = &mut *self.1.borrow_mut();
        tally.packets += 1;
        tally.bytes += bytes.len();
        network.command(
            self.0,
            Command::Send {
                to: Some(to),
                bytes,
            },
        );
    }

    fn receive_all_messages(&mut self) -> Vec<(PeerId, Message)> {
        let arrivals = self.1.borrow_mut().0.receive(self.0).into_iter();
        let read = |arrival| match arrival {
            Arrival::Packet { from, bytes } => Some((from, bincode::deserialize(&bytes).unwrap())),
            _ => None,
        };
        arrivals.filter_map(read).collect()
    }
}

/// `window` is how many ticks it may predict.
fn theirs(seed: u64, players: usize, has_sticks: bool, window: usize, tally: &mut Tally) {
    let Trial {
        mut network,
        mut machines,
        ..
    } = Trial::new(seed, &vec![1; players], NETWORK, has_sticks);
    let ids = Vec::from_iter((0..players).map(|machine| {
        network.command(
            machine,
            Command::Open {
                room: Some("room".into()),
            },
        );
        match network.receive(machine)[..] {
            [Arrival::Opened { me, .. }] => me,
            _ => unreachable!(),
        }
    }));
    let shared = Rc::new(RefCell::new((network, *tally)));
    let open = |own: usize| -> P2PSession<Types> {
        let builder = SessionBuilder::new().with_num_players(players).unwrap();
        let mut builder = builder
            .with_input_delay(2)
            .with_max_prediction_window(window);
        for (player, &id) in ids.iter().enumerate() {
            let kind = if player == own {
                PlayerType::Local
            } else {
                PlayerType::Remote(id)
            };
            builder = builder.add_player(kind, player).unwrap();
        }
        builder
            .start_p2p_session(Socket(own, shared.clone()))
            .unwrap()
    };
    let (mut sessions, mut waits) = (Vec::from_iter((0..players).map(open)), vec![0; players]);
    for tick in 0..WARM_UP + TICKS {
        if tick == WARM_UP {
            assert!(
                sessions
                    .iter()
                    .all(|it| it.current_state() == SessionState::Running)
            );
            shared.borrow_mut().1 = *tally;
        }
        shared.borrow_mut().0.tick();
        instant::advance(Duration::from_secs(1) / RATE);
        for (own, session) in sessions.iter_mut().enumerate() {
            let intent = machines[own].locals().intents[0];
            let (moved, played) = step(session, own, intent, &mut waits[own]);
            let tally = &mut shared.borrow_mut().1;
            tally.stalled += 1 - moved;
            tally.replayed += played - moved;
        }
    }
    *tally = shared.borrow().1;
}

/// Returns how far the session moved on, and how many ticks it played to do so.
fn step(
    session: &mut P2PSession<Types>,
    own: usize,
    intent: Intent,
    wait: &mut u32,
) -> (usize, usize) {
    session.poll_remote_clients();
    for event in session.events() {
        if let GgrsEvent::WaitRecommendation { skip_frames } = event {
            *wait = skip_frames;
        }
    }
    if *wait > 0 || session.current_state() != SessionState::Running {
        *wait = wait.saturating_sub(1);
        return (0, 0);
    }
    let (before, mut played) = (session.current_frame(), 0);
    session.add_local_input(own, intent).unwrap();
    for request in session.advance_frame().unwrap() {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(()), None),
            GgrsRequest::LoadGameState { .. } => {}
            GgrsRequest::AdvanceFrame { .. } => played += 1,
        }
    }
    ((session.current_frame() - before) as usize, played)
}

fn main() {
    println!("For each machine and minute, at 100 ms each way and 5% loss:");
    println!("players  input    library          stalled  played again  packets/s  bytes/s");
    let mut misses = 0;
    for (players, has_sticks) in [(2, false), (4, false), (2, true), (4, true)] {
        let mut tallies = [Tally::default(); 3];
        for seed in 0..SEEDS {
            ours(seed, players, has_sticks, &mut tallies[0]);
            theirs(seed, players, has_sticks, 8, &mut tallies[1]);
            theirs(seed, players, has_sticks, 32, &mut tallies[2]);
        }
        let input = if has_sticks { "sticks" } else { "buttons" };
        let each = |count: usize| count as f32 / (players as u64 * SEEDS) as f32;
        for (name, tally) in ["tickquad", "ggrs, window 8", "ggrs, window 32"]
            .iter()
            .zip(tallies)
        {
            let (stalled, replayed) = (each(tally.stalled), each(tally.replayed));
            let (packets, bytes) = (each(tally.packets) / 60.0, each(tally.bytes) / 60.0);
            println!(
                "{players:7}  {input:7}  {name:15} {stalled:8.1} {replayed:13.0} {packets:10.0} {bytes:8.0}"
            );
        }
        // With buttons both play again only what they must, and chance moves that by under 1%.
        let is_no_worse = |it: &Tally| {
            tallies[0].stalled <= it.stalled && tallies[0].replayed <= it.replayed * 101 / 100
        };
        misses += usize::from(!tallies.iter().all(is_no_worse));
    }
    assert_eq!(misses, 0, "tickquad stalled more, or played more again");
}
