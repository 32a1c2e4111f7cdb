//! The hero and the foes, and what happens to them.

use super::paint::{BLOOD, CREAM, GOLDEN, INK, glow, icon, label, seconds};
use crate::data::Data;
use crate::fighter::Fighter;
use crate::keyword::Keyword;
use crate::layout::{self, around, from_middle};
use crate::rules::{HERO, Phase};
use crate::table::Table;
use crate::widgets::Id;
use macroquad::prelude::*;
use std::f32::consts::PI;
use tickquad::{Ease, Frame, Lerp, Pose};

/// Where the feet are in a frame of `art/fighters.png`.
const FEET: Vec2 = vec2(256.0, 480.0);

pub fn sprite(picture: u32, feet: Vec2, scale: f32, tint: Color, data: &Data, frame: &Frame) {
    let shadow = BLACK.with_alpha(0.9 * tint.a);
    glow(feet, vec2(330.0, 60.0) * scale, shadow, data);
    let breath = (seconds(frame) * 2.4 + picture as f32).sin() * 0.014;
    let pose = Pose::at(feet).origin(FEET).scale(scale / 2.0).tint(tint);
    let pose = pose.stretch(vec2(1.0 - breath, 1.0 + breath));
    data.art.fighters.draw_frame_posed(picture, pose);
}

pub fn draw(table: &Table, who: usize, data: &Data, frame: &Frame) {
    let (run, fighter) = (&table.run, &table.run.fighters[who]);
    let (feet, body) = (layout::feet(run, who), layout::body(run, who, data));
    let forwards = if who == HERO { 1.0 } else { -1.0 };
    let (mut lean, mut tint) = (0.0, WHITE.with_alpha(f32::from(fighter.is_alive())));
    for (event, timer) in &table.shown {
        let time = timer.at(frame.alpha);
        let fading = (1.0 - time * 2.5).max(0.0);
        if event.by == who && event.on != who {
            lean = (fading * fading * PI).sin() * 70.0;
        } else if event.on == who && event.keyword == Keyword::Damage {
            lean = (time * 45.0).cos() * fading * -18.0;
            let alpha = if fighter.is_alive() { 1.0 } else { 1.0 - time };
            tint = WHITE.lerp_to(BLOOD, fading).with_alpha(alpha);
        }
    }
    if fighter.is_alive() && is_aimed_at(table, who, data) {
        glow(body.center(), Vec2::splat(body.h * 1.9), GOLDEN, data);
        glow(feet, vec2(380.0, 90.0), GOLDEN, data);
    }
    let kind = (who != HERO).then(|| data.foe(&fighter.name));
    let (picture, scale) = kind.map_or((0, 1.0), |kind| (kind.picture, kind.scale));
    sprite(
        picture,
        feet + vec2(lean * forwards, 0.0),
        scale,
        tint,
        data,
        frame,
    );
    if !fighter.is_alive() {
        return;
    }
    health(fighter, feet + vec2(0.0, 16.0), data, frame);
    // A foe that has had its turn has no plan yet.
    let has_acted = matches!(run.phase, Phase::Starting(now) | Phase::Acting(now) if now > who);
    if who != HERO && !has_acted && run.phase != Phase::Starting(HERO) {
        let intent = run.intent(who, data);
        let at = vec2(feet.x, body.y - 32.0 + (seconds(frame) * 3.0).sin() * 3.0);
        amount(
            intent.keyword,
            fighter.strength(intent),
            at,
            50.0,
            data,
            frame,
        );
    }
}

/// Whether `who` has the focus, or the carried card would hit it along with the one that has.
fn is_aimed_at(table: &Table, who: usize, data: &Data) -> bool {
    let Some(Id::Fighter(focus)) = table.ui.focus() else {
        return false;
    };
    let carried = table.ui.carried().and_then(|id| table.card(id));
    let hits_all = carried.is_some_and(|card| data.card(&card.name).hits_all);
    focus == who || hits_all && focus != HERO && who != HERO
}

fn health(fighter: &Fighter, at: Vec2, data: &Data, frame: &Frame) {
    let (bar, whole) = (&data.art.bar, around(at, vec2(170.0, 20.0)));
    bar.draw_tinted(around(at, whole.size() + 6.0), INK);
    let w = whole.w * fighter.health as f32 / fighter.max_health as f32;
    bar.draw_tinted(
        Rect { w, ..whole },
        if fighter.block > 0 { SKYBLUE } else { BLOOD },
    );
    label(
        frame,
        format_args!("{}/{}", fighter.health, fighter.max_health),
        at,
        22.0,
        WHITE,
    );
    let statuses = fighter.statuses();
    for (index, &(keyword, count)) in statuses.iter().enumerate() {
        let place = at + vec2(from_middle(index, statuses.len()) * 62.0, -30.0);
        amount(keyword, count, place, 32.0, data, frame);
    }
}

/// An icon, and a number beside it.
fn amount(keyword: Keyword, count: i32, at: Vec2, size: f32, data: &Data, frame: &Frame) {
    let aside = vec2(size * 0.42, 0.0);
    icon(keyword, at - aside, size, WHITE, data);
    label(frame, count, at + aside, size * 0.76, WHITE);
}

/// The numbers that float up from a fighter, side by side if there are several.
pub fn numbers(table: &Table, data: &Data, frame: &Frame) {
    for who in 0..table.run.fighters.len() {
        let shown = Vec::from_iter(table.shown.iter().filter(|(event, _)| event.on == who));
        for (index, (event, timer)) in shown.iter().enumerate() {
            let time = timer.at(frame.alpha);
            let rise = vec2(
                from_middle(index, shown.len()) * 110.0,
                -110.0 - Ease::Out.apply(time) * 60.0,
            );
            let at = layout::feet(&table.run, who) + rise;
            let pop = Ease::Overshoot.apply((time * 5.0).min(1.0));
            let fade = WHITE.with_alpha((4.0 - time * 4.0).min(1.0));
            let flash = GOLDEN.with_alpha((1.0 - time * 4.0).max(0.0));
            glow(at, Vec2::splat(340.0 * pop), flash, data);
            let pose = Pose::at(at).scale(pop).tint(fade);
            pose.draw_group(Vec2::ZERO, || match event.keyword {
                Keyword::Damage if event.amount == 0 => {
                    label(frame, "Blocked", Vec2::ZERO, 36.0, SKYBLUE)
                }
                Keyword::Damage => label(frame, -event.amount, Vec2::ZERO, 72.0, CREAM),
                keyword => amount(keyword, event.amount, Vec2::ZERO, 58.0, data, frame),
            });
        }
    }
}
