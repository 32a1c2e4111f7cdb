//! The shader and the blend that drawing uses now.

use super::source::Source;
use super::{Shader, Uniform};
use crate::gpu::flush;
use macroquad::material::{gl_use_default_material, gl_use_material};
use std::cell::RefCell;
use std::mem::ManuallyDrop;

const PLAIN_CODE: &str = "varying vec2 uv; varying vec4 color; uniform sampler2D Texture;
void main() { gl_FragColor = texture2D(Texture, uv) * color; }";

thread_local! {
    /// One for each closure that is running, the innermost last.
    static BRUSHES: RefCell<Vec<Brush>> = const { RefCell::new(Vec::new()) };
    /// Never dropped: macroquad may be gone by the time the thread ends.
    static PLAIN: ManuallyDrop<Shader> = ManuallyDrop::new(Shader::new(
        Source::parse("the built-in shader", PLAIN_CODE).expect("it is valid"),
    ));
}

/// How what is drawn combines with what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// It covers it, as far as it is opaque.
    #[default]
    Normal,
    /// It brightens it: for lights, fire and glows.
    Add,
    /// It darkens and tints it, and white changes nothing: for shadows and a layer of lights.
    Multiply,
}

impl Blend {
    /// Blends all that `draw` draws in this way. It combines with [`Shader::draw`], in either order.
    pub fn draw(self, draw: impl FnOnce()) {
        paint(None, Some(self), draw);
    }
}

#[derive(Clone)]
struct Brush {
    shader: Shader,
    blend: Blend,
}

impl Brush {
    fn plain() -> Self {
        let shader = PLAIN.with(|shader| Shader::clone(shader));
        let blend = Blend::Normal;
        Self { shader, blend }
    }
}

/// Runs `draw` with the current brush, but for the parts given.
pub(super) fn paint(shader: Option<&Shader>, blend: Option<Blend>, draw: impl FnOnce()) {
    /// Puts the brush down after a panic too, for the error screen's sake.
    struct Held;
    impl Drop for Held {
        fn drop(&mut self) {
            let _used = BRUSHES.with_borrow_mut(Vec::pop);
            take_up_current();
        }
    }

    let outer = current().unwrap_or_else(Brush::plain);
    let brush = Brush {
        shader: shader.cloned().unwrap_or(outer.shader),
        blend: blend.unwrap_or(outer.blend),
    };
    BRUSHES.with_borrow_mut(|brushes| brushes.push(brush));
    let _held = Held;
    take_up_current();
    draw();
}

/// Runs `draw` with no shader and the normal blend.
pub(crate) fn plainly(draw: impl FnOnce()) {
    let Brush { shader, blend } = Brush::plain();
    paint(Some(&shader), Some(blend), draw);
}

fn current() -> Option<Brush> {
    BRUSHES.with_borrow(|brushes| brushes.last().cloned())
}

/// Gives macroquad the current brush.
pub(crate) fn take_up_current() {
    let Some(Brush { shader, blend }) = current() else {
        return gl_use_default_material();
    };
    let material = match shader.program.material(blend) {
        Ok(material) => material,
        Err(error) => {
            shader.program.warn_once(error);
            return gl_use_default_material();
        }
    };
    if !shader.values.is_empty() {
        // A queued draw of this material would take the new textures, and bring back its old numbers.
        flush();
    }
    for (declared, value) in shader.program.source.uniforms.iter().zip(&shader.values) {
        Uniform::send(value.as_ref(), declared, &material);
    }
    gl_use_material(&material);
}
