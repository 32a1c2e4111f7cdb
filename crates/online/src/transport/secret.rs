//! A room's code, and the topics and the key that come from it. A broker sees none but the topics.

use super::system;
use crate::link::PeerId;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, aead::Aead};
use hkdf::Hkdf;
use sha2::Sha256;

/// Without I, O, 0 and 1, which get mistaken for each other.
const LETTERS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";

/// Twelve letters, so 60 bits. Whoever sees a topic can try codes against it at leisure.
pub fn fresh_code() -> String {
    let group = || random::<4>().map(|byte| char::from(LETTERS[usize::from(byte) % 32]));
    [group(), group(), group()].map(String::from_iter).join("-")
}

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    system::fill_randomly(&mut bytes);
    bytes
}

/// A code without what a player's typing, or a chat program, may have changed. Any other text stays
/// as it is, so that the rooms `1-12` and `11-2` are two.
fn plain(text: &str) -> String {
    let is_filler = |letter: char| {
        letter.is_whitespace()
            || letter.is_ascii_punctuation()
            // Unicode's dashes, quotation marks and invisible spaces.
            || matches!(letter, '\u{ad}' | '\u{2000}'..='\u{206f}' | '\u{2212}' | '\u{feff}')
    };
    let code = text.replace(is_filler, "").to_ascii_uppercase();
    let is_code = code.len() == 12 && code.bytes().all(|letter| LETTERS.contains(&letter));
    if is_code { code } else { text.into() }
}

/// Who sealed a message, and its number among theirs. The two make its nonce.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub from: PeerId,
    pub number: u64,
}

/// What a topic carries. A broker sends a client its own messages back, so a sender's packets get
/// a topic that only the others subscribe to.
#[derive(Clone, Copy)]
pub enum Topic {
    Greetings,
    From(PeerId),
    To(PeerId),
}

pub struct Secret {
    source: Hkdf<Sha256>,
    cipher: ChaCha20Poly1305,
    next: Stamp,
}

impl Secret {
    pub fn new(game: &str, code: &str) -> Self {
        let salt = format!("tickquad room of {game}");
        let source = Hkdf::new(Some(salt.as_bytes()), plain(code).as_bytes());
        let cipher = ChaCha20Poly1305::new(&derive::<32>(&source, b"key").into());
        // All in a room share the key. With 95 random bits to start from, no nonce comes twice.
        let next = Stamp {
            from: u32::from_le_bytes(random()).max(1),
            number: u64::from_le_bytes(random()) >> 1,
        };
        Self {
            source,
            cipher,
            next,
        }
    }

    pub fn me(&self) -> PeerId {
        self.next.from
    }

    /// It is short, since each packet carries it. Rooms that share one cannot read each other.
    pub fn topic(&self, topic: Topic) -> String {
        let purpose = match topic {
            Topic::Greetings => "greetings".into(),
            Topic::From(peer) => format!("from {peer}"),
            Topic::To(peer) => format!("to {peer}"),
        };
        let name = u64::from_le_bytes(derive(&self.source, purpose.as_bytes()));
        format!("tq/{:010x}", name >> 24)
    }

    /// Encrypts and authenticates, which adds 28 bytes.
    pub fn seal(&mut self, message: &[u8]) -> Vec<u8> {
        let mut nonce = [0; 12];
        nonce[..4].copy_from_slice(&self.next.from.to_le_bytes());
        nonce[4..].copy_from_slice(&self.next.number.to_le_bytes());
        self.next.number += 1;
        let sealed = self.cipher.encrypt(&nonce.into(), message);
        [&nonce[..], &sealed.expect("a message is short")].concat()
    }

    /// Gives `None` for all that was not sealed with this room's key.
    pub fn open(&self, bytes: &[u8]) -> Option<(Stamp, Vec<u8>)> {
        let (nonce, sealed) = bytes.split_first_chunk::<12>()?;
        let message = self.cipher.decrypt(&(*nonce).into(), sealed).ok()?;
        let stamp = Stamp {
            from: u32::from_le_bytes(*nonce.first_chunk()?),
            number: u64::from_le_bytes(*nonce.last_chunk()?),
        };
        Some((stamp, message))
    }
}

fn derive<const N: usize>(source: &Hkdf<Sha256>, purpose: &[u8]) -> [u8; N] {
    let mut bytes = [0; N];
    source.expand(purpose, &mut bytes).expect("N is small");
    bytes
}
