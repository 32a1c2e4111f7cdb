//! Each sound as last saved. The state may hold an older one, after a reload or a rewind.

use crate::output::order::{Clip, Kind, Source};
use crate::sound::Sound;
use std::collections::BTreeMap;
use tickquad_base::error::Error;

#[derive(Default)]
pub struct Library {
    entries: BTreeMap<String, Entry>,
    last_id: u32,
}

pub struct Entry {
    pub sound: Sound,
    /// Changes when the file is saved.
    pub id: u32,
    is_damage_told: bool,
}

impl Library {
    /// Holds `sounds` in place of all that it had, and returns them with the shortest first.
    pub fn load(&mut self, sounds: &[Sound]) -> Vec<Source> {
        let is_unchanged = |entry: &Entry| sounds.iter().any(|sound| sound.is(&entry.sound));
        self.entries.retain(|_, entry| is_unchanged(entry));
        let mut sources = BTreeMap::new();
        for sound in sounds {
            let entry = self.newest(sound);
            let rank = (entry.sound.length_at(1000) as u64, entry.id);
            sources.insert(rank, entry.source(Kind::Effect));
        }
        sources.into_values().collect()
    }

    /// What goes by the name of `sound`.
    pub fn newest(&mut self, sound: &Sound) -> &Entry {
        if !self.entries.contains_key(sound.name()) {
            self.last_id += 1;
            let entry = Entry {
                sound: sound.clone(),
                id: self.last_id,
                is_damage_told: false,
            };
            self.entries.insert(sound.name().into(), entry);
        }
        &self.entries[sound.name()]
    }

    /// A sound that has turned out to be damaged. Each is told once.
    pub fn next_problem(&mut self) -> Option<Error> {
        let mut untold = self.entries.values_mut().filter(|it| !it.is_damage_told);
        untold.find_map(|it| it.sound.damage().inspect(|_| it.is_damage_told = true))
    }
}

impl Entry {
    pub fn source(&self, kind: Kind) -> Source {
        let (header, looped) = (self.sound.header(), self.sound.looped());
        let clip = Clip {
            id: self.id,
            rate: header.rate,
            frames: header.frames,
            looped: (looped.start, looped.end),
        };
        let looped = (kind == Kind::Loop).then_some(looped);
        Source {
            chunks: self.sound.chunks(0.0, looped),
            kind,
            clip: Some(clip),
        }
    }
}
