//! What a cell is to a moving box.

use crate::geometry::Flips;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Open,
    Solid,
    /// Stops only what comes down on its top.
    OneWay,
    /// Solid below a line.
    Slope(Heights),
    /// Stops only what meets its line from above.
    OneWaySlope(Heights),
}

/// The heights of a slope at its left and right, as shares of the cell's.
type Heights = [f32; 2];

const UP: Heights = [0.0, 1.0];
const DOWN: Heights = [1.0, 0.0];

impl Shape {
    /// What the name of an IntGrid value or of a tag asks for, such as `one_way_slope_up`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace("oneway", "one_way");
        let slope = |name: &str| Self::slope(name.trim_matches('_').strip_prefix("slope")?);
        match (name.strip_prefix("one_way")).or(name.strip_suffix("one_way")) {
            Some("") => Some(Self::OneWay),
            Some(rest) => Self::both(Some(slope(rest)?), Some(Self::OneWay)),
            None if name == "solid" => Some(Self::Solid),
            None => slope(&name),
        }
    }

    /// What a tile is when two things are said of it. A floor may be called solid as well.
    pub fn both(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let (Some(first), Some(second)) = (first, second) else {
            return first.or(second);
        };
        Some(match first.heights().or(second.heights()) {
            Some(heights) if first.is_one_way() || second.is_one_way() => {
                Self::OneWaySlope(heights)
            }
            _ if first == Self::Solid => second,
            _ => first,
        })
    }

    /// `up` or `down`, going right, or the heights at the left and right in percent.
    pub fn slope(text: &str) -> Option<Self> {
        let words = text.split([' ', '_', ',']).filter(|word| !word.is_empty());
        let height = |word: &str| {
            let percent: f32 = word.trim_end_matches('%').parse().ok()?;
            (0.0..=100.0).contains(&percent).then_some(percent / 100.0)
        };
        match Vec::from_iter(words)[..] {
            [word] if word.eq_ignore_ascii_case("up") => Some(Self::Slope(UP)),
            [word] if word.eq_ignore_ascii_case("down") => Some(Self::Slope(DOWN)),
            [left, right] => Some(Self::Slope([height(left)?, height(right)?])),
            _ => None,
        }
    }

    pub fn heights(self) -> Option<Heights> {
        match self {
            Self::Slope(heights) | Self::OneWaySlope(heights) => Some(heights),
            _ => None,
        }
    }

    pub fn is_one_way(self) -> bool {
        matches!(self, Self::OneWay | Self::OneWaySlope(_))
    }

    /// Whether it is a slope or a one-way platform.
    pub fn is_floor(self) -> bool {
        !matches!(self, Self::Open | Self::Solid)
    }

    /// A slope that is turned so that its top is flat becomes a wall, or a flat platform.
    pub fn flipped(self, flips: Flips) -> Self {
        let Some(heights) = self.heights() else {
            return self;
        };
        match (flip(heights, flips), self.is_one_way()) {
            (Some(heights), false) => Self::Slope(heights),
            (Some(heights), true) => Self::OneWaySlope(heights),
            (None, false) => Self::Solid,
            (None, true) => Self::OneWay,
        }
    }
}

/// The heights of a flipped slope, if it is still a floor.
fn flip(heights: Heights, flips: Flips) -> Option<Heights> {
    // Transposing leaves `UP` as it is, and turns `DOWN` half round.
    let (x, y) = match heights {
        _ if !flips.transpose => (flips.x, flips.y),
        UP => (flips.x, flips.y),
        DOWN => (!flips.x, !flips.y),
        _ => return None,
    };
    let [left, right] = heights;
    (!y).then_some(if x { [right, left] } else { heights })
}
