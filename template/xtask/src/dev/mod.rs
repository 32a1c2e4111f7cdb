//! `cargo dev`: rebuild on each save, and restart the game where it was.

mod windows;

use crate::{
    cargo::{self, Build, BuildFailed},
    online::Broker,
    options::Options,
    project::Project,
    watch::Watch,
};
use anyhow::{Result, ensure};
use std::time::Duration;
use windows::Windows;

const POLL: Duration = Duration::from_millis(20);

/// miniquad 0.4 joins a window to its events only on x86. The remedy builds this tool for x86-64
/// as well.
const ON_ARM: &str = "a game that is built for Windows on ARM gets no keys and no clicks. Build \
    for x86-64, which Windows runs as well. Run:

    rustup target add x86_64-pc-windows-msvc

Then add these lines to the end of .cargo/config.toml:

    [build]
    target = \"x86_64-pc-windows-msvc\"
";

pub fn run(project: &Project, options: &Options) -> Result<()> {
    ensure!(!cfg!(all(windows, target_arch = "aarch64")), ON_ARM);
    let mut watch = Watch::new(&project.members)?;
    let broker = Broker::with_lag(options.lag);
    let first = build(project, &mut watch)?;
    let mut windows = Windows::new(project, options, &broker)?;
    windows.start(&first, false)?;
    loop {
        if windows.have_quit()? {
            return Ok(());
        }
        if watch.changes(POLL).is_empty() {
            continue;
        }
        windows.show(Some(""))?;
        match build(project, &mut watch) {
            Ok(build) if windows.all_run(&build)? => windows.show(None)?,
            Ok(build) => windows.start(&build, options.resume)?,
            Err(error) => windows.show(Some(&report(error)))?,
        }
    }
}

fn build(project: &Project, watch: &mut Watch) -> Result<Build> {
    let build = cargo::build_debug(project)?;
    watch.add_packages(&build.local)?;
    Ok(build)
}

/// Tells the terminal of a failed build, and returns what to show over the game.
pub fn report(error: anyhow::Error) -> String {
    eprintln!("error: {error:#}. Waiting for the next change.");
    match error.downcast() {
        Ok(BuildFailed(log)) => errors_in(&log),
        Err(error) => format!("error: {error:#}"),
    }
}

/// cargo's output from its first error on, without the codes for a terminal.
fn errors_in(log: &str) -> String {
    let mut parts = log.split('\x1b');
    let mut plain = String::from(parts.next().unwrap_or_default());
    for part in parts {
        // A colour is `[...m`. A link is `]8;...`, and then a `\`.
        let colour = part.strip_prefix('[').and_then(|rest| rest.split_once('m'));
        plain += colour.map_or(part.strip_prefix('\\').unwrap_or_default(), |(_, text)| {
            text
        });
    }
    let errors = plain.lines().skip_while(|line| !line.starts_with("error"));
    let errors = Vec::from_iter(errors).join("\n");
    if errors.is_empty() { plain } else { errors }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_loses_its_warnings_colours_and_links() {
        let log = "warning: unused\n\x1b[1m\x1b[91merror[E0308]\x1b[0m: mismatched\n\
                   \x1b]8;;file:///main.rs\x1b\\main.rs\x1b]8;;\x1b\\:3\n";
        assert_eq!(errors_in(log), "error[E0308]: mismatched\nmain.rs:3");
        assert_eq!(errors_in("killed\n"), "killed\n");
    }
}
