//! A car whose engine follows its speed, with effects, a jingle and two tracks that cross-fade.

use macroquad::prelude::*;
use tickquad::{Action, Assets, Config, Frame, Game, Result, Sound, Tick};

/// A generated project has these in `assets/`, and needs no list.
const FILES: &[(&str, &[u8])] = &[
    ("engine.wav", include_bytes!("assets/sound/engine.wav")),
    ("hit.wav", include_bytes!("../assets/jrpg/sounds/hit.wav")),
    (
        "won.wav",
        include_bytes!("../assets/jrpg/sounds/victory.wav"),
    ),
    ("calm.ogg", include_bytes!("../assets/jrpg/music/field.ogg")),
    (
        "fast.ogg",
        include_bytes!("../assets/jrpg/music/battle.ogg"),
    ),
];
const HELP: &str =
    "Left, Right: drive\nUp: the other track\nDown: pause the music\nEnter: a jingle";

struct Sounds {
    engine: Sound,
    hit: Sound,
    won: Sound,
    calm: Sound,
    fast: Sound,
}

#[derive(Clone, Default)]
struct Car {
    /// From -1 to 1, as a pan is.
    x: f32,
    speed: f32,
    is_racing: bool,
    /// How much of the track has played.
    progress: f32,
}

impl Game for Car {
    type Data = Sounds;

    async fn load(assets: &Assets) -> Result<Sounds> {
        Ok(Sounds {
            engine: assets.load("engine.wav").await?,
            hit: assets.load("hit.wav").await?,
            won: assets.load("won.wav").await?,
            calm: assets.load("calm.ogg").await?,
            fast: assets.load("fast.ogg").await?,
        })
    }

    fn new(_: &Sounds, _: &mut Tick) -> Self {
        Self::default()
    }

    fn update(&mut self, sounds: &Sounds, tick: &mut Tick) {
        let (input, delta) = (&tick.input, tick.delta());
        let audio = &mut tick.audio;
        self.speed += (input.direction().x - self.speed) * 2.0 * delta;
        self.x += self.speed * delta;
        if self.x.abs() > 1.0 {
            let hit = audio.play_with(&sounds.hit);
            hit.volume(self.speed.abs()).pan(self.x).vary_pitch(0.1);
            (self.x, self.speed) = (self.x.signum(), -self.speed);
        }
        let engine = audio.keep_playing("engine", &sounds.engine);
        engine.pitch(1.0 + 1.5 * self.speed.abs()).pan(self.x);

        self.is_racing ^= input.pressed(Action::UP);
        let track = if self.is_racing {
            &sounds.fast
        } else {
            &sounds.calm
        };
        audio.play_music_with(track).fade(1.5);
        if input.pressed(Action::CONFIRM) {
            audio.play_jingle(&sounds.won);
        }
        if input.pressed(Action::DOWN) && audio.music_is_paused() {
            audio.resume_music();
        } else if input.pressed(Action::DOWN) {
            audio.pause_music();
        }
        self.progress = audio.music_position() as f32 / audio.length(track) as f32;
    }

    fn draw(&self, _: &Sounds, frame: &Frame) {
        frame.canvas.fill(DARKBLUE);
        frame.font.draw(HELP, vec2(8.0, 8.0), WHITE);
        draw_rectangle(148.0 + 148.0 * self.x, 120.0, 24.0, 12.0, ORANGE);
        draw_rectangle(0.0, 176.0, 320.0 * self.progress, 4.0, SKYBLUE);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn main() {
    let mut config = Config::new("sound");
    config.embedded = Some(FILES);
    tickquad::run::<Car>(config);
}
