//! Building a starter as players get it, and running it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Runs `program` in `folder`, and returns what it printed.
pub fn run(folder: &Path, program: impl AsRef<Path>, args: &str) -> String {
    let mut command = Command::new(program.as_ref());
    command.args(args.split(' ')).current_dir(folder);
    let output = command.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap()
}

/// The program of that starter, from the checkout in `folder`.
pub fn build(folder: &Path, starter: &str) -> PathBuf {
    let args = format!("build -q --release -p {starter} --message-format=json");
    let executable = |line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        Some(message["executable"].as_str()?.into())
    };
    let messages = run(folder, env!("CARGO"), &args);
    messages.lines().find_map(executable).unwrap()
}
