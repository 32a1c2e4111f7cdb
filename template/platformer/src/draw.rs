//! Shows the world, and changes nothing in it.

use crate::best_times::BestTimes;
use crate::data::{Data, Sprite};
use crate::hero::JUMP;
use crate::world::{Phase, World};
use macroquad::prelude::*;
use tickquad::{Action, Bindings, Camera, Device, Frame, Ghost, Pose, Sheet};

pub const INK: Color = Color::from_hex(0x2b1d2e);
const GHOST: Color = Color::new(0.7, 0.9, 1.0, 0.5);
/// The seconds that a fade takes each way.
const FADE: f32 = 0.2;

/// A run that `--run` shows, where there is no camera but one that is fixed on the hero.
pub fn watched(world: &World, data: &Data, frame: &Frame) {
    let mut camera = Camera::new(frame.canvas.size());
    camera.bounds = Some(data.levels[world.level].map.bounds());
    camera.jump(world.hero.feet.at(frame.alpha));
    scene(world, &camera, &[], frame.world_ticks, data, frame);
}

/// The level and all that is in it. `ticks` is the clock of the looping animations.
pub fn scene(
    world: &World,
    camera: &Camera,
    ghosts: &[(String, Ghost<World>)],
    ticks: u64,
    data: &Data,
    frame: &Frame,
) {
    let level = &data.levels[world.level];
    let view = camera.at(frame.alpha).view();
    let scroll = vec2(view.x, view.bottom() - level.map.bounds().bottom());
    sky(&level.sky, scroll, frame);

    let view = frame.canvas.look_through(camera, frame.alpha);
    level.map.draw(view, frame.time);
    for thing in &world.things {
        let pose = Pose::at(thing.feet.at(frame.alpha)).flip_x(thing.faces_left);
        match thing.used {
            Some(since) => stand(thing.sprite(data), "used", since, pose),
            None => stand(thing.sprite(data), "idle", ticks, pose),
        }
    }
    for (name, ghost) in ghosts {
        hero(ghost.round(), GHOST, ticks, data, frame);
        let above = ghost.round().hero.feet.at(frame.alpha) - vec2(0.0, 32.0);
        label(name, above, 0.5, frame);
    }
    hero(world, WHITE, ticks, data, frame);
    for puff in &world.puffs {
        stand(&data.sprites.puffs, &puff.tag, puff.age, Pose::at(puff.at));
    }
    if frame.debug {
        let hero = data.sprites.hero.hitbox(world.hero.feet.get());
        for it in world.things.iter().map(|it| it.hitbox(data)).chain([hero]) {
            draw_rectangle_lines(it.x, it.y, it.w, it.h, 1.0, RED);
        }
    }
    frame.canvas.reset();
}

/// Each plane repeats sideways, and scrolls faster than the one behind it.
fn sky(sky: &Sheet, scroll: Vec2, frame: &Frame) {
    for plane in 0..sky.frame_count() {
        let shift = -scroll * vec2(0.08, 0.03) * plane as f32;
        let mut x = shift.x.rem_euclid(sky.size().x) - sky.size().x;
        while x < frame.canvas.size().x {
            sky.draw_frame(plane, vec2(x, shift.y.max(0.0)));
            x += sky.size().x;
        }
    }
}

fn hero(world: &World, tint: Color, ticks: u64, data: &Data, frame: &Frame) {
    let hero = &world.hero;
    let tag = match world.phase {
        Phase::Hurt(_) => "hurt",
        Phase::Cheering(_) if hero.on_ground => "cheer",
        _ if hero.on_ground && hero.velocity.x == 0.0 => "idle",
        _ if hero.on_ground => "run",
        _ if hero.velocity.y < 0.0 => "jump",
        _ => "fall",
    };
    let pose = Pose::at(hero.feet.at(frame.alpha))
        .flip_x(hero.faces_left)
        .tint(tint)
        .stretch(vec2(1.0 + hero.squash, 1.0 - hero.squash));
    stand(&data.sprites.hero, tag, ticks, pose);
}

/// Draws a sprite with its feet at the pose's position.
fn stand(sprite: &Sprite, tag: &str, ticks: u64, pose: Pose) {
    let pose = pose.origin(sprite.pivot);
    sprite.sheet.draw_posed(tag, ticks, pose);
}

/// The acorns, the time, the controls, a sign's words, and the fade between tries.
pub fn hud(world: &World, best_times: &BestTimes, data: &Data, frame: &Frame) {
    let (level, feet) = (&data.levels[world.level], world.hero.feet.get());
    let middle = frame.canvas.size().x / 2.0;
    let seconds = world.clock as f32 * frame.delta;
    stand(&data.sprites.acorn, "idle", 0, Pose::at(vec2(12.0, 19.0)));
    label(&world.acorn_count(data), vec2(22.0, 5.0), 0.0, frame);
    let mut time = format!("{seconds:.1}");
    if let Some(best) = best_times.of(level) {
        time += &format!("  (best {best:.1})");
    }
    label(&time, vec2(middle, 5.0), 0.5, frame);
    if seconds < 2.5 {
        label(&level.title(), vec2(middle, 20.0), 0.5, frame);
    }
    if feet.distance(level.start) < 96.0 {
        let text = help(frame.settings.bindings(), frame.device);
        let mut y = frame.canvas.size().y - 2.0;
        for line in text.lines().rev() {
            y -= frame.font.line_height();
            label(line, vec2(middle, y), 0.5, frame);
        }
    }
    for sign in level.map.objects_of("Sign") {
        if sign.rect().center().distance(feet) < 64.0 {
            let text = sign.properties().text("text").unwrap_or_default();
            let text = text.replace("{jump}", &frame.prompt(JUMP));
            label(&text, vec2(middle, 35.0), 0.5, frame);
        }
    }

    let ticks_from_black = match world.phase {
        Phase::Hurt(timer) => timer.left(),
        _ => world.age,
    };
    let darkness = 1.0 - ticks_from_black as f32 * frame.delta / FADE;
    if darkness > 0.0 {
        frame.canvas.fill(INK.with_alpha(darkness));
    }
}

/// How to play on `device`, with the player's own controls.
pub fn help(bindings: &Bindings, device: Device) -> String {
    let name = |action, device| bindings.prompt(action, device).unwrap_or_default();
    let line = |run: &str, device| {
        let (jump, pause) = (name(JUMP, device), name(Action::PAUSE, device));
        format!("{run}: run   {jump}: jump   {pause}: pause")
    };
    let keys = [Action::LEFT, Action::RIGHT].map(|way| name(way, Device::Keyboard));
    let keys = line(
        &keys.join(", ").replace("Left, Right", "Arrows"),
        Device::Keyboard,
    );
    match device {
        Device::Pad => line("Stick", device),
        Device::Touch => line("Arrows", device),
        // Whoever clicked "New game" may well go on with the keys.
        Device::Mouse => format!(
            "{keys}\nHold the mouse: run   {}: jump   II: pause",
            name(JUMP, device)
        ),
        _ => keys,
    }
}

/// Text with an outline, which reads on any sky. `align` is 0 for left, up to 1 for right.
pub fn label(text: &str, at: Vec2, align: f32, frame: &Frame) {
    let at = at - vec2((frame.font.width(text) * align).round(), 0.0);
    for offset in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::ONE] {
        frame.font.draw(text, at + offset, INK);
    }
    frame.font.draw(text, at, frame.style.text);
}
