//! The deserialiser that reads a [`Tree`], perhaps into types that have changed since.

use super::fault::Fault;
use super::fill::Fill;
use super::node::*;
use serde::de::value::BorrowedStrDeserializer as Key;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};
use std::cell::OnceCell;

type Name = &'static str;
type Names = &'static [Name];
type Read<T> = Result<T, Fault>;

/// Well within the stack, also in a page.
const DEEPEST: u32 = 200;

impl Tree {
    pub fn read<T: DeserializeOwned>(&self) -> Read<T> {
        Ok(self.read_beside(&|| None)?.0)
    }

    /// Reads a value whose structs may have gained fields. One with no `#[serde(default)]` gets
    /// the value that it has in `fresh`, or else zero. Also returns those that got zero.
    pub fn read_beside<T: DeserializeOwned>(
        &self,
        fresh: &dyn Fn() -> Option<Self>,
    ) -> Read<(T, Vec<String>)> {
        let (fresh_tree, mut twin, mut fills) = (OnceCell::new(), None, Vec::<Fill>::new());
        // Only serde knows which fields have defaults, and it names one that has none at each try.
        loop {
            let reader = Reader {
                node: self.root(),
                twin,
                fills: &fills,
                depth: 0,
            };
            let fault = match T::deserialize(reader) {
                Ok(value) => {
                    let zeroed = fills.iter().filter(|fill| fill.was_zeroed.get());
                    let names = zeroed.map(|fill| format!("{}.{}", fill.owner, fill.field));
                    return Ok((value, names.collect()));
                }
                Err(fault) => fault,
            };
            let is_new = |&new: &_| fills.iter().all(|fill| (fill.owner, fill.field) != new);
            let (owner, field) = fault.missing().filter(is_new).ok_or(fault)?;
            twin = fresh_tree.get_or_init(fresh).as_ref().map(Self::root);
            fills.push(Fill::new(owner, field, twin));
        }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a, 'de> {
    node: Node<'de>,
    /// What a fresh state has in the same place.
    twin: Option<Node<'de>>,
    fills: &'a [Fill<'de>],
    depth: u32,
}

fn intact<T>(read: Option<T>) -> Read<T> {
    read.ok_or_else(|| Fault::new("the state is damaged"))
}

impl<'a, 'de> Reader<'a, 'de> {
    fn or_zero(mut self, zero: &'static [u8]) -> Self {
        if let [ZERO] = self.node.bytes {
            self.node = Node::literal(zero);
        }
        self
    }

    fn deeper(mut self) -> Read<Self> {
        self.depth += 1;
        match self.depth {
            ..DEEPEST => Ok(self),
            _ => Err(Fault::new("it is nested too deeply")),
        }
    }

    /// What a `Some` or a variant holds.
    fn held(mut self) -> Read<Self> {
        self.node = self.node.held().unwrap_or(self.node);
        self.twin = self.twin.and_then(Node::held);
        self.deeper()
    }

    fn parts(self) -> Read<Parts<'a, 'de>> {
        let has_body = |node: &Node| node.tag() >= LIST;
        let body = |node: Option<Node<'de>>| node.filter(has_body).map(Node::body);
        Ok(Parts {
            of: self.deeper()?,
            body: body(Some(self.node)).unwrap_or(Node::literal(&[]).rest()),
            twins: body(self.twin.filter(|twin| twin.tag() == LIST)),
            zeros: 0,
            index: 0,
            owner: "",
            fields: &[],
            next: None,
        })
    }

    /// A zero is a list of so many `zeros`.
    fn list<V: Visitor<'de>>(self, zeros: usize, visitor: V) -> Read<V::Value> {
        let mut parts = self.parts()?;
        match self.node.tag() {
            ZERO => parts.zeros = zeros,
            LIST | VECTOR | SET => {}
            _ => return Err(self.is_not(&visitor)),
        }
        let value = visitor.visit_seq(&mut parts)?;
        match parts.body.bytes {
            [] => Ok(value),
            _ => Err(Fault::new("it has more parts than its type")),
        }
    }

    fn is_not(self, expected: &dyn de::Expected) -> Fault {
        Fault::new(format_args!("invalid type: expected {expected}"))
    }
}

macro_rules! with_zero {
    ($($zero:expr => $($method:ident)*;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            self.or_zero(&$zero).deserialize_any(visitor)
        }
    )*)*};
}

impl<'de> Deserializer<'de> for Reader<'_, 'de> {
    type Error = Fault;

    with_zero! {
        [0] => deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
            deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
            deserialize_f32 deserialize_f64;
        [FALSE] => deserialize_bool;
        [CHAR, b' '] => deserialize_char;
        [TEXT, 0] => deserialize_str deserialize_string deserialize_identifier;
        [BYTES, 0] => deserialize_bytes deserialize_byte_buf;
        [MAP, 0] => deserialize_map;
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let tag = self.node.tag();
        if tag < SMALL {
            return visitor.visit_u64(tag as u64);
        }
        let mut rest = self.node.rest();
        match tag {
            UNSIGNED => visitor.visit_u64(intact(rest.number())?),
            NEGATIVE => visitor.visit_i64(!intact(rest.number())? as i64),
            U128 => visitor.visit_u128(u128::from_le_bytes(intact(rest.array())?)),
            I128 => visitor.visit_i128(i128::from_le_bytes(intact(rest.array())?)),
            F32 => visitor.visit_f32(f32::from_le_bytes(intact(rest.array())?)),
            F64 => visitor.visit_f64(f64::from_le_bytes(intact(rest.array())?)),
            CHAR => visitor.visit_char(intact(char::from_u32(intact(rest.number())? as u32))?),
            TEXT => visitor.visit_str(intact(str::from_utf8(self.node.body().bytes).ok())?),
            BYTES => visitor.visit_bytes(self.node.body().bytes),
            FALSE | TRUE => visitor.visit_bool(tag == TRUE),
            NONE => visitor.visit_none(),
            SOME => visitor.visit_some(self.held()?),
            UNIT | ZERO => visitor.visit_unit(),
            NAME => visitor.visit_str(intact(rest.name())?),
            LIST | VECTOR | SET => self.list(0, visitor),
            MAP | STRUCT => visitor.visit_map(self.parts()?),
            // As in JSON, which is what serde expects of an untagged or flattened part.
            VARIANT => visitor.visit_map(Parts {
                body: rest,
                ..self.parts()?
            }),
            _ => intact(None),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.node.tag() {
            NONE | ZERO => visitor.visit_none(),
            SOME => visitor.visit_some(self.held()?),
            _ => visitor.visit_some(self.deeper()?), // a field that has become optional
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.list(0, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Read<V::Value> {
        self.list(len, visitor)
    }

    fn deserialize_tuple_struct<V>(self, _: Name, len: usize, visitor: V) -> Read<V::Value>
    where
        V: Visitor<'de>,
    {
        self.list(len, visitor)
    }

    fn deserialize_struct<V>(self, owner: Name, fields: Names, visitor: V) -> Read<V::Value>
    where
        V: Visitor<'de>,
    {
        match self.node.tag() {
            ZERO => self.list(fields.len(), visitor),
            // A name is a struct or a variant that had no fields.
            STRUCT | NAME => {
                let mut parts = self.parts()?;
                (parts.owner, parts.fields) = (owner, fields);
                (visitor.visit_map(parts)).map_err(|fault| fault.in_struct(owner))
            }
            _ => Err(self.is_not(&visitor)),
        }
    }

    fn deserialize_enum<V>(self, _: Name, variants: Names, visitor: V) -> Read<V::Value>
    where
        V: Visitor<'de>,
    {
        let name = match self.node.tag() {
            ZERO => variants.first().copied(),
            NAME | VARIANT => self.node.rest().name(),
            _ => return Err(self.is_not(&visitor)),
        };
        visitor.visit_enum(Variant(intact(name)?, variants, self.held()?))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The parts of a list, a map or a struct.
struct Parts<'a, 'de> {
    of: Reader<'a, 'de>,
    body: Rest<'de>,
    twins: Option<Rest<'de>>,
    zeros: usize,
    /// Of the next item of a list, or of the next fill to offer a struct.
    index: usize,
    owner: Name,
    fields: Names,
    /// The name and the value that go with the last key.
    next: Option<(&'de str, Node<'de>)>,
}

impl<'de> de::SeqAccess<'de> for Parts<'_, 'de> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let mut item = self.of;
        match self.body.value() {
            Some(node) => item.node = node,
            None if self.index < self.zeros => {}
            None => return Ok(None),
        }
        item.twin = match &mut self.twins {
            Some(twins) => twins.value(),
            None => None,
        };
        self.index += 1;
        match seed.deserialize(item) {
            Ok(value) => Ok(Some(value)),
            Err(fault) => Err(fault.under(&format!("[{}]", self.index - 1))),
        }
    }
}

impl<'de> Parts<'_, 'de> {
    /// The fields that the tree has, and then those that it lacks.
    fn next_field(&mut self) -> Read<Option<(&'de str, Node<'de>)>> {
        if !self.body.bytes.is_empty() {
            return Ok(Some((
                intact(self.body.name())?,
                intact(self.body.value())?,
            )));
        }
        while let Some(fill) = self.of.fills.get(self.index) {
            self.index += 1;
            let is_wanted = fill.owner == self.owner && self.fields.contains(&fill.field);
            if is_wanted && self.of.node.field(fill.field).is_none() {
                return Ok(Some((fill.field, fill.value(self.of.twin))));
            }
        }
        Ok(None)
    }
}

impl<'de> de::MapAccess<'de> for Parts<'_, 'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        if self.of.node.tag() != MAP {
            self.next = self.next_field()?;
            let key = self.next.map(|(name, _)| seed.deserialize(Key::new(name)));
            return key.transpose();
        }
        let Some(node) = self.body.value() else {
            return Ok(None);
        };
        self.next = Some(("", intact(self.body.value())?));
        seed.deserialize(Reader { node, ..self.of }).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        let ((name, node), mut value) = (intact(self.next)?, self.of);
        (value.node, value.twin) = (node, value.twin.and_then(|twin| twin.field(name)));
        seed.deserialize(value).map_err(|fault| match name {
            "" => fault.under("[…]"),
            name => fault.under(&format!(".{name}")),
        })
    }
}

/// Its name, the names of all the enum's variants, and what it holds.
struct Variant<'a, 'de>(&'de str, Names, Reader<'a, 'de>);

impl<'de> de::EnumAccess<'de> for Variant<'_, 'de> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        Ok((seed.deserialize(Key::<Fault>::new(self.0))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, 'de> {
    type Error = Fault;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self.2)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Read<V::Value> {
        self.2.list(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Read<V::Value> {
        let name = self.1.iter().find(|&&name| name == self.0);
        (self.2).deserialize_struct(name.unwrap_or(&""), fields, visitor)
    }
}
