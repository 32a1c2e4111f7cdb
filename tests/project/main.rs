//! The repository and the projects that it generates.

mod generate;
mod manifests;
mod manual;
