//! What code has done to a map, apart from its cells.

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Made {
    /// Whether it began with no tiles, at a size that code chose.
    pub is_blank: bool,
    /// The name and the properties of each layer that was added.
    pub layers: Vec<(String, Vec<(String, String)>)>,
}

/// How to make a map again from the one that it began as.
#[derive(Clone, Serialize, Deserialize)]
pub struct Recipe {
    pub made: Made,
    pub layers: std::collections::BTreeMap<String, Painted>,
}

/// The cells of one layer that code has set.
#[derive(Clone, Serialize, Deserialize)]
pub struct Painted {
    /// The tileset's key and the number of each tile that is used.
    pub tiles: Vec<Option<(u32, u32)>>,
    pub top: i32,
    /// Each row's first column, and its cells: 1 + an index into `tiles`, or 0 for no change.
    /// With every gap spelt out, a few bytes cannot ask for much memory.
    pub rows: Vec<(i32, Vec<u32>)>,
}
