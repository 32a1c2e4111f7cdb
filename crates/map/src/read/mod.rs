//! What the readers of all formats share.

pub mod builder;
pub mod foreign;
pub mod images;
pub mod json;
pub mod limits;
pub mod source;
