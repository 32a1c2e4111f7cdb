//! The shader and the blend that drawing uses now.

use super::Shader;
use super::blend::Blend;
use super::source::Source;
use super::uniform::Uniform;
use crate::gpu::{GPU, flush};
use macroquad::color::{Color, WHITE};
use macroquad::material::{gl_use_default_material, gl_use_material};
use std::cell::{OnceCell, RefCell};
use std::mem::ManuallyDrop;

const PLAIN_CODE: &str = "varying vec2 uv; varying vec4 color; uniform sampler2D Texture;
void main() { gl_FragColor = texture2D(Texture, uv) * color; }";

const DIVIDING_CODE: &str = "varying vec2 uv; varying vec4 color; uniform sampler2D Texture;
void main() {
    vec4 pixel = texture2D(Texture, uv);
    gl_FragColor = vec4(pixel.rgb / max(pixel.a, 0.001), pixel.a) * color;
}";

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
    dividing: OnceCell<Shader>,
}

impl Shader {
    /// Uses this shader for all that `draw` draws: sprites, text, maps and macroquad's shapes.
    pub fn draw(&self, draw: impl FnOnce()) {
        let shader = self.clone();
        paint(
            Brush {
                shader,
                ..Brush::now()
            },
            draw,
        );
    }
}

impl Blend {
    /// Blends all that `draw` draws in this way. It combines with [`Shader::draw`], in either order.
    pub fn draw(self, draw: impl FnOnce()) {
        let blend = self;
        paint(
            Brush {
                blend,
                ..Brush::now()
            },
            draw,
        );
    }
}

#[derive(Clone)]
struct Brush {
    shader: Shader,
    blend: Blend,
    /// Of the groups that are being drawn.
    tint: Color,
}

impl Brush {
    fn plain() -> Self {
        Self {
            shader: BRUSHES.with(|all| built_in(&all.plain, PLAIN_CODE)),
            blend: Blend::Normal,
            tint: WHITE,
        }
    }

    fn now() -> Self {
        current().unwrap_or_else(Self::plain)
    }
}

fn built_in(kept: &OnceCell<Shader>, code: &str) -> Shader {
    let parse = || Source::parse("the built-in shader", code).expect("it is valid");
    kept.get_or_init(|| Shader::new(parse())).clone()
}

fn paint(brush: Brush, draw: impl FnOnce()) {
    /// Goes back to the brush before, after a panic too, for the error screen's sake.
    struct Restore(Option<Brush>);
    impl Drop for Restore {
        fn drop(&mut self) {
            swap(self.0.take());
        }
    }

    let _back = Restore(swap(Some(brush)));
    draw();
}

/// Returns the brush before.
fn swap(brush: Option<Brush>) -> Option<Brush> {
    let tint = |brush: &Option<Brush>| brush.as_ref().map_or(WHITE, |brush| brush.tint);
    let new_tint = tint(&brush);
    let before = BRUSHES.with(|all| all.current.replace(brush));
    if tint(&before) != new_tint {
        flush(); // a queued draw would bring back its old tint
    }
    take_up_current();
    before
}

/// Runs `draw` with no shader, no tint and the normal blend.
pub(crate) fn plainly(draw: impl FnOnce()) {
    paint(Brush::plain(), draw);
}

/// Multiplies the colours of all that `draw` draws by `tint`.
pub(crate) fn tinted(tint: Color, draw: impl FnOnce()) {
    if tint == WHITE {
        return draw();
    }
    let mut brush = Brush::now();
    brush.tint = Color::from_vec(brush.tint.to_vec() * tint.to_vec());
    paint(brush, draw);
}

/// Keeps only the blend, for drawing a texture whose colours are multiplied by their alpha.
pub(crate) fn dividing(draw: impl FnOnce()) {
    let brush = Brush {
        shader: BRUSHES.with(|all| built_in(&all.dividing, DIVIDING_CODE)),
        tint: WHITE,
        ..Brush::now()
    };
    paint(brush, draw);
}

fn current() -> Option<Brush> {
    BRUSHES.with(|all| all.current.borrow().clone())
}

/// Gives macroquad the current brush.
pub(crate) fn take_up_current() {
    let brush = current();
    let notices = (brush.as_ref()).is_some_and(|brush| brush.shader.program.source.notices_atlas);
    GPU.with(|gpu| gpu.needs_own_texture.set(notices));
    let Some(Brush {
        shader,
        blend,
        tint,
    }) = brush
    else {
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
    material.set_uniform("_Tint", tint.to_vec());
    gl_use_material(&material);
}
