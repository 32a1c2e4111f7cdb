//! The output of a build without the `audio` feature.

use crate::output::order::Order;

pub struct SoundOutput;

impl SoundOutput {
    pub fn new() -> Self {
        Self
    }

    pub fn now(&self) -> f64 {
        0.0
    }

    pub fn update(&mut self, _: Vec<Order>) {}
}
