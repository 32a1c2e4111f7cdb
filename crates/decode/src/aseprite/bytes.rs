//! The file's little-endian numbers, its strings and its compressed blocks.

use crate::picture::Result;
use fdeflate::BoundedDecompressionError::OutputTooLarge;
use macroquad::math::{IVec2, ivec2};

/// What is left to read.
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.0.split_off(..count);
        taken.ok_or_else(|| damaged("it ends too soon"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn size(&mut self) -> Result<IVec2> {
        Ok(ivec2(self.u16()?.into(), self.u16()?.into()))
    }

    pub fn text(&mut self) -> Result<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }

    /// A frame or a chunk, which starts with a length that counts its own four bytes.
    pub fn block(&mut self) -> Result<Self> {
        let length = self.u32()?.saturating_sub(4);
        self.take(length as usize).map(Self)
    }
}

/// Exactly `length` bytes from a zlib stream.
pub fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>> {
    match fdeflate::decompress_to_vec_bounded(data, length) {
        Ok(bytes)
        | Err(OutputTooLarge {
            partial_output: bytes,
        }) if bytes.len() == length => Ok(bytes),
        _ => Err(damaged("its pixels do not decompress")),
    }
}

pub fn damaged(why: &str) -> String {
    format!("the Aseprite file is damaged ({why}); open it in Aseprite and save it again")
}
