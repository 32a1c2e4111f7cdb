use super::{Field, help};
use crate::data::Data;
use crate::data::place::{Place, TILE};
use crate::rules::party::Party;
use crate::rules::walker::{Facing, Walker};
use macroquad::prelude::*;
use tickquad::{Frame, Sheet, map::Layer};

impl Field {
    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        let (world, place) = (&self.world, &data.places[&self.world.map]);
        let view = frame.canvas.look_through(&self.camera, frame.alpha);

        let mut sprites = vec![pose(&world.hero, &data.art.people["hero"], frame)];
        for (walker, villager) in world.villagers.iter().zip(&place.villagers) {
            let sheet = &data.art.people[&villager.sprite];
            sprites.extend(walker.as_ref().map(|walker| pose(walker, sheet, frame)));
        }
        for chest in &place.chests {
            // One that the story brings to the hero's own cell shows once the hero steps off.
            if !party.sees(&chest.presence) || world.hero.occupies(chest.cell) {
                continue;
            }
            let is_open = party.flags.contains(&world.chest_flag(chest));
            sprites.push((&data.art.chest, is_open.into(), chest.cell.as_vec2() * TILE));
        }
        // Whoever is lower on the screen is nearer, and is drawn later.
        sprites.sort_by(|(_, _, a), (_, _, b)| a.y.total_cmp(&b.y));

        let is_above = |layer: &Layer| layer.properties().bool("above") == Some(true);
        place
            .map
            .draw_layers(view, frame.time, |layer| !is_above(layer));
        if let Some(route) = &self.route {
            let (at, color) = (route.goal.as_vec2() * TILE, frame.style.highlight);
            draw_rectangle_lines(at.x, at.y, TILE, TILE, 2.0, color);
        }
        for (sheet, picture, position) in sprites {
            // Lifted a little, so that feet stand in the middle of a cell.
            sheet.draw_frame(picture, position - vec2(0.0, 3.0));
        }
        place.map.draw_layers(view, frame.time, is_above);
        if frame.debug {
            self.draw_blocked_cells(party, place, view);
        }
        // Not during the introduction, when the field has yet to run.
        if self.help.is_running() && self.help.elapsed() > 0 {
            frame.canvas.reset();
            help::draw(frame);
        }
    }

    fn draw_blocked_cells(&self, party: &Party, place: &Place, view: Rect) {
        let first = place.map.cell_at(view.point());
        let last = place.map.cell_at(view.point() + view.size());
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                if !self.world.is_free(ivec2(x, y), party, place) {
                    let at = ivec2(x, y).as_vec2() * TILE;
                    draw_rectangle(at.x, at.y, TILE - 1.0, TILE - 1.0, RED.with_alpha(0.4));
                }
            }
        }
    }
}

/// The sheet, frame and position to draw a walker with.
fn pose<'a>(walker: &Walker, sheet: &'a Sheet, frame: &Frame) -> (&'a Sheet, u32, Vec2) {
    let animation = match walker.facing {
        Facing::Down => "down",
        Facing::Left => "left",
        Facing::Right => "right",
        Facing::Up => "up",
    };
    (
        sheet,
        sheet.frame(animation, walker.stride),
        walker.position.at(frame.alpha),
    )
}
