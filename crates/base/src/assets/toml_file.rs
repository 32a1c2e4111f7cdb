use super::{Asset, Assets, error_in};
use crate::error::{Error, Result};
use serde::de::DeserializeOwned;
use std::ops::Range;
use tickquad_embed::text::{Mistake, describe, is_unseen};
use tickquad_embed::toml_text;
use toml::Spanned;

/// A TOML file of up to 8 MiB, read into your own `#[derive(Deserialize)]` type.
///
/// Add `#[serde(deny_unknown_fields)]` to have misspelt keys reported. Wrap a field in
/// [`Spanned`] to [report](Self::error) a mistake of your own at its line.
#[derive(Clone, Debug)]
pub struct Toml<T> {
    /// What the file holds.
    pub value: T,
    name: String,
    text: String,
}

impl<T> Toml<T> {
    /// An error at the line that `place` came from.
    pub fn error<U>(&self, place: &Spanned<U>, message: impl std::fmt::Display) -> Error {
        error_at(&self.name, &self.text, place.span(), message.to_string())
    }
}

impl<T: DeserializeOwned> Asset for Toml<T> {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        let text = assets.text(name)?;
        let table = toml_text::parse(&text).map_err(|mistake| error_in(name, mistake))?;
        let value = T::deserialize(toml::Deserializer::from(table)).map_err(|error| {
            let span = error.span().unwrap_or_default();
            error_at(name, &text, span, error.message().into())
        })?;
        let name = name.into();
        Ok(Self { value, name, text })
    }
}

/// A name that looks right and is refused often holds a character that cannot be seen.
fn error_at(name: &str, text: &str, span: Range<usize>, mut message: String) -> Error {
    let found = text.get(span.clone()).filter(|found| !found.contains('\n'));
    let unseen = found.and_then(|found| found.chars().find(|&c| is_unseen(c)));
    if let Some(what) = unseen.and_then(describe) {
        message += &format!(". It has {what}");
    }
    error_in(name, Mistake::at(text.as_bytes(), span.start, message))
}

impl<T> std::ops::Deref for Toml<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
