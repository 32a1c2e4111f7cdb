//! Tiled's custom properties.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::limits;
use super::xml::Element;
use crate::error::Result;

/// The custom properties of a map, layer, tile or object.
///
/// Values are read from their text, so a number typed into a string property is still a number.
/// Names match in any letter case. Each getter gives `None` if the property is missing or does not read as that type. A member of
/// a class-typed property is named `property.member`.
#[derive(Clone, Debug, Default)]
pub struct Properties {
    /// Its own values first, then those it inherits, which are shared and not copied.
    sets: Vec<Rc<BTreeMap<String, String>>>,
}

impl Properties {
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

    /// The name of each property, inherited ones included, in sorted order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut names = BTreeSet::new();
        for set in &self.sets {
            names.extend(set.keys().map(String::as_str));
        }
        names.into_iter()
    }

    pub(super) fn read(owner: Element) -> Result<Self> {
        let mut set = BTreeMap::new();
        read_into(&mut set, "", owner)?;
        let sets = Vec::from_iter((!set.is_empty()).then(|| Rc::new(set)));
        Ok(Self { sets })
    }

    pub(super) fn single(name: &str, value: String) -> Self {
        let mut set = BTreeMap::new();
        set.insert(name.into(), value);
        let sets = vec![Rc::new(set)];
        Self { sets }
    }

    /// Falls back on `parent` for the names that this lacks.
    pub(super) fn inherit(mut self, parent: &Self) -> Self {
        self.sets.extend_from_slice(&parent.sets);
        self
    }

    /// The `solid` property. A value that would quietly make a wall passable is an error.
    pub(super) fn solid(&self, owner: Element) -> Result<Option<bool>> {
        match (self.bool("solid"), self.text("solid")) {
            (None, Some(value)) => Err(owner.error(format!(
                "the property `solid` is \"{value:.60}\": in Tiled, give it the type bool"
            ))),
            (solid, _) => Ok(solid),
        }
    }
}

fn read_into(set: &mut BTreeMap<String, String>, prefix: &str, owner: Element) -> Result<()> {
    let lists = owner.all("properties");
    for property in lists.flat_map(|list| list.all("property")) {
        let name = format!("{prefix}{}", property.text("name").unwrap_or_default());
        // Each level of nesting lengthens the name, so this bounds the recursion too.
        if name.len() > limits::PROPERTY_NAME {
            let wanted = format!("at most {} bytes long", limits::PROPERTY_NAME);
            return Err(property.expected("name", &wanted));
        }
        if property.child("properties").is_some() {
            read_into(set, &format!("{name}."), property)?;
        } else {
            // Text of several lines is written between the tags.
            let value = property.text("value");
            set.insert(name, value.map_or_else(|| property.content(), String::from));
        }
    }
    Ok(())
}
