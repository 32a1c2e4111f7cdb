use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, PipelineParams};

/// How what is drawn combines with what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
    /// Alpha has factors of its own. macroquad's default blends it like a colour, which would make an
    /// opaque layer see-through wherever something translucent was drawn on it.
    pub(super) fn pipeline(self) -> PipelineParams {
        use BlendFactor::{One, OneMinusValue, Value, Zero};
        let alpha = Value(BlendValue::SourceAlpha);
        let the_rest = OneMinusValue(BlendValue::SourceAlpha);
        let below = Value(BlendValue::DestinationColor);
        let sum = |new, old| Some(BlendState::new(Equation::Add, new, old));
        let (color_blend, alpha_blend) = match self {
            Self::Normal => (sum(alpha, the_rest), sum(One, the_rest)),
            Self::Add => (sum(alpha, One), sum(One, One)),
            Self::Multiply => (sum(below, the_rest), sum(Zero, One)),
        };
        PipelineParams {
            color_blend,
            alpha_blend,
            ..Default::default()
        }
    }
}
