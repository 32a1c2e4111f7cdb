//! From a row's cells to a struct's fields. The csv crate can do this too, but it refuses what
//! spreadsheets write, such as `TRUE`, `1,5` and `25%`.

use serde::de::value::{MapAccessDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;
use std::fmt;

type Names = &'static [&'static str];

#[derive(Debug)]
pub enum Fault {
    /// The answer to [`AskFields`].
    Fields(Names),
    Missing(&'static str),
    Other(String),
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Other(message) => f.write_str(message),
            _ => f.write_str("a row must be read into a struct with named fields"),
        }
    }
}

impl std::error::Error for Fault {}

/// One spelling for `Max HP`, `max_hp` and `MaxHp`.
pub fn plain_name(name: &str) -> String {
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Reads nothing, and fails with the names of the struct's fields.
pub struct AskFields;

impl<'de> Deserializer<'de> for AskFields {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
        Err(Fault::Fields(&[]))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: Names,
        _: V,
    ) -> Result<V::Value, Fault> {
        Err(Fault::Fields(fields))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

pub struct Row<'a> {
    /// The columns that are left to read, last first: each one's index, key and cell.
    left: Vec<(usize, &'a str, Cell<'a>)>,
    current: Option<(usize, Cell<'a>)>,
}

impl<'a> Row<'a> {
    /// It has the cells that are filled or `needed`.
    pub fn new(
        keys: &'a [String],
        cells: &'a [String],
        needed: &[bool],
        has_decimal_comma: bool,
    ) -> Self {
        let columns = keys.iter().enumerate().rev().filter_map(|(column, key)| {
            let text = cells.get(column).map_or("", String::as_str);
            let is_read = !key.is_empty() && (needed[column] || !text.is_empty());
            is_read.then_some((
                column,
                &**key,
                Cell {
                    text,
                    has_decimal_comma,
                },
            ))
        });
        Self {
            left: columns.collect(),
            current: None,
        }
    }

    pub fn as_map(&mut self) -> MapAccessDeserializer<&mut Self> {
        MapAccessDeserializer::new(self)
    }

    /// The column that was being read.
    pub fn column(&self) -> Option<usize> {
        self.current.map(|current| current.0)
    }
}

impl<'de> de::MapAccess<'de> for Row<'_> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        let next = self.left.pop();
        self.current = next.map(|(column, _, cell)| (column, cell));
        (next.map(|(_, key, _)| seed.deserialize(key.into_deserializer()))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        seed.deserialize(self.current.expect("serde asks for a key first").1)
    }
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    text: &'a str,
    has_decimal_comma: bool,
}

impl Cell<'_> {
    fn is_not(&self, wanted: &str) -> Fault {
        Fault::Other(match self.text {
            "" => format!("this cell is empty, and needs {wanted}"),
            text => format!("`{text}` is not {wanted}"),
        })
    }

    fn number(&self) -> Result<f64, Fault> {
        let text = self.text.replace('−', "-");
        let (text, divisor) = match text.strip_suffix('%') {
            Some(percent) => (percent.trim_end(), 100.0),
            None => (&*text, 1.0),
        };
        // `1,234` is either of two numbers, unless the separator shows that commas are decimal.
        let grouping = if self.has_decimal_comma { '.' } else { ',' };
        if let Some((high, low)) = text.trim_start_matches(['-', '+']).split_once(grouping)
            && matches!(high.parse(), Ok(1..=999))
            && low.len() == 3
            && low.bytes().all(|digit| digit.is_ascii_digit())
        {
            let decimal = if self.has_decimal_comma { ',' } else { '.' };
            let why =
                format!("`{text}` could be two numbers; write {high}{low} or {high}{decimal}{low}");
            return Err(Fault::Other(why));
        }
        let number = text.replace(',', ".").parse::<f64>().ok();
        let number = number.filter(|it| it.is_finite()).map(|it| it / divisor);
        number.ok_or_else(|| self.is_not("a plain number"))
    }

    /// In a whole number, the marks of `1,200` and `1 200` can only be between thousands.
    fn without_thousands(&self) -> String {
        let mark = if self.has_decimal_comma { '.' } else { ',' };
        let mut groups = self
            .text
            .split([mark, ' ', '\u{a0}', '\u{202f}', '\'', '’']);
        let first = groups.next().unwrap_or_default();
        match first.parse().map(i16::unsigned_abs) {
            Ok(1..=999) if groups.clone().all(|group| group.len() == 3) => {
                first.to_owned() + &String::from_iter(groups)
            }
            _ => self.text.into(),
        }
    }

    fn whole(&self) -> Result<i128, Fault> {
        if let Ok(number) = self.without_thousands().parse() {
            return Ok(number);
        }
        // `3.00` is 3. But `3.000` may be three thousand in any file, and `1E+15` has lost digits.
        let decimals = self.text.rsplit_once([',', '.']).map(|(_, low)| low.len());
        match self.number()? {
            number if number.fract() == 0.0 && number.abs() < 1e9 && decimals != Some(3) => {
                Ok(number as i128)
            }
            _ => Err(self.is_not("a plain whole number")),
        }
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $kind:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            let wanted = |_| self.is_not(&format!("from {} to {}", <$kind>::MIN, <$kind>::MAX));
            visitor.$visit(<$kind>::try_from(self.whole()?).map_err(wanted)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Cell<'_> {
    type Error = Fault;

    /// Only an untagged enum or a flattened struct does not say what it wants.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.number() {
            _ if self.text.parse::<i64>().is_ok() => self.deserialize_i64(visitor),
            Ok(number) => visitor.visit_f64(number),
            _ if matches!(&*self.text.to_lowercase(), "true" | "false") => {
                self.deserialize_bool(visitor)
            }
            _ => visitor.visit_str(self.text),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(self.text)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(self.text)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(self.text)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        // Excel writes these in its own language.
        visitor.visit_bool(match &*self.text.to_lowercase() {
            "true" | "yes" | "y" | "x" | "1" | "wahr" | "vrai" | "verdadero" => true,
            "false" | "no" | "n" | "" | "0" | "falsch" | "faux" | "falso" => false,
            _ => return Err(self.is_not("TRUE or FALSE")),
        })
    }

    whole_numbers! {
        deserialize_i8 visit_i8 i8, deserialize_u8 visit_u8 u8,
        deserialize_i16 visit_i16 i16, deserialize_u16 visit_u16 u16,
        deserialize_i32 visit_i32 i32, deserialize_u32 visit_u32 u32,
        deserialize_i64 visit_i64 i64, deserialize_u64 visit_u64 u64,
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.text {
            "" => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let exact = variants.iter().find(|&&it| it == self.text);
        let alike = || {
            variants
                .iter()
                .find(|it| plain_name(it) == plain_name(self.text))
        };
        let wanted = || self.is_not(&format!("one of {}", variants.join(", ")));
        visitor.visit_enum(exact.or_else(alike).ok_or_else(wanted)?.into_deserializer())
    }

    /// A list in one cell has semicolons between its items, or else commas.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let items = self
            .text
            .split(if self.text.contains(';') { ';' } else { ',' });
        let items = items.map(str::trim).filter(|item| !item.is_empty());
        SeqDeserializer::new(items.map(|text| Cell { text, ..self })).deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bytes byte_buf unit unit_struct tuple tuple_struct map struct identifier ignored_any
    }
}

impl IntoDeserializer<'_, Fault> for Cell<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
