//! Where players take their seats.

use crate::data::Data;
use crate::draw::{color_of, label};
use crate::night::Night;
use crate::ship::DASH;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::ui::{self, Choice, Menu};
use tickquad::{Action, Frame, Pose, Round, Tick};

#[derive(Clone, Serialize, Deserialize)]
pub struct Lobby(Menu);

impl Lobby {
    pub fn new(tick: &mut Tick) -> Self {
        tick.input.seats.clear();
        tick.input.seats.let_join(4);
        Self(Menu::new(Rect::default(), 2))
    }

    /// Returns true to start, and false to go back.
    pub fn update(&mut self, tick: &mut Tick) -> Option<bool> {
        tick.input.seats.let_join(4);
        for player in tick.input.seats.players() {
            if tick.input.pressed(Action::CANCEL.player(player)) {
                tick.input.seats.leave(player);
                return None;
            }
        }
        self.0.place(tick, Rect::new(190.0, 178.0, 100.0, 90.0));
        match self.0.update(tick)? {
            Choice::Picked(item) => Some(item == 0),
            Choice::Cancelled => Some(false),
            _ => None,
        }
    }

    pub fn draw(&self, night: &Night, data: &Data, frame: &Frame) {
        let (font, name) = (frame.font, Night::name(data, &night.place));
        label(&font.with_size(24.0), name, vec2(240.0, 14.0), GOLD);
        let help = "Fly with WASD, the arrows or a stick, gather gems, and last until dawn.\n\
                    Dash through bugs, and stay beside a fallen friend to mend them.";
        label(font, help, vec2(240.0, 46.0), WHITE);
        for player in 1..=4 {
            let x = 118.0 * f32::from(player) - 112.0;
            let middle = ui::panel(frame, Rect::new(x, 84.0, 114.0, 92.0)).center();
            let (text, color, tint) = match frame.seats.controller(player) {
                Some(it) => {
                    let dash = frame.prompt(DASH.player(player));
                    (
                        format!("{}\nDash: {dash}", it.name()),
                        color_of(player),
                        WHITE,
                    )
                }
                None => (
                    "Press Space, Enter\nor a pad to join".into(),
                    frame.style.dim,
                    BLACK,
                ),
            };
            let pose = Pose::at(middle - vec2(0.0, 16.0)).scale(2.0).tint(tint);
            (data.sprites).draw_posed(&format!("ship{player}"), frame.ticks, pose);
            label(font, text, middle + vec2(0.0, 12.0), color);
        }
        self.0.draw(frame, ["Start", "Back"]);
    }
}
