//! An active-time battle: every gauge fills as time passes, and whoever's is full may act.

use super::{ability::Ability, party::Party};
use crate::data::Data;
use crate::data::tables::{Look, Skill};
use serde::{Deserialize, Serialize};
use tickquad::{Rng, Tick, Timer};

/// The hero's index among the fighters. The rest are enemies.
pub const HERO: usize = 0;
pub const FULL_GAUGE: f32 = 100.0;
/// Poison bites this often, in seconds.
const POISON_EVERY: f32 = 2.0;
const FLEE_CHANCE: f32 = 0.7;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fighter {
    /// Its entry in enemies.toml; empty for the hero.
    pub id: String,
    pub name: String,
    pub hp: u32,
    pub max_hp: u32,
    attack: u32,
    /// What the gauge gains in a second.
    speed: f32,
    pub gauge: f32,
    pub poison: Timer,
    pub haste: Timer,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Combat {
    pub fighters: Vec<Fighter>,
    is_boss: bool,
    fled: bool,
}

/// What just happened, for the scene to show.
#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub text: String,
    pub actor: Option<usize>,
    pub look: Option<Look>,
    /// Each fighter affected, and the change in its HP.
    pub hits: Vec<(usize, i64)>,
}

impl Report {
    pub fn message(text: String) -> Self {
        Self {
            text,
            actor: None,
            look: None,
            hits: Vec::new(),
        }
    }

    pub fn hurts(&self, fighter: usize) -> bool {
        let mut hits = self.hits.iter();
        hits.any(|&(who, change)| who == fighter && change < 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    Won,
    Lost,
    Fled,
}

impl Fighter {
    /// Returns the change that really happened.
    fn change_hp(&mut self, by: i64) -> i64 {
        let before = i64::from(self.hp);
        self.hp = (before + by).clamp(0, self.max_hp.into()) as u32;
        i64::from(self.hp) - before
    }
}

impl Combat {
    pub fn new(enemies: &[String], party: &Party, data: &Data, rng: &mut Rng) -> Self {
        let mut fighters = vec![Fighter {
            name: data.hero.name.clone(),
            hp: party.hp,
            max_hp: party.max_hp(data),
            attack: party.attack(data),
            speed: data.hero.speed.get().into(),
            gauge: FULL_GAUGE / 2.0,
            ..Fighter::default()
        }];
        for (index, id) in enemies.iter().enumerate() {
            let enemy = &data.enemies[id];
            let mut name = enemy.name.as_ref().clone();
            // Twins are told apart as "Slime 1" and "Slime 2".
            let count = |among: &[String]| among.iter().filter(|&other| other == id).count();
            if count(enemies) > 1 {
                name += &format!(" {}", count(&enemies[..=index]));
            }
            fighters.push(Fighter {
                id: id.clone(),
                name,
                hp: enemy.hp.get().into(),
                max_hp: enemy.hp.get().into(),
                attack: enemy.attack.into(),
                speed: enemy.speed.get().into(),
                gauge: rng.between(0.0, 40.0),
                ..Fighter::default()
            });
        }
        let is_boss = enemies.iter().any(|id| data.enemies[id].boss);
        Self {
            fighters,
            is_boss,
            fled: false,
        }
    }

    /// The indices of the enemies still standing.
    pub fn foes(&self) -> impl Iterator<Item = usize> {
        (1..self.fighters.len()).filter(|&index| self.fighters[index].hp > 0)
    }

    pub fn hero_is_ready(&self) -> bool {
        self.fighters[HERO].gauge == FULL_GAUGE
    }

    pub fn end(&self) -> Option<End> {
        if self.fighters[HERO].hp == 0 {
            Some(End::Lost)
        } else if self.foes().next().is_none() {
            Some(End::Won)
        } else {
            self.fled.then_some(End::Fled)
        }
    }

    /// Lets a tick pass: gauges fill, effects wear off, poison bites and enemies act.
    pub fn tick(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Option<Report> {
        let report = self.pass_time(tick).or_else(|| self.enemy_turn(data, tick));
        party.hp = self.fighters[HERO].hp;
        report
    }

    fn pass_time(&mut self, tick: &Tick) -> Option<Report> {
        let mut bitten = Vec::new();
        for (index, fighter) in self
            .fighters
            .iter_mut()
            .enumerate()
            .filter(|(_, one)| one.hp > 0)
        {
            let haste = if fighter.haste.is_running() { 2.0 } else { 1.0 };
            fighter.gauge = FULL_GAUGE.min(fighter.gauge + fighter.speed * haste * tick.delta());
            fighter.haste.tick();
            if fighter.poison.left() % tick.ticks_in(POISON_EVERY) == 1 {
                let damage = (fighter.max_hp / 20).max(1);
                bitten.push((index, fighter.change_hp(-i64::from(damage))));
            }
            fighter.poison.tick();
        }
        if bitten.is_empty() {
            return None;
        }
        Some(Report {
            look: Some(Look::Poison),
            hits: bitten,
            ..Report::message("The poison bites.".into())
        })
    }

    fn enemy_turn(&mut self, data: &Data, tick: &mut Tick) -> Option<Report> {
        let actor = self
            .foes()
            .find(|&index| self.fighters[index].gauge == FULL_GAUGE)?;
        let enemy = data.enemies.get(&self.fighters[actor].id)?;
        let choice = tick.rng.pick(&enemy.skills)?;
        Some(self.act(actor, &data.skills[choice.as_ref()], HERO, tick))
    }

    /// Why the hero should not use `skill` now, if there is a reason.
    pub fn objection(&self, skill: &Skill, party: &Party, data: &Data) -> Option<&'static str> {
        let hero = &self.fighters[HERO];
        let does_something = skill.is_hostile()
            || skill.heal > 0 && hero.hp < hero.max_hp
            || skill.restore > 0 && party.mp < party.max_mp(data)
            || skill.cure && hero.poison.is_running()
            || skill.haste_seconds > 0 && !hero.haste.is_running();
        if !party.can_pay_for(skill) {
            Some("Not enough MP.")
        } else if !does_something {
            Some("That would do nothing now.")
        } else {
            None
        }
    }

    /// Whether the hero has to say which enemy `skill` is for.
    pub fn needs_target(&self, skill: &Skill) -> bool {
        skill.is_hostile() && !skill.all && self.foes().count() > 1
    }

    /// The hero pays for `ability`, and uses it on the `foe`th enemy still standing.
    pub fn hero_turn(
        &mut self,
        ability: &Ability,
        foe: usize,
        party: &mut Party,
        data: &Data,
        tick: &mut Tick,
    ) -> Option<Report> {
        let target = self.foes().nth(foe)?;
        let skill = match ability {
            Ability::Item(id) => party.take(id, data)?,
            Ability::Skill(_) => ability.effect(data)?,
        };
        party.mp = party.mp.saturating_sub(skill.cost.into());
        party.mp = (party.mp + u32::from(skill.restore)).min(party.max_mp(data));
        let report = self.act(HERO, skill, target, tick);
        party.hp = self.fighters[HERO].hp;
        Some(report)
    }

    /// Spends `actor`'s gauge on `skill`. Its hostile half goes to `target`, the rest to the actor.
    pub fn act(&mut self, actor: usize, skill: &Skill, target: usize, tick: &mut Tick) -> Report {
        let targets = if !skill.is_hostile() {
            Vec::new()
        } else if skill.all && actor == HERO {
            self.foes().collect()
        } else {
            vec![target]
        };
        let strength = i64::from(self.fighters[actor].attack) * i64::from(skill.power);
        let mut hits = Vec::new();
        for index in targets {
            let damage = (strength * i64::from(tick.rng.range(85..=115)) + 5000) / 10_000;
            self.fighters[index].change_hp(-damage);
            if skill.poison_seconds > 0 {
                let ticks = tick.ticks_in(skill.poison_seconds.into());
                self.fighters[index].poison = Timer::new(ticks);
            }
            hits.push((index, -damage));
        }
        let user = &mut self.fighters[actor];
        user.gauge = 0.0;
        if skill.haste_seconds > 0 {
            user.haste = Timer::new(tick.ticks_in(skill.haste_seconds.into()));
        }
        if skill.cure {
            user.poison = Timer::default();
        }
        if skill.heal > 0 || hits.is_empty() {
            hits.push((actor, user.change_hp(skill.heal.into())));
        }
        let text = format!("{}: {}", user.name, skill.name);
        Report {
            text,
            actor: Some(actor),
            look: Some(skill.look),
            hits,
        }
    }

    pub fn flee(&mut self, rng: &mut Rng) -> Report {
        self.fighters[HERO].gauge = 0.0;
        self.fled = !self.is_boss && rng.chance(FLEE_CHANCE);
        if self.fled {
            Report::message("You run for it…".into())
        } else {
            Report::message("There is no way out!".into())
        }
    }

    /// Hands the party its winnings, and says what they were.
    pub fn reward(&self, party: &mut Party, data: &Data) -> Report {
        let (level, mut gold, mut xp) = (party.level(), 0, 0);
        for enemy in self
            .fighters
            .iter()
            .filter_map(|one| data.enemies.get(&one.id))
        {
            gold += u32::from(enemy.gold);
            xp += u32::from(enemy.xp);
        }
        party.gold = party.gold.saturating_add(gold);
        party.xp = party.xp.saturating_add(xp);
        let mut text = format!("Victory! {gold} gold and {xp} XP.");
        if party.level() > level {
            party.rest(data);
            text += &format!(" Level {}!", party.level());
        } else {
            text += &format!(" {} more to the next level.", party.xp_to_next_level());
        }
        Report::message(text)
    }
}
