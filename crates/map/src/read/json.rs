//! JSON values that know their place in the file, which `serde_json::Value` does not.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use macroquad::prelude::{Vec2, vec2};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::limits;
use super::source::{Place, Source, explain};
use tickquad_base::error::{Error, Result};

/// Text is borrowed from the file where it can be, so a key's address tells its place.
pub enum Value<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    Object(Vec<(Cow<'a, str>, Value<'a>)>),
}

pub fn parse<'a>(source: &Source<'a>) -> Result<Value<'a>> {
    limits::check_size(source)?;
    let starts_value = |byte: &u8| matches!(byte, b',' | b'[' | b'{');
    let values = || source.text.bytes().filter(starts_value).count();
    if source.text.len() > limits::VALUES && values() > limits::VALUES {
        let message = format!(
            "the file is too large: the limit is {} values",
            limits::VALUES
        );
        return Err(Error::new(&source.name, message));
    }
    serde_json::from_str(source.text).map_err(|error| {
        let message = if error.is_eof() {
            "the file is empty or cut short".into()
        } else {
            let line = source.text.lines().nth(error.line().saturating_sub(1));
            let found =
                line.and_then(|line| line.get(error.column().checked_sub(1)?..)?.chars().next());
            format!("not valid JSON: {}", explain(found, &error))
        };
        Error::new(&source.name, message).at_line(error.line().max(1))
    })
}

/// A value, with the key that it or its list is under.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub value: &'a Value<'a>,
    pub key: &'a str,
    pub place: Place<'a>,
}

impl<'a> Node<'a> {
    pub fn root(source: &'a Source<'a>, value: &'a Value<'a>) -> Self {
        let (key, place) = ("", source.at(0));
        Self { value, key, place }
    }

    /// A member of an object. One that is missing is null.
    pub fn get(self, key: &'a str) -> Self {
        if let Value::Object(members) = self.value {
            for (name, value) in members {
                if name == key {
                    return self.child(name, value);
                }
            }
        }
        let value = &Value::Null;
        Self { value, key, ..self }
    }

    /// The first of two members that is not null, for keys that were renamed.
    pub fn get_or(self, key: &'a str, older: &'a str) -> Self {
        let (new, old) = (self.get(key), self.get(older));
        if new.is_null() && !old.is_null() {
            old
        } else {
            new
        }
    }

    pub fn members(self) -> impl Iterator<Item = Self> {
        let members = match self.value {
            Value::Object(members) => &members[..],
            _ => &[],
        };
        members
            .iter()
            .map(move |(key, value)| self.child(key, value))
    }

    /// The items of a list. Null has none.
    pub fn items(self) -> Result<impl DoubleEndedIterator<Item = Self> + ExactSizeIterator> {
        let items = match self.value {
            Value::List(items) => &items[..],
            Value::Null => &[],
            _ => return Err(self.expected("a list")),
        };
        Ok(items.iter().map(move |value| {
            let place = match value {
                Value::Object(members) if !members.is_empty() => self.place_of(&members[0].0),
                _ => self.place,
            };
            Self {
                value,
                place,
                ..self
            }
        }))
    }

    fn child(self, key: &'a str, value: &'a Value<'a>) -> Self {
        let place = self.place_of(key);
        Self { value, key, place }
    }

    fn place_of(self, key: &str) -> Place<'a> {
        let source = self.place.source;
        let offset = key
            .as_ptr()
            .addr()
            .wrapping_sub(source.text.as_ptr().addr());
        if offset < source.text.len() {
            source.at(offset)
        } else {
            self.place
        }
    }

    pub fn is_null(self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// A string. Any other value is empty.
    pub fn text(self) -> &'a str {
        match self.value {
            Value::Text(text) => text,
            _ => "",
        }
    }

    /// A string, number or bool, as text.
    pub fn scalar(self) -> Option<String> {
        match self.value {
            Value::Bool(value) => Some(value.to_string()),
            Value::Number(value) => Some(value.to_string()),
            Value::Text(text) => Some(text.to_string()),
            _ => None,
        }
    }

    pub fn flag(self, default: bool) -> Result<bool> {
        match *self.value {
            Value::Bool(value) => Ok(value),
            Value::Null => Ok(default),
            _ => Err(self.expected("true or false")),
        }
    }

    /// A whole number within `range`. It is required unless there is a `default`.
    pub fn int(self, range: RangeInclusive<i32>, default: Option<i32>) -> Result<i32> {
        let value = match *self.value {
            Value::Number(value) if f64::from(value as i32) == value => Some(value as i32),
            Value::Null => default,
            _ => None,
        };
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.expected(&format!("a whole number from {least} to {most}"))
        })
    }

    /// A number of a size that is safe to compute with.
    pub fn number(self, default: f32) -> Result<f32> {
        let limit = limits::PIXEL_RANGE;
        match *self.value {
            Value::Number(value) if value.abs() <= limit.into() => Ok(value as f32),
            Value::Null => Ok(default),
            _ => Err(self.expected(&format!("a number from -{limit} to {limit}"))),
        }
    }

    /// Two members that are numbers, 0 by default.
    pub fn pair(self, x: &'a str, y: &'a str) -> Result<Vec2> {
        Ok(vec2(self.get(x).number(0.0)?, self.get(y).number(0.0)?))
    }

    /// The first two numbers of a list.
    pub fn point(self) -> Result<Vec2> {
        match self.value {
            Value::List(items) if items.len() >= 2 => {
                let number = |value| Self { value, ..self }.number(0.0);
                Ok(vec2(number(&items[0])?, number(&items[1])?))
            }
            _ => Err(self.expected("a list of two numbers")),
        }
    }

    /// The error for a value that is missing, or is not `wanted`.
    pub fn expected(self, wanted: &str) -> Error {
        let key = self.key;
        self.place.error(match self.scalar() {
            Some(found) if matches!(self.value, Value::Text(_)) => {
                format!("\"{key:.60}\" has the text \"{found:.60}\", which must be {wanted}")
            }
            Some(found) => format!("\"{key:.60}\" has {found:.60}, which must be {wanted}"),
            None if self.is_null() => format!("\"{key:.60}\" is missing: it must be {wanted}"),
            None => format!("\"{key:.60}\" must be {wanted}"),
        })
    }
}

impl<'a> Deserialize<'a> for Value<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'a> Visitor<'a> for AnyValue {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value<'a>, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value<'a>, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value<'a>, E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value<'a>, E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value<'a>, E> {
        Ok(Value::Number(value))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Value<'a>, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value<'a>, E> {
        Ok(Value::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Value<'a>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Value<'a>, A::Error> {
        let mut members = Vec::new();
        while let Some((Value::Text(key), value)) = object.next_entry()? {
            members.push((key, value));
        }
        members.shrink_to_fit();
        Ok(Value::Object(members))
    }
}
