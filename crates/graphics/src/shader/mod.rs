//! Fragment shaders as assets.

mod blend;
pub(super) mod brush;
pub(super) mod program;
mod source;
mod uniform;

pub use blend::Blend;
pub use uniform::Uniform;

use crate::gpu::GPU;
use program::Program;
use source::Source;
use std::{fmt, rc::Rc};
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::Result;

/// From here on a shader is compiled as it loads, so that a mistake in it shows like one in any
/// other asset. Without a window, that has to wait for its first use.
pub fn compile_on_load() {
    GPU.with(|gpu| gpu.has_window.set(true));
}

/// A fragment shader in GLSL ES 1.00, and values for its uniforms. It loads without a window, and
/// is cheap to clone.
///
/// ```glsl
/// varying vec2 uv;
/// varying vec4 color;
/// uniform sampler2D Texture;
/// uniform float amount;
///
/// void main() {
///     vec4 pixel = texture2D(Texture, uv) * color;
///     gl_FragColor = vec4(mix(pixel.rgb, vec3(1.0), amount), pixel.a);
/// }
/// ```
///
/// ```no_run
/// # use {macroquad::prelude::*, tickquad::{Shader, Texture}};
/// # fn draw(flash: &Shader, enemy: &Texture) {
/// flash.with("amount", 0.8).draw(|| enemy.draw(vec2(40.0, 20.0)));
/// # }
/// ```
#[derive(Clone)]
pub struct Shader {
    program: Rc<Program>,
    /// For each uniform that the file declares, in order.
    values: Vec<Option<Uniform>>,
}

impl Shader {
    fn new(source: Source) -> Self {
        let values = vec![None; source.uniforms.len()];
        let program = Rc::new(Program::new(source));
        Self { program, values }
    }

    /// This shader with a value for the uniform `name`. Those left without one are zero, or white
    /// for a texture.
    ///
    /// A name or type that the file does not declare is reported once, on the console.
    #[must_use]
    pub fn with(&self, name: &str, value: impl Into<Uniform>) -> Self {
        let (mut shader, value) = (self.clone(), value.into());
        let declared = &self.program.source.uniforms;
        match declared.iter().position(|uniform| uniform.name == name) {
            Some(index) if value.suits(&declared[index]) => shader.values[index] = Some(value),
            Some(_) => self.complain(name, "is of another type than the value given to it"),
            None => self.complain(name, "is given a value, but is not declared"),
        }
        shader
    }

    fn complain(&self, name: &str, problem: &str) {
        let message = format!("the uniform `{name}` {problem}");
        self.program.warn_once(self.program.source.error(message));
    }
}

impl Asset for Shader {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.cached(name, || {
            let shader = Self::new(Source::parse(name, &assets.text(name)?)?);
            if GPU.with(|gpu| gpu.has_window.get()) {
                shader.program.material(Blend::Normal)?;
            }
            Ok(shader)
        })
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Shader({:?})", self.program.source.file)
    }
}
