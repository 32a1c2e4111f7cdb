use super::page::{COMMANDS, Page};
use super::{Battle, MENU_ROOM};
use crate::data::tables::{LARGEST_GROUP, Look};
use crate::data::{Data, file_id};
use crate::rules::ability::Ability;
use crate::rules::combat::{FULL_GAUGE, Fighter, HERO};
use crate::rules::party::Party;
use macroquad::prelude::*;
use tickquad::ui::{self, Menu};
use tickquad::{Ease, Frame};

/// Where each fighter's feet are: the hero's, and then the enemies'.
const FEET: [Vec2; 1 + LARGEST_GROUP as usize] = [
    vec2(178.0, 108.0),
    vec2(104.0, 109.0),
    vec2(72.0, 96.0),
    vec2(46.0, 110.0),
    vec2(18.0, 98.0),
];
/// The seconds of a lunge, and of an effect's animation.
const STRIKE: f32 = 0.33;
const POISON: Color = Color::from_hex(0xc792ea);
const HEALTH: Color = Color::from_hex(0x8fde5d);

impl Battle {
    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        if let Some(backdrop) = data.art.backdrops.get(&self.backdrop) {
            backdrop.draw(Vec2::ZERO); // also behind the shaken one, to cover its edges
            frame.canvas.look_through(&self.camera, frame.alpha);
            backdrop.draw(Vec2::ZERO);
        }
        // The seconds since the action began, between ticks too.
        let age = self
            .showing
            .is_running()
            .then(|| (self.showing.elapsed() as f32 + frame.alpha) * frame.delta);
        for (index, fighter) in self.combat.fighters.iter().enumerate().rev() {
            self.draw_fighter(index, fighter, age, data, frame);
        }
        if let Some(age) = age {
            self.draw_hits(age, data, frame);
        }
        frame.canvas.reset();
        self.draw_status(party, data, frame);
        let about = self.draw_menu(party, data, frame);
        let refusal = self.refusal.as_ref().map(|(why, _)| why.as_str());
        let report = age.map(|_| self.report.text.as_str());
        if let Some(text) = refusal.or(report).or(about) {
            let (font, width) = (frame.font, frame.canvas.size().x);
            // It stops short of the pause button.
            let area = Rect::new(20.0, 2.0, width - 40.0, Menu::height(font, 1));
            let inside = ui::panel(frame, area);
            font.draw_centered(text, vec2(width / 2.0, inside.y), frame.style.text);
        }
    }

    fn draw_fighter(
        &self,
        index: usize,
        fighter: &Fighter,
        age: Option<f32>,
        data: &Data,
        frame: &Frame,
    ) {
        let striking = age.filter(|&age| age < STRIKE);
        let acts = striking.filter(|_| self.report.actor == Some(index));
        let hurt = striking.filter(|_| self.report.hurts(index));
        let lunge = acts.map_or(0.0, |age| 12.0 * (1.0 - Ease::In.apply(age / STRIKE)));
        if index == HERO {
            let pose = match (acts, hurt) {
                (Some(_), _) => "attack",
                (_, None) if fighter.hp > 0 => "idle",
                _ => "hurt",
            };
            data.art.fighter.draw(
                pose,
                frame.world_ticks,
                FEET[HERO] - vec2(16.0 + lunge, 32.0),
            );
        } else if let Some(picture) = data.art.enemies.get(&file_id(&fighter.id)) {
            let blinks = hurt.map_or(fighter.hp == 0, |age| age % 0.14 >= 0.07);
            if !blinks {
                let corner = FEET[index] - picture.size() * vec2(0.5, 1.0);
                picture.draw(corner + vec2(lunge, 0.0));
                let area = Rect::new(FEET[index].x - 14.0, FEET[index].y + 2.0, 28.0, 3.0);
                let color = if fighter.poison.is_running() {
                    POISON
                } else {
                    HEALTH
                };
                draw_bar(area, share(fighter.hp, fighter.max_hp), color);
                let gauge = Rect {
                    y: area.y + 3.0,
                    h: 2.0,
                    ..area
                };
                draw_bar(gauge, fighter.gauge / FULL_GAUGE, gauge_color(fighter));
            }
        }
    }

    /// The point just over a fighter's head.
    fn above(&self, index: usize, data: &Data) -> Vec2 {
        let id = file_id(&self.combat.fighters[index].id);
        let height = data.art.enemies.get(&id).map_or(32.0, |it| it.size().y);
        FEET[index] - vec2(0.0, height + 2.0)
    }

    fn draw_hits(&self, age: f32, data: &Data, frame: &Frame) {
        for &(index, change) in &self.report.hits {
            if let Some(look) = self.report.look.filter(|_| age < STRIKE) {
                let animation = match look {
                    Look::Slash => "slash",
                    Look::Fire => "fire",
                    Look::Heal => "heal",
                    Look::Poison => "poison",
                };
                let (ticks, corner) = ((age / frame.delta) as u64, FEET[index] - vec2(16.0, 32.0));
                data.art.effects.draw(animation, ticks, corner);
            }
            if change != 0 {
                let rise = 14.0 * Ease::Overshoot.apply((age / STRIKE).min(1.0));
                let top = self.above(index, data) - vec2(0.0, rise);
                let (font, color) = (frame.font, if change > 0 { HEALTH } else { WHITE });
                font.draw_centered(change.abs(), top + Vec2::ONE, BLACK);
                font.draw_centered(change.abs(), top, color);
            }
        }
    }

    fn draw_status(&self, party: &Party, data: &Data, frame: &Frame) {
        let (font, style, hero) = (frame.font, frame.style, &self.combat.fighters[HERO]);
        let inside = ui::panel(frame, bottom_panel(2.0, MENU_ROOM.x - 4.0, frame));
        font.draw(&hero.name, inside.point(), style.highlight);
        let mut corner = vec2(inside.right(), inside.y);
        for (timer, name, color) in [
            (hero.poison, "Poison", POISON),
            (hero.haste, "Haste", ORANGE),
        ] {
            if timer.is_running() {
                font.draw_right(name, corner, color);
                corner.x -= font.width(name) + 8.0;
            }
        }
        let bar = |label: &str, line: f32, share: f32, color: Color| {
            let y = inside.y + line * font.line_height();
            font.draw(label, vec2(inside.x, y), style.dim);
            let area = Rect::new(inside.x + 30.0, y + 4.0, 100.0, 5.0);
            draw_bar(area, share, color);
        };
        for (label, line, value, most, color) in [
            ("HP", 1.0, party.hp, party.max_hp(data), HEALTH),
            ("MP", 2.0, party.mp, party.max_mp(data), SKYBLUE),
        ] {
            bar(label, line, share(value, most), color);
            let corner = vec2(inside.right(), inside.y + line * font.line_height());
            font.draw_right(format_args!("{value}/{most}"), corner, style.text);
        }
        bar("Turn", 3.0, hero.gauge / FULL_GAUGE, gauge_color(hero));
    }

    /// Returns the description of the entry under the cursor, if it has one.
    fn draw_menu<'a>(&self, party: &Party, data: &'a Data, frame: &Frame) -> Option<&'a str> {
        let foes = || {
            self.combat
                .foes()
                .map(|foe| self.combat.fighters[foe].name.as_str())
        };
        let Some((page, menu)) = &self.menu else {
            let mut line = ui::panel(frame, bottom_panel(MENU_ROOM.x, MENU_ROOM.w, frame)).point();
            for name in foes() {
                frame.font.draw(name, line, frame.style.dim);
                line.y += frame.font.line_height();
            }
            return None;
        };
        let abilities = page.abilities(party, data);
        let effects = || abilities.iter().filter_map(|ability| ability.effect(data));
        match page {
            Page::Commands => menu.draw(frame, COMMANDS),
            Page::Skills | Page::Items => {
                let names = effects().map(|effect| effect.name.as_str());
                menu.draw(frame, names.chain(["Back"]));
            }
            Page::Targets(_) => {
                menu.draw(frame, foes().chain(["Back"]));
                let tip = self.above(self.combat.foes().nth(menu.cursor())?, data);
                draw_triangle(
                    tip,
                    tip - vec2(5.0, 6.0),
                    tip - vec2(-5.0, 6.0),
                    frame.style.highlight,
                );
            }
        }
        for (index, (ability, effect)) in abilities.iter().zip(effects()).enumerate() {
            match ability {
                Ability::Skill(_) => {
                    menu.draw_value(frame, index, format_args!("{} MP", effect.cost))
                }
                Ability::Item(id) => {
                    menu.draw_value(frame, index, format_args!("×{}", party.bag[id]))
                }
            }
        }
        effects()
            .nth(menu.cursor())
            .map(|effect| effect.about.as_str())
    }
}

fn bottom_panel(x: f32, width: f32, frame: &Frame) -> Rect {
    let height = Menu::height(frame.font, 4);
    Rect::new(x, MENU_ROOM.bottom() - height, width, height)
}

fn gauge_color(fighter: &Fighter) -> Color {
    if fighter.haste.is_running() {
        ORANGE
    } else {
        GOLD
    }
}

fn share(value: u32, most: u32) -> f32 {
    (value as f32 / most.max(1) as f32).min(1.0)
}

fn draw_bar(area: Rect, share: f32, color: Color) {
    draw_rectangle(area.x, area.y, area.w, area.h, BLACK.with_alpha(0.7));
    draw_rectangle(area.x, area.y, (area.w * share).ceil(), area.h - 1.0, color);
}
