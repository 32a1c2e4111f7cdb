//! One set of bindings, shared out among the seats.

use super::Bindings;
use crate::input::control::{Control, Source};
use crate::input::controller::{Controller, Scheme};
use crate::input::seats::Seats;
use macroquad::input::KeyCode;

/// The keys that a left hand rests near.
#[rustfmt::skip]
const LEFT_KEYS: &[KeyCode] = {
    use KeyCode::*;
    &[
        Escape, F1, F2, F3, F4, F5,
        GraveAccent, Key1, Key2, Key3, Key4, Key5,
        Tab, Q, W, E, R, T,
        CapsLock, A, S, D, F, G,
        LeftShift, World1, World2, Z, X, C, V, B,
        LeftControl, LeftSuper, LeftAlt, Space,
    ]
};

impl Bindings {
    /// Gives these actions to each of up to four players, who take [`Seats`] with any pad or
    /// either half of the keyboard. A key belongs to the half that it lies in, so give each action
    /// a key on the left, a key on the right and a pad button.
    ///
    /// ```
    /// use macroquad::input::KeyCode::{LeftShift, RightShift};
    /// use tickquad::{Action, Bindings, Button, Control::{Key, Pad}};
    ///
    /// const DASH: Action = Action::new("Dash");
    /// let dash = [Key(LeftShift), Key(RightShift), Pad(Button::West)];
    /// let bindings = Bindings::default().bind(DASH, dash).with_seats();
    /// ```
    ///
    /// # Panics
    /// If an action is bound for [another player](crate::input::Action::player).
    #[must_use]
    #[track_caller]
    pub fn with_seats(mut self) -> Self {
        assert!(
            self.players() == 1,
            "with seats, bind each action once, without `.player(..)` or `two_players`"
        );
        self.schemes.clear();
        self.schemes = Vec::from(Scheme::ALL.map(|scheme| self.share_of(scheme)));
        self
    }

    /// Whether they were made [`with_seats`](Self::with_seats).
    pub fn has_seats(&self) -> bool {
        !self.schemes.is_empty()
    }

    /// The controls of one scheme. Without seats, these are all the controls.
    pub fn of(&self, scheme: Scheme) -> &Self {
        let share = scheme.index().and_then(|index| self.schemes.get(index));
        share.unwrap_or(self)
    }

    pub(crate) fn of_mut(&mut self, scheme: Scheme) -> Option<&mut Self> {
        self.schemes.get_mut(scheme.index()?)
    }

    /// Whether any action has `control`.
    pub(crate) fn uses(&self, control: Control) -> bool {
        self.list.iter().any(|it| it.controls.contains(&control))
    }

    fn share_of(&self, scheme: Scheme) -> Self {
        let mut share = self.clone();
        for binding in &mut share.list {
            (binding.controls).retain(|&control| match Scheme::home_of(control) {
                Scheme::Pad(_) => matches!(scheme, Scheme::Pad(_)),
                half => half == scheme,
            });
        }
        share
    }

    /// The controller that `control` is part of, and a bit for each action that it triggers.
    pub(crate) fn route(
        &self,
        control: Control,
        source: Source,
        seats: &Seats,
    ) -> (Controller, u64) {
        let (controller, scheme) = match (source, control) {
            _ if !self.has_seats() => (Controller::Pointer, None),
            (Source::Touch, _) => (Controller::Pointer, None),
            (Source::Pad(index), _) => {
                let pad = Controller::Pad(index + 1);
                (pad, Some(Scheme::Pad(seats.player_at(pad).unwrap_or(1))))
            }
            (_, Control::Mouse(_)) => (Controller::Pointer, Some(Scheme::LeftKeys)),
            _ if self.of(Scheme::LeftKeys).uses(control) => {
                (Controller::LeftKeys, Some(Scheme::LeftKeys))
            }
            _ => (Controller::RightKeys, Some(Scheme::RightKeys)),
        };
        let bindings = scheme.map_or(self, |scheme| self.of(scheme));
        (controller, bindings.triggered_by(control, source))
    }
}

impl Scheme {
    /// The first scheme that has `control`, if a game binds it.
    pub(crate) fn home_of(control: Control) -> Self {
        match control {
            Control::Pad(_) => Self::Pad(1),
            Control::Key(key) if !LEFT_KEYS.contains(&key) => Self::RightKeys,
            _ => Self::LeftKeys,
        }
    }
}
