//! What the commands do for a game that has the feature `online`, and for no other.

use crate::{
    cargo::{self, Build},
    project::{Project, Settings},
};
use anyhow::{Context, Result, ensure};
use std::{
    cell::OnceCell,
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

const BROKER: &str = "tickquad-broker";

pub fn is_in(build: &Build) -> bool {
    build.source_of("tickquad_online").is_ok()
}

/// The broker on loopback. It is built and started when a game first needs it.
#[derive(Default)]
pub struct Broker {
    /// The ping that it adds, in milliseconds.
    lag: u32,
    /// The process ends when its standard input closes, so it cannot outlive this one.
    running: OnceCell<(Child, String)>,
}

impl Broker {
    pub fn with_lag(lag: u32) -> Self {
        let running = OnceCell::new();
        Self { lag, running }
    }

    /// Its address, if that build plays online.
    pub fn url_for(&self, build: &Build, project: &Project) -> Result<Option<&str>> {
        if !is_in(build) {
            return Ok(None);
        }
        if self.running.get().is_none() {
            let _ = self.running.set(self.start(project)?);
        }
        Ok(self.running.get().map(|(_, url)| url.as_str()))
    }

    fn start(&self, project: &Project) -> Result<(Child, String)> {
        let built = cargo::build_tool(project, BROKER)?.executable;
        // Windows would not let another command build over a running executable.
        let copy = project.scratch.join(built.file_name().unwrap_or_default());
        let _ = fs::remove_file(&copy);
        fs::copy(&built, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
        let mut command = Command::new(&copy);
        command.arg(self.lag.to_string());
        let process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.context("cannot run the broker")?;
        let mut url = String::new();
        BufReader::new(process.stdout.take().expect("stdout is piped")).read_line(&mut url)?;
        let url = url.trim();
        ensure!(!url.is_empty(), "the broker did not start");
        eprintln!(
            "Online rooms meet on this machine. To join from elsewhere on it: --broker {url}"
        );
        Ok((process, url.into()))
    }
}

/// What to tell the author of an online game that is being packed, if players could not meet.
pub fn advice(settings: &Settings, is_for_web: bool) -> Option<&'static str> {
    if settings.brokers.is_empty() {
        return Some(
            "note: game.toml lists no broker, so this package has no Online row. To get one, add \
             a line like this (see engine/docs/brokers.md):\n\n    \
             brokers = [\"wss://example.com:8884/mqtt\"]\n",
        );
    }
    let is_secure = |url: &String| url.trim().starts_with("wss:");
    (is_for_web && !settings.brokers.iter().any(is_secure)).then_some(
        "warning: a page on https, as on itch.io, cannot reach a ws:// broker. Add one that \
         starts with wss:// to `brokers` in game.toml.",
    )
}

#[test]
fn a_package_whose_players_cannot_meet_gets_advice() {
    let folder = tempfile::tempdir().unwrap();
    let (_, mut settings) = crate::project::tests::game(folder.path());
    assert!(advice(&settings, false).unwrap().contains("brokers = ["));
    settings.brokers.push("ws://a".into());
    assert!(advice(&settings, true).unwrap().contains("https"));
    assert_eq!(advice(&settings, false), None);
    settings.brokers.push("wss://a".into());
    assert_eq!(advice(&settings, true), None);
}
