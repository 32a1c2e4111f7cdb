use super::Keyed;
use serde::ser::{self, Error, Serialize, Serializer};

type Name = &'static str;

impl<T: Serialize + ?Sized> Serialize for Keyed<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Keyed(serializer))
    }
}

macro_rules! plain {
    ($($method:ident($($arg:ident: $type:ty),*);)*) => {$(
        fn $method(self, $($arg: $type),*) -> Result<S::Ok, S::Error> {
            self.0.$method($($arg),*)
        }
    )*};
}

macro_rules! with_one_value {
    ($($method:ident($($arg:ident: $type:ty),*);)*) => {$(
        fn $method<T: Serialize + ?Sized>(self, $($arg: $type,)* value: &T) -> Result<S::Ok, S::Error> {
            self.0.$method($($arg,)* &Keyed(value))
        }
    )*};
}

macro_rules! with_many_values {
    ($($method:ident($($arg:ident: $type:ty),*) -> $parts:ident;)*) => {$(
        type $parts = Keyed<S::$parts>;

        fn $method(self, $($arg: $type),*) -> Result<Self::$parts, S::Error> {
            self.0.$method($($arg),*).map(Keyed)
        }
    )*};
}

impl<S: Serializer> Serializer for Keyed<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    plain! {
        serialize_u8(n: u8); serialize_u16(n: u16); serialize_u32(n: u32); serialize_u64(n: u64);
        serialize_i8(n: i8); serialize_i16(n: i16); serialize_i32(n: i32); serialize_i64(n: i64);
        serialize_u128(n: u128); serialize_i128(n: i128);
        serialize_bool(on: bool); serialize_char(letter: char); serialize_str(text: &str);
        serialize_bytes(bytes: &[u8]); serialize_none(); serialize_unit();
        serialize_unit_struct(name: Name); serialize_unit_variant(name: Name, tag: u32, variant: Name);
    }
    with_one_value! {
        serialize_newtype_struct(name: Name);
        serialize_newtype_variant(name: Name, tag: u32, variant: Name);
    }
    with_many_values! {
        serialize_seq(len: Option<usize>) -> SerializeSeq;
        serialize_map(len: Option<usize>) -> SerializeMap;
        serialize_tuple(len: usize) -> SerializeTuple;
        serialize_struct(name: Name, len: usize) -> SerializeStruct;
        serialize_tuple_struct(name: Name, len: usize) -> SerializeTupleStruct;
        serialize_tuple_variant(name: Name, tag: u32, variant: Name, len: usize) -> SerializeTupleVariant;
        serialize_struct_variant(name: Name, tag: u32, variant: Name, len: usize) -> SerializeStructVariant;
    }

    fn serialize_f32(self, n: f32) -> Result<S::Ok, S::Error> {
        refuse_endless(n.into()).and_then(|()| self.0.serialize_f32(n))
    }
    fn serialize_f64(self, n: f64) -> Result<S::Ok, S::Error> {
        refuse_endless(n).and_then(|()| self.0.serialize_f64(n))
    }
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        let written = self.0.serialize_some(&Keyed(value))?;
        // The trial stops at the fifth byte.
        let mut start = [0; 4];
        if serde_json::to_writer(&mut start[..], value).is_ok() && start == *b"null" {
            return Err(Error::custom("this `Some` would load as `None`"));
        }
        Ok(written)
    }
}

fn refuse_endless<E: Error>(n: f64) -> Result<(), E> {
    match n.is_finite() {
        true => Ok(()),
        false => Err(E::custom(format_args!("a save cannot hold {n}"))),
    }
}

fn in_field<E: Error>(name: Name, error: E) -> E {
    E::custom(format_args!("in `{name}`, {error}"))
}

macro_rules! parts {
    ($($trait:ident::$method:ident($($name:ident)?);)*) => {$(
        impl<S: ser::$trait> ser::$trait for Keyed<S> {
            type Ok = S::Ok;
            type Error = S::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Result<(), S::Error> {
                self.0.$method($($name,)? &Keyed(value))$(.map_err(|error| in_field($name, error)))?
            }
            fn end(self) -> Result<S::Ok, S::Error> {
                self.0.end()
            }
        }
    )*};
}

parts! {
    SerializeSeq::serialize_element(); SerializeTuple::serialize_element();
    SerializeTupleStruct::serialize_field(); SerializeTupleVariant::serialize_field();
    SerializeStruct::serialize_field(name); SerializeStructVariant::serialize_field(name);
}

impl<S: ser::SerializeMap> ser::SerializeMap for Keyed<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), S::Error> {
        let mut trial = serde_json::Serializer::new(Vec::new());
        if trial.collect_map([(key, ())]).is_ok() {
            return self.0.serialize_key(key);
        }
        match super::to_string(key).map_err(Error::custom)?.as_str() {
            // As text, it could not be told from `Some("null")`.
            "null" => Err(Error::custom("a map's key cannot be `None`")),
            json => self.0.serialize_key(json),
        }
    }
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), S::Error> {
        self.0.serialize_value(&Keyed(value))
    }
    fn end(self) -> Result<S::Ok, S::Error> {
        self.0.end()
    }
}
