use super::Field;
use crate::data::Data;
use crate::data::place::{Place, TILE};
use crate::rules::party::Party;
use crate::rules::walker::{Facing, Walker};
use macroquad::prelude::*;
use tickquad::ui::{self, Menu};
use tickquad::{Action, Device, Frame, Sheet, map::Layer};

impl Field {
    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        let (world, place) = (&self.world, &data.places[&self.world.map]);
        let hero = world.hero.position.at(frame.alpha);
        let corner = self.camera(hero, &frame.canvas, data);
        let view = frame.canvas.look_from(corner);

        let mut sprites = vec![pose(&world.hero, &data.art.people["hero"], frame)];
        for (walker, villager) in world.villagers.iter().zip(&place.villagers) {
            let sheet = &data.art.people[&villager.sprite];
            sprites.extend(walker.as_ref().map(|walker| pose(walker, sheet, frame)));
        }
        for chest in place.chests.iter().filter(|it| party.sees(&it.presence)) {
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
        if self.help.is_running() {
            frame.canvas.reset();
            draw_help(frame);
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

/// Says how to play, with the controls of the device in use.
fn draw_help(frame: &Frame) {
    let bindings = frame.settings.bindings();
    let key = |action| {
        bindings
            .prompt(action, Device::Keyboard)
            .unwrap_or_default()
    };
    let (talk, menu) = (frame.prompt(Action::CONFIRM), frame.prompt(Action::PAUSE));
    let lines = match frame.device {
        Device::Touch => [
            "Tap a place or a person".into(),
            format!("{menu}: bag and save"),
        ],
        Device::Pad => [
            format!("Stick: walk   {talk}: talk"),
            format!("{menu}: bag and save"),
        ],
        _ => {
            let walk = [Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT].map(key);
            let walk = match walk.join(" ").as_str() {
                "Up Left Down Right" => "Arrows".into(),
                others => others.to_owned(),
            };
            let (talk, menu) = (key(Action::CONFIRM), key(Action::PAUSE));
            [
                format!("{walk} or a click: walk"),
                format!("{talk}: talk   {menu}: bag and save"),
            ]
        }
    };
    let (font, text) = (frame.font, lines.join("\n"));
    let width = font.width(&text) + 2.0 * ui::PADDING;
    let panel = Rect::new(4.0, 4.0, width, Menu::height(font, lines.len()));
    font.draw(&text, ui::panel(frame, panel).point(), frame.style.text);
}
