//! A game for the input tests, in a window and in a browser. Each frame it logs what it has seen.
//! Tab opens a text field, and the top left corner stands for a GUI's panel.

use macroquad::prelude::*;
use tickquad::ui::TextField;
use tickquad::{Action, Assets, Config, Control, Frame, Game, Result, Side, Tick};

const PANEL: Rect = Rect::new(0.0, 0.0, 40.0, 40.0);

#[derive(Default, serde::Serialize)]
struct Probe {
    movement: [f32; 2],
    aim: [f32; 2],
    triggers: [f32; 2],
    /// The name of each control that went down.
    controls: Vec<String>,
    typed: String,
    wheel: i32,
    clicks: Vec<[f32; 2]>,
    /// The x of each, and how many were cancelled.
    releases: Vec<f32>,
    cancels: u32,
    pointer: [f32; 2],
    pauses: u32,
    field: Option<TextField>,
    name: String,
}

impl Game for Probe {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new(_: &(), _: &mut Tick) -> Self {
        Self::default()
    }

    fn update(&mut self, _: &(), tick: &mut Tick) {
        let input = tick.input.clone();
        self.movement = input.movement().into();
        self.aim = input.stick(Side::Right).into();
        self.triggers = [Side::Left, Side::Right].map(|side| input.trigger(side));
        self.controls.extend(input.control().map(Control::name));
        self.typed += input.text();
        self.wheel += input.wheel();
        self.pointer = input.pointer().into();
        self.pauses += u32::from(input.pressed(Action::PAUSE));
        if input.pressed(Action::CLICK) {
            self.clicks.push(self.pointer);
        }
        if input.released(Action::CLICK) {
            self.releases.push(self.pointer[0]);
            self.cancels += u32::from(input.click_cancelled());
        }
        if input.pressed(Action::CONFIRM) {
            tick.rumble(0.5, 0.25);
        }
        if input.control() == Some(Control::Key(KeyCode::Tab)) {
            self.field = Some(TextField::new(Rect::new(120.0, 70.0, 80.0, 24.0), 30));
        }
        if let Some(field) = &mut self.field
            && field.update(tick).is_some()
        {
            self.name = field.text().into();
            self.field = None;
        }
    }

    fn draw(&self, _: &(), frame: &Frame) {
        frame.canvas.fill(DARKBLUE);
        draw_circle_lines(frame.pointer.x, frame.pointer.y, 4.0, 1.0, YELLOW);
        // A GUI reads the mouse from macroquad.
        let mouse = Vec2::from(mouse_position()) * screen_dpi_scale();
        frame.block_pointer(PANEL.contains(frame.canvas.to_canvas(mouse)) && mouse != Vec2::ZERO);
        match &self.field {
            Some(field) => field.draw(frame),
            None => frame.hide_cursor(),
        }
        let port = frame.canvas.viewport();
        let line = format!(
            r#"{{"build":1,"ticks":{},"movement":{:?},"aim":{:?},"triggers":{:?},"controls":{:?},"typed":{:?},"wheel":{},"clicks":{:?},"releases":{:?},"cancels":{},"pointer":{:?},"pauses":{},"typing":{},"name":{:?},"prompt":{:?},"viewport":{:?}}}"#,
            frame.ticks,
            self.movement,
            self.aim,
            self.triggers,
            self.controls,
            self.typed,
            self.wheel,
            self.clicks,
            self.releases,
            self.cancels,
            self.pointer,
            self.pauses,
            self.field.is_some(),
            self.name,
            frame.prompt(Action::CONFIRM),
            [port.x, port.y, port.w, port.h],
        );
        if cfg!(target_family = "wasm") {
            miniquad::info!("{}", line);
        } else {
            println!("{line}");
        }
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }
}

pub fn main() {
    tickquad::run::<Probe>(Config::new("input"));
}
