//! What a cell is to a moving box.

use super::Properties;
use super::tile::Flips;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Open,
    Solid,
    /// Stops only what comes down on its top.
    OneWay,
    /// Solid below a line, whose heights at the left and right are shares of the cell's.
    Slope([f32; 2]),
}

const UP: Shape = Shape::Slope([0.0, 1.0]);
const DOWN: Shape = Shape::Slope([1.0, 0.0]);

impl Shape {
    /// What the properties of a tile ask for.
    pub fn of(properties: &Properties) -> Option<Self> {
        if let Some(slope) = properties.text("slope").and_then(Self::slope) {
            return Some(slope);
        }
        let spellings = ["one_way", "oneway", "one-way", "one way"];
        if spellings.iter().any(|s| properties.bool(s) == Some(true)) {
            return Some(Self::OneWay);
        }
        let solid = properties.bool("solid")?;
        Some(if solid { Self::Solid } else { Self::Open })
    }

    /// What a layer's properties make of all its tiles.
    pub fn of_layer(properties: &Properties) -> Option<Self> {
        match Self::of(properties)? {
            Self::OneWay => Some(Self::OneWay),
            _ => (properties.bool("solid") == Some(true)).then_some(Self::Solid),
        }
    }

    /// What the name of an IntGrid value or of a tag asks for.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        match name.as_str() {
            "solid" => Some(Self::Solid),
            "one_way" | "oneway" => Some(Self::OneWay),
            _ => Self::slope(name.strip_prefix("slope")?),
        }
    }

    /// `up` or `down`, going right, or the heights at the left and right in percent.
    pub fn slope(text: &str) -> Option<Self> {
        let words = text.split([' ', '_', ',']).filter(|word| !word.is_empty());
        let height = |word: &str| {
            let percent: f32 = word.trim_end_matches('%').parse().ok()?;
            (0.0..=100.0).contains(&percent).then_some(percent / 100.0)
        };
        match Vec::from_iter(words)[..] {
            [word] if word.eq_ignore_ascii_case("up") => Some(UP),
            [word] if word.eq_ignore_ascii_case("down") => Some(DOWN),
            [left, right] => Some(Self::Slope([height(left)?, height(right)?])),
            _ => None,
        }
    }

    /// A slope that is turned so that it is no longer a floor becomes a wall.
    pub fn flipped(self, flips: Flips) -> Self {
        let Self::Slope([left, right]) = self else {
            return self;
        };
        // Transposing leaves `UP` as it is, and turns `DOWN` half round.
        let (x, y) = match self {
            _ if !flips.transpose => (flips.x, flips.y),
            UP => (flips.x, flips.y),
            DOWN => (!flips.x, !flips.y),
            _ => return Self::Solid,
        };
        match (x, y) {
            (false, false) => self,
            (true, false) => Self::Slope([right, left]),
            (_, true) => Self::Solid,
        }
    }
}
