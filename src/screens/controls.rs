use super::control_names;
use super::layout::{draw_heading, draw_note, room};
use super::list::is_doubled;
use macroquad::prelude::{KeyCode, MouseButton, Rect};
use serde::{Deserialize, Serialize};
use tickquad::ui::{Choice, Menu};
use tickquad::{Action, Bindings, Control, Device, Frame, Scheme, Settings, Tick, Timer};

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Controls {
    menu: Menu,
    /// In a game with seats, the one whose controls show.
    scheme: Option<Scheme>,
    /// Runs while waiting for the new control. It times out, since a pad has no Escape.
    listening: Timer,
    /// Set until the new control is let go, so that it does not work the menu at once.
    settling: bool,
    /// The item that was rebound last, and what that did to other actions.
    note: Option<(usize, String)>,
}

#[derive(Clone, Copy)]
enum Item {
    Seat(Scheme),
    Action(Action),
    Reset,
    Back,
}

impl Item {
    fn label(self) -> String {
        match self {
            Self::Seat(_) => "Seat".into(),
            Self::Action(action) => action.to_string(),
            Self::Reset => "Reset to defaults".into(),
            Self::Back => "Back".into(),
        }
    }
}

impl Controls {
    /// With seats, it starts on that of the player who opened it.
    pub fn new(tick: &Tick) -> Self {
        let (input, seats) = (&tick.input, &tick.input.seats);
        let has_opened = |&it: &u8| input.pressed(Action::CONFIRM.player(it));
        let player = seats.players().find(has_opened).or(seats.players().next());
        let scheme = player.and_then(|player| seats.scheme(player));
        let scheme = scheme.unwrap_or(match input.device() {
            Device::Pad => Scheme::Pad(1),
            _ => Scheme::LeftKeys,
        });
        let mut controls = Self {
            menu: Menu::new(Rect::default(), 0),
            scheme: tick.settings.bindings().has_seats().then_some(scheme),
            listening: Timer::default(),
            settling: false,
            note: None,
        };
        let labels = Vec::from_iter(controls.items(&tick.settings).map(Item::label));
        controls.menu.set_len(labels.len());
        controls.menu.set_labels(labels);
        controls
    }

    /// Click is left out: menus need it, and it is not a key.
    fn items<'a>(&self, settings: &'a Settings) -> impl Iterator<Item = Item> + use<'a> {
        let actions = settings
            .bindings()
            .actions()
            .filter(|&it| it != Action::CLICK);
        let seat = self.scheme.map(Item::Seat).into_iter();
        (seat.chain(actions.map(Item::Action))).chain([Item::Reset, Item::Back])
    }

    fn bindings<'a>(&self, settings: &'a Settings) -> &'a Bindings {
        let all = settings.bindings();
        self.scheme.map_or(all, |scheme| all.of(scheme))
    }

    pub fn lay_out(&mut self, tick: &Tick) {
        let width = 22.0 * tick.style().widget_font().width("00");
        self.menu.place(tick, room(tick, width));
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
        let is_still_held =
            |it: Action| tick.input.held(it.anyone()) && !tick.input.pressed(it.anyone());
        self.settling &= (self.items(&tick.settings))
            .any(|it| matches!(it, Item::Action(it) if is_still_held(it)));
        if self.settling {
            return false;
        }
        let step = match self.menu.update(tick) {
            Some(Choice::Picked(_)) => None,
            Some(Choice::Adjusted(_, step)) => Some(step),
            choice => return choice == Some(Choice::Cancelled),
        };
        let item = self.items(&tick.settings).nth(self.menu.cursor());
        match (item, self.scheme) {
            (Some(Item::Seat(scheme)), _) => self.scheme = Some(turn(scheme, step.unwrap_or(1))),
            _ if step.is_some() => return false,
            (Some(Item::Action(_)), _) => self.listening = Timer::new(tick.ticks_in(4.0)),
            (Some(Item::Reset), Some(scheme)) => tick.settings.reset_scheme(scheme),
            (Some(Item::Reset), None) => tick.settings.reset_bindings(),
            _ => return true,
        }
        self.note = None;
        false
    }

    fn rebind(&mut self, control: Control, tick: &mut Tick) {
        let is_cancelled = WAYS_OUT.contains(&control)
            || tick.input.pressed(Action::CLICK)
            || tick.input.device() == Device::Touch;
        let item = self.items(&tick.settings).nth(self.menu.cursor());
        let Some(Item::Action(action)) = item.filter(|_| !is_cancelled) else {
            return;
        };
        let before = self.bindings(&tick.settings).clone();
        let is_done = match self.scheme {
            Some(scheme) => tick.settings.try_rebind_in(scheme, action, control),
            None => tick.settings.try_rebind(action, control),
        };
        let is_foreign = |scheme| match control {
            Control::Mouse(_) => scheme != Scheme::LeftKeys,
            _ => control.is_pad() != matches!(scheme, Scheme::Pad(_)),
        };
        let note = if is_done {
            let after = self.bindings(&tick.settings);
            control_names::what_moved([&before, after], action, control, tick)
        } else if self.scheme.is_some_and(is_foreign) {
            tick.translate("That is for another seat.").into()
        } else {
            tick.translate("Another action needs that.").into()
        };
        self.note = (!note.is_empty()).then_some((self.menu.cursor(), note));
    }

    pub fn draw(&self, frame: &Frame) {
        let (area, cursor) = (self.menu.area(), self.menu.cursor());
        let (font, skin) = (frame.style.widget_font(), &frame.style.skin);
        draw_heading(frame, "Controls", area);
        let labels = self.items(frame.settings).map(Item::label);
        let labels: Vec<String> = labels.map(|it| frame.translate(&it).into()).collect();
        self.menu.draw(frame, &labels);

        let margins = 2.0 * (skin.cursor + skin.gap + skin.row_margin());
        for (index, item) in self.items(frame.settings).enumerate() {
            let value = match item {
                Item::Seat(scheme) => name_of_seat(frame, scheme),
                Item::Action(_) if self.listening.is_running() && index == cursor => {
                    frame.translate("Press a key or button…").into()
                }
                Item::Action(action) => {
                    let room = skin.inside(area).w - font.width(&labels[index]) - margins;
                    control_names::list(frame, self.bindings(frame.settings).controls(action), room)
                }
                Item::Reset | Item::Back => continue,
            };
            self.menu.draw_value(frame, index, value);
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

/// The scheme that is `step` further on.
fn turn(scheme: Scheme, step: i32) -> Scheme {
    let place = Scheme::ALL.iter().position(|&other| other == scheme);
    let place = (place.unwrap_or(0) as i32 + step).rem_euclid(Scheme::ALL.len() as i32);
    Scheme::ALL[place as usize]
}

fn name_of_seat(frame: &Frame, scheme: Scheme) -> String {
    let name = match scheme {
        Scheme::Pad(player) => frame.translate("Pad {}").replace("{}", &player.to_string()),
        _ => frame.translate(&scheme.name()).into(),
    };
    format!("< {name} >")
}
