//! How many ticks an update plays, and whose input the host waits for.
//!
//! Clocks stay together because a machine that is behind plays an extra tick. None ever waits for
//! a slower one, so keeping time causes no stall.

use super::{Room, SILENCE, WINDOW};
use crate::peer::{FAR, Peer};
use crate::timeline::{Rules, Timeline};
use tickquad_record::round::Intents;

/// A machine that is this many ticks behind plays an extra one in every `GENTLY` updates.
const BEHIND: f32 = 1.0;
const GENTLY: u32 = 10;
/// The most extra ticks in an update, for one that is far behind.
const HURRY: f32 = 16.0;

// Times, in milliseconds.
/// How long the host waits for everyone to load a new match.
const MUSTER: u32 = 5000;
/// How much of the log is kept. A machine that has missed more fetches the state instead.
const KEPT: u32 = 5000;
/// How much is kept for one that is fetching it, or catching up afterwards.
const MOST_KEPT: u32 = 60_000;

impl Room {
    pub(super) fn play(&mut self, intents: Intents, rules: &mut dyn Rules) {
        let Some(mut timeline) = self.timeline.take() else {
            return;
        };
        let (now, end) = (timeline.now(), timeline.log.end());
        let wanted = now + self.steps(&timeline);
        let target = wanted.min(end + self.ticks(WINDOW)).max(now).max(end);
        for peer in &mut self.peers {
            peer.lead -= (target - now).saturating_sub(1) as f32;
        }
        timeline.take_own(intents, target, &Vec::from_iter(self.seats.of(self.me)));
        if self.is_host() {
            let is_awaited = |peer| self.is_awaited(peer, &timeline);
            let peers = self.seats.0.map(|seat| self.peer(seat?.peer));
            timeline.decide(target, peers.map(|peer| peer.is_some_and(is_awaited)));
        }
        timeline.play(target, rules);
        self.trim(&mut timeline);
        self.timeline = Some(timeline);
    }

    fn steps(&mut self, timeline: &Timeline) -> u32 {
        if self.download.is_some() || timeline.now() == 0 && !self.may_begin(timeline.id) {
            self.waited = self.waited.saturating_add(1);
            return 0;
        }
        self.voice.has_news |= timeline.now() == 0;
        let in_match = self
            .fellows()
            .filter(|peer| peer.progress_in(timeline.id).is_some());
        let behind = in_match.map(|peer| peer.lead).fold(0.0, f32::max);
        if behind > FAR || timeline.now() == 0 {
            1 + behind.min(HURRY) as u32
        } else {
            1 + u32::from(behind > BEHIND && self.clock.is_multiple_of(GENTLY))
        }
    }

    /// The host begins when everyone has the match, and the others when they hear that it has.
    fn may_begin(&self, id: u32) -> bool {
        let has_begun = |peer: &Peer| peer.progress_in(id).is_some_and(|it| it.played > 0);
        let is_mustered = || self.have_fellows_confirmed(id, 0) || self.waited > self.ticks(MUSTER);
        self.fellows().any(has_begun) || self.is_host() && is_mustered()
    }

    fn is_awaited(&self, peer: &Peer, timeline: &Timeline) -> bool {
        let keeps_up = peer.lead > -(self.ticks(SILENCE) as f32);
        // One that has confirmed more, under another host, will not send those ticks again.
        let progress = peer.progress_in(timeline.id);
        let has_more_to_send = progress.is_some_and(|it| it.confirmed <= timeline.log.end());
        self.is_fellow(peer) && keeps_up && has_more_to_send
    }

    fn trim(&mut self, timeline: &mut Timeline) {
        let (start, end) = (timeline.log.start(), timeline.log.end());
        let followers = self
            .followers()
            .filter_map(|peer| peer.progress_in(timeline.id));
        let needed = followers.map(|progress| progress.confirmed);
        let needed = needed.chain(self.parcel.as_ref().map(|parcel| parcel.tick));
        let usual = end.saturating_sub(self.ticks(KEPT));
        let first = needed.filter(|&tick| tick >= start).fold(usual, u32::min);
        let first = first.max(end.saturating_sub(self.ticks(MOST_KEPT)));
        timeline.log.forget_before(first);

        let longest_idle = self.ticks(WINDOW);
        self.parcel.take_if(|parcel| {
            parcel.idle += 1;
            parcel.idle > longest_idle || parcel.tick < first
        });
    }
}
