//! A lobby that never ends. It logs its seats, and shakes the pad of whoever confirms.

use tickquad::{Action, Assets, Bindings, Frame, Game, Result, Tick};

struct Lobby;

impl Game for Lobby {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new(_: &(), _: &mut Tick) -> Self {
        Self
    }

    fn bindings() -> Bindings {
        Bindings::default().with_seats()
    }

    fn update(&mut self, _: &(), tick: &mut Tick) {
        tick.input.seats.let_join(4);
        if tick.count() == 1 {
            macroquad::miniquad::info!("The lobby is open.");
        }
        let seats = tick.input.seats;
        for player in seats.players() {
            if let Some((change, controller)) = seats.change(player).zip(seats.controller(player)) {
                macroquad::miniquad::info!("{}", format!("{player} {change:?} {controller:?}"));
            }
            if tick.input.pressed(Action::CONFIRM.player(player)) {
                tick.rumble_of(player, 1.0, 0.1);
            }
        }
    }

    fn draw(&self, _: &(), _: &Frame) {}
}

fn main() {
    tickquad::run::<Lobby>(tickquad::config!());
}
