use macroquad::input::{KeyCode, MouseButton};
use std::fmt;

/// A key or button that can be bound to an [`Action`](super::Action).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// A key, by its place on a US keyboard: `W` is above `S` in every layout.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad's button, or its twin on the on-screen pad.
    Pad(Button),
}

/// Where a control is: one button can be down on two pads, or under two fingers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Desk,
    Pad(u8),
    Touch,
}

/// What a player plays with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Device {
    /// Also before anything has been used, except on a phone.
    #[default]
    Keyboard,
    /// After a click or a turn of the wheel. Moving it takes over only from a pad or a touch.
    Mouse,
    /// Any gamepad.
    Pad,
    /// A finger, on the canvas or on the on-screen pad.
    Touch,
}

/// Replays store a position in this list.
pub const DEVICES: [Device; 4] = [Device::Keyboard, Device::Mouse, Device::Pad, Device::Touch];

/// A gamepad's buttons, named by position. A stick pushed half way counts as one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)] // the names say it all
#[rustfmt::skip]
pub enum Button {
    // The order of the web's standard gamepad mapping, then the sticks.
    South, East, West, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger, Select, Start,
    LeftStick, RightStick, Up, Down, Left, Right, Home,
    StickLeft, StickRight, StickUp, StickDown,
    RightStickLeft, RightStickRight, RightStickUp, RightStickDown,
}

#[rustfmt::skip]
pub const BUTTONS: [Button; 25] = {
    use Button::*;
    [
        South, East, West, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger, Select, Start,
        LeftStick, RightStick, Up, Down, Left, Right, Home,
        StickLeft, StickRight, StickUp, StickDown,
        RightStickLeft, RightStickRight, RightStickUp, RightStickDown,
    ]
};

#[rustfmt::skip]
const KEYS: &[KeyCode] = {
    use KeyCode::*;
    &[
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
        Space, Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket, Backslash,
        RightBracket, GraveAccent, World1, World2, Escape, Enter, Tab, Backspace, Insert, Delete,
        Right, Left, Down, Up, PageUp, PageDown, Home, End,
        CapsLock, ScrollLock, NumLock, PrintScreen, Pause, Menu, Back,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20,
        F21, F22, F23, F24, F25,
        Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9,
        KpDecimal, KpDivide, KpMultiply, KpSubtract, KpAdd, KpEnter, KpEqual,
        LeftShift, LeftControl, LeftAlt, LeftSuper, RightShift, RightControl, RightAlt, RightSuper,
    ]
};

impl Control {
    /// Every control. Replays store a position in this list, so it only ever grows at the end:
    /// a new key goes after the buttons, not into `KEYS`.
    #[doc(hidden)]
    pub fn all() -> impl Iterator<Item = Self> {
        let mouse = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
        (KEYS.iter().copied().map(Self::Key))
            .chain(mouse.map(Self::Mouse))
            .chain(BUTTONS.map(Self::Pad))
    }

    /// The control whose `Display` is `name`: how settings store it.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|control| control.to_string().eq_ignore_ascii_case(name))
    }

    /// Whether it is on a gamepad, rather than the keyboard or mouse.
    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key:?}"),
            Self::Mouse(button) => write!(f, "Mouse {button:?}"),
            Self::Pad(button) => write!(f, "Pad {button:?}"),
        }
    }
}
