use super::layout::{area, draw_heading, draw_note};
use super::list::is_doubled;
use macroquad::prelude::{KeyCode, MouseButton, Rect};
use serde::{Deserialize, Serialize};
use tickquad::ui::{Choice, Menu};
use tickquad::{Action, Bindings, Control, Device, Frame, Settings, Tick, Timer};

/// These stop the listening, and are not bound. Alt and Super begin the system's own shortcuts.
const WAYS_OUT: [Control; 7] = [
    Control::Key(KeyCode::Escape),
    Control::Key(KeyCode::LeftAlt),
    Control::Key(KeyCode::RightAlt),
    Control::Key(KeyCode::LeftSuper),
    Control::Key(KeyCode::RightSuper),
    Control::Mouse(MouseButton::Left),
    Control::Mouse(MouseButton::Right),
];
/// The seconds for which each part of a long list of controls shows.
const TURN: f32 = 1.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Controls {
    menu: Menu,
    /// Runs while waiting for the new control. It times out, since a pad has no Escape.
    listening: Timer,
    /// Set until the new control is let go, so that it does not work the menu at once.
    settling: bool,
    /// The item that was rebound last, and what that did to other actions.
    note: Option<(usize, String)>,
}

/// Click is left out: menus need it, and it is not a key.
fn actions(settings: &Settings) -> impl Iterator<Item = Action> {
    settings
        .bindings()
        .actions()
        .filter(|&action| action != Action::CLICK)
}

impl Controls {
    pub fn new(tick: &Tick) -> Self {
        Self {
            menu: Menu::new(Rect::default(), actions(&tick.settings).count() + 2),
            listening: Timer::default(),
            settling: false,
            note: None,
        }
    }

    pub fn lay_out(&mut self, tick: &Tick) {
        let (width, row_height) = (22.0 * tick.font().width("00"), Menu::row_height(tick));
        let rows = actions(&tick.settings).count() + 2;
        let area = area(tick, width, rows, row_height);
        self.menu.resize(area, row_height);
    }

    /// Returns whether the player has left.
    pub fn update(&mut self, tick: &mut Tick) -> bool {
        // Asked for in every tick, so that it arrives in the first one of listening too.
        let control = tick.input.control();
        if self.listening.is_running() {
            self.listening.tick();
            if let Some(control) = control.filter(|_| !is_doubled(tick)) {
                (self.listening, self.settling) = (Timer::default(), true);
                self.rebind(control, tick);
            }
            return false;
        }
        self.settling &= actions(&tick.settings)
            .any(|action| tick.input.held(action) && !tick.input.pressed(action));
        if self.settling {
            return false;
        }
        let count = actions(&tick.settings).count();
        match self.menu.update(tick) {
            Some(Choice::Picked(item)) if item < count => {
                (self.listening, self.note) = (Timer::new(tick.ticks_in(4.0)), None);
            }
            Some(Choice::Picked(item)) if item == count => {
                tick.settings.reset_bindings();
                self.note = None;
            }
            Some(Choice::Picked(_) | Choice::Cancelled) => return true,
            _ => {}
        }
        false
    }

    fn rebind(&mut self, control: Control, tick: &mut Tick) {
        let is_cancelled = WAYS_OUT.contains(&control)
            || tick.input.pressed(Action::CLICK)
            || tick.input.device() == Device::Touch;
        let item = self.menu.cursor();
        let Some(action) = actions(&tick.settings).nth(item).filter(|_| !is_cancelled) else {
            return;
        };
        let before = tick.settings.bindings().clone();
        let note = if tick.settings.try_rebind(action, control) {
            what_moved(&before, action, control, tick)
        } else {
            tick.translate("Another action needs that.").into()
        };
        self.note = (!note.is_empty()).then_some((item, note));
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
        } else if let Some((_, note)) = self.note.as_ref().filter(|(item, _)| *item == cursor) {
            draw_note(frame, note, area);
        }
    }
}

/// Says which other actions lost `control`, and what they got in exchange.
fn what_moved(before: &Bindings, action: Action, control: Control, tick: &Tick) -> String {
    let name = |control| name_of(control, |text| tick.translate(text).into());
    let mut sentences = Vec::new();
    for other in before.actions().filter(|&other| other != action) {
        let had = before.controls(other);
        let has = tick.settings.bindings().controls(other);
        if had.contains(&control) && !has.contains(&control) {
            let sentence = tick.translate("The action {} lost {}.");
            let sentence = sentence.replacen("{}", tick.translate(&other.to_string()), 1);
            sentences.push(sentence.replacen("{}", &name(control), 1));
        }
        let got = has.iter().copied().filter(|it| !had.contains(it));
        let got: Vec<String> = got.map(name).collect();
        if !got.is_empty() {
            let sentence = tick.translate("It now has {}.");
            sentences.push(sentence.replace("{}", &got.join(", ")));
        }
    }
    sentences.join(" ")
}

fn name_of(control: Control, translate: impl Fn(&str) -> String) -> String {
    let name = control.name();
    // A pad has an A too. Its longer names, such as "D-pad up", speak for themselves.
    if control.is_pad() && !name.contains(' ') {
        return translate("Pad {}").replace("{}", &translate(&name));
    }
    translate(&name)
}

/// The controls of `action`. If they are wider than `room`, they take turns.
fn control_names(frame: &Frame, action: Action, room: f32) -> String {
    let mut parts: Vec<String> = Vec::new();
    for &control in frame.settings.bindings().controls(action) {
        let name = name_of(control, |text| frame.translate(text).into());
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
