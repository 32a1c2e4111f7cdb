use super::{Screen, area, draw_heading};
use serde::Serialize;
use std::fmt::{self, Display};
use tickquad::ui::{Choice, Menu};
use tickquad::{Action, Control, Frame, Go, Settings, Tick, Timer};

#[derive(Clone, Debug, Serialize)]
pub struct Controls {
    menu: Menu,
    /// Runs while waiting for the new control. It times out, since any key may be the one wanted.
    listening: Timer,
    /// Set until the new control is let go, so that it does not work the menu at once.
    settling: bool,
}

/// Click is left out: menus need it, and it is not a key.
fn actions(settings: &Settings) -> impl Iterator<Item = Action> {
    settings
        .bindings()
        .actions()
        .filter(|&action| action != Action::CLICK)
}

pub(super) fn open(tick: &Tick) -> Screen {
    let len = actions(&tick.settings).count() + 2;
    Screen::Controls(Controls {
        menu: Menu::new(area(tick, 22.0, len), len),
        listening: Timer::default(),
        settling: false,
    })
}

impl Controls {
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
                self.listening = Timer::new(tick.ticks_in(4.0))
            }
            Some(Choice::Picked(item)) if item == count => tick.settings.reset_bindings(),
            Some(Choice::Picked(_) | Choice::Cancelled) => return Go::pop(),
            _ => {}
        }
        Go::stay()
    }

    fn listen(&mut self, tick: &mut Tick) {
        self.listening.tick();
        let action = actions(&tick.settings).nth(self.menu.cursor());
        if let (Some(action), Some(control)) = (action, tick.input.control()) {
            if !tick.input.pressed(Action::CLICK) {
                tick.settings.rebind(action, control);
            }
            (self.listening, self.settling) = (Timer::default(), true);
        }
    }

    pub fn draw(&self, frame: &Frame) {
        draw_heading(frame, "Controls", self.menu.area());
        let extras = ["Reset to defaults", "Back"].map(Label::Text);
        (self.menu).draw(
            frame,
            actions(frame.settings).map(Label::Action).chain(extras),
        );
        for (item, action) in actions(frame.settings).enumerate() {
            let label = match self.listening.is_running() && item == self.menu.cursor() {
                true => Label::Text("Press a key or button…"),
                false => Label::Controls(frame.settings.bindings().controls(action)),
            };
            self.menu.draw_value(frame, item, label);
        }
    }
}

enum Label<'a> {
    Text(&'a str),
    Action(Action),
    Controls(&'a [Control]),
}

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Action(action) => action.fmt(f),
            Self::Controls(all) => {
                // Two keys and one pad button are what fits.
                let keys = all.iter().filter(|control| !control.is_pad()).take(2);
                let mut shown = keys.chain(all.iter().find(|control| control.is_pad()));
                shown.next().map_or(Ok(()), |first| first.fmt(f))?;
                shown.try_for_each(|control| write!(f, ", {control}"))
            }
        }
    }
}
