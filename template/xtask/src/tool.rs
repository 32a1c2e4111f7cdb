//! Running cargo, rustc and other programs for what they print.

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, Package, camino::Utf8Path};
use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

pub fn metadata(flags: &[&str]) -> Result<Metadata> {
    let json = output(cargo().args(["metadata", "--format-version=1"]).args(flags))?;
    Ok(serde_json::from_str(&json)?)
}

/// Every package that a build for `target` could use.
pub fn packages(target: &str) -> Result<Vec<Package>> {
    Ok(metadata(&["--all-features", "--filter-platform", target])?.packages)
}

pub fn has_target(target: &str) -> Result<bool> {
    let libraries = output(rustc().args(["--print", "target-libdir", "--target", target]))?;
    Ok(Path::new(libraries.trim()).is_dir())
}

/// Asks the compiler for one fact, such as `host-tuple` or `sysroot`.
pub fn rustc_print(fact: &str) -> Result<String> {
    Ok(output(rustc().args(["--print", fact]))?.trim().into())
}

fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // `cargo run` has set these for the xtask itself. Some build scripts watch them, so their
    // crates would be built again at each change between `cargo dev` and `cargo run`.
    for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Runs a command that must succeed, and gives what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed ({})",
        output.status
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The folder of the package that has this manifest.
pub fn folder(manifest: &Utf8Path) -> PathBuf {
    manifest.parent().unwrap_or(manifest).into()
}

#[test]
fn cargo_is_not_told_of_the_xtasks_package() {
    let cargo = cargo();
    for name in ["CARGO_MANIFEST_DIR", "CARGO_PKG_NAME"] {
        assert!(cargo.get_envs().any(|it| it == (name.as_ref(), None)));
    }
}
