//! A round as the room sees it: confirmed, and predicted for each tick after that.

use crate::game::Tick;
use crate::game::round::stage::Stage;
use crate::game::round::step::Effects;
use crate::game::round::{Play, Round};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use tickquad_base::hash::{Tree, hash};
use tickquad_online::once::Once;
use tickquad_online::status::Member;
use tickquad_online::timeline::Rules;
use tickquad_record::round::{Intents, Mark};

/// How many seconds late an effect is still worth giving, and how far a correction may move one.
const LATE: f32 = 0.5;

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct States<R: Round> {
    // The rounds come first, so that `--check` names a field of theirs.
    predicted: VecDeque<Stage<R>>,
    pub confirmed: Option<Play<R>>,
    once: Once,
    /// Whether this machine has been in the match before its end, and has yet to say that it ended.
    pub awaits_end: bool,
    /// After how many ticks a script wants the round's hash, and the ticks and the hash once known.
    pub goal: Option<u32>,
    pub reached: Option<(u32, u64)>,
}

impl<R: Round> Default for States<R> {
    fn default() -> Self {
        Self {
            predicted: VecDeque::new(),
            confirmed: None,
            once: Once::default(),
            awaits_end: false,
            goal: None,
            reached: None,
        }
    }
}

impl<R: Round> States<R> {
    pub fn newest(&self) -> Option<&Stage<R>> {
        (self.predicted.back()).or(self.confirmed.as_ref().map(|play| &play.stage))
    }

    pub fn clear(&mut self) {
        let goal = self.goal;
        *self = Self {
            goal,
            ..Self::default()
        };
    }

    /// Takes a new match, or another state of this one.
    pub fn replace(&mut self, play: Play<R>) {
        if self.confirmed.as_ref().map(Play::seed) != Some(play.seed()) {
            self.clear();
            self.awaits_end = !play.stage.has_ended();
        }
        self.once.rewind(play.stage.count);
        self.predicted.clear();
        (self.confirmed, self.reached) = (Some(play), None);
    }

    pub fn rebuild(&mut self, data: &R::Data) {
        self.predicted
            .iter_mut()
            .for_each(|stage| stage.round.rebuild(data));
        self.confirmed
            .iter_mut()
            .for_each(|play| play.rebuild(data));
    }

    /// Passes on those of an update's `effects` that are new, and returns the new events.
    pub fn give(
        &mut self,
        effects: Vec<(u32, Effects)>,
        members: &[Member],
        tick: &mut Tick,
    ) -> Vec<Mark> {
        let (late, mut marks) = (tick.ticks_in(LATE), Vec::new());
        let now = self.newest().map_or(0, |stage| stage.count);
        for (count, effects) in effects {
            let mut is_due = |kind| self.once.is_new(count, kind, late) && count + late >= now;
            for cue in effects.cues {
                if is_due(hash(&("sound", cue.sound.name()))) {
                    *tick.audio.play_with(&cue.sound) = cue.clone();
                }
            }
            for rumble in effects.rumbles.iter() {
                let member = members.iter().find(|member| member.player == rumble.player);
                if let Some(local) = member.and_then(|member| member.local)
                    && is_due(hash(&("rumble", local)))
                {
                    tick.rumble_of(local, rumble.strength, rumble.seconds);
                }
            }
            let events = effects.marks.into_iter().filter(|mark| mark.is_event);
            marks.extend(events.filter(|mark| is_due(hash(&("event", mark.name)))));
        }
        let confirmed = self.confirmed.as_ref().map_or(0, |play| play.stage.count);
        self.once.forget_before(confirmed.saturating_sub(late));
        marks
    }
}

/// The states during one update.
pub(super) struct Turn<'a, R: Round> {
    pub states: &'a mut States<R>,
    pub data: &'a R::Data,
    pub tick_rate: u32,
    /// What each tick that it has played asked for.
    pub effects: Vec<(u32, Effects)>,
}

impl<R: Round> Rules for Turn<'_, R> {
    fn advance(&mut self, intents: Intents) {
        let mut stage = self.states.newest().expect("a match has a state").clone();
        let count = stage.count;
        self.effects
            .push((count, stage.advance(self.data, intents, false)));
        self.states.predicted.push_back(stage);
    }

    fn rewind(&mut self, ticks: usize) {
        let predicted = &mut self.states.predicted;
        predicted.truncate(predicted.len() - ticks);
        if let Some(count) = self.states.newest().map(|stage| stage.count) {
            self.states.once.rewind(count);
        }
    }

    fn confirm(&mut self, intents: Intents) -> u64 {
        let states = &mut *self.states;
        let both = states.confirmed.as_mut().zip(states.predicted.pop_front());
        let (play, stage) = both.expect("a tick is played before it is confirmed");
        if !play.stage.has_ended() {
            play.past.push(intents);
        }
        if (states.goal).is_some_and(|goal| stage.count >= goal || stage.has_ended()) {
            (states.reached).get_or_insert_with(|| (stage.count, hash(&stage.round)));
        }
        play.stage = stage;
        hash(&play.stage)
    }

    /// As a tree, which unlike a packet's format reads back tagged enums and flattened structs.
    fn save(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // One that cannot be written is reported by those who then cannot read it.
        (Tree::of(&self.states.confirmed).unwrap_or_default()).pack(&mut bytes);
        bytes
    }

    fn load(&mut self, mut bytes: &[u8]) -> bool {
        let read = |tree: Tree| tree.read::<Option<Play<R>>>().ok()?;
        let Some(mut play) = Tree::unpack(&mut bytes).and_then(read) else {
            return false;
        };
        play.rebuild(self.data);
        if play.stage.count == 0 {
            // The host has heard what `Round::new` asked for, and so should we.
            let (_, effects) =
                Stage::<R>::new(self.data, play.setup(), &play.origin, self.tick_rate);
            self.effects.push((0, effects));
        }
        self.states.replace(play);
        true
    }
}
