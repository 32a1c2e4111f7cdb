//! The runner's side of online play. `no_online.rs` has the same calls for a game without it.

use super::{crash, flags::Flags};
use crate::sim::Simulation;
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform::{self, CrashPlace};
use tickquad_online::link::CHANNEL;
use tickquad_online::script::{DOOR, Order, Report};
use tickquad_online::status::Problem;
use tickquad_online::timeline::{pack, unpack};
use tickquad_online::transport::Transport;
use tickquad_record::door::{Doors, Letter};
use tickquad_record::input::Event;

/// Gives the game the orders of `--online`, and acts on its reports.
pub(super) struct Attendant {
    orders: Vec<Order>,
    /// Whether the game has yet to show that it takes orders.
    is_ignored: bool,
    /// Whether nobody is there to read a message on the screen.
    is_unattended: bool,
    has_reached_goal: bool,
    place: CrashPlace,
}

impl Attendant {
    pub fn new(config: &Config, doors: &mut Doors) -> Self {
        doors.add(CHANNEL, Transport::new(config, config.brokers));
        Self {
            orders: Vec::new(),
            is_ignored: false,
            is_unattended: false,
            has_reached_goal: false,
            place: CrashPlace::WithSaves,
        }
    }

    pub fn follow(&mut self, flags: &Flags, config: &Config) -> Result<()> {
        self.place = crash::place(flags);
        let Some(room) = flags.online.clone() else {
            return Ok(());
        };
        if config.brokers.is_empty() {
            return Err(Error::new(
                "--online",
                "game.toml lists no broker, so add --broker URL",
            ));
        }
        let players = flags.players.unwrap_or(2);
        let goal = flags
            .ticks
            .map(|ticks| Order::Reach(ticks.try_into().unwrap_or(u32::MAX)));
        self.orders = vec![Order::Meet { room, players }, Order::Monkeys(flags.monkey)];
        self.orders.extend(goal);
        (self.is_ignored, self.is_unattended) = (true, flags.ticks.is_some());
        Ok(())
    }

    /// Adds the events that bring the orders to the next tick.
    pub fn give_orders(&mut self, simulation: &Simulation, events: &mut Vec<Event>) {
        for order in self.orders.drain(..) {
            let letter = Letter::new(DOOR, &pack(&order));
            events.push(simulation.replay.borrow().start.mail.add(letter));
        }
    }

    /// Takes the last tick's reports. Returns the tick at which the run is to end, if that is new.
    pub fn take_reports(&mut self, simulation: &mut Simulation) -> Result<Option<u64>> {
        let sent = &mut simulation.tick.requests.sent;
        let letters = Vec::from_iter(sent.extract_if(.., |letter| *letter.door == *DOOR));
        let mut last_tick = None;
        for report in letters.iter().filter_map(|letter| unpack(&letter.message)) {
            match report {
                Report::Heard => self.is_ignored = false,
                Report::Reached { ticks, hash } if !self.has_reached_goal => {
                    platform::print(&format!("round ticks={ticks} hash={hash:016x}"));
                    self.has_reached_goal = true;
                    // The others may not have heard yet that we got there.
                    let tick = &simulation.tick;
                    last_tick = Some(tick.count + u64::from(tick.ticks_in(1.0)));
                }
                Report::Reached { .. } => {}
                Report::Trouble(problem) => self.tell(problem, simulation)?,
            }
        }
        if self.is_ignored {
            let why = "the game must call `Online::update` in every tick, from the first";
            return Err(Error::new("--online", why));
        }
        Ok(last_tick)
    }

    fn tell(&self, problem: Problem, simulation: &Simulation) -> Result<()> {
        if let Problem::Desync { tick } = problem {
            let message = format!(
                "The games went out of step in tick {tick} of the round. To find the field that \
                 differs, run the game with --check --replay FILE."
            );
            platform::warn(&message);
            let (replay, game) = (simulation.replay_file(), simulation.tick.config.id);
            platform::report_panic(&message, Some(&replay), game, &self.place);
        }
        match self.is_unattended {
            true => Err(Error::new("--online", problem.message())),
            false => Ok(()),
        }
    }
}
