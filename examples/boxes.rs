//! A box-pushing puzzle, as a `Round`. The arrows move, and X starts the room again.
//!
//! `cargo run --example boxes -- --explore` solves each room and prints its code, which `--run CODE`
//! then plays.

use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::{Action, Assets, Config, Frame, Game, Outcome, Play, Result};
use tickquad::{Round, Rounds, Step, Tick};

/// `#` is a wall, `o` a box, `.` a place for one, and `@` the player.
const ROOMS: [&[&str]; 2] = [
    &[
        "#######", "#   . #", "# o#  #", "#@ o .#", "#     #", "#######",
    ],
    &[
        "########", "#  #   #", "# o    #", "#.#@#o #", "#   .  #", "#   #  #", "########",
    ],
];
const CELL: f32 = 20.0;

fn cells(room: usize, kind: char) -> impl Iterator<Item = IVec2> {
    (0..).zip(ROOMS[room]).flat_map(move |(y, row)| {
        let found = row.match_indices(kind);
        found.map(move |(x, _)| ivec2(x as i32, y))
    })
}

#[derive(Clone, Serialize, Deserialize)]
struct Room {
    number: usize,
    player: IVec2,
    boxes: Vec<IVec2>,
    moves: i64,
}

impl Room {
    fn walk(&mut self, way: IVec2) {
        let is_wall = |cell| cells(self.number, '#').any(|wall| wall == cell);
        let (next, beyond) = (self.player + way, self.player + way * 2);
        let pushed = self.boxes.iter().position(|&cell| cell == next);
        if is_wall(next) || pushed.is_some() && (is_wall(beyond) || self.boxes.contains(&beyond)) {
            return;
        }
        if let Some(index) = pushed {
            self.boxes[index] = beyond;
            // One box is as good as another, so their order must not make a new place.
            self.boxes.sort_by_key(|cell| (cell.y, cell.x));
        }
        (self.player, self.moves) = (next, self.moves + 1);
    }
}

impl Round for Room {
    type Data = ();
    type Setup = usize;
    const ACTIONS: &[Action] = &[Action::LEFT, Action::RIGHT, Action::UP, Action::DOWN];
    const LOW_SCORE_WINS: bool = true;

    fn setups(_: &()) -> Vec<usize> {
        (0..ROOMS.len()).collect()
    }

    fn name(_: &(), number: &usize) -> String {
        format!("Room {}", number + 1)
    }

    fn new(_: &(), &number: &usize, _: &mut Step) -> Self {
        Self {
            number,
            player: cells(number, '@').sum(),
            boxes: cells(number, 'o').collect(),
            moves: 0,
        }
    }

    fn update(&mut self, _: &(), step: &mut Step) {
        let ways = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];
        let mut keys = Self::ACTIONS.iter().zip(ways);
        if let Some((_, way)) = keys.find(|&(&action, _)| step.player(1).pressed(action)) {
            self.walk(way);
        }
        step.trace("player", (self.player.as_vec2() + 0.5) * CELL);
    }

    fn draw(&self, _: &(), _: &Frame) {
        let square = |cell: IVec2, side: f32, color| {
            let corner = (cell.as_vec2() + vec2(4.5, 1.5)) * CELL - side / 2.0;
            draw_rectangle(corner.x, corner.y, side, side, color);
        };
        cells(self.number, '#').for_each(|cell| square(cell, CELL, DARKGRAY));
        cells(self.number, '.').for_each(|cell| square(cell, CELL - 2.0, DARKGREEN));
        self.boxes
            .iter()
            .for_each(|&cell| square(cell, 14.0, BEIGE));
        square(self.player, 10.0, SKYBLUE);
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_solved = cells(self.number, '.').eq(self.boxes.iter().copied());
        is_solved.then_some(Outcome::Won)
    }

    fn score(&self) -> i64 {
        self.moves
    }

    fn place(&self) -> u64 {
        tickquad::hash(&(self.player, &self.boxes))
    }
}

struct Boxes(Play<Room>);

impl Game for Boxes {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new(data: &(), tick: &mut Tick) -> Self {
        Self(Play::new(data, 0, 0, tick))
    }

    fn update(&mut self, data: &(), tick: &mut Tick) {
        self.0.update(data, tick);
        let is_solved = self.0.score().outcome.is_some();
        if is_solved || tick.input.pressed(Action::CANCEL) {
            let number = (self.0.setup() + usize::from(is_solved)) % ROOMS.len();
            self.0 = Play::new(data, number, 0, tick);
        }
    }

    fn draw(&self, data: &(), frame: &Frame) {
        self.0.round().draw(data, frame);
    }

    fn rounds() -> Option<Rounds<()>> {
        Some(Rounds::of::<Room>())
    }
}

fn main() {
    tickquad::run::<Boxes>(Config::new("boxes"));
}

#[test]
fn the_explorer_solves_every_room() {
    let mut play = tickquad::Harness::<Boxes>::new(Config::new("boxes"));
    for number in 0..ROOMS.len() {
        let code = play.explore(number, 0);
        play.follow(&code);
        assert_eq!(*play.game().0.setup(), (number + 1) % ROOMS.len());
    }
}
