//! Generates projects, and uses them as their authors would.

use crate::support::*;
use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// Generates each starter, deletes the template, and runs what the project's README promises.
#[test]
#[ignore = "needs cargo-generate, git and the wasm target"]
fn each_starter_stands_alone() {
    let template = Template::new();
    let mut projects = Vec::new();
    for starter in names_in(&Path::new(ROOT).join("assets")) {
        let place = Place::new();
        let (name, choice) = (format!("my-{starter}"), format!("starter={starter}"));
        let args = ["--git", &template.url(), "--name", &name, "-d", &choice];
        let project = place.generate(&generators()[0], &args).unwrap();
        let assets = Path::new(ROOT).join("assets").join(&starter);
        assert_eq!(names_in(&project.join("assets")), names_in(&assets));
        projects.push((place, project, starter));
    }
    drop(template);

    let _turn = BUILDING.lock();
    for (_place, project, starter) in &projects {
        backdate(project);
        cargo(project, "fmt --all --check");
        cargo(project, "clippy --all-targets");
        assert!(cargo(project, "test --locked").contains(" ... ok"));
        let printed = cargo(project, "run --quiet -- --headless --monkey --ticks 600");
        assert!(printed.starts_with("ticks=600 hash="), "{printed}");
        let lock = read(project, "Cargo.lock");
        for name in [
            "tickquad-online",
            "tungstenite",
            "rustls",
            "chacha20poly1305",
        ] {
            assert_eq!(lock.contains(name), starter == "party", "{name}");
        }
        if starter == "blank" {
            ships_and_is_warned_off_the_clock(project);
        }
    }
}

fn ships_and_is_warned_off_the_clock(project: &Path) {
    let mut dist = cargo_command(project, "dist web --quick");
    let printed = run(dist.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"));
    assert!(!printed.contains("warning"), "{printed}");
    assert_only_tested_crates(project);
    assert_eq!(names_in(&project.join("dist")), ["my-blank-web.zip"]);

    let clock = "fn main() { macroquad::time::get_time(); }";
    fs::write(project.join("src/main.rs"), clock).unwrap();
    let printed = run(&mut cargo_command(project, "clippy"));
    assert!(printed.contains("use `tick.count()`"), "{printed}");
}

#[test]
#[ignore = "needs cargo-generate and git"]
fn init_keeps_the_lines_of_a_gitignore_and_adds_its_own() {
    let template = Template::new();
    let mut places = Vec::new();
    for (generator, flag) in generators().iter().cycle().zip(["--init", "--overwrite"]) {
        let place = Place::new();
        fs::write(place.0.path().join(".gitignore"), "notes.txt\n/dist").unwrap();
        let name = format!("--name=kept{}", places.len());
        let mut args = vec![
            "--path",
            template.path(),
            "-dstarter=blank",
            &name,
            "--init",
            flag,
        ];
        args.dedup();
        place.generate(generator, &args).unwrap();
        places.push(place);
    }
    let _turn = BUILDING.lock();
    for place in &places {
        let project = place.0.path();
        backdate(project);
        cargo(project, "check");
        let own = read(Path::new(ROOT), "template/project/.gitignore").replace("/dist\n", "");
        let both = own + "notes.txt\n/dist";
        assert_eq!(read(project, ".gitignore"), both);
        assert!(read(project, ".gitattributes").contains("*.replay binary"));
        assert!(!names_in(project).concat().contains(".tickquad"));
    }
}

#[test]
#[ignore = "needs cargo-generate and git"]
fn every_way_of_generating_gives_the_same_files_and_a_new_id() {
    let template = Template::new();
    let (mut contents, mut ids) = (Vec::new(), Vec::new());
    for generator in generators() {
        for source in [["--git", &template.url()], ["--path", template.path()]] {
            let place = Place::new();
            let args = [source[0], source[1], "--name", "my-game"];
            let project = place.generate(&generator, &args).unwrap();
            let engine = "CHANGELOG.md Cargo.toml LICENSE crates docs embed src web";
            assert_eq!(names_in(&project.join("engine")).join(" "), engine);
            let crates = names_in(&Path::new(ROOT).join("crates"));
            assert_eq!(names_in(&project.join("engine/crates")), crates);
            assert_eq!(names_in(&project.join("web")), ["index.html"]);
            assert!(read(&project, "README.md").starts_with("# My Game\n"));
            for name in ["template", "scripts", "cargo-generate.toml", "package.json"] {
                assert!(!project.join(name).exists(), "{name} came along");
            }
            let icon = fs::read(Path::new(ROOT).join("assets/jrpg/icon.png")).unwrap();
            assert!(fs::read(project.join("assets/icon.png")).unwrap() == icon);
            assert!(!read(&project, "game.toml").contains("assets ="));
            for name in [
                "game.toml",
                "Cargo.toml",
                "engine/Cargo.toml",
                "xtask/Cargo.toml",
            ] {
                let text = read(&project, name);
                assert!(!text.contains("{%") && !text.contains("{{"), "{text}");
            }

            let id = setting(&project, "id");
            assert!(id.starts_with("my-game-") && !ids.contains(&id), "{id}");
            ids.push(id);
            let git = |args: &[&str]| run(Command::new("git").args(args).current_dir(&project));
            git(&["add", "--all", "--", ":!game.toml"]);
            contents.push(git(&["write-tree"]));
            let generated = git(&["ls-files", ":(attr:linguist-generated)"]);
            assert_eq!(generated, git(&["ls-files", "engine", "xtask"]));
        }
    }
    contents.dedup();
    assert_eq!(contents.len(), 1);
}

#[test]
#[ignore = "needs cargo-generate and git"]
fn awkward_names_work() {
    let template = Template::new();
    let names = [
        ("my-game", "my-game", "My Game"),
        ("My Game", "my-game", "My Game"),
        ("my_game", "my_game", "My Game"),
        ("game", "game", "Game"),
        ("engine", "engine", "Engine"),
        ("loop", "loop", "Loop"),
        ("a", "a", "A"),
        ("serde-quest", "serde-quest", "Serde Quest"),
        ("image", "image", "Image"),
        (r#"T & "J" \ {{x}}"#, "t-j-x", r#"T & "J" \ {{x}}"#),
    ];
    let mut projects = Vec::new();
    for (generator, (name, package, title)) in generators().iter().cycle().zip(names) {
        let place = Place::new();
        let args = ["--path", template.path(), "-dstarter=blank", "--name", name];
        let project = place.generate(generator, &args).unwrap();
        assert!(project.ends_with(package), "{project:?}");
        assert_eq!(setting(&project, "title"), title);
        projects.push((place, project));
    }
    let _turn = BUILDING.lock();
    for (_place, project) in &projects {
        backdate(project);
        cargo(project, "check");
    }
}

#[test]
#[ignore = "needs cargo-generate and git"]
fn impossible_names_are_refused_with_the_reason_and_leave_nothing() {
    let template = Template::new();
    let crates = names_in(&Path::new(ROOT).join("crates"));
    let crates = Vec::from_iter(crates.iter().map(|name| format!("tickquad-{name}")));
    for generator in generators() {
        let taken = crates.iter().map(|name| (&**name, "a crate of that name"));
        for (name, reason) in taken.chain([
            ("2048", "Try game-2048"),
            ("xtask", "a crate of that name"),
            ("tickquad", "a crate of that name"),
            ("Macroquad", "a crate of that name"),
            ("tickquad-embed", "a crate of that name"),
            ("test", "Rust keeps that name"),
            ("build", "Rust keeps that name"),
            ("com1", "Windows"),
            ("café", "ASCII"),
            ("ゲーム", "ASCII"),
            ("!?", "no letters"),
            (&"a".repeat(65), "longer than 64"),
        ]) {
            let place = Place::new();
            let args = ["--path", template.path(), "--name", name];
            let printed = place.generate(&generator, &args).unwrap_err();
            assert!(printed.contains(reason), "{name}: {printed}");
            assert!(names_in(place.0.path()).is_empty(), "{name} left a folder");
        }
    }
}

#[test]
#[ignore = "needs cargo-generate, git and util-linux's script"]
fn prompts_ask_for_the_name_and_the_starter() {
    let template = Template::new();
    for generator in generators() {
        let place = Place::new();
        // `script` gives the command a terminal.
        let command = r#"stty cols 200 rows 50; "$GENERATOR" generate --git "$URL""#;
        let mut terminal = Command::new("timeout")
            .args([
                "1200",
                "script",
                "--quiet",
                "--return",
                "--command",
                command,
            ])
            .arg("/dev/null")
            .envs([("URL", &*template.url()), ("USER", "test")])
            .envs([("SHELL", "/bin/sh"), ("TERM", "xterm")])
            .env("GENERATOR", &generator)
            .current_dir(&place.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut keyboard = terminal.stdin.take().unwrap();
        let mut screen = terminal.stdout.take().unwrap();
        let mut shown = Vec::new();
        for (prompt, keys) in [("Project Name", "big-jam\r"), ("start from?", "\x1b[B\r")] {
            while !shown.ends_with(prompt.as_bytes()) {
                let mut byte = [0];
                let more = screen.read(&mut byte).unwrap() == 1;
                assert!(more, "no {prompt} in {}", String::from_utf8_lossy(&shown));
                shown.extend(byte);
            }
            keyboard.write_all(keys.as_bytes()).unwrap();
        }
        screen.read_to_end(&mut shown).unwrap();
        let succeeded = terminal.wait().unwrap().success();
        assert!(succeeded, "{}", String::from_utf8_lossy(&shown));
        let project = place.0.path().join("big-jam");
        assert_eq!(setting(&project, "title"), "Big Jam");
        assert!(project.join("assets/levels.ldtk").is_file());
    }
}

#[test]
#[ignore = "needs git"]
fn the_library_is_a_git_dependency_of_a_plain_macroquad_game() {
    let (template, place) = (Template::new(), Place::new());
    let game = place.0.path();
    let manifest = format!(
        "[package]\nname = 'plain'\nedition = '2024'\n\
         [dependencies]\nmacroquad = '0.4'\ntickquad.git = '{}'\n",
        template.url()
    );
    // With a game's profiles and flags, so that the crates which are already checked serve.
    let package = read(Path::new(ROOT), "template/manifests/package.toml");
    let profiles = &package[package.find("\n[profile").unwrap()..];
    // Only xtask uses that crate, and cargo warns of a profile that matches nothing.
    let manifest = manifest + &profiles.replace("\nzopfli", "\n# zopfli");
    fs::create_dir(game.join(".cargo")).unwrap();
    fs::create_dir(game.join("src")).unwrap();
    fs::write(game.join("Cargo.toml"), manifest).unwrap();
    for (from, to) in [
        ("examples/fixed_loop.rs", "src/main.rs"),
        ("Cargo.lock", "Cargo.lock"),
        (".cargo/maths.toml", ".cargo/config.toml"),
    ] {
        fs::copy(Path::new(ROOT).join(from), game.join(to)).unwrap();
    }
    let _turn = BUILDING.lock();
    let printed = run(&mut cargo_command(game, "check"));
    // Cargo reads each Cargo.toml in a git dependency, and complains of any that it cannot use.
    let is_clean = !printed.contains("warning") && !printed.contains("error:");
    assert!(is_clean, "{printed}");
}
