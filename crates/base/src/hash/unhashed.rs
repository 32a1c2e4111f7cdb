use serde::{Deserialize, Serialize};

pub(super) const NAME: &str = "tickquad::Unhashed";

/// Serialises as what it holds, except that `hash` passes over it: for a large part of a value
/// that has a digest of that part beside it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "tickquad::Unhashed")]
pub struct Unhashed<T>(pub T);
