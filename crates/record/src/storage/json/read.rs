use super::Keyed;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, IntoDeserializer, Visitor};
use serde::de::{EnumAccess, MapAccess, SeqAccess, VariantAccess};
use std::fmt;

type Name = &'static str;
type Names = &'static [Name];

/// Methods that take a visitor, and hand it on as `$wrap` makes it.
macro_rules! pass_on {
    ($wrap:path: $($method:ident($($arg:ident: $type:ty),*);)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($arg: $type,)* visitor: V) -> Result<V::Value, D::Error> {
            self.0.$method($($arg,)* $wrap(visitor))
        }
    )*};
}

/// What a value and a key have in common: nothing can be nested in these.
macro_rules! pass_on_plain {
    () => {
        pass_on! { std::convert::identity:
            deserialize_u8(); deserialize_u16(); deserialize_u32(); deserialize_u64();
            deserialize_i8(); deserialize_i16(); deserialize_i32(); deserialize_i64();
            deserialize_u128(); deserialize_i128(); deserialize_f32(); deserialize_f64();
            deserialize_bool(); deserialize_char(); deserialize_str(); deserialize_string();
            deserialize_bytes(); deserialize_byte_buf(); deserialize_identifier();
            deserialize_unit(); deserialize_unit_struct(name: Name);
            deserialize_any(); deserialize_ignored_any();
        }
    };
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Keyed<D> {
    type Error = D::Error;

    pass_on_plain!();
    pass_on! { Keyed:
        deserialize_option(); deserialize_newtype_struct(name: Name);
        deserialize_seq(); deserialize_map(); deserialize_tuple(len: usize);
        deserialize_tuple_struct(name: Name, len: usize);
        deserialize_struct(name: Name, fields: Names); deserialize_enum(name: Name, variants: Names);
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Keyed<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(f)
    }
    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.0.visit_none()
    }
    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<V::Value, D::Error> {
        self.0.visit_some(Keyed(inner))
    }
    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<V::Value, D::Error> {
        self.0.visit_newtype_struct(Keyed(inner))
    }
    fn visit_seq<D: SeqAccess<'de>>(self, inner: D) -> Result<V::Value, D::Error> {
        self.0.visit_seq(Keyed(inner))
    }
    fn visit_map<D: MapAccess<'de>>(self, inner: D) -> Result<V::Value, D::Error> {
        self.0.visit_map(Keyed(inner))
    }
    fn visit_enum<D: EnumAccess<'de>>(self, inner: D) -> Result<V::Value, D::Error> {
        self.0.visit_enum(Keyed(inner))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Keyed<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, inner: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Keyed(inner))
    }
}

impl<'de, D: SeqAccess<'de>> SeqAccess<'de> for Keyed<D> {
    type Error = D::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, D::Error> {
        self.0.next_element_seed(Keyed(seed))
    }
}

impl<'de, D: MapAccess<'de>> MapAccess<'de> for Keyed<D> {
    type Error = D::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, D::Error> {
        self.0.next_key_seed(Key(seed))
    }
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, D::Error> {
        self.0.next_value_seed(Keyed(seed))
    }
}

impl<'de, D: EnumAccess<'de>> EnumAccess<'de> for Keyed<D> {
    type Error = D::Error;
    type Variant = Keyed<D::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), D::Error> {
        let (name, variant) = self.0.variant_seed(seed)?;
        Ok((name, Keyed(variant)))
    }
}

impl<'de, D: VariantAccess<'de>> VariantAccess<'de> for Keyed<D> {
    type Error = D::Error;

    pass_on! { Keyed: tuple_variant(len: usize); struct_variant(fields: Names); }

    fn unit_variant(self) -> Result<(), D::Error> {
        self.0.unit_variant()
    }
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, D::Error> {
        self.0.newtype_variant_seed(Keyed(seed))
    }
}

/// Like `Keyed`, at a map's key.
struct Key<T>(T);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Key<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, inner: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Key(inner))
    }
}

macro_rules! from_text {
    ($($method:ident($($arg:ident: $type:ty),*);)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($arg: $type,)* visitor: V) -> Result<V::Value, D::Error> {
            let text = String::deserialize(self.0)?;
            let mut json = serde_json::Deserializer::from_reader(text.as_bytes());
            Keyed(&mut json).$method($($arg,)* visitor).map_err(Error::custom)
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Key<D> {
    type Error = D::Error;

    pass_on_plain!();
    from_text! {
        deserialize_seq(); deserialize_map(); deserialize_tuple(len: usize);
        deserialize_tuple_struct(name: Name, len: usize); deserialize_struct(name: Name, fields: Names);
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_some(self)
    }
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: Name,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        visitor.visit_newtype_struct(self)
    }
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: Name,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let text = String::deserialize(self.0)?;
        if !text.starts_with('{') || variants.contains(&text.as_str()) {
            return visitor.visit_enum(text.into_deserializer());
        }
        let mut json = serde_json::Deserializer::from_reader(text.as_bytes());
        Keyed(&mut json)
            .deserialize_enum(name, variants, visitor)
            .map_err(Error::custom)
    }
}
