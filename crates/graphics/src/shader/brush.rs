//! The shader and the blend that drawing uses now.

use super::Shader;
use super::blend::Blend;
use super::source::Source;
use super::uniform::Uniform;
use crate::gpu::flush;
use macroquad::material::{gl_use_default_material, gl_use_material};
use std::cell::{OnceCell, RefCell};
use std::mem::ManuallyDrop;

const PLAIN_CODE: &str = "varying vec2 uv; varying vec4 color; uniform sampler2D Texture;
void main() { gl_FragColor = texture2D(Texture, uv) * color; }";

thread_local! {
    /// macroquad has one current material, and does not tell which. Never dropped: macroquad may be
    /// gone by the time the thread ends.
    static BRUSHES: ManuallyDrop<Brushes> = ManuallyDrop::default();
}

#[derive(Default)]
struct Brushes {
    /// `None` outside every `draw`, where macroquad's own material is used.
    current: RefCell<Option<Brush>>,
    plain: OnceCell<Shader>,
}

impl Shader {
    /// Uses this shader for all that `draw` draws: sprites, text, maps and macroquad's shapes.
    pub fn draw(&self, draw: impl FnOnce()) {
        paint(Some(self), None, draw);
    }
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
        let parse = || Source::parse("the built-in shader", PLAIN_CODE).expect("it is valid");
        let shader = BRUSHES.with(|all| all.plain.get_or_init(|| Shader::new(parse())).clone());
        let blend = Blend::Normal;
        Self { shader, blend }
    }
}

/// Runs `draw` with the current brush, but for the parts given.
fn paint(shader: Option<&Shader>, blend: Option<Blend>, draw: impl FnOnce()) {
    /// Goes back to the brush before, after a panic too, for the error screen's sake.
    struct Restore(Option<Brush>);
    impl Drop for Restore {
        fn drop(&mut self) {
            let _used = BRUSHES.with(|all| all.current.replace(self.0.take()));
            take_up_current();
        }
    }

    let outer = current().unwrap_or_else(Brush::plain);
    let brush = Brush {
        shader: shader.cloned().unwrap_or(outer.shader),
        blend: blend.unwrap_or(outer.blend),
    };
    let _back = Restore(BRUSHES.with(|all| all.current.replace(Some(brush))));
    take_up_current();
    draw();
}

/// Runs `draw` with no shader and the normal blend.
pub(crate) fn plainly(draw: impl FnOnce()) {
    let Brush { shader, blend } = Brush::plain();
    paint(Some(&shader), Some(blend), draw);
}

fn current() -> Option<Brush> {
    BRUSHES.with(|all| all.current.borrow().clone())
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
