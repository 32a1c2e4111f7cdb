//! Each player's menu of upgrades. Menus are no part of the round, which gets only the choice.

use crate::data::Data;
use crate::draw::{color_of, label};
use crate::night::Night;
use crate::upgrade;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::ui::{self, Choice, Menu, PADDING};
use tickquad::{Frame, Pose, Tick};

const WIDTH: f32 = 118.0;
const ROW: f32 = 24.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Picks([Option<Menu>; 4]);

impl Picks {
    /// Works the menu of the round's `player` with the controls of `seat`, and returns the choice.
    pub fn update(
        &mut self,
        night: &Night,
        player: u8,
        seat: u8,
        tick: &mut Tick,
    ) -> Option<usize> {
        let index = usize::from(player - 1);
        let (offers, menu) = (&night.ships[index].offers, &mut self.0[index]);
        // It opens late, so that a press that was meant for a dash picks nothing.
        if offers.is_empty() || night.waited < 0.5 {
            *menu = None;
            return None;
        }
        let column = night.present().filter(|ship| ship.player < player).count();
        let x = (tick.size().x - WIDTH * night.present().count() as f32) / 2.0;
        let height = ROW * offers.len() as f32 + 2.0 * PADDING;
        let area = Rect::new(x + WIDTH * column as f32, 104.0, WIDTH - 2.0, height);
        let menu = menu.get_or_insert_with(|| Menu::new(area, offers.len()).for_player(seat));
        menu.resize(area, ROW);
        match menu.update(tick)? {
            Choice::Picked(offer) => Some(offer),
            _ => None,
        }
    }

    pub fn draw(&self, night: &Night, data: &Data, frame: &Frame) {
        for (ship, menu) in night.ships.iter().zip(&self.0) {
            let Some(menu) = menu.as_ref().filter(|_| !ship.offers.is_empty()) else {
                continue;
            };
            let (area, name) = (menu.area(), format!("Player {}", ship.player));
            let above = vec2(area.center().x, area.y - 14.0);
            label(frame.font, name, above, color_of(ship.player));
            let entry = |&it| format!("{it:?} {}", ship.rank(it) + 1);
            menu.draw(frame, ship.offers.iter().map(entry));
            for (index, offer) in ship.offers.iter().enumerate() {
                if let Some(row) = menu.row(frame.font, index) {
                    let pose = Pose::at(vec2(row.right() - 9.0, row.center().y));
                    data.sprites.draw_posed(&format!("{offer:?}"), 0, pose);
                }
            }
            let below = ui::panel(frame, Rect::new(area.x, area.bottom() + 2.0, area.w, 40.0));
            let shown = ship.offers.get(menu.cursor());
            if let Some((_, text)) = upgrade::ALL.iter().find(|(it, _)| Some(it) == shown) {
                frame.font.draw_wrapped(text, below, frame.style.text);
            }
        }
    }
}
