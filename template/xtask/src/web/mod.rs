//! `cargo web`: serve the game, rebuild it when code is saved, and send it the assets that are.

mod bindgen;
mod features;
mod imports;
mod scripts;
mod server;
mod site;

pub use site::{Mode, Site, check_tools};

use crate::{
    dev,
    files::{self, Files},
    online::Broker,
    options::Options,
    project::{Project, Settings},
    watch::Watch,
};
use anyhow::Result;
use server::Server;
use std::time::Duration;

pub fn serve(project: &Project, options: &Options) -> Result<()> {
    check_tools()?;
    let server = Server::bind(options.port)?;
    let assets = Settings::read(&project.folder)?.assets;
    let mut watch = Watch::new(&project.members)?;
    watch.add_tree(&assets)?;
    watch.add_tree(&project.root.join("web"))?;
    let mode = Mode::Develop {
        resume: options.resume,
        broker: &Broker::default(),
    };
    // Returns the assets that are in the build. They are read first, so that one which is saved
    // meanwhile counts as changed.
    let build = |watch: &mut Watch| -> Result<Files> {
        let built_in = files::read_folder(&assets)?;
        let site = Site::build(project, mode)?;
        watch.add_packages(&site.packages)?;
        server.publish(site);
        Ok(built_in)
    };
    let mut built_in = build(&mut watch)?;
    println!(
        "Serving {} at {} (Ctrl+C stops it)",
        project.name,
        server.url()
    );
    let watched = assets.canonicalize().unwrap_or(assets.clone());
    loop {
        let changes = watch.changes(Duration::MAX);
        // Also before a build, which may fail and leave the old game running.
        if changes.iter().any(|path| path.starts_with(&watched)) {
            match files::read_folder(&assets) {
                Ok(now) => server.send_assets(pack_changes(&built_in, &now)),
                Err(error) => eprintln!("error: {error:#}"),
            }
        }
        if changes.iter().any(|path| !path.starts_with(&watched)) {
            server.start_build();
            match build(&mut watch) {
                Ok(assets) => built_in = assets,
                Err(error) => server.report(dev::report(error)),
            }
        }
    }
}

/// A line of JSON with the name and length of each file that differs, or `null` for one that is
/// gone, and then their contents.
fn pack_changes(before: &Files, now: &Files) -> Vec<u8> {
    let gone = before.keys().filter(|&name| !now.contains_key(name));
    let mut lengths = Vec::from_iter(gone.map(|name| (name, None)));
    let mut contents = Vec::new();
    for (name, bytes) in now {
        if before.get(name) != Some(bytes) {
            lengths.push((name, Some(bytes.len())));
            contents.extend_from_slice(bytes);
        }
    }
    [
        format!("{}\n", serde_json::json!(lengths)).into_bytes(),
        contents,
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_differs_is_sent() {
        let files = |all: [(&str, &str); 3]| all.map(|(name, text)| (name.into(), text.into()));
        let before = files([("gone", "1"), ("same", "2"), ("saved", "3")]).into();
        let now = files([("a\nb", "new"), ("same", "2"), ("saved", "")]).into();
        let expected = "[[\"gone\",null],[\"a\\nb\",3],[\"saved\",0]]\nnew";
        assert_eq!(pack_changes(&before, &now), expected.as_bytes());
    }
}
