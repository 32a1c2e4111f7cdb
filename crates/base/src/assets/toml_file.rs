use super::{Asset, Assets, line_at};
use crate::error::{Error, Result};
use serde::de::DeserializeOwned;
use toml::Spanned;

/// A TOML file, read into your own `#[derive(Deserialize)]` type.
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
        Error::new(&self.name, message).at_line(line_at(self.text.as_bytes(), place.span().start))
    }
}

impl<T: DeserializeOwned> Asset for Toml<T> {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        let text = assets.text(name)?;
        let value = toml::from_str(&text).map_err(|error: toml::de::Error| {
            let start = error.span().map_or(0, |span| span.start);
            Error::new(name, error.message()).at_line(line_at(text.as_bytes(), start))
        })?;
        let name = name.into();
        Ok(Self { value, name, text })
    }
}

impl<T> std::ops::Deref for Toml<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
