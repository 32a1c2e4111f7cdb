//! A hash of anything serialisable that is the same on every platform.
//!
//! Replays store these hashes, so the result for a given value must never change.

mod listen;
mod sets;
mod tree;
mod unhashed;

pub use listen::tree_of;
pub use tree::{Fault, Node, Part, Tree};
pub use unhashed::Unhashed;

use crate::rng::mix;
use serde::ser::{self, Serialize, Serializer};
use sets::is_hash_set;
use std::fmt::Error;

/// Hashes a `#[derive(Serialize)]` value, for `Game::hash`.
///
/// Floats count by their bits, with all NaNs alike and both zeros alike. Neither the width of
/// `usize` nor the order within a map or `HashSet` changes the result.
///
/// # Panics
/// If the value's `Serialize` fails, which derived ones do not.
pub fn hash<T: Serialize + ?Sized>(value: &T) -> u64 {
    // Only the tools listen, and a shipped page has none.
    if cfg!(debug_assertions) || crate::platform::IS_NATIVE {
        listen::offer(value);
    }
    digest(value)
}

fn digest<T: Serialize + ?Sized>(value: &T) -> u64 {
    let mut hasher = Hasher(0);
    let result = value.serialize(&mut hasher);
    result.expect("the state could not be serialised for hashing");
    hasher.0
}

struct Hasher(u64);

type Done = Result<(), Error>;

impl Hasher {
    fn add(&mut self, n: u64) -> Done {
        self.0 = mix(self.0.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ n);
        Ok(())
    }

    fn tagged(&mut self, tag: u32) -> Result<&mut Self, Error> {
        self.add(tag.into()).map(|()| self)
    }
}

/// Adds up the hashes of a map's entries, since a sum has no order.
struct Entries<'a> {
    hasher: &'a mut Hasher,
    key: u64,
    sum: u64,
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, n: $type) -> Done {
            self.add(n as u64)
        }
    )*};
}

type Name = &'static str;

impl<'a> Serializer for &'a mut Hasher {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;
    type SerializeMap = Entries<'a>;

    integers!(serialize_bool: bool, serialize_char: char, serialize_u8: u8, serialize_u16: u16);
    integers!(serialize_u32: u32, serialize_i8: i8, serialize_i16: i16, serialize_i32: i32);
    integers!(serialize_i64: i64);

    fn serialize_u64(self, n: u64) -> Done {
        // `usize::MAX` is a common "none", and arrives as `u32::MAX` on the web.
        self.add(if n == u64::MAX { u32::MAX.into() } else { n })
    }
    fn serialize_u128(self, n: u128) -> Done {
        self.add((n >> 64) as u64).and(self.add(n as u64))
    }
    fn serialize_i128(self, n: i128) -> Done {
        self.serialize_u128(n as u128)
    }
    fn serialize_f32(self, n: f32) -> Done {
        self.serialize_f64(n.into())
    }
    fn serialize_f64(self, n: f64) -> Done {
        // `max` and `min` give either zero, and the bits of a NaN differ, by build and processor.
        if n == 0.0 {
            return self.add(0);
        }
        self.add(if n.is_nan() { u64::MAX } else { n.to_bits() })
    }
    fn serialize_str(self, text: &str) -> Done {
        self.serialize_bytes(text.as_bytes())
    }
    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.add(bytes.len() as u64)?;
        let word = |chunk: &[u8]| chunk.iter().fold(0, |n, &byte| n << 8 | u64::from(byte));
        bytes.chunks(8).try_for_each(|chunk| self.add(word(chunk)))
    }
    fn serialize_none(self) -> Done {
        self.add(0)
    }
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self.tagged(1)?)
    }
    fn serialize_unit(self) -> Done {
        Ok(())
    }
    fn serialize_unit_struct(self, _: Name) -> Done {
        Ok(())
    }
    fn serialize_unit_variant(self, _: Name, tag: u32, _: Name) -> Done {
        self.add(tag.into())
    }
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Done {
        if name == unhashed::NAME {
            return Ok(());
        }
        value.serialize(self)
    }
    fn serialize_newtype_variant<T>(self, _: Name, tag: u32, _: Name, value: &T) -> Done
    where
        T: Serialize + ?Sized,
    {
        value.serialize(self.tagged(tag)?)
    }
    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        self.tagged(0x5e9)
    }
    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        Ok(self)
    }
    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, Error> {
        Ok(self)
    }
    fn serialize_tuple_variant(self, _: Name, tag: u32, _: Name, _: usize) -> Result<Self, Error> {
        self.tagged(tag)
    }
    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Error> {
        Ok(self)
    }
    fn serialize_struct_variant(self, _: Name, tag: u32, _: Name, _: usize) -> Result<Self, Error> {
        self.tagged(tag)
    }
    fn serialize_map(self, _: Option<usize>) -> Result<Entries<'a>, Error> {
        Ok(Entries {
            hasher: self,
            key: 0,
            sum: 0,
        })
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Done {
        if is_hash_set::<I>() {
            return self.collect_map(items.into_iter().map(|item| (item, ())));
        }
        let seq = self.serialize_seq(None)?;
        (items.into_iter()).try_for_each(|item| item.serialize(&mut *seq))?;
        ser::SerializeSeq::end(seq)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! in_order {
    ($($trait:ident::$method:ident($($name:ty)?)),*) => {$(
        impl ser::$trait for &mut Hasher {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Done {
                value.serialize(&mut **self)
            }
            fn end(self) -> Done {
                self.add(0xe9d)
            }
        }
    )*};
}

in_order!(
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(Name),
    SerializeStructVariant::serialize_field(Name)
);

impl ser::SerializeMap for Entries<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        self.key = digest(key);
        Ok(())
    }
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.sum = self.sum.wrapping_add(digest(&(self.key, value)));
        Ok(())
    }
    fn end(self) -> Done {
        self.hasher.add(self.sum)
    }
}
