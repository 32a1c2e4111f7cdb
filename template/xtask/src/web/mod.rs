//! `cargo web`: serve the game, and rebuild it on each save.

mod bindgen;
mod features;
mod imports;
mod scripts;
mod server;
mod site;

pub use site::{Mode, Site};

use crate::{
    cargo::BuildFailed,
    options::Options,
    project::{Project, Settings},
    watch::Watch,
};
use anyhow::Result;
use server::Server;
use std::time::Duration;

pub fn serve(project: &Project, options: &Options) -> Result<()> {
    let server = Server::bind(options.port)?;
    let assets = Settings::read(&project.folder)?.assets;
    let extra = [assets, project.root.join("web")];
    let watch = Watch::new(&project.packages, &extra)?;
    let mode = Mode::Develop {
        resume: options.resume,
    };
    server.publish(Site::build(project, mode)?);
    println!(
        "Serving {} at {} (Ctrl+C stops it)",
        project.name,
        server.url()
    );
    loop {
        if !watch.changed(Duration::MAX) {
            continue;
        }
        match Site::build(project, mode) {
            Ok(site) => server.publish(site),
            Err(error) => {
                eprintln!("error: {error:#}. Waiting for the next change.");
                server.report(match error.downcast() {
                    Ok(BuildFailed(log)) => log,
                    Err(error) => format!("error: {error:#}"),
                });
            }
        }
    }
}
