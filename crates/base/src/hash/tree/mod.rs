//! A state as a tree of named fields, in about as many bytes as the state itself.
//!
//! The tools look into a tree and compare two. A later build of the game reads one back, by the
//! fields' names. No ready-made format does both without unpacking the whole.

mod fault;
mod fill;
mod look;
mod node;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use fault::Fault;
pub use look::Part;
pub use node::{Node, Tree};
pub(super) use write::Writer;
