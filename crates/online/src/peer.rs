//! What one machine knows of another.

use crate::link::PeerId;
use crate::packet::{Beat, Progress};
use serde::{Deserialize, Serialize};

/// Clocks that are this many ticks apart are brought together at once, rather than gently.
pub(crate) const FAR: f32 = 12.0;
/// How much of a new measurement counts.
const WEIGHT: f32 = 0.15;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Peer {
    pub id: PeerId,
    /// The newest, with its clock counted on since.
    pub beat: Beat,
    /// The clock that the beat came with.
    pub heard_clock: u32,
    /// The ticks since its last packet.
    pub silence: u32,
    pub has_left: bool,
    /// In ticks.
    pub round_trip: Option<f32>,
    /// How many ticks its match is ahead of ours.
    pub lead: f32,
    /// The parcel and the pieces that it has just asked for.
    pub asked: Option<(u32, Vec<u16>)>,
}

impl Peer {
    /// How far it is in the match `id`, if it is in that.
    pub fn progress_in(&self, id: u32) -> Option<Progress> {
        self.beat.progress.filter(|progress| progress.id == id)
    }

    pub fn measure_round_trip(&mut self, ticks: f32) {
        // A packet that waited in a hidden tab says little about the network.
        let step = |old: f32| old + (ticks - old).min(FAR) * 2.0 * WEIGHT;
        self.round_trip = Some(self.round_trip.map_or(ticks, step));
    }

    /// Takes in that it had `played` ticks when it sent the beat which arrives at our tick `now`.
    pub fn measure_lead(&mut self, played: u32, now: u32) {
        // At tick 0 it is waiting for the start, and so has not moved on since.
        let on_the_way = self.round_trip.filter(|_| played > 0).unwrap_or(0.0) / 2.0;
        let lead = (i64::from(played) - i64::from(now)) as f32 + on_the_way;
        if played.min(now) < FAR as u32 || (lead - self.lead).abs() > FAR {
            self.lead = lead;
        } else {
            self.lead += (lead - self.lead) * WEIGHT;
        }
    }
}
