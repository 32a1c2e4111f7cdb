//! The look of a night: lit ground, what moves on it, and then the numbers.

use crate::body::Body;
use crate::data::Data;
use crate::night::{Night, PATIENCE};
use crate::ship::Ship;
use crate::show::Effect;
use crate::swarm::{Bug, HATCHING};
use crate::weapons::blades;
use macroquad::prelude::*;
use std::fmt::Display;
use tickquad::{Align, Blend, Font, Frame, Outcome, Pose, Round, Text};

const INK: Color = Color::from_hex(0x1a1426);
const DARK: Color = Color::new(0.42, 0.42, 0.7, 1.0);
const DAWN: Color = Color::new(1.0, 0.85, 0.7, 1.0);

pub fn color_of(player: u8) -> Color {
    Color::from_hex([0x6fd0ff, 0x7dee6a, 0xff7ad5, 0xffd75e][usize::from(player - 1)])
}

/// Centred text with an outline, which reads on any ground.
pub fn label(font: &Font, text: impl Display, at: Vec2, color: Color) {
    let text = Text::new(font, text).align(Align::Center);
    text.outline(1.0, INK).draw(at, color);
}

impl Night {
    /// How far this frame is behind the last tick, in seconds.
    fn lag(&self, frame: &Frame) -> f32 {
        (1.0 - frame.alpha) * frame.delta * f32::from(!self.is_still())
    }

    pub fn draw_world(&self, data: &Data, frame: &Frame) {
        let lag = self.lag(frame);
        let seconds = self.ticks as f32 * frame.delta - lag;
        let pose = |body: &Body| Pose::at(body.before(lag));
        let heading = |body: &Body| pose(body).rotation(body.velocity.to_angle());
        let sprite = |name: &str, pose| data.sprites.draw_posed(name, self.ticks.into(), pose);

        frame.canvas.fill(INK);
        let view = frame.canvas.look_through(&self.show.camera, frame.alpha);
        self.map.draw(view, frame.time);
        self.draw_effects(true, data, frame);
        // The sky is light at dusk and at dawn.
        let dusk = (1.0 - seconds / 40.0).max(0.0) * 0.6;
        let dawn = (1.0 - (data.rules.dawn - seconds) / 30.0).clamp(0.0, 1.0);
        let sky = Color::from_vec(DARK.to_vec().lerp(DAWN.to_vec(), dusk + dawn));
        let lights = frame.canvas.offscreen(sky, || {
            let light =
                |body, size, color| data.light.draw_posed(pose(body).scale(size).tint(color));
            Blend::Add.draw(|| {
                self.present().for_each(|it| light(&it.body, 2.6, BEIGE));
                (self.shots.iter()).for_each(|it| light(&it.body, 0.4, color_of(it.player)));
            });
        });
        Blend::Multiply.draw(|| lights.draw());

        for bug in self.swarm.bugs.iter().filter(|bug| bug.age < HATCHING) {
            // A ship would hide what hatches under it, so a ring closes in on the place.
            if data.rules.kinds[bug.kind].burrows {
                let (at, radius) = (bug.body.at, 24.0 - 15.0 * bug.age / HATCHING);
                draw_circle(at.x, at.y, radius, RED.with_alpha(0.3));
                draw_circle_lines(at.x, at.y, radius, 1.5, RED);
            }
        }
        for gem in &self.gems {
            sprite(if gem.worth < 5 { "gem" } else { "jewel" }, pose(&gem.body));
        }
        let draw_bug = |bug: &Bug| {
            let (kind, ticks) = (&data.rules.kinds[bug.kind], (bug.age / frame.delta) as u64);
            let name = kind.sprite.get_ref();
            let name = if bug.age < HATCHING { "hatch" } else { name };
            let size = if kind.is_queen { 2.0 } else { 1.0 };
            (data.sprites).draw_posed(name, ticks, heading(&bug.body).scale(size));
        };
        let bugs = self.swarm.bugs.iter();
        bugs.clone().for_each(draw_bug);
        // All that flash are drawn together, since each change of shader is a draw call.
        let flashing = bugs.filter(|bug| bug.flash > 0.0);
        (data.flash.with("amount", 0.7)).draw(|| flashing.for_each(draw_bug));

        for shot in &self.shots {
            sprite("shot", heading(&shot.body).tint(color_of(shot.player)));
        }
        self.draw_effects(false, data, frame);
        for ship in self.present() {
            draw_ship(ship, ship.body.before(lag), seconds, data, frame);
        }
        frame.canvas.reset();
    }

    /// Stains lie on the ground, and all else is above the bugs.
    fn draw_effects(&self, on_ground: bool, data: &Data, frame: &Frame) {
        for &(effect, at, age) in &self.show.effects {
            match effect {
                Effect::Pop(kind) => {
                    let kind = &data.rules.kinds[kind];
                    let [r, g, b] = kind.color;
                    let color = Color::from_rgba(r, g, b, 255);
                    let pose = Pose::at(at).rotation(at.x).scale(kind.radius / 5.0);
                    if on_ground {
                        let faded = color.with_alpha(0.5 - age / 6.0);
                        data.sprites.draw_posed("splat", 0, pose.tint(faded));
                    } else if age < 0.25 {
                        let ticks = (age / frame.delta) as u64;
                        data.sprites.draw_posed("pop", ticks, pose.tint(color));
                    }
                }
                Effect::Wave(radius, color) if !on_ground && age < 0.3 => {
                    let (radius, left) = (radius * (age / 0.3).sqrt(), 1.0 - age / 0.3);
                    draw_poly(at.x, at.y, 48, radius, 0.0, color.with_alpha(0.15 * left));
                    draw_poly_lines(at.x, at.y, 48, radius, 0.0, 2.5 * left, color);
                }
                Effect::Bolt(from) if !on_ground && age < 0.2 => {
                    let kink =
                        from.midpoint(at) + (at - from).perp() * (at.x + age * 40.0).sin() * 0.3;
                    for (width, color) in [(4.0, GOLD.with_alpha(0.5)), (1.5, WHITE)] {
                        draw_line(from.x, from.y, kink.x, kink.y, width, color);
                        draw_line(kink.x, kink.y, at.x, at.y, width, color);
                    }
                }
                _ => {}
            }
        }
    }

    pub fn draw_hud(&self, data: &Data, frame: &Frame) {
        let (size, font, large) = (frame.canvas.size(), frame.font, frame.font.with_size(24.0));
        draw_rectangle(0.0, 0.0, size.x, 5.0, INK);
        draw_rectangle(0.0, 0.0, size.x * self.progress, 4.0, color_of(2));
        let left = (data.rules.dawn - self.ticks as f32 * frame.delta).ceil() as u32;
        let (top, clock) = (
            vec2(size.x / 2.0, 6.0),
            format!("{}:{:02}", left / 60, left % 60),
        );
        label(&large, clock, top, WHITE);
        label(
            font,
            format!("Level {}", self.level),
            top + vec2(-80.0, 6.0),
            WHITE,
        );
        label(font, self.score, top + vec2(80.0, 6.0), GOLD);

        for ship in self.present() {
            let corner = vec2(
                10.0 + f32::from(ship.player - 1) * size.x / 4.0,
                size.y - 18.0,
            );
            label(
                font,
                format!("P{}", ship.player),
                corner + vec2(4.0, 0.0),
                color_of(ship.player),
            );
            for heart in 0..ship.most_hearts() {
                let tint = if heart < ship.hearts { WHITE } else { INK };
                let pose = Pose::at(corner + vec2(18.0 + 9.0 * heart as f32, 6.0));
                data.sprites.draw_posed("heart", 0, pose.tint(tint));
            }
        }

        let banner = vec2(size.x / 2.0, 44.0);
        match self.outcome() {
            Some(Outcome::Won) => label(&large, "The sun is up!", banner, GOLD),
            Some(Outcome::Lost) => label(&large, "Overrun", banner, RED),
            None if self.is_choosing() => {
                frame.canvas.fill(INK.with_alpha(0.4));
                label(&large, format!("Level {}!", self.level), banner, GOLD);
                if self.present().count() > 1 {
                    let text = format!("Everyone chooses: {}", (PATIENCE - self.waited).ceil());
                    label(font, text, banner + vec2(0.0, 26.0), WHITE);
                }
            }
            None if self.is_stranded() => label(&large, "Waiting for help", banner, WHITE),
            None => {}
        }
    }

    /// Online, an arrow shows players which ship is theirs.
    pub fn draw_arrow(&self, player: u8, frame: &Frame) {
        frame.canvas.look_through(&self.show.camera, frame.alpha);
        for ship in self.present().filter(|ship| ship.player == player) {
            let tip = ship.body.before(self.lag(frame)) + vec2(0.0, 16.0);
            let (left, right) = (tip + vec2(-4.0, 5.0), tip + vec2(4.0, 5.0));
            draw_triangle(tip, left, right, color_of(player));
            if ship.shield > 0.6 {
                label(frame.font, "You", tip + vec2(0.0, 6.0), color_of(player));
            }
        }
        frame.canvas.reset();
    }
}

fn draw_ship(ship: &Ship, at: Vec2, seconds: f32, data: &Data, frame: &Frame) {
    let (name, color) = (format!("ship{}", ship.player), color_of(ship.player));
    let pose = |at| Pose::at(at).rotation(ship.facing.to_angle());
    let ring =
        |radius, share: f32| draw_arc(at.x, at.y, 32, radius, -90.0, 1.0, share * 360.0, color);
    if !ship.is_flying() {
        data.sprites.draw_posed(&name, 0, pose(at).tint(GRAY));
        draw_poly_lines(at.x, at.y, 32, 26.0, 0.0, 1.0, color.with_alpha(0.4));
        ring(23.0, ship.mended);
        return label(frame.font, "Help!", at - vec2(0.0, 24.0), color);
    }
    for blade in blades(ship, seconds) {
        let pose = Pose::at(at + blade).rotation(seconds * 14.0);
        data.sprites.draw_posed("blade", 0, pose);
    }
    if ship.is_dashing() {
        for behind in [0.06, 0.04, 0.02] {
            let pose = pose(at - ship.body.velocity * behind);
            (data.sprites).draw_posed(&name, 0, pose.tint(color.with_alpha(0.3)));
        }
    }
    // The ring closes as the dash gets ready.
    ring(13.0, ship.charge());
    let blinks = ship.shield > 0.6 && (ship.shield * 8.0).fract() < 0.5;
    let tint = WHITE.with_alpha(if blinks { 0.4 } else { 1.0 });
    (data.sprites).draw_posed(&name, frame.world_ticks, pose(at).tint(tint));
}
