//! A shader on the GPU: one macroquad material for each way of blending that it is used with.

use super::brush::Blend;
use super::source::{Kind, Source};
use crate::gpu::flush;
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;
use std::cell::{Cell, OnceCell, RefCell};
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;

/// macroquad has room for 28 materials and panics at the next. This leaves a few to the game.
const MAX_MATERIALS: usize = 24;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Model;
uniform mat4 Projection;
varying vec2 uv;
varying vec4 color;
varying vec2 point;
void main() {
    uv = texcoord;
    color = color0 / 255.0;
    point = position.xy;
    gl_Position = Projection * Model * vec4(position, 1.0);
}";

thread_local! {
    static MATERIALS: Cell<usize> = const { Cell::new(0) };
}

pub(super) struct Program {
    pub source: Source,
    /// By [`Blend`].
    materials: [OnceCell<Result<Material>>; 3],
    warned: RefCell<Vec<Error>>,
}

impl Program {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            materials: Default::default(),
            warned: RefCell::default(),
        }
    }

    pub fn material(&self, blend: Blend) -> Result<Material> {
        let material = self.materials[blend as usize].get_or_init(|| self.compile(blend));
        material.clone()
    }

    /// For problems met in `draw`, which would come up again in every frame.
    pub fn warn_once(&self, problem: Error) {
        if !self.warned.borrow().contains(&problem) {
            platform::warn(&format!("warning: {problem}"));
            self.warned.borrow_mut().push(problem);
        }
    }

    fn compile(&self, blend: Blend) -> Result<Material> {
        let source = &self.source;
        if MATERIALS.get() == MAX_MATERIALS {
            return Err(source.error(format!(
                "too many shaders: the limit is {MAX_MATERIALS}, counting each once for every \
                 `Blend` that it is drawn with"
            )));
        }
        let mut params = MaterialParams {
            pipeline_params: blending(blend),
            ..Default::default()
        };
        for uniform in &source.uniforms {
            let kind = match uniform.kind {
                Kind::Texture => {
                    params.textures.push(uniform.name.clone());
                    continue;
                }
                Kind::Int => UniformType::Int1,
                Kind::Float => UniformType::Float1,
                Kind::Vec2 => UniformType::Float2,
                Kind::Vec3 => UniformType::Float3,
                Kind::Vec4 => UniformType::Float4,
            };
            let described = UniformDesc::new(&uniform.name, kind).array(uniform.count);
            params.uniforms.push(described);
        }
        // No blend factor multiplies by both the colour below and the alpha above.
        let code = match blend {
            Blend::Multiply => source.premultiplying(),
            Blend::Normal | Blend::Add => source.code.clone(),
        };
        let material = load(&code, params).map_err(|log| source.first_error(&log))?;
        MATERIALS.set(MATERIALS.get() + 1);
        Ok(material)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        for material in &self.materials {
            if let Some(Ok(_)) = material.get() {
                flush(); // what is queued may still need it
                MATERIALS.set(MATERIALS.get() - 1);
            }
        }
    }
}

/// A material with this fragment shader, or else the driver's log.
pub(crate) fn load(fragment: &str, params: MaterialParams) -> Result<Material, String> {
    let vertex = VERTEX;
    load_material(ShaderSource::Glsl { vertex, fragment }, params).map_err(|error| match error {
        macroquad::Error::ShaderError(
            ShaderError::LinkError(log)
            | ShaderError::CompilationError {
                error_message: log, ..
            },
        ) => log,
        other => other.to_string(),
    })
}

/// Alpha has factors of its own. macroquad's default blends it like a colour, which would make an
/// opaque layer see-through wherever something translucent was drawn on it.
fn blending(blend: Blend) -> PipelineParams {
    use BlendFactor::{One, OneMinusValue, Value, Zero};
    let alpha = Value(BlendValue::SourceAlpha);
    let the_rest = OneMinusValue(BlendValue::SourceAlpha);
    let below = Value(BlendValue::DestinationColor);
    let sum = |new, old| Some(BlendState::new(Equation::Add, new, old));
    let (color_blend, alpha_blend) = match blend {
        Blend::Normal => (sum(alpha, the_rest), sum(One, the_rest)),
        Blend::Add => (sum(alpha, One), sum(One, One)),
        Blend::Multiply => (sum(below, the_rest), sum(Zero, One)),
    };
    PipelineParams {
        color_blend,
        alpha_blend,
        ..Default::default()
    }
}
