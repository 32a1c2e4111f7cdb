//! A game with a planted fault for each word in the variable `FAULT`, for the tools to find.

use macroquad::prelude::*;
use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Instant, SystemTime};
use tickquad::{Action, Assets, Bindings, Config, Control, Frame, Game, Result, Tick};

const JUMP: Action = Action::new("Jump");

#[derive(Clone, Default, serde::Serialize)]
struct Enemy {
    target: u64,
}

#[derive(Clone, serde::Serialize)]
struct Faulty {
    enemies: [Enemy; 4],
    x: f32,
    jumped_at: Option<u64>,
    #[serde(skip)]
    began: Instant,
}

fn fault() -> &'static str {
    static FAULT: OnceLock<String> = OnceLock::new();
    FAULT.get_or_init(|| std::env::var("FAULT").unwrap_or_default())
}

impl Game for Faulty {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn bindings() -> Bindings {
        Bindings::default().bind(JUMP, [Control::Key(KeyCode::J)])
    }

    fn new(_: &(), _: &mut Tick) -> Self {
        Self {
            enemies: Default::default(),
            x: 0.0,
            jumped_at: None,
            began: Instant::now(),
        }
    }

    fn update(&mut self, _: &(), tick: &mut Tick) {
        static IDS: AtomicU64 = AtomicU64::new(7);
        self.x += tick.input.direction().x + tick.rng.between(-1.0, 1.0);
        if tick.count() == 412 {
            self.enemies[3].target = match fault() {
                "order" => HashSet::from([7, 2]).into_iter().next().unwrap(),
                "static" => IDS.fetch_add(1, Ordering::Relaxed),
                "once" => std::process::id().into(),
                "date" => SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs(),
                "stopwatch" => self.began.elapsed().as_secs(),
                "build" => std::env::current_exe().unwrap().ends_with("other").into(),
                _ => 7,
            };
        }
        let early_enough = fault() == "crash" || fault() == "late" && tick.count() > 20_000;
        let in_the_air = self.jumped_at.is_some_and(|at| tick.count() - at == 7);
        if early_enough && in_the_air && tick.input.pressed(Action::CANCEL) {
            panic!("cancelled a jump at {}", self.x);
        }
        if tick.input.pressed(JUMP) {
            self.jumped_at = Some(tick.count());
        }
    }

    /// A square that moves one pixel in a tick.
    fn draw(&self, _: &(), frame: &Frame) {
        frame.canvas.fill(BLUE);
        let x = (frame.ticks as f32 - 1.0 + frame.alpha) % 300.0;
        draw_rectangle(x, 80.0, 10.0, 10.0, WHITE);
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    fn snapshot(&self) -> Option<Self> {
        let mut copy = self.clone();
        if fault() == "snapshot" && self.enemies[3].target == 7 {
            copy.enemies = Default::default();
        }
        Some(copy)
    }
}

pub fn main() {
    tickquad::run::<Faulty>(Config::new("faults"));
}
