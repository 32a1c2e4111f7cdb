use super::Screen;
use super::layout::{area, draw_heading, draw_note, menu};
use macroquad::prelude::{KeyCode, MouseButton};
use serde::Serialize;
use tickquad::ui::{Choice, Menu};
use tickquad::{Action, Control, Device, Frame, Go, Settings, Tick, Timer};

/// These stop the listening, and are not bound.
const WAYS_OUT: [Control; 3] = [
    Control::Key(KeyCode::Escape),
    Control::Mouse(MouseButton::Left),
    Control::Mouse(MouseButton::Right),
];
/// The seconds for which each part of a long list of controls shows.
const TURN: f32 = 1.5;

#[derive(Clone, Debug, Serialize)]
pub struct Controls {
    menu: Menu,
    /// Runs while waiting for the new control. It times out, since a pad has no Escape.
    listening: Timer,
    /// Set until the new control is let go, so that it does not work the menu at once.
    settling: bool,
    /// The item whose new control would have locked the player out.
    #[serde(skip)]
    refused: Option<usize>,
}

/// Click is left out: menus need it, and it is not a key.
fn actions(settings: &Settings) -> impl Iterator<Item = Action> {
    settings
        .bindings()
        .actions()
        .filter(|&action| action != Action::CLICK)
}

pub(super) fn open(tick: &Tick) -> Screen {
    Screen::Controls(Controls {
        menu: menu(actions(&tick.settings).count() + 2),
        listening: Timer::default(),
        settling: false,
        refused: None,
    })
}

impl Controls {
    pub(super) fn lay_out(&mut self, tick: &Tick) {
        let (width, row_height) = (22.0 * tick.font().width("00"), Menu::row_height(tick));
        let rows = actions(&tick.settings).count() + 2;
        let area = area(tick, width, rows, row_height);
        self.menu.resize(area, row_height);
    }

    pub(super) fn update(&mut self, tick: &mut Tick) -> Go<Screen> {
        if self.listening.is_running() {
            self.listen(tick);
            return Go::stay();
        }
        self.settling &= actions(&tick.settings)
            .any(|action| tick.input.held(action) && !tick.input.pressed(action));
        if self.settling {
            return Go::stay();
        }
        let count = actions(&tick.settings).count();
        match self.menu.update(tick) {
            Some(Choice::Picked(item)) if item < count => {
                (self.listening, self.refused) = (Timer::new(tick.ticks_in(4.0)), None);
            }
            Some(Choice::Picked(item)) if item == count => tick.settings.reset_bindings(),
            Some(Choice::Picked(_) | Choice::Cancelled) => return Go::pop(),
            _ => {}
        }
        Go::stay()
    }

    fn listen(&mut self, tick: &mut Tick) {
        self.listening.tick();
        let item = self.menu.cursor();
        let action = actions(&tick.settings).nth(item);
        let (Some(action), Some(control)) = (action, tick.input.control()) else {
            return;
        };
        (self.listening, self.settling) = (Timer::default(), true);
        if tick.input.pressed(Action::CLICK) || tick.input.device() == Device::Touch {
            return;
        }
        if !WAYS_OUT.contains(&control) && !tick.settings.try_rebind(action, control) {
            self.refused = Some(item);
        }
    }

    pub fn draw(&self, frame: &Frame) {
        let (area, cursor) = (self.menu.area(), self.menu.cursor());
        draw_heading(frame, "Controls", area);
        let names = actions(frame.settings).map(|action| action.to_string());
        let names = names.chain(["Reset to defaults".into(), "Back".into()]);
        let labels: Vec<String> = names.map(|name| frame.translate(&name).into()).collect();
        self.menu.draw(frame, &labels);

        for (item, action) in actions(frame.settings).enumerate() {
            if self.listening.is_running() && item == cursor {
                let prompt = frame.translate("Press a key or button…");
                self.menu.draw_value(frame, item, prompt);
            } else if let Some(row) = self.menu.row(frame.font, item) {
                let room = row.w - frame.font.width(&labels[item]) - 16.0;
                let names = control_names(frame, action, room);
                self.menu.draw_value(frame, item, names);
            }
        }
        if self.listening.is_running() {
            let note = match frame.device {
                Device::Pad => "Wait to cancel",
                Device::Touch => "Tap to cancel",
                _ => "Esc cancels",
            };
            draw_note(frame, note, area);
        } else if self.refused == Some(cursor) {
            draw_note(frame, "Another action needs that.", area);
        }
    }
}

/// The controls of `action`. If they are wider than `room`, they take turns.
fn control_names(frame: &Frame, action: Action, room: f32) -> String {
    let mut parts: Vec<String> = Vec::new();
    for &control in frame.settings.bindings().controls(action) {
        let mut name = frame.translate(&control.name()).to_owned();
        // A pad has an A too. Its longer names, such as "D-pad up", speak for themselves.
        if control.is_pad() && !control.name().contains(' ') {
            name = frame.translate("Pad {}").replace("{}", &name);
        }
        match parts.last_mut() {
            Some(part) if frame.font.width(format_args!("{part}, {name}…")) <= room => {
                *part += &format!(", {name}");
            }
            _ => parts.push(name),
        }
    }
    if parts.len() < 2 {
        return parts.concat();
    }
    let turn = (frame.ticks as f32 * frame.delta / TURN) as usize;
    format!("{}…", parts[turn % parts.len()])
}
