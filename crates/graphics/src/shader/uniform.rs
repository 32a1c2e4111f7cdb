//! The values that a game hands to a shader.

use super::source::{Declared, Kind};
use crate::texture::Texture;
use macroquad::prelude::{Color, Material, Texture2D, Vec2, Vec3, Vec4};

/// A value for [`Shader::with`](super::Shader::with), which converts to it.
///
/// | GLSL | Rust |
/// | --- | --- |
/// | `float`, `int` | `f32`, `i32` |
/// | `vec2`, `vec3`, `vec4` | `Vec2`, `Vec3`, `Vec4` or `Color` |
/// | an array of those | a slice, which is cut to length or filled up with zeros |
/// | `sampler2D` | `&Texture`, `&Texture2D` or `&Offscreen` |
#[derive(Clone, Debug)]
pub struct Uniform(Value);

#[derive(Clone, Debug)]
enum Value {
    /// Items of `width` numbers each.
    Numbers {
        width: usize,
        all: Vec<f32>,
    },
    Texture(Texture2D),
}

impl Uniform {
    fn numbers(numbers: &[f32]) -> Self {
        let (width, all) = (numbers.len(), numbers.to_vec());
        Self(Value::Numbers { width, all })
    }

    pub(super) fn suits(&self, declared: &Declared) -> bool {
        match &self.0 {
            Value::Numbers { width, all } => all.is_empty() || *width == declared.kind.width(),
            Value::Texture(_) => declared.kind == Kind::Texture,
        }
    }

    /// Sends `value`, or a blank: a material would otherwise keep the one from its last use.
    pub(super) fn send(value: Option<&Self>, declared: &Declared, material: &Material) {
        let (mut numbers, mut texture) = (Vec::new(), Texture2D::empty());
        match value {
            Some(Self(Value::Numbers { all, .. })) => numbers.clone_from(all),
            Some(Self(Value::Texture(given))) => texture = given.clone(),
            None => {}
        }
        numbers.resize(declared.kind.width() * declared.count, 0.0);
        match declared.kind {
            Kind::Texture => material.set_texture(&declared.name, texture),
            Kind::Int => {
                let whole: Vec<i32> = numbers.iter().map(|&n| n as i32).collect();
                material.set_uniform_array(&declared.name, &whole);
            }
            _ => material.set_uniform_array(&declared.name, &numbers),
        }
    }
}

impl From<f32> for Uniform {
    fn from(value: f32) -> Self {
        Self::numbers(&[value])
    }
}

impl From<i32> for Uniform {
    fn from(value: i32) -> Self {
        Self::numbers(&[value as f32])
    }
}

impl From<Vec2> for Uniform {
    fn from(value: Vec2) -> Self {
        Self::numbers(&value.to_array())
    }
}

impl From<Vec3> for Uniform {
    fn from(value: Vec3) -> Self {
        Self::numbers(&value.to_array())
    }
}

impl From<Vec4> for Uniform {
    fn from(value: Vec4) -> Self {
        Self::numbers(&value.to_array())
    }
}

impl From<Color> for Uniform {
    fn from(value: Color) -> Self {
        value.to_vec().into()
    }
}

impl<T: Copy + Into<Uniform>> From<&[T]> for Uniform {
    fn from(items: &[T]) -> Self {
        let (mut width, mut all) = (0, Vec::new());
        for &item in items {
            if let Value::Numbers { all: numbers, .. } = item.into().0 {
                width = numbers.len();
                all.extend(numbers);
            }
        }
        Self(Value::Numbers { width, all })
    }
}

impl From<&Texture2D> for Uniform {
    fn from(texture: &Texture2D) -> Self {
        Self(Value::Texture(texture.clone()))
    }
}

impl From<&Texture> for Uniform {
    fn from(texture: &Texture) -> Self {
        texture.gpu().into()
    }
}
