//! What `online.rs` is to a game without the feature `online`.

use super::flags::Flags;
use crate::sim::Simulation;
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_record::door::Doors;
use tickquad_record::input::Event;

pub(super) struct Attendant;

impl Attendant {
    pub fn new(_: &Config, _: &mut Doors) -> Self {
        Self
    }

    pub fn follow(&mut self, flags: &Flags, _: &Config) -> Result<()> {
        let refusal = || {
            Error::new(
                "--online",
                "this game does not have tickquad's feature `online`",
            )
        };
        flags.online.as_ref().map_or(Ok(()), |_| Err(refusal()))
    }

    pub fn give_orders(&mut self, _: &Simulation, _: &mut Vec<Event>) {}

    pub fn take_reports(&mut self, _: &mut Simulation) -> Result<Option<u64>> {
        Ok(None)
    }
}
