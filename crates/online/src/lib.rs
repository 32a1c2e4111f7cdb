//! Online play for tickquad. Games use it through `tickquad`, with the feature `online`.

pub mod link;
pub mod transport;
