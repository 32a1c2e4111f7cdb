//! A game for the tests of doors, the clipboard and rounds, in a window and in a browser. Right
//! copies, Left asks for a paste, Up sends to a door that shouts back, and Down stops listening.

use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::{Action, Assets, Config, Door, Doors, Frame, Game, Outcome, Result};
use tickquad::{Round, Rounds, Step, Tick};

fn log(line: &str) {
    if cfg!(target_family = "wasm") {
        miniquad::info!("{}", line);
    } else {
        println!("{line}");
    }
}

struct Shout(Option<Vec<u8>>);

impl Door for Shout {
    fn send(&mut self, message: &[u8]) {
        eprintln!("the door was used");
        self.0 = Some(message.to_ascii_uppercase());
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        self.0.take()
    }
}

/// A walk to the right. The first has a goal, the second a wall, and the third a panic.
#[derive(Clone, Serialize, Deserialize)]
struct Walk(u8, i32);

impl Round for Walk {
    type Data = ();
    type Setup = u8;
    const ACTIONS: &[Action] = &[Action::LEFT, Action::RIGHT];

    fn setups(_: &()) -> Vec<u8> {
        vec![1, 2, 3]
    }

    fn new(_: &(), &number: &u8, _: &mut Step) -> Self {
        Self(number, 0)
    }

    fn update(&mut self, _: &(), step: &mut Step) {
        let wall = if self.0 == 2 { 50 } else { 100 };
        self.1 = (self.1 + step.player(1).direction().x as i32).clamp(0, wall);
        step.trace("walker", vec2(self.1 as f32, 90.0));
        assert!(self.0 != 3 || self.1 < 80, "a pit");
    }

    fn draw(&self, _: &(), frame: &Frame) {
        draw_rectangle(self.1 as f32, 80.0, 20.0, 20.0, YELLOW);
        log(&format!(
            r#"{{"build":1,"ticks":{},"x":{}}}"#,
            frame.ticks, self.1
        ));
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.1 == 100).then_some(Outcome::Won)
    }

    fn score(&self) -> i64 {
        self.1.into()
    }
}

#[derive(Serialize)]
struct Probe {
    today: String,
    heard: Vec<String>,
    is_deaf: bool,
}

impl Game for Probe {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new(_: &(), tick: &mut Tick) -> Self {
        Self {
            today: tick.today().to_string(),
            heard: Vec::new(),
            is_deaf: false,
        }
    }

    fn update(&mut self, _: &(), tick: &mut Tick) {
        self.is_deaf |= tick.input.pressed(Action::DOWN);
        if !self.is_deaf {
            self.heard.extend(tick.pasted());
        }
        (self.heard).extend(
            tick.received("shout")
                .into_iter()
                .flat_map(String::from_utf8),
        );
        if tick.input.pressed(Action::RIGHT) {
            tick.copy("copied é");
        }
        if tick.input.pressed(Action::LEFT) || tick.input.released(Action::CLICK) {
            tick.paste();
        }
        if tick.input.pressed(Action::UP) {
            tick.send("shout", "hello");
        }
    }

    fn draw(&self, _: &(), frame: &Frame) {
        let (
            ticks,
            Self {
                today,
                heard,
                is_deaf,
            },
        ) = (frame.ticks, self);
        log(&format!(
            r#"{{"build":1,"ticks":{ticks},"today":{today:?},"heard":{heard:?},"deaf":{is_deaf}}}"#
        ));
    }

    fn doors(doors: &mut Doors) {
        doors.add("shout", Shout(None));
    }

    fn rounds() -> Option<Rounds<()>> {
        Some(Rounds::of::<Walk>())
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }
}

pub fn main() {
    tickquad::run::<Probe>(Config::new("doors"));
}
