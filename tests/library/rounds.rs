//! Rounds, their codes, ghosts and the explorer.

use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::{Action, Assets, BadCode, Config, Frame, Game, Ghost, Harness, Outcome, Play};
use tickquad::{Result, Rng, Round, Rounds, Score, Side, Step, Tick};

/// A walk to `goal`, at `SPEED`. In round 3 it panics half way, and in round 4 a wall stops it.
#[derive(Clone, Serialize, Deserialize)]
struct Walk<const SPEED: i32> {
    number: u8,
    at: IVec2,
    jumps: i64,
    luck: i32,
}

impl<const SPEED: i32> Round for Walk<SPEED> {
    type Data = ();
    type Setup = u8;
    const ACTIONS: &[Action] = &[Action::LEFT, Action::RIGHT, Action::CONFIRM];
    const STICKS: &[Side] = &[Side::Right];

    fn setups(_: &()) -> Vec<u8> {
        (1..=5 - SPEED as u8).collect()
    }

    fn new(_: &(), &number: &u8, step: &mut Step) -> Self {
        let (at, jumps, luck) = (IVec2::ZERO, 0, step.rng.range(0..1000));
        Self {
            number,
            at,
            jumps,
            luck,
        }
    }

    fn update(&mut self, _: &(), step: &mut Step) {
        let player = step.player(1);
        self.at.x += SPEED * player.direction().x as i32;
        self.at.y += (player.stick(Side::Right).y * 100.0) as i32;
        self.jumps += player.choice().map_or(0, |choice| 100 * choice as i64);
        if player.pressed(Action::CONFIRM) {
            self.jumps += 1;
            step.event("jumped", self.at.as_vec2());
        }
        assert!(self.number != 3 || self.at.x < 100, "a pit");
        if self.number == 4 {
            self.at.x = self.at.x.clamp(0, 50);
        }
    }

    fn draw(&self, _: &(), _: &Frame) {}

    fn outcome(&self) -> Option<Outcome> {
        (self.at.x >= 300 * i32::from(self.number)).then_some(Outcome::Won)
    }

    fn score(&self) -> i64 {
        self.jumps
    }

    fn place(&self) -> u64 {
        tickquad::hash(&(self.at.x / 8))
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Walker(Play<Walk<1>>);

impl Game for Walker {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new(data: &(), tick: &mut Tick) -> Self {
        Self(Play::new(data, 1, 7, tick))
    }

    fn update(&mut self, data: &(), tick: &mut Tick) {
        if tick.input.pressed(Action::UP) {
            self.0.choose(1, 2);
        }
        if !tick.input.held(Action::PAUSE) {
            self.0.update(data, tick);
        }
    }

    fn draw(&self, _: &(), _: &Frame) {}

    fn rounds() -> Option<Rounds<()>> {
        Some(Rounds::of::<Walk<1>>())
    }
}

fn start() -> Harness<Walker> {
    Harness::new(Config::new("walk"))
}

fn code_of(play: &Harness<Walker>) -> String {
    play.game().0.code("Ann", play.tick())
}

fn judge<const SPEED: i32>(text: &str, tick: &Tick) -> Result<Score, BadCode> {
    let verdict = Ghost::<Walk<SPEED>>::new(&(), text, tick)?.check(&(), u32::MAX >> 12);
    verdict.expect("no run is that long")
}

/// A run with every kind of input.
fn finished() -> Harness<Walker> {
    let mut play = start();
    play.press(Action::CONFIRM)
        .press(Action::CONFIRM)
        .press(Action::UP);
    play.stick(Side::Right, vec2(0.3, -0.5))
        .hold(Action::LEFT, 20);
    play.stick(Side::Right, Vec2::ZERO).hold(Action::RIGHT, 400);
    play
}

const FINISHED: Score = Score {
    outcome: Some(Outcome::Won),
    points: 202,
    ticks: 343,
};

#[test]
fn a_code_of_format_1_still_gives_its_score() {
    let (play, code) = (finished(), include_str!("../fixtures/run-v1.txt"));
    assert_eq!(play.game().0.score(), FINISHED);
    assert_eq!(code_of(&play), code.trim());
    assert_eq!(judge::<1>(code, play.tick()), Ok(FINISHED));
    let ghost = Ghost::<Walk<1>>::new(&(), code, play.tick()).unwrap();
    assert_eq!((ghost.name(), ghost.setup(), ghost.seed()), ("Ann", &1, 7));
    assert_eq!(ghost.code(play.tick()), code.trim());
}

#[test]
fn a_ghost_passes_through_the_same_states_as_the_run() {
    for seed in 0..20 {
        let (mut play, mut states) = (Harness::with_seed(Config::new("walk"), seed), Vec::new());
        play.monkey(600, |game: &Walker, _| {
            states.resize(
                game.0.score().ticks as usize,
                tickquad::hash(game.0.round()),
            );
        });
        let mut ghost = Ghost::<Walk<1>>::new(&(), &code_of(&play), play.tick()).unwrap();
        for state in states {
            assert_eq!(ghost.verdict(), None);
            ghost.update(&());
            assert_eq!(tickquad::hash(ghost.round()), state);
        }
        assert_eq!(ghost.check(&(), 1), Some(Ok(play.game().0.score())));
    }
}

#[test]
fn a_key_that_went_down_in_a_pause_is_held_but_not_pressed() {
    let mut play = start();
    play.down(Action::PAUSE)
        .down(Action::CONFIRM)
        .down(Action::RIGHT);
    let round = play.wait(5).up(Action::PAUSE).wait(3).game().0.round();
    assert_eq!((round.jumps, round.at.x), (0, 3));
    play.up(Action::CONFIRM).press(Action::CONFIRM);
    assert!(play.game().0.events("jumped").eq([vec2(4.0, 0.0)]));
}

#[test]
fn half_a_minute_of_frantic_play_fits_in_a_comment() {
    let (mut play, mut rng) = (start(), Rng::new(1));
    // Four presses and four releases a second.
    while play.tick().count() < 1800 {
        let way = [Action::LEFT, Action::RIGHT][usize::from(rng.chance(0.5))];
        play.down(way).wait(rng.range(1..=14) as u32);
        play.hold(Action::CONFIRM, rng.range(1..=14) as u32);
        play.wait(rng.range(1..=14) as u32)
            .up(way)
            .wait(rng.range(1..=14) as u32);
    }
    let code = code_of(&play);
    assert!(code.len() <= 300, "{}", code.len());
}

#[test]
fn a_code_is_found_however_it_was_pasted() {
    let play = finished();
    let code = code_of(&play);
    for between in [
        "\n", "\r\n> ", " ", "**", "`\n`", "<br>", "<wbr/>", "\n&gt; ", "\u{200b}", "\\n", "-\n",
    ] {
        for at in 0..code.len() {
            let (head, tail) = code.split_at(at);
            let text = format!("TQRUN1cut Try “{head}{between}{tail}”, it's QUICK! TQRUN");
            let ghost = Ghost::<Walk<1>>::new(&(), &text, play.tick());
            assert_eq!(ghost.expect(&text).name(), "Ann");
        }
    }
    for text in [
        format!("<{code}>"),
        format!("<a title={code}>"),
        format!("\u{feff}_{code}_"),
    ] {
        assert_eq!(judge::<1>(&text, play.tick()), Ok(FINISHED), "{text}");
    }
}

#[test]
fn each_kind_of_bad_code_is_named() {
    let play = finished();
    let (code, tick) = (code_of(&play), play.tick());
    let refusal = |text: &str| judge::<1>(text, tick).unwrap_err();
    assert_eq!(refusal("Great game!"), BadCode::NotFound);
    assert_eq!(refusal(&code.to_lowercase()), BadCode::Altered);
    for length in 6..code.len() {
        assert_eq!(
            refusal(&format!("{} and so on", &code[..length])),
            BadCode::Cut
        );
    }
    for at in 6..code.len() - 3 {
        let other = if &code[at..=at] == "a" { "b" } else { "a" };
        for middle in [other, ""] {
            let altered = format!("{}{middle}{}", &code[..at], &code[at + 1..]);
            assert_eq!(refusal(&altered), BadCode::Altered, "{altered}");
        }
    }
    assert_eq!(refusal(&code.replace("TQRUN1", "TQRUN2")), BadCode::Newer);
    assert_eq!(
        refusal(&format!("TQRUN1{}QED", "a".repeat(1_000_001))),
        BadCode::TooLong
    );
    assert_eq!(refusal(&code_of(start().wait(250_001))), BadCode::TooLong);

    let elsewhere = Harness::<Walker>::new(Config::new("other"));
    assert_eq!(judge::<1>(&code, elsewhere.tick()), Err(BadCode::OtherGame));
    let abandoned = code_of(start().hold(Action::RIGHT, 10));
    assert_eq!(judge::<1>(&abandoned, tick).unwrap().outcome, None);
    let fourth = Play::<Walk<1>>::new(&(), 4, 0, &mut tick.clone()).code("", tick);
    for code in [code, abandoned, fourth] {
        assert_eq!(judge::<2>(&code, tick), Err(BadCode::OtherRules));
    }
}

#[test]
fn an_abandoned_run_outlives_a_change_that_leaves_it_in_the_same_place() {
    let mut play = start();
    play.hold(Action::RIGHT, 10);
    play.game_mut().0.round_mut().luck += 1;
    assert_eq!(judge::<1>(&code_of(&play), play.tick()).unwrap().ticks, 10);
    play.game_mut().0.round_mut().at.x += 8;
    let moved = judge::<1>(&code_of(&play), play.tick());
    assert_eq!(moved, Err(BadCode::OtherRules));
}

#[test]
fn the_explorer_finds_the_same_way_each_time_and_it_plays() {
    let mut play = start();
    let code = play.explore(1, 7);
    assert_eq!(code, play.explore(1, 7));
    assert_ne!(code, play.explore(1, 8));
    let score = judge::<1>(&code, play.tick()).unwrap();
    assert_eq!(score.outcome, Some(Outcome::Won));
    assert_eq!(play.follow(&code).game().0.score(), score);
}

#[test]
#[should_panic = "3 panics. Watch: --run TQRUN1"]
fn the_explorer_gives_the_code_of_a_panic() {
    start().explore(3, 0);
}
