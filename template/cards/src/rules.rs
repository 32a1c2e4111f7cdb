//! One playthrough. It knows nothing of the screen or the clock, so a copy is an undo or a save.

use crate::data::Data;
use crate::fighter::Fighter;
use crate::keyword::{Effect, Keyword};
use serde::{Deserialize, Serialize};
use tickquad::{Rng, Saved};

/// The hero's place in `Run::fighters`. The foes follow.
pub const HERO: usize = 0;
const HEALTH: i32 = 40;
pub const ENERGY: i32 = 3;
const CARDS_A_TURN: i32 = 5;
const FULL_HAND: usize = 9;
/// The health that comes back after a fight.
pub const REST: i32 = 12;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// Tells two of a kind apart.
    pub id: u32,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// This fighter's turn is about to start.
    Starting(usize),
    Acting(usize),
    Reward,
    Won,
    Lost,
}

/// Something that has happened, for the table to show.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Event {
    pub by: usize,
    pub on: usize,
    pub keyword: Keyword,
    pub amount: i32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    /// Its own dice, so that neither undoing nor loading changes what comes next.
    rng: Rng,
    cards_made: u32,
    pub phase: Phase,
    pub fight: usize,
    pub turn: usize,
    pub fighters: Vec<Fighter>,
    pub energy: i32,
    /// The cards that are still to be dealt, one at a time.
    to_draw: i32,
    pub draw_pile: Vec<Card>,
    pub hand: Vec<Card>,
    pub discard_pile: Vec<Card>,
    pub rewards: Vec<Card>,
}

impl Saved for Run {}

impl Run {
    pub fn new(data: &Data, seed: u64) -> Self {
        let mut run = Self {
            rng: Rng::new(seed),
            cards_made: 0,
            phase: Phase::Starting(HERO),
            fight: 0,
            turn: 0,
            fighters: vec![Fighter::new("Wick", HEALTH)],
            energy: 0,
            to_draw: 0,
            draw_pile: Vec::new(),
            hand: Vec::new(),
            discard_pile: Vec::new(),
            rewards: Vec::new(),
        };
        for kind in data.cards.iter() {
            for _ in 0..kind.copies {
                let card = run.make_card(&kind.name);
                run.discard_pile.push(card);
            }
        }
        run.start_fight(0, data);
        run
    }

    fn make_card(&mut self, name: &str) -> Card {
        self.cards_made += 1;
        Card {
            id: self.cards_made,
            name: name.into(),
        }
    }

    fn start_fight(&mut self, fight: usize, data: &Data) {
        self.fight = fight.min(data.fights.len() - 1);
        self.fighters.truncate(1);
        for name in &data.fights[self.fight].foes {
            self.fighters
                .push(Fighter::new(name, data.foe(name).health.into()));
        }
        self.discard_pile.append(&mut self.draw_pile);
        (self.turn, self.phase) = (0, Phase::Starting(HERO));
    }

    pub fn living_foes(&self) -> Vec<usize> {
        let foes = 1..self.fighters.len();
        foes.filter(|&foe| self.fighters[foe].is_alive()).collect()
    }

    pub fn is_players_turn(&self) -> bool {
        self.phase == Phase::Acting(HERO) && self.to_draw == 0 && !self.living_foes().is_empty()
    }

    pub fn can_play(&self, card: &Card, data: &Data) -> bool {
        self.is_players_turn() && data.card(&card.name).cost <= self.energy
    }

    /// What `foe` will do on its next turn.
    pub fn intent(&self, foe: usize, data: &Data) -> Effect {
        let moves = &data.foe(&self.fighters[foe].name).moves;
        moves[self.turn % moves.len()]
    }

    pub fn play(&mut self, card: &Card, target: usize, data: &Data) -> Vec<Event> {
        let kind = data.card(&card.name);
        self.energy -= kind.cost;
        self.hand.retain(|other| other != card);
        self.discard_pile.push(card.clone());
        let mut events = Vec::new();
        for &effect in &kind.effects {
            let targets = match effect.keyword.is_harmful() {
                true if kind.hits_all => self.living_foes(),
                true => vec![target],
                false => vec![HERO],
            };
            for on in targets {
                events.push(self.apply(effect, HERO, on));
            }
        }
        events
    }

    fn apply(&mut self, effect: Effect, by: usize, on: usize) -> Event {
        let (keyword, mut amount) = (effect.keyword, self.fighters[by].strength(effect));
        let target = &mut self.fighters[on];
        match keyword {
            Keyword::Damage => amount = target.take_hit(amount),
            Keyword::Block => target.block += amount,
            Keyword::Burn => target.burn += amount,
            Keyword::Weak => target.weak += amount,
            Keyword::Might => target.might += amount,
            Keyword::Heal => target.health = target.max_health.min(target.health + amount),
            Keyword::Draw => self.to_draw += amount,
            Keyword::Energy => self.energy += amount,
        }
        Event {
            by,
            on,
            keyword,
            amount,
        }
    }

    pub fn end_turn(&mut self, who: usize) {
        self.fighters[who].weak = 0.max(self.fighters[who].weak - 1);
        self.discard_pile.append(&mut self.hand);
        let next = self.living_foes().into_iter().find(|&foe| foe > who);
        self.turn += usize::from(next.is_none());
        self.phase = Phase::Starting(next.unwrap_or(HERO));
    }

    /// Takes a reward, or none, and goes on to the next fight.
    pub fn take_reward(&mut self, card: Option<Card>, data: &Data) {
        self.discard_pile.extend(card);
        self.rewards.clear();
        self.start_fight(self.fight + 1, data);
    }

    /// Whether there is a [`step`](Self::step) to take.
    pub fn is_busy(&self) -> bool {
        matches!(self.phase, Phase::Starting(_) | Phase::Acting(_)) && !self.is_players_turn()
    }

    /// Does the next thing that needs no choice from the player.
    pub fn step(&mut self, data: &Data) -> Option<Event> {
        match self.phase {
            _ if !self.fighters[HERO].is_alive() => self.phase = Phase::Lost,
            _ if self.living_foes().is_empty() => self.win_fight(data),
            Phase::Starting(who) => return self.start_turn(who),
            Phase::Acting(HERO) => self.draw_card(),
            Phase::Acting(foe) => {
                let effect = self.intent(foe, data);
                let on = if effect.keyword.is_harmful() {
                    HERO
                } else {
                    foe
                };
                let is_alive = self.fighters[foe].is_alive(); // it may just have burned up
                let event = is_alive.then(|| self.apply(effect, foe, on));
                self.end_turn(foe);
                return event;
            }
            Phase::Reward | Phase::Won | Phase::Lost => {}
        }
        None
    }

    fn start_turn(&mut self, who: usize) -> Option<Event> {
        self.phase = Phase::Acting(who);
        if who == HERO {
            (self.energy, self.to_draw) = (ENERGY, CARDS_A_TURN);
        }
        let fighter = &mut self.fighters[who];
        fighter.block = 0;
        let amount = fighter.take_hit(fighter.burn);
        fighter.burn = 0.max(fighter.burn - 1);
        (amount > 0).then_some(Event {
            by: who,
            on: who,
            keyword: Keyword::Damage,
            amount,
        })
    }

    fn draw_card(&mut self) {
        self.to_draw -= 1;
        if self.draw_pile.is_empty() {
            self.draw_pile.append(&mut self.discard_pile);
            self.rng.shuffle(&mut self.draw_pile);
        }
        if self.hand.len() < FULL_HAND {
            self.hand.extend(self.draw_pile.pop());
        }
    }

    fn win_fight(&mut self, data: &Data) {
        self.discard_pile.append(&mut self.hand);
        if self.fight + 1 >= data.fights.len() {
            self.phase = Phase::Won;
            return;
        }
        let hero = &self.fighters[HERO];
        self.fighters[HERO] = Fighter {
            health: hero.max_health.min(hero.health + REST),
            ..Fighter::new(&hero.name, hero.max_health)
        };
        let mut kinds = Vec::from_iter(data.cards.iter().filter(|kind| kind.copies == 0));
        self.rng.shuffle(&mut kinds);
        let offered = kinds.iter().take(3).map(|kind| self.make_card(&kind.name));
        (self.rewards, self.phase) = (offered.collect(), Phase::Reward);
    }
}
