//! Who the host is, and whom it seats.

use super::{Room, SILENCE};
use crate::link::PeerId;
use crate::packet::{Claim, Progress};
use crate::peer::Peer;
use crate::status::Problem;
use crate::timeline::Timeline;

// Times, in milliseconds.
/// How long a newcomer listens before it makes the room, if it may.
const SEARCH: u32 = 1500;
/// How long one that may not listens before it tells the player.
const GIVE_UP: u32 = 3000;
/// After this long without its host, a machine follows any other.
const ORPHANED: u32 = 750;
/// After this long it takes over, although another should have.
const ABANDONED: u32 = 3000;

impl Room {
    pub(super) fn search_problem(&self) -> Option<Problem> {
        // After a crash, one of the four is this player's own past self, until it is missed.
        if self.shut_out > self.ticks(2 * SILENCE) {
            return Some(Problem::Full);
        }
        let is_lost = self.host == 0 && self.unled >= self.ticks(GIVE_UP);
        is_lost.then(|| self.doubt.unwrap_or(Problem::NoSuchRoom))
    }

    /// Takes the beat of a machine that says that it is the host.
    pub(super) fn hear_claim(&mut self, from: PeerId, claim: &Claim, progress: Option<Progress>) {
        let has_given_way = |host: &Peer| host.has_left || host.beat.claim.is_none();
        let is_free = self.host == 0
            || self.unled >= self.ticks(ORPHANED)
            || self.peer(self.host).is_some_and(has_given_way);
        let would_lose_match = progress.is_none() && self.timeline.is_some();
        if from != self.host && !self.is_host() && is_free && !would_lose_match {
            self.follow(from);
        }
        if from != self.host {
            return;
        }
        (self.term, self.seats, self.unled) = (claim.term, claim.seats, 0);
        let is_behind = |theirs| !self.shares_past(theirs, claim.oldest);
        if self.seats.has(self.me) && progress.is_some_and(is_behind) {
            self.fetch();
        }
    }

    /// Whether the host's rows can bring us to where it is, as far as its beat shows.
    fn shares_past(&self, theirs: Progress, oldest: u32) -> bool {
        self.timeline
            .as_ref()
            .is_some_and(|Timeline { id, log, .. }| {
                let ours = log.after(theirs.confirmed);
                let agrees = ours.is_none_or(|ours| ours.stamp.chain == theirs.stamp.chain);
                let newest = theirs.confirmed + self.ticks(SILENCE); // a beat can be late
                *id == theirs.id && (oldest..=newest).contains(&log.end()) && agrees
            })
    }

    pub(super) fn fetch(&mut self) {
        self.voice.has_news |= self.download.is_none();
        self.download.get_or_insert_default();
    }

    fn follow(&mut self, host: PeerId) {
        (self.host, self.unled, self.outranked) = (host, 0, 0);
        (self.parcel, self.download, self.voice.has_news) = (None, None, true);
    }

    pub(super) fn settle_who_hosts(&mut self) {
        if self.is_host() {
            self.give_way_if_outranked();
        } else if self.host == 0 {
            let is_other_version = self.doubt == Some(Problem::OtherVersion);
            if is_other_version && self.unled >= self.ticks(SEARCH) {
                self.fail(Problem::OtherVersion);
            } else if self.may_make && self.unled >= self.ticks(SEARCH) {
                self.follow(self.me);
            }
        } else if self.unled >= self.ticks(SILENCE) && self.is_heir() {
            self.term = self.term.saturating_add(1);
            self.follow(self.me);
        }
    }

    /// The longest log has all that any of the others has confirmed, so none of them loses a tick.
    fn is_heir(&self) -> bool {
        let timeline = self.timeline.as_ref().filter(|_| self.download.is_none());
        let ours = (timeline.map(|timeline| timeline.confirmed), self.me);
        let theirs = |peer: &Peer| (peer.beat.progress.map(|it| it.confirmed), peer.id);
        self.fellows().all(|peer| theirs(peer) < ours) || self.unled >= self.ticks(ABANDONED)
    }

    pub(super) fn followers(&self) -> impl Iterator<Item = &Peer> {
        self.fellows().filter(|peer| peer.beat.host == self.me)
    }

    fn give_way_if_outranked(&mut self) {
        let mut rivals = self.peers.iter().filter(|peer| self.is_alive(peer));
        let better = rivals.find_map(|peer| Some((peer.id, self.outranked_by(peer)?)));
        let Some((rival, is_sure)) = better else {
            self.outranked = 0;
            return;
        };
        self.outranked += 1;
        if is_sure || self.outranked > self.ticks(SILENCE + SILENCE / 2) {
            self.follow(rival);
        }
    }

    /// Of two hosts, the one with a match stays. Next counts having more machines, then having played
    /// much more, and then being the newer. If `peer` is such a host, this says whether that is sure.
    fn outranked_by(&self, peer: &Peer) -> Option<bool> {
        let claim = peer.beat.claim.as_ref()?;
        let shared = self
            .timeline
            .as_ref()
            .and_then(|it| peer.progress_in(it.id));
        let lead = shared.map_or(0.0, |_| peer.lead / self.tick_rate as f32);
        // The margins differ so that the two never both think that they should stay.
        let (is_ahead, is_behind) = (lead > 2.5, lead < -4.0);
        let followers = self.followers().count() as u8;
        let ours = (
            self.timeline.is_some(),
            followers,
            is_behind,
            self.term,
            self.me,
        );
        let theirs = (
            peer.beat.progress.is_some(),
            claim.followers,
            is_ahead,
            claim.term,
            peer.id,
        );
        // A host that has slept still counts the followers that it had, until it misses them.
        let is_sure = is_ahead || claim.term >= self.term && !is_behind;
        (theirs > ours).then_some(is_sure)
    }

    pub(super) fn seat_players(&mut self, own: u8) {
        let is_shut_out = self.seats.is_full() && !self.seats.has(self.me);
        self.shut_out = if is_shut_out {
            self.shut_out.saturating_add(1)
        } else {
            0
        };
        if !self.is_host() {
            return;
        }
        let others = self.fellows().map(|peer| (peer.id, peer.beat.players));
        let machines = Vec::from_iter([(self.me, own)].into_iter().chain(others));
        let before = self.seats;
        self.seats.fill(&machines);
        if self.timeline.is_none() {
            self.seats.clear_the_absent();
        }
        self.voice.has_news |= self.seats != before;
    }
}
