//! A number that tells two versions of a game apart, so that they refuse to play each other.

use crate::files;
use std::{fs, path::Path};

/// The files that rules can come from. Backups, tests, pictures and sounds are not among them.
const KINDS: &str = "rs toml json csv tsv txt ron yaml yml xml tmx tsx tx tmj tsj tj ldtk ldtkl \
    ase aseprite";

/// Whether a manifest names the feature `online` or `tickquad/online`. Cargo tells a build script
/// nothing of a dependency's features.
pub fn names_online(manifest: &Path) -> bool {
    println!("cargo::rerun-if-changed={}", manifest.display());
    fs::read_to_string(manifest).is_ok_and(|text| text.contains("online\""))
}

/// Names do not count, nor do carriage returns, since git changes both from system to system.
pub fn of(folders: &[&Path]) -> u32 {
    let mut sum = 0_u32;
    for folder in folders.iter().filter(|folder| folder.exists()) {
        println!("cargo::rerun-if-changed={}", folder.display());
        for name in files(folder).flatten().filter(|name| holds_rules(name)) {
            let bytes = fs::read(folder.join(name)).unwrap_or_default();
            // FNV-1a. The standard library's hash may change with its version.
            let step = |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
            let bytes = bytes.iter().filter(|&&byte| byte != b'\r');
            sum = sum.wrapping_add(bytes.fold(0x811c_9dc5, step));
        }
    }
    sum
}

fn holds_rules(name: &str) -> bool {
    let end = name.rsplit('.').next().unwrap_or_default();
    let is_test = end == "rs" && name.split(['/', '.']).any(|part| part == "tests");
    // LDtk keeps its backups there.
    !is_test
        && !name.contains("backups/")
        && KINDS.split(' ').any(|kind| kind.eq_ignore_ascii_case(end))
}

#[test]
fn a_manifest_turns_online_on_in_either_way() {
    let manifest = tempfile::NamedTempFile::new().unwrap();
    let is_online = |text: &str| {
        fs::write(&manifest, text).unwrap();
        names_online(manifest.path())
    };
    assert!(is_online(r#"tickquad = { features = ["online"] }"#));
    assert!(is_online(r#"default = ["tickquad/online"]"#));
    assert!(!is_online(r#"default = ["audio"] # not online"#));
}

#[test]
fn only_a_change_to_the_rules_counts() {
    let folder = tempfile::tempdir().unwrap();
    let after = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        of(&[folder.path()])
    };
    let first = after("main.rs", "speed = 1\n");
    assert_eq!(after("main.rs", "speed = 1\r\n"), first);
    assert_eq!(after("main.rs.bak", "speed = 0\n"), first);
    fs::create_dir(folder.path().join("tests")).unwrap();
    assert_eq!(after("tests.rs", "a"), first);
    assert_eq!(after("tests/bot.rs", "b"), first);
    let second = after("main.rs", "speed = 2\n");
    assert_ne!(second, first);
    let third = after("contests.rs", "c");
    assert_ne!(third, second);
    assert_ne!(after("Arena.TMX", "<map>"), third);
}
