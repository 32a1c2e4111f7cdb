//! The serialiser that makes a [`Tree`].

use super::fault::Fault;
use super::node::*;
use crate::hash::{sets::is_hash_set, unhashed};
use serde::ser::{self, Serialize, Serializer};

type Name = &'static str;
type Done = Result<(), Fault>;
type Opened<'a> = Result<Branch<'a>, Fault>;

/// What a `Vec` or a `String` weighs besides its contents.
const HEADER: usize = 24;

impl Tree {
    /// All of `value`, to be [read](Self::read) again.
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Result<Self, Fault> {
        let mut writer = Writer::new(true);
        writer.add(value)?;
        Ok(writer.finish().unwrap_or_default())
    }
}

pub struct Writer {
    tree: Tree,
    values: usize,
    keeps_unhashed: bool,
    /// Names that have been seen, by their address, each with its index.
    seen: [(Name, usize); 251],
}

impl Writer {
    pub fn new(keeps_unhashed: bool) -> Self {
        Self {
            tree: Tree::default(),
            values: 0,
            keeps_unhashed,
            seen: [("", usize::MAX); 251],
        }
    }

    pub fn add<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.values += 1;
        value.serialize(self)
    }

    /// The one value that was added, or a list of several.
    pub fn finish(mut self) -> Option<Tree> {
        if self.values > 1 {
            let mut start = vec![LIST];
            put_length(&mut start, self.tree.bytes.len());
            self.tree.bytes.splice(..0, start);
        }
        self.tree.bytes.shrink_to_fit();
        (self.values > 0).then_some(self.tree)
    }

    fn tag(&mut self, tag: u8, weight: usize) -> Done {
        self.tree.weight += weight;
        self.tree.bytes.push(tag);
        Ok(())
    }

    fn numbered(&mut self, tag: u8, n: u64, weight: usize) -> Done {
        self.tag(tag, weight)?;
        put_number(&mut self.tree.bytes, n);
        Ok(())
    }

    fn fixed(&mut self, tag: u8, bytes: &[u8]) -> Done {
        self.tag(tag, bytes.len())?;
        self.tree.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn text(&mut self, tag: u8, bytes: &[u8]) -> Done {
        self.tag(tag, HEADER + bytes.len())?;
        put_length(&mut self.tree.bytes, bytes.len());
        self.tree.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn name(&mut self, name: Name) {
        let slot = &mut self.seen[name.as_ptr() as usize % 251];
        if !std::ptr::eq(slot.0, name) || slot.1 == usize::MAX {
            let names = &mut self.tree.names;
            let index = names.iter().position(|known| known == name);
            *slot = (name, index.unwrap_or(names.len()));
            names.extend(index.is_none().then(|| name.into()));
        }
        put_number(&mut self.tree.bytes, slot.1 as u64);
    }

    fn named(&mut self, tag: u8, name: Name) -> &mut Self {
        self.tree.weight += usize::from(tag != STRUCT);
        self.tree.bytes.push(tag);
        self.name(name);
        self
    }

    fn open(&mut self, tag: u8, weight: usize) -> Opened<'_> {
        self.tag(tag, weight)?;
        self.open_body()
    }

    fn open_body(&mut self) -> Opened<'_> {
        self.tree.bytes.push(0);
        Ok(Branch {
            start: self.tree.bytes.len(),
            writer: self,
        })
    }
}

/// A body whose length is not known yet.
pub struct Branch<'a> {
    writer: &'a mut Writer,
    start: usize,
}

impl Branch<'_> {
    fn close(self) -> Done {
        let bytes = &mut self.writer.tree.bytes;
        let length = bytes.len() - self.start;
        if length < LONG as usize {
            bytes[self.start - 1] = length as u8;
        } else {
            bytes[self.start - 1] = LONG;
            bytes.splice(self.start..self.start, (length as u32).to_le_bytes());
        }
        Ok(())
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, n: $type) -> Done {
            const WEIGHT: usize = size_of::<$type>();
            match n as i128 {
                ..0 => self.numbered(NEGATIVE, !n as u64, WEIGHT),
                wide if wide < SMALL as i128 => self.tag(n as u8, WEIGHT),
                _ => self.numbered(UNSIGNED, n as u64, WEIGHT),
            }
        }
    )*};
}

impl<'a> Serializer for &'a mut Writer {
    type Ok = ();
    type Error = Fault;
    type SerializeSeq = Branch<'a>;
    type SerializeTuple = Branch<'a>;
    type SerializeTupleStruct = Branch<'a>;
    type SerializeTupleVariant = Branch<'a>;
    type SerializeStruct = Branch<'a>;
    type SerializeStructVariant = Branch<'a>;
    type SerializeMap = Branch<'a>;

    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);

    fn serialize_u128(self, n: u128) -> Done {
        self.fixed(U128, &n.to_le_bytes())
    }
    fn serialize_i128(self, n: i128) -> Done {
        self.fixed(I128, &n.to_le_bytes())
    }
    fn serialize_f32(self, n: f32) -> Done {
        self.fixed(F32, &n.to_le_bytes())
    }
    fn serialize_f64(self, n: f64) -> Done {
        self.fixed(F64, &n.to_le_bytes())
    }
    fn serialize_bool(self, on: bool) -> Done {
        self.tag(if on { TRUE } else { FALSE }, 1)
    }
    fn serialize_char(self, letter: char) -> Done {
        self.numbered(CHAR, letter.into(), 4)
    }
    fn serialize_str(self, text: &str) -> Done {
        self.text(TEXT, text.as_bytes())
    }
    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.text(BYTES, bytes)
    }
    fn serialize_none(self) -> Done {
        self.tag(NONE, 8)
    }
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.tag(SOME, 1)?;
        value.serialize(self)
    }
    fn serialize_unit(self) -> Done {
        self.tag(UNIT, 0)
    }
    fn serialize_unit_struct(self, name: Name) -> Done {
        self.serialize_unit_variant("", 0, name)
    }
    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Done {
        self.named(NAME, variant);
        Ok(())
    }
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Done {
        if !self.keeps_unhashed && name == unhashed::NAME {
            return self.serialize_unit_struct("…");
        }
        value.serialize(self)
    }
    fn serialize_newtype_variant<T>(self, _: Name, _: u32, variant: Name, value: &T) -> Done
    where
        T: Serialize + ?Sized,
    {
        value.serialize(self.named(VARIANT, variant))
    }
    fn serialize_seq(self, _: Option<usize>) -> Opened<'a> {
        self.open(LIST, HEADER)
    }
    fn serialize_tuple(self, _: usize) -> Opened<'a> {
        self.open(LIST, 0)
    }
    fn serialize_tuple_struct(self, name: Name, _: usize) -> Opened<'a> {
        let is_vector = matches!(name, "Vec2" | "IVec2" | "UVec2" | "Vec3" | "IVec3");
        self.open(if is_vector { VECTOR } else { LIST }, 0)
    }
    fn serialize_tuple_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Opened<'a> {
        self.named(VARIANT, variant).open(LIST, 0)
    }
    fn serialize_struct(self, name: Name, _: usize) -> Opened<'a> {
        self.named(STRUCT, name).open_body()
    }
    fn serialize_struct_variant(self, _: Name, _: u32, variant: Name, len: usize) -> Opened<'a> {
        self.named(VARIANT, variant).serialize_struct(variant, len)
    }
    fn serialize_map(self, _: Option<usize>) -> Opened<'a> {
        self.open(MAP, HEADER)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Done {
        let branch = self.open(if is_hash_set::<I>() { SET } else { LIST }, HEADER)?;
        for item in items {
            item.serialize(&mut *branch.writer)?;
        }
        branch.close()
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! in_order {
    ($($trait:ident: $($method:ident($($name:ident)?))+),*) => {$(
        impl ser::$trait for Branch<'_> {
            type Ok = ();
            type Error = Fault;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Done {
                $(self.writer.name($name);)?
                value.serialize(&mut *self.writer)
            })+
            fn end(self) -> Done {
                self.close()
            }
        }
    )*};
}

in_order!(
    SerializeSeq: serialize_element(),
    SerializeTuple: serialize_element(),
    SerializeTupleStruct: serialize_field(),
    SerializeTupleVariant: serialize_field(),
    SerializeStruct: serialize_field(name),
    SerializeStructVariant: serialize_field(name),
    SerializeMap: serialize_key() serialize_value()
);
