//! Tiled's custom properties.

use std::collections::BTreeMap;

use super::element::Element;
use crate::properties::Properties;
use crate::read::limits;
use tickquad_base::error::Result;

type Set = BTreeMap<String, String>;

pub fn read(owner: Element) -> Result<Properties> {
    let mut set = Set::new();
    read_members(&mut set, "", owner)?;
    Ok(Properties::new(set))
}

/// A value of `solid` that would quietly make a wall passable is an error.
pub fn check_solid(properties: &Properties, owner: Element) -> Result<()> {
    match (properties.bool("solid"), properties.text("solid")) {
        (None, Some(value)) => Err(owner.error(format!(
            "the property `solid` is \"{value:.60}\": in Tiled, give it the type bool"
        ))),
        _ => Ok(()),
    }
}

fn read_members(set: &mut Set, prefix: &str, owner: Element) -> Result<()> {
    let lists = owner.all("properties");
    for property in lists.flat_map(|list| list.all("property")) {
        let name = property.text("name").unwrap_or_default();
        read_value(set, format!("{prefix}{name}"), property)?;
    }
    Ok(())
}

/// Reads a `<property>`, or an `<item>` of a list.
fn read_value(set: &mut Set, name: String, element: Element) -> Result<()> {
    // Each level of nesting lengthens the name, so this bounds the recursion too.
    if name.len() > limits::PROPERTY_NAME {
        let wanted = format!("at most {} bytes long", limits::PROPERTY_NAME);
        return Err(element.expected("name", &wanted));
    }
    if element.text("type") == Some("list") {
        set.insert(
            format!("{name}.len"),
            element.all("item").count().to_string(),
        );
        for (index, item) in element.all("item").enumerate() {
            read_value(set, format!("{name}.{index}"), item)?;
        }
    } else if element.child("properties").is_some() {
        read_members(set, &format!("{name}."), element)?;
    } else {
        // Text of several lines is written between the tags.
        let value = element.text("value");
        set.insert(name, value.map_or_else(|| element.content(), String::from));
    }
    Ok(())
}
