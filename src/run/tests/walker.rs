//! A game that is tuned in a file.

use crate::*;
use macroquad::math::vec2;
use std::cell::Cell;
use std::rc::Rc;

thread_local! {
    pub static UPDATES: Cell<u64> = const { Cell::new(0) };
    pub static HAS_SNAPSHOT: Cell<bool> = const { Cell::new(true) };
    pub static HAS_RESUME: Cell<bool> = const { Cell::new(false) };
    /// These stand for edits to the Rust.
    pub static BONUS: Cell<i64> = const { Cell::new(0) };
    pub static FATAL_X: Cell<i64> = const { Cell::new(i64::MAX) };
    pub static LEAST_SPEED: Cell<i64> = const { Cell::new(0) };
}

/// Walks at the speed in a file while Right is held, and saves and beeps as it goes.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Walker {
    pub x: i64,
    dice: i32,
    pub reloads: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub luggage: String,
    /// Counts the states in memory.
    #[serde(skip)]
    pub alive: Rc<()>,
}

impl Walker {
    pub const BEEP: &[u8] = include_bytes!("../../../assets/jrpg/sounds/confirm.wav");
    pub const ID: &str = "tickquad-timeline-test";
    pub const WITH_SPEED_9: Config = {
        let mut config = Config::new(Self::ID);
        config.embedded = Some(&[("beep.wav", Self::BEEP), ("speed.txt", b"9")]);
        config
    };
}

impl Game for Walker {
    type Data = (i64, Sound);

    async fn load(assets: &Assets) -> Result<Self::Data> {
        let speed = assets.text("speed.txt")?.parse().ok();
        let speed = speed.filter(|&speed| speed >= LEAST_SPEED.get());
        let speed = speed.ok_or(Error::new("speed.txt", "no speed"))?;
        Ok((speed, assets.load("beep.wav").await?))
    }
    fn new(_: &Self::Data, _: &mut Tick) -> Self {
        Self::default()
    }
    fn update(&mut self, (speed, beep): &Self::Data, tick: &mut Tick) {
        UPDATES.set(UPDATES.get() + 1);
        assert!(speed + BONUS.get() != 13, "an unlucky speed");
        self.x += (speed + BONUS.get()) * i64::from(tick.input.held(Action::RIGHT));
        assert!(self.x <= FATAL_X.get(), "too far");
        tick.audio.play_music(beep);
        self.dice += tick.rng.range(0..6);
        if tick.input.pressed(Action::RIGHT) {
            tick.audio.play(beep);
            tick.storage.save("x", &self.x);
        }
        tick.trace("walker", vec2(self.x as f32, 0.0));
    }
    fn draw(&self, _: &Self::Data, _: &Frame) {}
    fn hash(&self) -> Option<u64> {
        Some(hash(self))
    }
    fn snapshot(&self) -> Option<Self> {
        HAS_SNAPSHOT.get().then(|| self.clone())
    }
    fn resume() -> Resume<Self> {
        match HAS_RESUME.get() {
            true => Resume::from_state(),
            false => Resume::from_input(),
        }
    }
    fn reloaded(&mut self, _: &Self::Data, _: &mut Tick) {
        self.reloads += 1;
    }
}
