//! How a tree lies in its bytes. Each value is a tag and what the tag calls for.
//!
//! A *number* is LEB128. A *name* is a number, an index into the tree's names. A *body* is a
//! length and so many bytes; the length is a byte, or [`LONG`] and four more.

use serde::{Deserialize, Serialize};

/// A tag below this is itself a whole number.
pub const SMALL: u8 = 224;
/// A number follows. For a negative one, it is the complement.
pub const UNSIGNED: u8 = 224;
pub const NEGATIVE: u8 = 225;
// Their bytes follow, lowest first.
pub const U128: u8 = 226;
pub const I128: u8 = 227;
pub const F32: u8 = 228;
pub const F64: u8 = 229;
/// A number follows.
pub const CHAR: u8 = 230;
// A body follows.
pub const TEXT: u8 = 231;
pub const BYTES: u8 = 232;
// Nothing follows.
pub const FALSE: u8 = 233;
pub const TRUE: u8 = 234;
pub const NONE: u8 = 235;
pub const UNIT: u8 = 236;
/// Stands for the plainest value of whichever type is asked for. It is never written.
pub const ZERO: u8 = 237;
/// A value follows.
pub const SOME: u8 = 238;
/// A name follows: that of a variant or a struct with no fields.
pub const NAME: u8 = 239;
/// A name and a value follow.
pub const VARIANT: u8 = 240;
// A body of values follows. A map's are keys and values in turn.
pub const LIST: u8 = 241;
pub const VECTOR: u8 = 242;
pub const SET: u8 = 243;
pub const MAP: u8 = 244;
/// A name follows, and a body of names and values in turn.
pub const STRUCT: u8 = 245;

pub const LONG: u8 = 255;

/// A serialised value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    pub(super) names: Vec<String>,
    pub(super) bytes: Vec<u8>,
    pub(super) weight: usize,
}

impl Tree {
    pub fn root(&self) -> Node<'_> {
        Node {
            names: &self.names,
            bytes: &self.bytes,
        }
    }

    /// The bytes that the tree takes.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Roughly the bytes that the value took in memory.
    pub fn weight(&self) -> usize {
        self.weight
    }

    /// Whether some struct, field or variant has this name.
    pub fn mentions(&self, name: &str) -> bool {
        self.names.iter().any(|known| known == name)
    }

    /// Adds the tree to a file.
    pub fn pack(&self, file: &mut Vec<u8>) {
        put_number(file, self.weight as u64);
        put_number(file, self.names.len() as u64);
        for part in (self.names.iter().map(String::as_bytes)).chain([&self.bytes[..]]) {
            put_length(file, part.len());
            file.extend_from_slice(part);
        }
    }

    /// Takes a tree from the start of `file`.
    pub fn unpack(file: &mut &[u8]) -> Option<Self> {
        let (weight, mut names) = (take_number(file)? as usize, Vec::new());
        for _ in 0..take_number(file)? {
            names.push(str::from_utf8(take_body(file)?).ok()?.into());
        }
        Some(Self {
            names,
            bytes: take_body(file)?.to_vec(),
            weight,
        })
    }
}

/// A value in a tree. Where the bytes are damaged, its methods give `None` or less.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) names: &'a [String],
    pub(super) bytes: &'a [u8],
}

/// What is left of a node's contents, to be taken from the front.
#[derive(Clone, Copy)]
pub(super) struct Rest<'a> {
    names: &'a [String],
    pub bytes: &'a [u8],
}

impl<'a> Node<'a> {
    pub(super) const fn literal(bytes: &'static [u8]) -> Self {
        Self { names: &[], bytes }
    }

    pub(super) fn tag(self) -> u8 {
        match self.bytes {
            [tag, ..] => *tag,
            [] => u8::MAX,
        }
    }

    /// All after the tag.
    pub(super) fn rest(self) -> Rest<'a> {
        let (names, bytes) = (self.names, self.bytes.get(1..).unwrap_or_default());
        Rest { names, bytes }
    }

    /// The body of a text, a list, a map or a struct.
    pub(super) fn body(self) -> Rest<'a> {
        let mut rest = self.rest();
        if self.tag() == STRUCT {
            rest.number();
        }
        rest.bytes = take_body(&mut rest.bytes).unwrap_or_default();
        rest
    }

    /// What a `Some` or a variant holds.
    pub(super) fn held(self) -> Option<Self> {
        let Rest { names, mut bytes } = self.rest();
        match self.tag() {
            SOME => {}
            VARIANT => _ = take_number(&mut bytes)?,
            _ => return None,
        }
        Some(Self { names, bytes })
    }

    /// A struct's field.
    pub(super) fn field(self, wanted: &str) -> Option<Self> {
        let mut fields = (self.tag() == STRUCT).then(|| self.body())?;
        loop {
            let (name, value) = (fields.name()?, fields.value()?);
            if name == wanted {
                return Some(value);
            }
        }
    }
}

impl<'a> Rest<'a> {
    pub fn number(&mut self) -> Option<u64> {
        take_number(&mut self.bytes)
    }

    pub fn name(&mut self) -> Option<&'a str> {
        match self.number() {
            Some(index) if index < self.names.len() as u64 => Some(&self.names[index as usize]),
            _ => None,
        }
    }

    pub fn array<const N: usize>(self) -> Option<[u8; N]> {
        self.bytes.first_chunk().copied()
    }

    /// It runs for each value of a state in an unoptimised build, and so makes few calls.
    pub fn value(&mut self) -> Option<Node<'a>> {
        let (all, mut rest) = (self.bytes, self.bytes);
        loop {
            let [tag, after @ ..] = rest else { return None };
            rest = after;
            match *tag {
                ..SMALL | FALSE..=UNIT => {}
                F32 => rest = rest.get(4..)?,
                F64 => rest = rest.get(8..)?,
                U128 | I128 => rest = rest.get(16..)?,
                UNSIGNED | NEGATIVE | CHAR | NAME | VARIANT => _ = take_number(&mut rest)?,
                TEXT | BYTES | LIST..=MAP => _ = take_body(&mut rest)?,
                STRUCT => _ = (take_number(&mut rest)?, take_body(&mut rest)?),
                SOME => {}
                _ => return None,
            }
            if *tag != SOME && *tag != VARIANT {
                break;
            }
        }
        self.bytes = rest;
        let (names, bytes) = (self.names, &all[..all.len() - rest.len()]);
        Some(Node { names, bytes })
    }
}

pub fn put_number(out: &mut Vec<u8>, mut n: u64) {
    while n >= 0x80 {
        out.push(n as u8 | 0x80);
        n >>= 7;
    }
    out.push(n as u8);
}

pub fn put_length(out: &mut Vec<u8>, length: usize) {
    if length < LONG as usize {
        out.push(length as u8);
    } else {
        out.push(LONG);
        out.extend((length as u32).to_le_bytes());
    }
}

fn take_number(rest: &mut &[u8]) -> Option<u64> {
    let (mut n, mut shift) = (0, 0);
    while let ([byte, after @ ..], ..64) = (*rest, shift) {
        *rest = after;
        n |= ((*byte & 0x7f) as u64) << shift;
        if *byte < 0x80 {
            return Some(n);
        }
        shift += 7;
    }
    None
}

fn take_body<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, after) = match *rest {
        [LONG, a, b, c, d, after @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]) as usize, after),
        [length, after @ ..] => (*length as usize, after),
        [] => return None,
    };
    let (body, after) = after.split_at_checked(length)?;
    *rest = after;
    Some(body)
}
