//! A twin-stick shooter: last for a minute. The rules are in `fight.rs`, the look in `draw.rs`.

mod draw;
mod fight;
#[cfg(test)]
mod tests;

use fight::Fight;
use macroquad::prelude::*;
use std::collections::BTreeMap;
use tickquad::{Action, Assets, Bindings, Button, Camera, Config, Control, Frame, Game, Map};
use tickquad::{Result, Shader, Sheet, Sound, Texture, Tick, ui::TextField};

const DASH: Action = Action::new("Dash");

struct Data {
    map: Map,
    sprites: Sheet,
    light: Texture,
    music: Sound,
    sounds: BTreeMap<String, Sound>,
    shaders: BTreeMap<String, Shader>,
}

#[derive(serde::Serialize)]
struct Arena {
    fight: Fight,
    camera: Camera,
    is_playing: bool,
    record: u32,
    name: TextField,
}

impl Game for Arena {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        Ok(Data {
            map: assets.load("arena/arena.tmx").await?,
            sprites: assets.load("arena/sprites.json").await?,
            light: assets.load("arena/light.png").await?,
            music: assets.load("arena/music.ogg").await?,
            sounds: assets.load_all("arena", "wav").await?,
            shaders: assets.load_all("shader", "glsl").await?,
        })
    }

    fn bindings() -> Bindings {
        let pad = Control::Pad(Button::LeftBumper);
        Bindings::default().bind(DASH, [Control::Key(KeyCode::Space), pad])
    }

    fn new(data: &Data, tick: &mut Tick) -> Self {
        let (mut camera, mut fight) = (Camera::new(tick.size()), Fight::default());
        (camera.bounds, camera.lag) = (Some(data.map.bounds()), 8.0);
        camera.jump(data.map.bounds().center());
        fight.ship.at.jump(camera.position());
        let mut name = TextField::new(Rect::new(150.0, 126.0, 100.0, 24.0), 10);
        name.set_text(&holder(tick));
        Self {
            fight,
            camera,
            is_playing: false,
            record: tick.storage.load("record").unwrap_or(0),
            name,
        }
    }

    fn update(&mut self, data: &Data, tick: &mut Tick) {
        if tick.storage.changed_elsewhere("record") {
            self.record = tick.storage.load("record").unwrap_or(0);
            if self.fight.score <= self.record {
                self.name.set_text(&holder(tick));
            }
        }
        let (input, is_over) = (&tick.input, self.fight.is_over());
        if self.is_playing && !is_over {
            self.is_playing = !input.pressed(Action::PAUSE) && !input.focus_lost();
            return self.fight.update(&mut self.camera, data, tick);
        } else if self.is_playing {
            // Wait for the keys to come up, or the winner's name would be "wwww".
            self.is_playing = input.movement() != Vec2::ZERO;
        } else if is_over && self.fight.score > self.record {
            if self.name.update(tick).is_some() {
                self.record = self.fight.score;
                tick.storage.save("record", &self.record);
                tick.storage.save("name", &self.name.text().to_owned());
            }
        } else if input.pressed(Action::CONFIRM) && !input.pressed(DASH) {
            if is_over {
                *self = Self::new(data, tick);
            }
            self.is_playing = true;
            tick.audio.play_music_with(&data.music).volume(0.6);
        }
        tick.hold_still();
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        draw::world(&self.fight, &self.camera, data, frame);
        draw::panels(self, data, frame);
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }
}

/// Who set the record.
fn holder(tick: &mut Tick) -> String {
    tick.storage.load("name").unwrap_or_default()
}

fn config() -> Config {
    let mut config = Config::new("arena");
    (config.width, config.height) = (400, 225);
    config.folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
    config
}

fn main() {
    tickquad::run::<Arena>(config());
}
