//! The code of `docs/recipes.md`, `docs/camera.md` and the attack in `docs/sprites.md`, in a game
//! that runs it.

use macroquad::prelude::*;
use macroquad_particles::{Emitter, EmitterConfig};
use serde::Serialize;
use std::cell::{LazyCell, RefCell};
use tickquad::{Action, Assets, Blend, Camera, Config, Device, Frame, Game, Harness, Interpolated};
use tickquad::{Map, Pose, Result, Rng, Shader, Sheet, Side, Texture, Tick, Timer};

struct Data {
    map: Map,
    sprites: Sheet,
    hero: Sheet,
    light: Texture,
    flash: Shader,
    bloom: Shader,
    crt: Shader,
    smoke: LazyCell<RefCell<Emitter>>,
}

#[derive(Clone, Serialize)]
struct State {
    camera: Camera,
    hero: Interpolated<Vec2>,
    aim: Vec2,
    hurt: Timer,
    slow: Timer,
    stop: Timer,
    clock: f32,
    attack_began: Option<u64>,
    /// When each began, in world ticks.
    blasts: Vec<(Vec2, u64)>,
    numbers: Vec<(u32, Vec2, u64)>,
    #[serde(skip)]
    sparks: Vec<Spark>,
}

#[derive(Clone)]
struct Spark {
    at: Interpolated<Vec2>,
    velocity: Vec2,
}

impl Game for State {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        let sprites = Sheet::load(assets, "arena/sprites.png", 24, 24).await?;
        let hero = sprites.clone().looping("idle", [0], 1)?;
        Ok(Data {
            hero: hero.once("attack", 0..2, 0.1)?,
            map: assets.load("arena/arena.tmx").await?,
            sprites: sprites.looping("walk", 0..2, 4)?.once("blast", 12..16, 3)?,
            light: assets.load("arena/light.png").await?,
            flash: assets.load("shader/flash.glsl").await?,
            bloom: assets.load("shader/bloom.glsl").await?,
            crt: assets.load("shader/crt.glsl").await?,
            smoke: LazyCell::new(|| RefCell::new(Emitter::new(EmitterConfig::default()))),
        })
    }

    fn configure(conf: &mut macroquad::conf::Conf) {
        conf.miniquad_conf.sample_count = 4;
        conf.miniquad_conf.window_resizable = false;
    }

    fn new(data: &Data, tick: &mut Tick) -> Self {
        let start = vec2(300.0, 200.0);
        let mut camera = Camera::new(tick.size());
        camera.bounds = Some(data.map.bounds());
        camera.dead_zone = vec2(32.0, 24.0);
        camera.lag = 8.0;
        camera.jump(start);
        Self {
            camera,
            hero: Interpolated::new(start),
            aim: Vec2::X,
            hurt: Timer::new(0),
            slow: Timer::new(0),
            stop: Timer::new(0),
            clock: 0.0,
            attack_began: None,
            blasts: Vec::new(),
            numbers: Vec::new(),
            sparks: Vec::new(),
        }
    }

    fn update(&mut self, data: &Data, tick: &mut Tick) {
        if tick.input.held(Action::CANCEL) {
            return tick.hold_still();
        }
        let speed = if self.slow.is_running() { 0.25 } else { 1.0 };
        let speed = if self.stop.is_running() { 0.0 } else { speed };
        self.slow.tick();
        self.stop.tick();
        let delta = tick.delta() * speed;
        self.clock += speed; // animate with `self.clock as u64`
        let step = tick.input.movement() * 90.0 * delta;
        self.hero.set(self.hero.get() + step);

        let aim = match tick.input.device() {
            Device::Pad | Device::Touch => tick.input.stick(Side::Right),
            _ => self.camera.to_world(tick.input.pointer()) - self.hero.get(),
        };
        self.aim = aim.try_normalize().unwrap_or(self.aim);

        self.hurt.tick();
        if tick.input.pressed(Action::CONFIRM) {
            (self.stop, self.slow, self.hurt) = (Timer::new(4), Timer::new(40), Timer::new(10));
            self.blasts.push((self.hero.get(), tick.world_ticks()));
            self.numbers.push((12, self.hero.get(), tick.world_ticks()));
            self.burst(tick);
            self.attack_began = Some(tick.world_ticks());
        }
        if let Some(began) = self.attack_began
            && data.hero.finished("attack", tick.world_ticks() - began)
        {
            self.attack_began = None;
        }
        self.sparks.retain_mut(|spark| {
            spark.velocity *= 0.9;
            spark.at.set(spark.at.get() + spark.velocity);
            spark.velocity.length() > 0.1
        });
        let now = tick.world_ticks();
        let plays = |began| !data.sprites.finished("blast", now - began);
        self.blasts.retain(|&(_, began)| plays(began));
        self.numbers.retain(|&(_, _, began)| now - began < 40);

        self.camera.follow(self.hero.get());
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        let view = frame.canvas.look_through(&self.camera, frame.alpha);
        data.map.draw(view, frame.time);
        let hero = Pose::at(self.hero.at(frame.alpha));
        data.sprites.draw_posed("walk", frame.world_ticks, hero);
        frame.canvas.reset(); // back to the canvas, for the score

        let position = self.hero.at(frame.alpha);
        match self.attack_began {
            Some(began) => {
                let ticks = frame.world_ticks - began;
                data.hero.draw("attack", ticks, position);
            }
            None => data.hero.draw("idle", frame.world_ticks, position),
        }

        let mut things = vec![(self.hero.at(frame.alpha), "walk")];
        things.extend(self.blasts.iter().map(|&(at, _)| (at, "blast")));
        things.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        for (feet, name) in things {
            let pose = Pose::at(feet - vec2(0.0, 12.0)); // half of the sprite's height
            data.sprites.draw_posed(name, frame.world_ticks, pose);
        }

        for &(damage, at, began) in &self.numbers {
            let age = ((frame.world_ticks - began) as f32 + frame.alpha) / 40.0;
            let at = at - vec2(0.0, 20.0 * age.sqrt());
            let color = GOLD.with_alpha(1.0 - age * age);
            frame.font.draw_centered(damage, at, color);
        }

        let flash = data.flash.with("amount", 1.0 - self.hurt.progress());
        flash.draw(|| data.sprites.draw_posed("walk", frame.world_ticks, hero));

        let lights = frame.canvas.offscreen(DARKBLUE, || {
            Blend::Add.draw(|| data.light.draw_posed(hero.tint(ORANGE)));
        });
        Blend::Multiply.draw(|| lights.draw());

        let chimney = vec2(200.0, 80.0);
        let mut smoke = data.smoke.borrow_mut();
        frame.canvas.confine(|| smoke.draw(chimney));

        let reach = 4.0 / frame.canvas.size();
        frame.canvas.pass(&data.bloom.with("reach", reach));
        frame.canvas.pass(&data.crt);

        let at = self.camera.at(frame.alpha).to_canvas(chimney);
        let at = at.clamp(Vec2::splat(6.0), frame.canvas.size() - 6.0);
        frame.canvas.reset();
        draw_circle(at.x, at.y, 3.0, GOLD);
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }
}

impl State {
    fn burst(&mut self, tick: &Tick) {
        let mut dice = Rng::new(tick.count());
        for _ in 0..20 {
            let velocity = vec2(dice.between(-3.0, 3.0), dice.between(-3.0, 3.0));
            let at = Interpolated::new(self.hero.get());
            self.sparks.push(Spark { at, velocity });
        }
    }

    fn follow_with(&mut self, friend: Vec2) {
        self.camera.follow_all([self.hero.get(), friend], 40.0);
    }

    fn follow_by_rooms(&mut self, tick: &Tick) {
        let room = (self.hero.get() / tick.size()).floor();
        self.camera.follow((room + 0.5) * tick.size());
    }
}

fn split_screen(tick: &Tick) -> [Camera; 2] {
    let half = tick.size() * vec2(0.5, 1.0);
    let [left, mut right] = [Camera::new(half), Camera::new(half)];
    right.viewport.x = half.x;
    [left, right]
}

fn play() -> Harness<State> {
    let mut config = Config::new("recipes");
    config.folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
    Harness::new(config)
}

#[test]
fn all_the_code_on_the_pages_is_here() {
    let trimmed = |code: &str| Vec::from_iter(code.lines().map(str::trim)).join("\n");
    let flash = include_str!("../../examples/assets/shader/flash.glsl");
    let known = trimmed(include_str!("recipes.rs")) + &trimmed(flash);
    let known = known + &trimmed(include_str!("sequence.rs"));
    let recipes = include_str!("../../docs/recipes.md");
    let mut sprites = include_str!("../../docs/sprites.md").split("\n## ");
    let attack = sprites.find(|section| section.starts_with("Play an animation once"));
    for page in [
        recipes,
        include_str!("../../docs/camera.md"),
        attack.unwrap(),
    ] {
        let blocks: Vec<_> = page.split("```").skip(1).step_by(2).collect();
        assert!(blocks.len() > 2);
        for block in blocks {
            let (_language, code) = block.split_once('\n').unwrap();
            assert!(known.contains(&trimmed(code)), "not compiled:\n{code}");
        }
    }
}

#[test]
fn a_hit_stops_then_slows_and_every_tick_still_interpolates() {
    let mut play = play();
    play.down(Action::RIGHT).down(Action::CONFIRM).wait(1);
    let mut steps = Vec::new();
    for _ in 0..42 {
        let before = play.game().hero.get();
        let hero = play.wait(1).game().hero;
        assert_eq!(hero.at(0.0), before);
        steps.push(((hero.get() - before).x * 1000.0).round() / 1000.0);
    }
    assert_eq!(steps, [&[0.0; 4][..], &[0.375; 36], &[1.5; 2]].concat());
    assert!(play.game().blasts.is_empty() && play.game().numbers.is_empty());
}

#[test]
fn an_attack_waits_out_a_pause() {
    let mut play = play();
    play.down(Action::CONFIRM).wait(1);
    play.down(Action::CANCEL).wait(100).up(Action::CANCEL);
    assert!(play.wait(11).game().attack_began.is_some());
    assert!(play.wait(1).game().attack_began.is_none());
}

#[test]
fn sparks_leave_the_hash_and_the_dice_alone() {
    let (mut plain, mut sparkling) = (play(), play());
    let tick = sparkling.tick().clone();
    sparkling.game_mut().burst(&tick);
    assert_eq!(sparkling.wait(5).hash(), plain.wait(5).hash());
    assert!(!sparkling.game().sparks.is_empty());
    assert!(sparkling.wait(60).game().sparks.is_empty());
}

#[test]
fn the_mouse_and_the_stick_aim() {
    let mut play = play();
    play.point_at(vec2(160.0, 10.0)).wait(1);
    assert_eq!(play.game().aim, -Vec2::Y);
    play.use_device(Device::Pad).stick(Side::Right, -Vec2::X);
    assert_eq!(play.wait(1).game().aim, -Vec2::X);
}

#[test]
fn rooms_and_halves_get_the_views_that_they_should() {
    let play = play();
    let mut state = play.game().clone();
    state.camera.dead_zone = Vec2::ZERO;
    (0..200).for_each(|_| state.follow_by_rooms(play.tick()));
    assert_eq!(state.camera.view(), Rect::new(0.0, 180.0, 320.0, 180.0));
    let friend = vec2(600.0, 50.0);
    (0..200).for_each(|_| state.follow_with(friend));
    assert!(state.camera.view().contains(friend));
    let [left, right] = split_screen(play.tick());
    assert_eq!(left.viewport, Rect::new(0.0, 0.0, 160.0, 180.0));
    assert_eq!(right.viewport, Rect::new(160.0, 0.0, 160.0, 180.0));
}
