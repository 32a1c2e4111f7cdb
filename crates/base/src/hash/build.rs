//! The serialiser that makes a [`Tree`].

use super::sets::is_hash_set;
use super::tree::Tree;
use serde::ser::{self, Serialize, Serializer};
use std::fmt::{Debug, Error};

type Name = &'static str;
type Built = Result<Tree, Error>;
type Opened = Result<Branch, Error>;

pub(super) struct Builder;

/// A tree whose children are still to come.
#[derive(Default)]
pub(super) struct Branch {
    tree: Tree,
    /// What to call the next children, which serde only numbers.
    names: &'static [Name],
    key: String,
}

fn named(value: &str) -> Tree {
    Tree {
        value: value.into(),
        ..Tree::default()
    }
}

fn leaf(value: &dyn Debug) -> Built {
    Ok(named(&format!("{value:?}")))
}

fn branch(variant: &str) -> Opened {
    Ok(Branch {
        tree: named(variant),
        ..Branch::default()
    })
}

macro_rules! leaves {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, value: $type) -> Built {
            leaf(&value)
        }
    )*};
}

impl Serializer for Builder {
    type Ok = Tree;
    type Error = Error;
    type SerializeSeq = Branch;
    type SerializeTuple = Branch;
    type SerializeTupleStruct = Branch;
    type SerializeTupleVariant = Branch;
    type SerializeStruct = Branch;
    type SerializeStructVariant = Branch;
    type SerializeMap = Branch;

    leaves!(serialize_bool: bool, serialize_char: char, serialize_str: &str, serialize_bytes: &[u8]);
    leaves!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    leaves!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    leaves!(serialize_u128: u128, serialize_i128: i128);

    // Adding zero turns -0.0 into 0.0.
    fn serialize_f32(self, n: f32) -> Built {
        leaf(&(n + 0.0))
    }
    fn serialize_f64(self, n: f64) -> Built {
        leaf(&(n + 0.0))
    }
    fn serialize_none(self) -> Built {
        Ok(named("None"))
    }
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Built {
        let inner = value.serialize(self)?;
        let is_none = inner.value == "None";
        Ok(if is_none { named("Some(None)") } else { inner })
    }
    fn serialize_unit(self) -> Built {
        Ok(Tree::default())
    }
    fn serialize_unit_struct(self, name: Name) -> Built {
        Ok(named(name))
    }
    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Built {
        Ok(named(variant))
    }
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Built {
        value.serialize(self)
    }
    fn serialize_newtype_variant<T>(self, _: Name, _: u32, variant: Name, value: &T) -> Built
    where
        T: Serialize + ?Sized,
    {
        let inner = value.serialize(self)?;
        let value = match inner.value.as_str() {
            "" => variant.into(),
            held => format!("{variant}({held})"),
        };
        Ok(Tree { value, ..inner })
    }
    fn serialize_seq(self, _: Option<usize>) -> Opened {
        branch("")
    }
    fn serialize_tuple(self, _: usize) -> Opened {
        branch("")
    }
    fn serialize_tuple_struct(self, name: Name, _: usize) -> Opened {
        let mut branch = Branch::default();
        if matches!(name, "Vec2" | "IVec2" | "UVec2" | "Vec3" | "IVec3") {
            branch.names = &[".x", ".y", ".z"];
        }
        Ok(branch)
    }
    fn serialize_tuple_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Opened {
        branch(variant)
    }
    fn serialize_struct(self, _: Name, _: usize) -> Opened {
        branch("")
    }
    fn serialize_struct_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Opened {
        branch(variant)
    }
    fn serialize_map(self, _: Option<usize>) -> Opened {
        branch("")
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Built {
        if is_hash_set::<I>() {
            #[derive(serde::Serialize)]
            #[serde(rename = "present")]
            struct Present;
            return self.collect_map(items.into_iter().map(|item| (item, Present)));
        }
        let mut list = Tree::default();
        for item in items {
            list.push_item(item.serialize(Builder)?);
        }
        Ok(list)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

impl Branch {
    fn add(&mut self, name: Option<Name>, child: Tree) {
        match (name, self.names.split_off_first()) {
            (Some(name), _) => self.tree.push(format!(".{name}"), child),
            (None, Some(&step)) => self.tree.push(step.into(), child),
            (None, None) => self.tree.push_item(child),
        }
    }
}

macro_rules! in_order {
    ($($trait:ident::$method:ident($($name:ident)?)),*) => {$(
        impl ser::$trait for Branch {
            type Ok = Tree;
            type Error = Error;

            fn $method<T>(&mut self, $($name: Name,)? value: &T) -> Result<(), Error>
            where
                T: Serialize + ?Sized,
            {
                self.add(None$(.or(Some($name)))?, value.serialize(Builder)?);
                Ok(())
            }
            fn end(self) -> Built {
                Ok(self.tree)
            }
        }
    )*};
}

in_order!(
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(name),
    SerializeStructVariant::serialize_field(name)
);

impl ser::SerializeMap for Branch {
    type Ok = Tree;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key = format!("[{}]", key.serialize(Builder)?.summary(usize::MAX));
        Ok(())
    }
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let step = std::mem::take(&mut self.key);
        self.tree.push(step, value.serialize(Builder)?);
        Ok(())
    }
    fn end(mut self) -> Built {
        let number = |step: &str| step.trim_matches(['[', ']']).parse::<i64>().ok();
        let entries = &mut self.tree.children;
        entries.sort_by_cached_key(|entry| (number(&entry.step), entry.step.clone()));
        Ok(self.tree)
    }
}
