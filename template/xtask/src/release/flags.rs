//! The compiler flags that a project has set.
//!
//! Cargo takes them from only one of four places, so flags that are added in any place can displace
//! the project's. It tells its choice to build scripts alone, so one is built to ask.

use crate::{files, project::Project, tool};
use anyhow::{Context, Result};
use cargo_metadata::Message;
use std::collections::BTreeMap;

const PACKAGE: [(&str, &str); 3] = [
    (
        "Cargo.toml",
        "[package]\nname = 'flags'\nedition = '2024'\n[workspace]\n",
    ),
    ("src/lib.rs", ""),
    (
        "build.rs",
        r#"fn main() {
            for name in ["TARGET", "CARGO_ENCODED_RUSTFLAGS"] {
                println!("cargo::rustc-env={name}={}", std::env::var(name).unwrap());
            }
        }"#,
    ),
];

pub struct Flags {
    pub target: String,
    pub flags: Vec<String>,
}

impl Flags {
    /// Those for `target`, or for whatever a plain `cargo build` builds for.
    pub fn configured(project: &Project, target: Option<&str>) -> Result<Self> {
        let folder = project.scratch.join("flags");
        for (name, text) in PACKAGE {
            files::write(&folder.join(name), text.as_bytes())?;
        }
        let mut check = tool::cargo();
        check.args([
            "check",
            "--quiet",
            "--message-format=json-render-diagnostics",
        ]);
        check.arg("--manifest-path").arg(folder.join("Cargo.toml"));
        check.arg("--target-dir").arg(folder.join("target"));
        check.args(target.map(|target| format!("--target={target}")));
        let printed = tool::output(check.current_dir(&project.root))?;

        let mut told = BTreeMap::new();
        for message in Message::parse_stream(printed.as_bytes()) {
            if let Message::BuildScriptExecuted(script) = message? {
                told.extend(script.env);
            }
        }
        let mut take = |name| told.remove(name).context("cargo did not tell its flags");
        let (target, flags) = (take("TARGET")?, take("CARGO_ENCODED_RUSTFLAGS")?);
        let flags = flags.split_terminator('\x1f').map(String::from).collect();
        Ok(Self { target, flags })
    }
}
