//! Real files, so each test runs again in a child process whose data folder is a temporary one.
#![cfg(target_os = "linux")]

use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, time::Duration};
use tickquad::{OldSave, Result, Rng, Saved, Storage};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Scores(Vec<f32>);

impl Saved for Scores {
    const VERSION: u32 = 2;

    fn migrate(old: &OldSave) -> Result<Self> {
        assert_eq!(old.version(), 1);
        Ok(Self(vec![old.read()?]))
    }
}

fn this_test(data: &Path) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([
        "--exact",
        "--nocapture",
        std::thread::current().name().unwrap(),
    ]);
    command.env("XDG_DATA_HOME", data).env("IN_CHILD", "1");
    command
}

/// Runs `test` with the game's data folder.
fn isolated(test: impl FnOnce(PathBuf)) {
    if env::var_os("IN_CHILD").is_some() {
        let folder = PathBuf::from(env::var_os("XDG_DATA_HOME").unwrap()).join("game");
        fs::create_dir_all(&folder).unwrap();
        return test(folder);
    }
    let data = tempfile::tempdir().unwrap();
    let output = this_test(data.path()).output().unwrap();
    let passed = String::from_utf8_lossy(&output.stdout).contains("1 passed");
    assert!(passed, "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn an_old_save_migrates_however_it_was_resaved() {
    isolated(|folder| {
        fs::write(
            folder.join("s.json"),
            "\u{feff}{\r\n\"data\": 7,\r\n\"version\": 1}\r\n",
        )
        .unwrap();
        let mut storage = Storage::open("game");
        assert_eq!(storage.load("s"), Some(Scores(vec![7.0])));
        assert!(storage.save("s", &Scores(vec![0.1])) && storage.flush().is_empty());
        assert_eq!(
            fs::read(folder.join("s.json")).unwrap(),
            br#"{"version":2,"data":[0.1]}"#
        );
        assert!(storage.save("bestTime", &7_u32) && storage.flush().is_empty());
        assert_eq!(Storage::open("game").load("bestTime"), Some(7_u32));
        assert_eq!(Storage::open("other").load::<Scores>("s"), None);
    });
}

#[test]
fn a_corrupt_save_is_reported_and_kept() {
    isolated(|folder| {
        let broken: [&[u8]; 3] = [
            b"{\"version\":2,\"da",
            b"\xff\xfe",
            br#"{"version":2,"data":"x"}"#,
        ];
        for bytes in broken {
            fs::write(folder.join("s.json"), bytes).unwrap();
            let mut storage = Storage::open("game");
            assert_eq!(storage.load::<Scores>("s"), None);
            assert!(
                storage.flush()[0]
                    .to_string()
                    .starts_with("s.json: cannot be read")
            );
            assert!(storage.save("s", &Scores(vec![])) && storage.save("s", &Scores(vec![1.0])));
            assert_eq!(storage.flush(), []);
            assert_eq!(Storage::open("game").load("s"), Some(Scores(vec![1.0])));
        }
        let files = fs::read_dir(folder)
            .unwrap()
            .map(|file| fs::read(file.unwrap().path()).unwrap());
        assert_eq!(files.filter(|file| broken.contains(&&**file)).count(), 3);
    });
}

#[test]
fn a_newer_save_is_reported_and_never_saved_over() {
    isolated(|folder| {
        let newer = r#"{"version":3,"data":[1]}"#;
        fs::write(folder.join("s.json"), newer).unwrap();
        let mut storage = Storage::open("game");
        assert!(!storage.save("s", &Scores(vec![])) && storage.load::<Scores>("s").is_none());
        assert!(storage.flush()[0].message().contains("newer version"));
        assert_eq!(fs::read_to_string(folder.join("s.json")).unwrap(), newer);
    });
}

#[test]
fn what_cannot_be_saved_is_a_message_and_keeps_the_last_save() {
    isolated(|folder| {
        let mut storage = Storage::open("game");
        assert!(storage.save("s", &Scores(vec![1.0])) && storage.flush().is_empty());
        assert!(!storage.save("s", &Scores(vec![f32::NAN])));
        assert!(!storage.save("../s", &Scores(vec![])));
        std::os::unix::fs::symlink("/dev/full", folder.join("s.json.partial")).unwrap();
        storage.save("s", &Scores(vec![2.0]));
        let problems = storage.flush();
        assert!(
            problems.len() == 3 && problems[2].message().contains("No space"),
            "{problems:?}"
        );
        assert_eq!(Storage::open("game").load("s"), Some(Scores(vec![1.0])));
    });
}

#[test]
fn two_hundred_kills_never_lose_the_previous_save() {
    const LEN: usize = 3000;
    if env::var_os("IN_CHILD").is_some() {
        let mut storage = Storage::open("game");
        for round in 0..100_000 {
            storage.save("s", &Scores(vec![round as f32; LEN]));
            assert_eq!(storage.flush(), []);
            println!("saved");
        }
    }
    let (data, mut rng) = (tempfile::tempdir().unwrap(), Rng::new(1));
    let partial = data.path().join("game/s.json.partial");
    let mut killed_mid_write = 0;
    for kill in 0..200 {
        let mut child = this_test(data.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        match kill % 2 {
            0 => std::thread::sleep(Duration::from_micros(rng.range(0..8000) as u64)),
            _ => drop((0..100_000).find(|_| partial.exists())), // aim at the write itself
        }
        child.kill().unwrap();
        child.wait().unwrap();
        killed_mid_write += u32::from(partial.exists());
        let file = fs::read(data.path().join("game/s.json")).unwrap();
        let document: serde_json::Value = serde_json::from_slice(&file).unwrap();
        assert_eq!(document["data"].as_array().unwrap().len(), LEN);
    }
    assert!(killed_mid_write > 0, "no kill landed within a write");
}
