//! One card. It is a group, so all of it turns, grows and fades together.

use super::paint::{BLOOD, GOLDEN, INK, label};
use crate::data::{CardKind, Data};
use crate::fighter::Fighter;
use crate::layout::{CARD, DRAW_PILE, Place};
use crate::rules::{Card, HERO, Run};
use macroquad::prelude::*;
use tickquad::{Align, Font, Frame, Pose, Text};

/// The frames of `art/frames.png`.
const ATTACK: u32 = 0;
const SKILL: u32 = 1;
const BACK: u32 = 2;
const HALO: u32 = 3;
/// The room for a card's text.
pub const TEXT: Rect = Rect::new(22.0, 148.0, 140.0, 96.0);

/// A card's text, with the numbers that it would have if `hero` played it now.
pub fn text<'a>(kind: &CardKind, hero: &Fighter, font: &Font, data: &'a Data) -> Text<'a> {
    let mut text = Text::rich(&font.with_size(22.0), &data.tags, &kind.text);
    for &effect in &kind.effects {
        text = text.with(&effect.keyword.name(), hero.strength(effect));
    }
    text.wrap(TEXT.w).align(Align::Center)
}

pub fn draw(card: &Card, place: Place, is_raised: bool, run: &Run, data: &Data, frame: &Frame) {
    // It fades as it shrinks into a pile.
    let alpha = ((place.scale - DRAW_PILE.scale) * 8.0).min(1.0);
    if alpha < 0.05 {
        return;
    }
    let (kind, art) = (data.card(&card.name), &data.art);
    let is_too_dear = run.hand.contains(card) && kind.cost > run.energy;
    let light = if is_too_dear { 0.62 } else { 1.0 };
    let pose = Pose::at(place.at).rotation(place.turn).scale(place.scale);
    pose.tint(Color::new(light, light, light, alpha))
        .draw_group(CARD, || {
            let (middle, whole) = (CARD.x / 2.0, Pose::at(CARD / 2.0).scale(0.5));
            if is_raised {
                art.frames
                    .draw_frame_posed(HALO, whole.scale(1.015).tint(GOLDEN));
            }
            let picture = Pose::at(vec2(middle, 86.0)).scale(0.4);
            art.pictures.draw_frame_posed(kind.picture, picture);
            art.frames
                .draw_frame_posed(if kind.is_attack() { ATTACK } else { SKILL }, whole);
            label(frame, &kind.name, vec2(middle + 8.0, 18.0), 21.0, WHITE);

            let text = text(kind, &run.fighters[HERO], frame.font, data);
            text.draw(TEXT.center() - vec2(0.0, text.size().y / 2.0), INK);
            let corner = vec2(10.0, 12.0);
            art.orb.draw_posed(Pose::at(corner).scale(0.2));
            label(
                frame,
                kind.cost,
                corner,
                28.0,
                if is_too_dear { BLOOD } else { WHITE },
            );
        });
}

pub fn back(place: Place, tint: Color, is_focused: bool, data: &Data) {
    let (frames, pose) = (
        &data.art.frames,
        Pose::at(place.at).scale(place.scale / 2.0),
    );
    if is_focused {
        frames.draw_frame_posed(HALO, pose.scale(1.08).tint(GOLDEN));
    }
    frames.draw_frame_posed(BACK, pose.tint(tint));
}
