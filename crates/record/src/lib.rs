//! All that reaches a game from outside, as plain data: input, saves, and the replay of both.
//!
//! Games use it through `tickquad`. Whatever that does not re-export may change at any time.

pub mod aim;
pub mod door;
pub mod input;
pub mod leb128;
pub mod monkey;
pub mod replay;
pub mod round;
pub mod storage;
pub mod trace;
