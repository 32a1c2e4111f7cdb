use tickquad_graphics::Canvas;
use tickquad_record::input::{Bindings, Latch};

/// Where this frame's input goes, and what gives it its meaning.
pub(super) struct Target<'a> {
    pub latch: &'a mut Latch,
    pub bindings: &'a Bindings,
    pub canvas: Canvas,
}
