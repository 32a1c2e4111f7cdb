//! The look: a lit floor, what moves on it, two passes, and then the text.

use crate::fight::{Body, Fight, LIVES, NAMES, SECONDS};
use crate::{Arena, DASH, Data};
use macroquad::prelude::*;
use tickquad::{Action, Blend, Camera, Device, Frame, Pose};

pub fn world(fight: &Fight, camera: &Camera, data: &Data, frame: &Frame) {
    let (canvas, ship) = (frame.canvas, &fight.ship);
    let pose = |body: &Body| Pose::at(body.at.at(frame.alpha));
    let heading = |body: &Body| pose(body).rotation(body.velocity.to_angle());
    let ticks = |body: &Body| (body.age / frame.delta) as u64;
    let sprite = |name, body: &Body, pose| data.sprites.draw_posed(name, ticks(body), pose);
    let light = |body, size, color| data.light.draw_posed(pose(body).scale(size).tint(color));

    let view = canvas.look_through(camera, frame.alpha);
    data.map.draw(view, frame.time);
    let lights = canvas.offscreen(Color::new(0.5, 0.48, 0.68, 1.0), || {
        Blend::Add.draw(|| {
            light(ship, 2.2, BEIGE);
            fight.shots.iter().for_each(|at| light(at, 0.4, SKYBLUE));
            fight.gems.iter().for_each(|at| light(at, 0.3, GREEN));
        });
    });
    Blend::Multiply.draw(|| lights.draw());

    for gem in &fight.gems {
        sprite("gem", gem, pose(gem).scale((8.0 - gem.age).min(1.0)));
    }
    for bug in &fight.bugs {
        if !data.sprites.finished("hatch", ticks(bug)) {
            sprite("hatch", bug, pose(bug));
        } else if bug.hurt > 0.0 {
            let flash = data.shaders["flash"].with("amount", bug.hurt / 0.15);
            flash.draw(|| sprite(NAMES[bug.kind], bug, heading(bug).scale(1.2)));
        } else {
            sprite(NAMES[bug.kind], bug, heading(bug));
        }
    }
    for shot in &fight.shots {
        sprite("shot", shot, heading(shot));
    }
    if ship.wounds < LIVES && (ship.hurt <= 0.0 || frame.world_ticks % 12 > 3) {
        let aimed = pose(ship).rotation(fight.aim.to_angle());
        let tint = if fight.charge > 0.0 { SKYBLUE } else { WHITE };
        sprite("ship", ship, aimed.tint(tint));
    }
    Blend::Add.draw(|| {
        for spark in &fight.sparks {
            let streak = heading(spark).scale(0.9 - spark.age * 1.8);
            sprite("spark", spark, streak.tint([RED, GOLD, PURPLE][spark.kind]));
        }
        if let Some(reach) = fight.blast() {
            let at = ship.at.at(frame.alpha);
            draw_poly_lines(at.x, at.y, 40, reach, 0.0, 3.0, SKYBLUE);
        }
    });
    canvas.pass(&data.shaders["bloom"].with("reach", 4.0 / canvas.size()));
    canvas.pass(&data.shaders["crt"].with("split", (camera.zoom - 1.0) * 0.06));
    canvas.reset();
}

pub fn panels(arena: &Arena, data: &Data, frame: &Frame) {
    let (fight, font, name) = (&arena.fight, frame.font, arena.name.text());
    let line = |text: &str, y| font.draw_centered(text, vec2(200.0, y), WHITE);
    let icon = |name, at| data.sprites.draw_posed(name, 0, Pose::at(at));
    for life in 0..LIVES - fight.ship.wounds {
        icon("ship", vec2(14.0 + 20.0 * life as f32, 12.0));
    }
    line(
        &format!("{}", (SECONDS - fight.ship.age).ceil() as u32),
        6.0,
    );
    font.draw_right(fight.score, vec2(392.0, 6.0), GOLD);

    let has_mouse = !matches!(frame.device, Device::Pad | Device::Touch);
    if arena.is_playing && !fight.is_over() {
        if has_mouse {
            frame.hide_cursor();
            icon("crosshair", frame.pointer);
        }
        return;
    }
    frame.canvas.fill(BLACK.with_alpha(0.6));
    let heading = match fight.ship.wounds {
        _ if !fight.is_over() => "Survive for a minute",
        LIVES => "Overrun",
        _ => "You made it!",
    };
    let large = font.with_size(24.0);
    large.draw_centered(heading, vec2(200.0, 56.0), GOLD);
    if fight.is_over() && fight.score > arena.record {
        line(&format!("{} is a record. Your name:", fight.score), 106.0);
        return arena.name.draw(frame);
    }
    let gun = if has_mouse { "Mouse" } else { "Right stick" };
    let (dash, start) = (frame.prompt(DASH), frame.prompt(Action::CONFIRM));
    line(&format!("Record: {} {name}", arena.record), 86.0);
    line(&format!("{gun}: shoot    {dash}: dash through them"), 130.0);
    line(&format!("Press {start}"), 154.0);
}
