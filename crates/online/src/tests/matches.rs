use super::trial::{RATE, Trial, stormy_match};
use crate::network::Conditions;
use crate::room::{Room, Way};
use crate::status::{Problem, Status};
use crate::timeline::INPUT_DELAY;

const POOR: Conditions = Conditions {
    delay: 0.07,
    jitter: 0.03,
    loss: 0.1,
};

/// A match that has been going for some seconds. Machine 0 is the host, and has seat 0.
pub fn under_way(players: &[usize], conditions: Conditions) -> Trial {
    let mut trial = Trial::new(1, players, conditions, true);
    trial.enter(0);
    trial.run(2 * RATE);
    (1..players.len()).for_each(|machine| trial.enter(machine));
    trial.run(3 * RATE);
    trial.verify().unwrap();
    trial
}

fn room(trial: &Trial, machine: usize) -> &Room {
    trial.machines[machine].room.as_ref().unwrap()
}

/// For how many ticks each seat has been empty.
fn absences(trial: &Trial, machine: usize) -> [usize; 4] {
    let past = &trial.machines[machine].toy.past;
    [0, 1, 2, 3].map(|seat| past.iter().filter(|row| !row[seat].is_present).count())
}

/// Checks that these machines never stalled, and never lost a tick that they had confirmed.
fn assert_undisturbed(trial: &Trial, machines: &[usize]) {
    for &index in machines {
        let machine = &trial.machines[index];
        let loads = u32::from(index != 0);
        assert_eq!(
            (machine.stalled, machine.toy.loads),
            (0, loads),
            "machine {index}"
        );
    }
}

#[test]
fn stormy_matches_end_as_their_input_does_offline() {
    // In the last ones, a machine follows a host with a shorter log, or opens its room twice.
    (0..8)
        .chain([65, 136, 98, 99])
        .try_for_each(stormy_match)
        .unwrap();
}

#[test]
fn nobody_stalls_or_goes_missing_at_300_ms_with_a_fifth_lost() {
    let (delay, jitter, loss) = (0.25, 0.05, 0.2);
    let mut trial = Trial::new(
        2,
        &[1; 4],
        Conditions {
            delay,
            jitter,
            loss,
        },
        true,
    );
    trial.enter(0);
    trial.run(2 * RATE);
    (1..4).for_each(|machine| trial.enter(machine));
    trial.run(20 * RATE);
    trial.verify().unwrap();
    assert_eq!(absences(&trial, 0), [0; 4]);
    assert_undisturbed(&trial, &[0, 1, 2, 3]);
}

#[test]
fn own_input_is_played_two_ticks_later_and_a_choice_only_once() {
    let mut trial = under_way(&[1, 1], POOR);
    trial.network.tick();
    let machine = &mut trial.machines[1];
    let (mut locals, tick) = (machine.locals(), machine.toy.now());
    locals.intents[0].choice = 7;
    machine
        .room
        .as_mut()
        .unwrap()
        .update(Vec::new(), locals, &mut machine.toy);
    trial.run(RATE);
    let rows = (0..).zip(trial.machines[0].toy.past.iter());
    let chosen = Vec::from_iter(rows.filter(|(_, row)| row[1].choice == 7).map(|it| it.0));
    assert_eq!((chosen, INPUT_DELAY), (vec![tick + 2], 2));
}

#[test]
fn the_rest_play_on_whoever_goes_and_however() {
    let ways: [fn(&mut Trial, usize); 4] = [
        |trial, machine| trial.leave(machine, true),
        |trial, machine| trial.leave(machine, false),
        |trial, machine| trial.machines[machine].is_hidden = true,
        |trial, machine| trial.network.cut_off(machine, true),
    ];
    for (go, gone) in ways.into_iter().flat_map(|go| [(go, 0), (go, 1)]) {
        let mut trial = under_way(&[1, 1, 1], POOR);
        let seat = room(&trial, gone).members().find(|it| it.local.is_some());
        go(&mut trial, gone);
        trial.run(8 * RATE);
        let jump = trial.machines[2].toy.deepest;
        assert!(jump < 30, "the match jumped back by {jump} ticks");
        let mut absent = absences(&trial, 2);
        assert!(std::mem::take(&mut absent[seat.unwrap().player as usize - 1]) > 6 * 60);
        assert_eq!(absent[..3], [0; 3]);

        if trial.machines[gone].room.is_none() {
            trial.enter(gone);
        }
        trial.machines[gone].is_hidden = false;
        trial.network.cut_off(gone, false);
        trial.run(4 * RATE);
        trial.verify().unwrap();
        assert_undisturbed(&trial, &[1 - gone, 2]);
    }
}

#[test]
fn of_two_the_one_who_played_on_keeps_the_match() {
    for hidden in 0..2 {
        let mut trial = under_way(&[1, 1], POOR);
        trial.machines[hidden].is_hidden = true;
        trial.run(8 * RATE);
        trial.machines[hidden].is_hidden = false;
        trial.run(2 * RATE);
        trial.verify().unwrap();
        assert_undisturbed(&trial, &[1 - hidden]);
    }
}

#[test]
fn a_host_who_pauses_is_absent_for_just_that_long() {
    let mut trial = under_way(&[2, 1, 1], POOR);
    trial.machines[0].is_paused = true;
    trial.run(200);
    trial.machines[0].is_paused = false;
    trial.run(RATE);
    trial.verify().unwrap();
    let absent = absences(&trial, 1);
    assert!((200..205).contains(&absent[0]) && absent[1..] == [absent[0], 0, 0]);
}

#[test]
fn a_broker_that_restarts_costs_nobody_a_tick() {
    let mut trial = under_way(&[1, 1, 1], POOR);
    trial.network.set_broker(false);
    trial.run(5 * RATE);
    trial.network.set_broker(true);
    trial.network.cut_off(2, true); // it finds the broker later
    trial.run(2 * RATE);
    trial.network.cut_off(2, false);
    trial.run(2 * RATE);
    trial.verify().unwrap();
    assert_eq!(absences(&trial, 0)[..3], [0; 3]);
    assert!(trial.machines.iter().all(|it| it.toy.loads <= 1));
}

#[test]
fn a_latecomer_gets_a_long_past_in_many_pieces() {
    let mut trial = Trial::new(3, &[3, 1], POOR, true);
    trial.starts_with = 3;
    trial.enter(0);
    trial.run(150 * RATE);
    trial.enter(1);
    trial.run(4 * RATE);
    trial.verify().unwrap();
    let [host, guest] = [0, 1].map(|machine| &trial.machines[machine].toy.past);
    assert!(trial.machines[0].bytes > 40_000 && guest.iter().zip(host.iter()).all(|(a, b)| a == b));
    assert_undisturbed(&trial, &[0]);
}

#[test]
fn a_slow_clock_keeps_up_and_holds_nobody_back() {
    let mut trial = under_way(&[1, 1], POOR);
    let began = trial.machines[1].toy.now();
    for _ in 0..20 {
        trial.run(49);
        trial.machines[0].is_hidden = true;
        trial.run(1);
        trial.machines[0].is_hidden = false;
    }
    let [slow, true_to_time] = [0, 1].map(|machine| trial.machines[machine].toy.now());
    assert!(slow.abs_diff(true_to_time) <= 3 && (true_to_time - began).abs_diff(1000) <= 3);
    assert_undisturbed(&trial, &[0, 1]);
}

#[test]
fn a_press_is_sent_again_only_where_packets_are_lost() {
    let packets = |loss| {
        let mut trial = under_way(
            &[1, 1],
            Conditions {
                loss,
                jitter: 0.0,
                ..POOR
            },
        );
        trial.machines[1].packets = 0;
        trial.run(10 * RATE);
        trial.machines[1].packets
    };
    let (clean, lossy) = (packets(0.0), packets(0.1));
    assert!(clean + 50 < lossy, "{clean} and {lossy}");
}

#[test]
fn members_show_their_ping() {
    let delay = 0.1;
    let trial = under_way(
        &[1, 2],
        Conditions {
            delay,
            ..Conditions::default()
        },
    );
    let members = room(&trial, 1).members();
    let seen = Vec::from_iter(members.map(|it| (it.player, it.local, it.is_host, it.ping)));
    let own = |local| (local + 1, Some(local), false, None);
    assert_eq!(seen, [(1, None, true, Some(200)), own(1), own(2)]);
}

#[test]
fn each_way_of_not_getting_in_is_named_within_seconds() {
    let refusal = |players: usize, code: &str, spoil: fn(&mut Trial)| {
        let mut trial = Trial::new(4, &[players, 1], POOR, false);
        trial.enter(0);
        trial.run(2 * RATE);
        spoil(&mut trial);
        trial.machines[1].room = Some(Room::new(Way::Join(code.into()), RATE));
        trial.run(4 * RATE);
        trial.machines[1].status()
    };
    let said = [
        refusal(1, "broom", |_| {}),
        refusal(4, "room", |_| {}),
        refusal(1, "room", |trial| trial.network.set_version(1, 5)),
        refusal(1, "room", |trial| trial.network.set_broker(false)),
    ];
    use Problem::*;
    assert_eq!(
        said,
        [NoSuchRoom, Full, OtherVersion, Unreachable].map(Status::Trouble)
    );
    assert_eq!(refusal(1, "room", |_| {}), Status::Playing);
}

#[test]
fn a_desync_stops_everyone_and_all_name_its_tick() {
    for flawed in 0..3 {
        let mut trial = under_way(&[1, 1, 1], POOR);
        trial.machines[flawed].toy.flaw = Some(250);
        trial.run(4 * RATE);
        for machine in &trial.machines {
            assert_eq!(
                machine.status(),
                Status::Trouble(Problem::Desync { tick: 250 })
            );
            assert!(machine.toy.now() < 250 + 2 * RATE);
        }
    }
}
