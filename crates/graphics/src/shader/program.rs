//! A shader on the GPU: one macroquad material for each way of blending that it is used with.

use super::blend::Blend;
use super::source::{Kind, Source};
use crate::gpu::{self, GPU};
use macroquad::prelude::*;
use std::cell::{OnceCell, RefCell};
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
uniform vec4 _Tint;
varying vec2 uv;
varying vec4 color;
varying vec2 point;
void main() {
    uv = texcoord;
    color = color0 / 255.0 * _Tint;
    point = position.xy;
    gl_Position = Projection * Model * vec4(position, 1.0);
}";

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
        if GPU.with(|gpu| gpu.materials.get()) == MAX_MATERIALS {
            return Err(source.error(format!(
                "too many shaders: the limit is {MAX_MATERIALS}, counting each once for every \
                 `Blend` that it is drawn with"
            )));
        }
        let mut params = MaterialParams {
            pipeline_params: blend.pipeline(),
            uniforms: vec![UniformDesc::new("_Tint", UniformType::Float4)],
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
        GPU.with(|gpu| gpu.materials.update(|count| count + 1));
        Ok(material)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        for material in &self.materials {
            if let Some(Ok(_)) = material.get() {
                gpu::flush(); // what is queued may still need it
                GPU.with(|gpu| gpu.materials.update(|count| count - 1));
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
