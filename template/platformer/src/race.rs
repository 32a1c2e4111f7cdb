//! A level as this player has it: with a camera, the mouse, and the ghosts of saved runs.

use crate::data::Data;
use crate::runs;
use crate::world::World;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::{Action, Camera, Device, Ghost, Play, Tick, screens::Row};

pub const SHAKE: Row = Row::toggle("Screen shake", true);

#[derive(Clone, Serialize, Deserialize)]
pub struct Race {
    pub play: Play<World>,
    /// Each has the name that is drawn above it.
    pub ghosts: Vec<(String, Ghost<World>)>,
    pub camera: Camera,
    /// The height that the camera keeps to, so that it does not bob with every jump.
    floor: f32,
    /// Which way the mouse leads the hero, while its button is held: -1, 0 or 1.
    mouse_run: Option<f32>,
}

impl Race {
    /// Starts a level with no ghosts.
    pub fn alone(level: usize, data: &Data, tick: &mut Tick) -> Self {
        let mut race = Self {
            play: Play::new(data, level, 0, tick),
            ghosts: Vec::new(),
            camera: Camera::new(tick.size()),
            floor: 0.0,
            mouse_run: None,
        };
        race.camera.dead_zone = vec2(8.0, 8.0);
        race.move_camera(data, tick);
        race
    }

    /// Starts a level against its saved runs.
    pub fn new(level: usize, data: &Data, tick: &mut Tick) -> Self {
        let mut race = Self::alone(level, data, tick);
        for run in runs::of(&data.levels[level], tick) {
            match Ghost::new(data, &run.code, tick) {
                Ok(ghost) if *ghost.setup() == level => {
                    race.ghosts.push((run.friend.unwrap_or_default(), ghost));
                }
                // The levels have been put in another order since.
                _ => runs::forget(&run.code, &data.levels[level], tick),
            }
        }
        race
    }

    pub fn world(&self) -> &World {
        self.play.round()
    }

    /// The time on the clock.
    pub fn seconds(&self, tick: &Tick) -> f32 {
        self.world().clock as f32 * tick.delta()
    }

    pub fn update(&mut self, data: &Data, tick: &mut Tick) {
        self.follow_mouse(tick);
        self.play.update(data, tick);
        self.move_ghosts(data, tick);
        for (event, pixels) in [("stomped", 1.5), ("died", 4.0)] {
            if self.play.events(event).next().is_some() && SHAKE.is_on(&tick.settings) {
                self.camera.shake(pixels, tick.ticks_in(0.25));
            }
        }
        self.move_camera(data, tick);
        // For tuning: F9 shows it.
        tick.graph("fall", self.world().hero.velocity.y);
    }

    /// With no key held, the hero runs towards the mouse while its button is. It holds Left or Right
    /// as a key would, and does not dither, which keeps a run's code short.
    fn follow_mouse(&mut self, tick: &Tick) {
        let input = &tick.input;
        if input.pressed(Action::CLICK) && input.device() != Device::Touch {
            self.mouse_run = Some(0.0);
        }
        let is_led = input.held(Action::CLICK);
        let gap = self.camera.to_world(input.pointer()).x - self.world().hero.feet.get().x;
        self.mouse_run = match self.mouse_run.filter(|_| is_led) {
            Some(_) if gap.abs() > 16.0 => Some(gap.signum()),
            Some(run) if gap * run < 4.0 => Some(0.0),
            unchanged => unchanged,
        };
        match self.mouse_run.filter(|_| input.direction().x == 0.0) {
            Some(-1.0) => self.play.hold(1, Action::LEFT),
            Some(1.0) => self.play.hold(1, Action::RIGHT),
            _ => {}
        }
    }

    fn move_ghosts(&mut self, data: &Data, tick: &mut Tick) {
        let level = &data.levels[self.world().level];
        self.ghosts.retain_mut(|(_, ghost)| {
            ghost.update(data);
            // The level or the feel has changed, and this run no longer gets to the door.
            let is_stale = matches!(ghost.verdict(), Some(Err(_)));
            if is_stale {
                runs::forget(&ghost.code(tick), level, tick);
            }
            !is_stale
        });
    }

    fn move_camera(&mut self, data: &Data, tick: &Tick) {
        let world = self.play.round();
        let (hero, feet) = (&world.hero, world.hero.feet.get());
        let slack = if hero.on_ground {
            0.0
        } else {
            data.feel.jump_height
        };
        self.floor = self.floor.clamp(feet.y, feet.y + slack);
        let lead = hero.velocity.x * data.feel.camera_lead;
        let focus = vec2(feet.x + lead, self.floor - 24.0);
        self.camera.bounds = Some(data.levels[world.level].map.bounds());
        self.camera.lag = data.feel.camera_lag / tick.delta();
        if world.age == 0 {
            self.camera.jump(focus);
        } else {
            self.camera.follow(focus);
        }
    }
}
