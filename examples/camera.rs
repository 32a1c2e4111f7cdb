//! A split screen. WASD and the arrows each fly a ship; the right camera turns with its own.
//! The wheel zooms, Space and Enter shake, and a click leaves a gem in the world.

use macroquad::prelude::*;
use tickquad::{Action, Assets, Bindings, Camera, Config, Frame, Game, Interpolated};
use tickquad::{Map, Pose, Result, Sheet, Tick};

struct Data {
    map: Map,
    sprites: Sheet,
}

struct Pilot {
    at: Interpolated<Vec2>,
    camera: Camera,
}

struct Flight {
    pilots: [Pilot; 2],
    gems: Vec<Vec2>,
}

impl Game for Flight {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        Ok(Data {
            map: assets.load("arena/arena.tmx").await?,
            sprites: assets.load("arena/sprites.json").await?,
        })
    }

    fn bindings() -> Bindings {
        Bindings::two_players()
    }

    fn new(data: &Data, tick: &mut Tick) -> Self {
        let pilots = [0.0, 1.0].map(|side| {
            let at = data.map.bounds().center() + vec2(side * 40.0 - 20.0, 0.0);
            let mut camera = Camera::new(tick.size());
            camera.viewport = Rect::new(side * 161.0, 0.0, 159.0, 180.0);
            camera.bounds = Some(data.map.bounds());
            camera.dead_zone = vec2(24.0, 24.0);
            camera.lag = 8.0;
            camera.jump(at);
            let at = Interpolated::new(at);
            Pilot { at, camera }
        });
        let gems = Vec::new();
        Self { pilots, gems }
    }

    fn update(&mut self, _: &Data, tick: &mut Tick) {
        let input = &tick.input;
        for (player, Pilot { at, camera }) in (1..).zip(&mut self.pilots) {
            let mut push = input.movement_of(player);
            if player == 2 {
                camera.angle += push.x * 0.04;
                push.x = 0.0;
            }
            // Up on the screen is up for the ship, however the camera is turned.
            let middle = camera.viewport.center();
            at.set(at.get() + camera.to_world(middle + push * 2.0) - camera.position());

            if camera.viewport.contains(input.pointer()) {
                camera.zoom = (camera.zoom * (1.0 + 0.1 * input.wheel() as f32)).clamp(0.5, 4.0);
                if input.pressed(Action::CLICK) {
                    self.gems.push(camera.to_world(input.pointer()));
                }
            }
            if input.pressed(Action::CONFIRM.player(player)) {
                camera.shake(5.0, 20);
            }
            camera.follow(at.get());
        }
    }

    fn draw(&self, Data { map, sprites }: &Data, frame: &Frame) {
        for Pilot { camera, .. } in &self.pilots {
            let view = frame.canvas.look_through(camera, frame.alpha);
            map.draw(view, frame.time);
            for &gem in &self.gems {
                sprites.draw_posed("gem", frame.world_ticks, Pose::at(gem));
            }
            for (pilot, tint) in self.pilots.iter().zip([WHITE, GOLD]) {
                let up = pilot.camera.at(frame.alpha).angle - std::f32::consts::FRAC_PI_2;
                let pose = Pose::at(pilot.at.at(frame.alpha)).rotation(up).tint(tint);
                sprites.draw_posed("ship", frame.world_ticks, pose);
            }
        }
        frame.canvas.reset();
        frame.font.draw("WASD", vec2(4.0, 2.0), WHITE);
        frame.font.draw("Arrows", vec2(165.0, 2.0), GOLD);
    }
}

fn main() {
    let mut config = Config::new("camera");
    config.folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
    tickquad::run::<Flight>(config);
}
