//! serde_json, with two differences that a game's own types need.
//!
//! - A map can have any key. JSON's own keys are text, which serde_json also makes of numbers and
//!   plain enums. Any other key is written as text that holds its JSON: `{"[3,4]": "chest"}`.
//! - A value that serde_json would turn into `null`, such as infinity, is an error that names its
//!   field.
//!
//! Serde has no hook for either, short of an attribute on each field. So `Keyed` wraps each thing
//! on the way down, and leaves the reading and writing to serde_json.

mod read;
mod write;

use serde::Serialize;
use serde::de::DeserializeOwned;

struct Keyed<T>(T);

pub fn to_string(value: &(impl Serialize + ?Sized)) -> serde_json::Result<String> {
    serde_json::to_string(&Keyed(value))
}

pub fn from_str<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    let mut json = serde_json::Deserializer::from_str(text);
    let value = T::deserialize(Keyed(&mut json))?;
    json.end().map(|()| value)
}
