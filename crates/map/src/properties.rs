//! Tiled's custom properties and LDtk's fields.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use macroquad::prelude::{Color, Vec2, vec2};

use crate::shape::Shape;

/// The custom properties of a map, layer, tile or object.
///
/// Values are read from their text, so a number typed into a string property is still a number.
/// Names match in any letter case. Each getter gives `None` if the property is missing or does not
/// read as that type. A member of a class-typed property is named `property.member`, and the items
/// of a list are `property.0`, `property.1` and so on.
#[derive(Clone, Debug, Default)]
pub struct Properties {
    /// Its own values first, then those it inherits, which are shared and not copied.
    sets: Vec<Rc<BTreeMap<String, String>>>,
}

impl Properties {
    /// What they ask for, on a tile.
    pub(super) fn shape(&self) -> Option<Shape> {
        let spellings = ["one_way", "oneway", "one-way", "one way"];
        let is_one_way = spellings.iter().any(|s| self.bool(s) == Some(true));
        let slope = self.text("slope").and_then(Shape::slope);
        let solid = (self.bool("solid")).map(|on| if on { Shape::Solid } else { Shape::Open });
        Shape::both(slope, is_one_way.then_some(Shape::OneWay)).or(solid)
    }

    /// What a layer's make of all its tiles.
    pub(super) fn layer_shape(&self) -> Option<Shape> {
        match self.shape()? {
            shape if shape.is_one_way() => Some(Shape::OneWay),
            _ => (self.bool("solid") == Some(true)).then_some(Shape::Solid),
        }
    }

    /// A value of any type, as it is written in the file.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.sets.iter().find_map(|set| {
            let in_any_case = || set.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
            Some(set.get_key_value(name).or_else(in_any_case)?.1.as_str())
        })
    }

    /// A whole number. A reference to an object reads as that object's id.
    pub fn int(&self, name: &str) -> Option<i64> {
        self.text(name)?.trim().parse().ok()
    }

    /// A finite number, whole or not.
    pub fn float(&self, name: &str) -> Option<f32> {
        let value: f32 = self.text(name)?.trim().parse().ok()?;
        value.is_finite().then_some(value)
    }

    /// `true` or `false`, in any letter case.
    pub fn bool(&self, name: &str) -> Option<bool> {
        let text = self.text(name)?.trim();
        let is = |word| text.eq_ignore_ascii_case(word);
        (is("true") || is("false")).then(|| is("true"))
    }

    /// A colour, written `#RRGGBB` or `#AARRGGBB`.
    pub fn color(&self, name: &str) -> Option<Color> {
        let text = self.text(name)?.trim();
        parse_color(text.strip_prefix('#')?).map(Color::from)
    }

    /// The members `x` and `y`. For LDtk's points, that is the middle of the cell in map pixels.
    pub fn point(&self, name: &str) -> Option<Vec2> {
        let member = |axis| self.float(&format!("{name}.{axis}"));
        Some(vec2(member("x")?, member("y")?))
    }

    /// The name of each item of a list, to pass to another getter. A missing list has none.
    pub fn items(&self, name: &str) -> impl Iterator<Item = String> {
        let length = self.int(&format!("{name}.len")).unwrap_or(0);
        (0..length).map(move |index| format!("{name}.{index}"))
    }

    /// The name of each property, inherited ones included, in sorted order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut names = BTreeSet::new();
        for set in &self.sets {
            names.extend(set.keys().map(String::as_str));
        }
        names.into_iter()
    }

    pub(super) fn new(set: BTreeMap<String, String>) -> Self {
        let sets = Vec::from_iter((!set.is_empty()).then(|| Rc::new(set)));
        Self { sets }
    }

    pub(super) fn of(pairs: &[(&str, &str)]) -> Self {
        let mut set = BTreeMap::new();
        for &(name, value) in pairs {
            set.insert(name.into(), value.into());
        }
        Self::new(set)
    }

    /// Falls back on `parent` for the names that this lacks.
    pub(super) fn inherit(mut self, parent: &Self) -> Self {
        self.sets.extend_from_slice(&parent.sets);
        self
    }
}

/// Red, green, blue and alpha, from `RGB`, `RRGGBB` or `AARRGGBB`, with or without a `#`.
pub(super) fn parse_color(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok()?;
    let [a, r, g, b] = match digits.len() {
        3 => [15, number >> 8, number >> 4 & 15, number & 15].map(|digit| digit as u8 * 17),
        6 => (number | 0xff00_0000).to_be_bytes(),
        8 => number.to_be_bytes(),
        _ => return None,
    };
    Some([r, g, b, a])
}
