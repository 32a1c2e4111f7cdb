//! Copies of what a write would destroy, named `KEY.REASON-NUMBER`. A higher number is newer.

use std::io;
use tickquad_base::platform::Store;

/// Of one key, for one reason.
const MOST_OF_A_KIND: usize = 5;
const MOST_IN_ALL: usize = 50;

/// Each reason has its own count, so that two busy tabs cannot push out a damaged save.
#[derive(Clone, Copy, Debug)]
pub enum Reason {
    /// The game tried to read it, and could not read it all as it was.
    Unread,
    /// The game never loaded it, or something else wrote it while the game ran.
    Replaced,
}

/// Keeps `bytes` unless there is such a copy already, and drops the oldest copies over the limits.
pub fn keep(store: &Store, key: &str, reason: Reason, bytes: &[u8]) -> io::Result<()> {
    let kind = match reason {
        Reason::Unread => format!("{key}.unread-"),
        Reason::Replaced => format!("{key}.replaced-"),
    };
    let mut copies = Vec::new();
    for name in store.list()?.into_keys() {
        if let Some(number) = number(&name) {
            let newer = copies.partition_point(|&(other, _)| other > number);
            copies.insert(newer, (number, name));
        }
    }
    let is_same = |name| matches!(store.read(name), Ok(Some(copy)) if copy == bytes);
    let mut names = copies.iter().map(|(_, name)| name);
    if names.any(|name| name.starts_with(&kind) && is_same(name)) {
        return Ok(());
    }
    let number = copies.first().map_or(0, |&(newest, _)| u64::from(newest)) + 1;
    store.write(&format!("{kind}{number}"), Some(bytes))?;

    let most_of_kind = (Store::ROOM_FOR_COPIES / bytes.len().max(1)).min(MOST_OF_A_KIND);
    let (mut of_kind, mut in_all) = (1, 1);
    for (_, name) in &copies {
        let is_of_kind = name.starts_with(&kind);
        if in_all >= MOST_IN_ALL || is_of_kind && of_kind >= most_of_kind {
            let _ = store.write(name, None); // one copy too many must not stop a save
        } else {
            of_kind += usize::from(is_of_kind);
            in_all += 1;
        }
    }
    Ok(())
}

fn number(name: &str) -> Option<u32> {
    let (_, number) = (name.split_once(".unread-")).or(name.split_once(".replaced-"))?;
    number.parse().ok()
}
