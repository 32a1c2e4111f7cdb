use std::fmt;

/// Real players are counted from 1.
pub(super) const ANYONE: u8 = 0;

/// Something a player can do, whichever key, button or touch does it.
///
/// The constants are bound by default, and menus use them. Name more of your own and bind
/// them in `Game::bindings`:
///
/// ```
/// const JUMP: tickquad::Action = tickquad::Action::new("Jump");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Action {
    name: &'static str,
    pub(crate) player: u8,
}

impl Action {
    /// Up arrow, W, d-pad or left stick.
    pub const UP: Self = Self::new("Up");
    /// Down arrow, S, d-pad or left stick.
    pub const DOWN: Self = Self::new("Down");
    /// Left arrow, A, d-pad or left stick.
    pub const LEFT: Self = Self::new("Left");
    /// Right arrow, D, d-pad or left stick.
    pub const RIGHT: Self = Self::new("Right");
    /// Enter, Space, Z, or the pad's bottom button.
    pub const CONFIRM: Self = Self::new("Confirm");
    /// X, Backspace, the right mouse button, or the pad's right button.
    pub const CANCEL: Self = Self::new("Cancel");
    /// Escape, P, or the pad's Start.
    pub const PAUSE: Self = Self::new("Pause");
    /// The left mouse button, or a touch beside the on-screen pad.
    pub const CLICK: Self = Self::new("Click");

    /// An action of player 1. The controls screen shows `name`; settings and replays store it.
    pub const fn new(name: &'static str) -> Self {
        Self { name, player: 1 }
    }

    /// The same action for another local player, counted from 1.
    #[must_use]
    pub const fn player(self, player: u8) -> Self {
        Self { player, ..self }
    }

    /// The same action for whichever player does it, to ask an [`Input`](super::Input) about:
    /// `input.pressed(Action::CONFIRM.anyone())`.
    #[must_use]
    pub const fn anyone(self) -> Self {
        self.player(ANYONE)
    }

    /// Whose action it is, counted from 1.
    #[doc(hidden)]
    pub fn owner(self) -> u8 {
        self.player
    }

    /// Whether asking about this action is asking about `bound`.
    pub(super) fn covers(self, bound: Self) -> bool {
        // Most names differ at once, and a game asks many times in each tick.
        self.name.as_bytes().first() == bound.name.as_bytes().first()
            && (self.player == bound.player || self.player == ANYONE)
            && self.name == bound.name
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.player {
            1 => f.write_str(self.name),
            player => write!(f, "{} (P{player})", self.name),
        }
    }
}
