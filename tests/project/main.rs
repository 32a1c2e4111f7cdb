//! The repository and the projects that it generates.

#[cfg(unix)]
mod generate;
mod layers;
mod manifests;
mod manual;
#[cfg(unix)]
mod shipping;
#[cfg_attr(not(unix), allow(dead_code))]
mod support;
