//! A copy of a project uses its own files, and its package holds nothing private.

use crate::support::*;
use std::fs;
use std::path::Path;
use std::process::Command;

const LOAD: &str = "async fn load(assets: &Assets) -> Result<Data> {";
const PLAY: &str = "run --quiet -- --headless --ticks 1";

#[test]
#[ignore = "needs cargo-generate, git, unzip and the wasm target"]
fn a_copy_plays_and_packs_its_own_files_and_no_others() {
    let (template, place) = (Template::new(), Place::new());
    let args = [
        "--path",
        template.path(),
        "-dstarter=blank",
        "--name=packed",
    ];
    let game = place.generate(&generators()[0], &args).unwrap();
    backdate(&game);
    let reads = r#"println!("{} {}", assets.text("word.txt")?, assets.exists("flag.txt"));"#;
    let code = read(&game, "src/main.rs").replace(LOAD, &format!("{LOAD}{reads}"));
    let settings = read(&game, "game.toml") + "ship = ['later.txt']\n";
    for (name, text) in [
        ("src/main.rs", &*code),
        ("game.toml", &settings),
        ("assets/word.txt", "the original's word"),
        ("assets/later.txt", "read later"),
        ("assets/flag.txt", "PRIVATE"),
        ("assets/notes.txt", "PRIVATE"),
        ("web/index.html.bak", "PRIVATE"),
        ("web/play.replay", "PRIVATE"),
        ("../diary.txt", "PRIVATE"),
    ] {
        fs::write(game.join(name), text).unwrap();
    }
    for link in ["assets/link.txt", "web/link.txt"] {
        std::os::unix::fs::symlink("../../diary.txt", game.join(link)).unwrap();
    }

    let _turn = BUILDING.lock();
    assert!(cargo(&game, PLAY).starts_with("the original's word true"));
    let copy = game.with_file_name("sequel");
    run(Command::new("cp").arg("-a").arg(&game).arg(&copy));
    fs::write(copy.join("assets/word.txt"), "the copy's word").unwrap();
    assert!(cargo(&copy, PLAY).starts_with("the copy's word true"));

    let mut dist = cargo_command(&copy, "dist web --quick");
    dist.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    let printed = run(dist.env("CARGO_TERM_VERBOSE", "true"));
    assert!(printed.contains("  link.txt\n  notes.txt\n"), "{printed}");
    assert!(printed.contains("  web/play.replay\n"), "{printed}");
    let keeps_own_flags = |line: &str| line.contains("--remap") && line.contains("--strip-debug");
    assert!(printed.lines().any(keeps_own_flags), "{printed}");

    let mut unzip = Command::new("unzip");
    let packed = run(unzip.arg("-p").arg(copy.join("dist/packed-web.zip")));
    for wanted in ["the copy's word", "read later", "flag.txt"] {
        assert!(packed.contains(wanted), "the package lacks {wanted}");
    }
    let paths = [place.0.path(), Path::new(ROOT)].map(|it| format!("{}/", it.display()));
    let words = [
        "PRIVATE",
        "notes.txt",
        "the original's word",
        "/registry/src/",
        "/rustlib/",
    ];
    for private in paths.iter().map(String::as_str).chain(words) {
        assert!(!packed.contains(private), "the package holds {private}");
    }
}
