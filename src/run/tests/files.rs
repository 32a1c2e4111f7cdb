//! The size of replay files, and what is refused.

use super::*;
use tickquad_base::platform;

fn refusal(bytes: &[u8]) -> String {
    replaying(CONFIG, bytes).err().unwrap().message().into()
}

#[test]
fn a_replay_over_64_mib_opens() {
    let long = Replay {
        ticks: 17_000_000 * 60,
        checks: vec![0; 17_000_000],
        ..Replay::default()
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    platform::write_kept(file.path(), &long.encode()).unwrap();
    let bytes = platform::read_replay(file.path()).unwrap();
    assert!(bytes.len() > 64 << 20 && Replay::decode("r", &bytes).unwrap() == long);
}

#[test]
fn bad_files_are_refused_with_the_reason() {
    let recording = monkey(300).simulation.replay_file();
    let good = Replay::decode("r", &recording).unwrap();
    for len in 16..recording.len() {
        let error = Replay::decode("r", &recording[..len]).unwrap_err();
        assert_eq!(error.message(), "the replay is truncated or damaged");
    }
    assert_eq!(refusal(b"\x89PNG"), "this is not a tickquad replay");
    assert!(refusal(b"tickquad replay 99\n").contains("newer format 99"));
    assert!(
        refusal(
            &Replay {
                game: "other".into(),
                ..good.clone()
            }
            .encode()
        )
        .contains("of `other`")
    );
    assert!(
        refusal(
            &Replay {
                ticks: u64::MAX,
                ..good.clone()
            }
            .encode()
        )
        .contains("absurd")
    );
    assert!(
        refusal(
            &Replay {
                ticks: 900_000_000,
                ..good
            }
            .encode()
        )
        .contains("damaged")
    );
}
