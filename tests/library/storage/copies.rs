//! Nothing that a game has not read is destroyed, also by a second copy of it.

use super::{Scores, isolated, this_test};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;
use std::{env, fs};
use tickquad::{Saved, Storage};

/// Each file's text, by its name without `.json`.
fn files(folder: &Path) -> BTreeMap<String, String> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let named = |path: &Path| {
        let name = path.file_stem().unwrap().to_str().unwrap();
        (name.into(), fs::read_to_string(path).unwrap())
    };
    paths.map(|path| named(&path)).collect()
}

fn number(n: u32) -> String {
    format!(r#"{{"version":1,"data":{n}}}"#)
}

#[track_caller]
fn write(storage: &mut Storage, key: &str, value: &impl Saved) {
    assert!(storage.save(key, value));
    assert_eq!(storage.flush(), []);
}

#[test]
fn a_save_that_was_read_whole_needs_no_copy() {
    isolated(|folder| {
        for run in 0..3 {
            let mut storage = Storage::open("game");
            let mut seen: HashSet<u32> = storage.load("seen").unwrap_or_default();
            seen.extend(run * 20..run * 20 + 20);
            write(&mut storage, "seen", &seen);
        }
        assert_eq!(Vec::from_iter(files(&folder).keys()), ["seen"]);
    });
}

#[test]
fn a_renamed_field_or_an_older_version_is_copied_first() {
    #[derive(Serialize, Deserialize)]
    struct Hero {
        sword: Option<String>,
    }
    isolated(|folder| {
        let old = r#"{"version":1,"data":[{"weapon":"Dawn"}]}"#;
        fs::write(folder.join("party.json"), old).unwrap();
        fs::write(folder.join("scores.json"), number(7)).unwrap();
        let mut storage = Storage::open("game");
        let party: Vec<Hero> = storage.load("party").unwrap();
        let scores: Scores = storage.load("scores").unwrap();
        write(&mut storage, "party", &party);
        write(&mut storage, "scores", &scores);
        assert_eq!(files(&folder)["party.unread-1"], old);
        assert_eq!(files(&folder)["scores.unread-2"], number(7));
    });
}

#[test]
fn remove_copies_what_the_game_could_not_read_or_never_did() {
    isolated(|folder| {
        let newer = r#"{"version":3,"data":[1]}"#;
        let other_shape = r#"{"version":2,"data":"x"}"#;
        for (key, text) in [("a", newer), ("b", other_shape), ("c", newer)] {
            fs::write(folder.join(format!("{key}.json")), text).unwrap();
        }
        let mut storage = Storage::open("game");
        for key in ["a", "b", "a", "b"] {
            assert!(storage.contains(key) && storage.load::<Scores>(key).is_none());
        }
        assert_eq!(storage.flush().len(), 2, "each is reported once");
        assert!(storage.remove("a") && storage.remove("b") && storage.remove("c"));
        write(&mut storage, "a", &Scores(vec![]));
        let expected = [
            ("a", r#"{"version":2,"data":[]}"#),
            ("a.unread-1", newer),
            ("b.unread-2", other_shape),
            ("c.replaced-3", newer),
        ];
        let expected = expected.map(|(name, text)| (name.into(), text.into()));
        assert_eq!(files(&folder), expected.into());
    });
}

#[test]
fn a_second_copy_hears_of_a_save_and_keeps_it_when_it_saves_over_it() {
    isolated(|folder| {
        let [mut a, mut b] = [Storage::open("game"), Storage::open("game")];
        write(&mut a, "best", &17_u32);
        write(&mut b, "best", &22_u32); // before it could hear
        assert_eq!(files(&folder)["best.replaced-1"], number(17));

        assert!(a.flush().is_empty() && a.changed_elsewhere("Best"));
        assert!(!a.changed_elsewhere("other") && a.load("best") == Some(22));
        write(&mut a, "best", &5_u32);
        assert!(!a.changed_elsewhere("best"));
        assert_eq!(files(&folder)["best.replaced-2"], number(22));

        assert!(a.remove("best") && a.flush().is_empty() && b.flush().is_empty());
        assert!(b.changed_elsewhere("best") && !b.contains("best"));

        fs::rename(
            folder.join("best.replaced-1.json"),
            folder.join("best.json"),
        )
        .unwrap();
        assert_eq!(Storage::open("game").load("best"), Some(17));
    });
}

#[test]
fn a_newer_save_that_has_not_been_heard_of_is_not_replaced() {
    isolated(|folder| {
        let mut old = Storage::open("game");
        write(&mut Storage::open("game"), "s", &Scores(vec![1.0]));
        assert!(old.save("s", &4_u32));
        assert!(old.flush()[0].message().contains("newer version"));
        assert!(old.write_failed() && old.changed_elsewhere("s"));
        assert_eq!(Storage::open("game").load("s"), Some(Scores(vec![1.0])));
        assert_eq!(files(&folder)["s.replaced-1"], number(4));
    });
}

#[test]
fn only_the_newest_copies_are_kept() {
    isolated(|folder| {
        fs::write(folder.join("s.json"), "{damaged").unwrap();
        let mut first = Storage::open("game");
        assert!(first.load::<u32>("s").is_none() && first.save("s", &0_u32));
        first.flush();
        for n in 1..=12_u32 {
            write(&mut Storage::open("game"), "s", &n);
        }
        let mut expected = Vec::from_iter((7..=12).map(number));
        expected.push("{damaged".into());
        let kept = HashSet::<_>::from_iter(files(&folder).into_values());
        assert_eq!(kept, HashSet::from_iter(expected));

        let keys = Vec::from_iter((0..60).map(|n| format!("run{n:02}")));
        for key in &keys {
            fs::write(folder.join(format!("{key}.json")), number(1)).unwrap();
        }
        let mut storage = Storage::open("game");
        assert!(keys.iter().all(|key| storage.remove(key)) && storage.flush().is_empty());
        let files = files(&folder);
        assert_eq!(files.len(), 1 + 50);
        assert!(files.contains_key("run59.replaced-73"));
    });
}

#[test]
fn two_processes_that_write_at_the_same_moment_lose_nothing() {
    const ROUNDS: u32 = 30;
    if let Ok(player) = env::var("PLAYER") {
        let (mut storage, player) = (Storage::open("game"), player.parse::<u32>().unwrap());
        println!("ready");
        for key in std::io::stdin().lines() {
            write(&mut storage, &key.unwrap(), &player);
            println!("ready");
        }
        return;
    }
    let data = tempfile::tempdir().unwrap();
    let mut players = ["1", "2"].map(|player| {
        let mut command = this_test(data.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.env("PLAYER", player).spawn().unwrap();
        (BufReader::new(child.stdout.take().unwrap()).lines(), child)
    });
    for round in 0..ROUNDS {
        for (lines, _) in &mut players {
            assert!(lines.any(|line| line.unwrap().ends_with("ready")));
        }
        for (_, child) in &mut players {
            writeln!(child.stdin.as_mut().unwrap(), "round{round}").unwrap();
        }
    }
    for (_, child) in &mut players {
        assert!(child.wait().unwrap().success());
    }
    let files = files(&data.path().join("game"));
    for round in 0..ROUNDS {
        let key = format!("round{round}");
        let is_of_round = |name: &str| name.split('.').next() == Some(&key);
        let of_round = files.iter().filter(|(name, _)| is_of_round(name));
        let mut texts = Vec::from_iter(of_round.map(|(_, text)| text.clone()));
        texts.sort();
        assert_eq!(texts, [number(1), number(2)], "{key}");
    }
}
