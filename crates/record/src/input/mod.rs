//! Input as plain data: the [`Event`]s that reach one tick make up its [`Input`].

mod action;
mod analog;
mod bindings;
mod claims;
mod control;
mod controller;
mod doubled;
mod event;
mod latch;
mod names;
mod pad;
mod presses;
mod rumble;
mod seats;
mod state;
mod sticks;
mod stored;
mod wants;

pub use action::Action;
pub use analog::Side;
pub use bindings::Bindings;
pub use control::{Button, Control, Device};
pub use controller::{Controller, Scheme};
pub use rumble::Rumble;
pub use seats::{SeatChange, Seats};
pub use state::Input;

pub use analog::{Analog, PLAYERS, slot_of};
pub use claims::Claims;
pub use control::{BUTTONS, DEVICES, Source};
pub use controller::{CHANNELS, Down, press_code, split_code};
pub use event::{EDITS, Edit, Event, Levels};
pub use latch::Latch;
pub use pad::{Pad, past_dead_zone};
pub use rumble::Rumbles;
pub use wants::Wants;
