//! Real files, so each test runs again in a child process whose data folder is a temporary one.
#![cfg(target_os = "linux")]

mod copies;
mod values;

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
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
        let aside = folder.with_extension("aside");
        fs::rename(&folder, &aside).unwrap();
        fs::write(&folder, "a file where the folder should be").unwrap();
        storage.save("s", &Scores(vec![2.0]));
        let problems = storage.flush();
        assert!(
            problems.len() == 3 && problems[2].message().contains("cannot be written"),
            "{problems:?}"
        );
        assert!(storage.write_failed());
        fs::remove_file(&folder).unwrap();
        fs::rename(&aside, &folder).unwrap();
        assert_eq!(Storage::open("game").load("s"), Some(Scores(vec![1.0])));
    });
}

#[test]
fn a_failed_write_is_tried_until_it_lands_and_at_the_end() {
    isolated(|folder| {
        let mut storage = Storage::open("game");
        let [s, t] = ["s.json", "t.json"].map(|name| folder.join(name));
        fs::create_dir(&s).unwrap();
        assert!(storage.save("s", &1) && storage.flush().len() == 1);
        assert!(storage.save("other", &2) && storage.flush().is_empty());
        assert!(storage.write_failed() && storage.load("s") == Some(1));
        fs::remove_dir(&s).unwrap();
        assert!(storage.flush().is_empty() && !storage.write_failed());
        assert_eq!(Storage::open("game").load("s"), Some(1));

        fs::create_dir(&t).unwrap();
        assert!(storage.save("t", &3) && storage.flush().len() == 1);
        fs::remove_dir(&t).unwrap();
        drop(storage);
        assert_eq!(Storage::open("game").load("t"), Some(3));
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
    let files = || fs::read_dir(data.path().join("game")).map_or(1, Iterator::count);
    let mut killed_mid_write = 0;
    for kill in 0..200 {
        let before = files();
        let mut child = this_test(data.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        match kill % 2 {
            0 => std::thread::sleep(Duration::from_micros(rng.range(0..8000) as u64)),
            _ => drop((0..100_000).find(|_| files() > before)), // aim at the write itself
        }
        child.kill().unwrap();
        child.wait().unwrap();
        killed_mid_write += u32::from(files() > before);
        let file = fs::read(data.path().join("game/s.json")).unwrap();
        let document: serde_json::Value = serde_json::from_slice(&file).unwrap();
        assert_eq!(document["data"].as_array().unwrap().len(), LEN);
    }
    assert!(killed_mid_write > 0, "no kill landed within a write");
}

#[test]
fn a_half_written_file_is_cleared_away_once_it_is_old() {
    isolated(|folder| {
        let [old, new] = ["s.json.1.partial", "s.json.2.partial"].map(|name| folder.join(name));
        fs::write(&new, "").unwrap();
        fs::File::create(&old)
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
        Storage::open("game");
        assert!(!old.exists() && new.exists());
    });
}

#[test]
fn a_save_can_be_removed_and_a_damaged_one_is_kept_aside() {
    isolated(|folder| {
        fs::write(folder.join("broken.json"), "{oops").unwrap();
        let mut storage = Storage::open("game");
        assert!(storage.save("s", &1) && storage.flush().is_empty());
        assert!(storage.save("never-written", &1) && storage.remove("never-written"));
        assert!(storage.remove("S") && storage.remove("broken") && !storage.remove("../s"));
        assert_eq!((storage.load::<i32>("s"), storage.flush()), (None, vec![]));
        let left = fs::read_dir(folder)
            .unwrap()
            .map(|file| fs::read(file.unwrap().path()).unwrap());
        assert_eq!(Vec::from_iter(left), [b"{oops"]);
    });
}

#[test]
fn keys_are_written_as_plain_json_has_them_where_it_can() {
    isolated(|folder| {
        type Maps = Option<(
            BTreeMap<i32, u8>,
            BTreeMap<String, u8>,
            BTreeMap<(i8, i8), u8>,
        )>;
        let maps: Maps = Some((
            [(-1, 0)].into(),
            [("[1]".into(), 0)].into(),
            [((3, 4), 0)].into(),
        ));
        let text = r#"{"version":1,"data":[{"-1":0},{"[1]":0},{"[3,4]":0}]}"#;
        fs::write(folder.join("old.json"), text).unwrap();
        let mut storage = Storage::open("game");
        assert!(storage.save("new", &maps) && storage.flush().is_empty());
        assert_eq!(fs::read_to_string(folder.join("new.json")).unwrap(), text);
        assert_eq!(storage.load("old"), Some(maps));
    });
}
