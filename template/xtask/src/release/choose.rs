//! Which files of `assets/` and `web/` go into a package.

use crate::{
    files,
    project::{Project, Settings, parts},
};
use anyhow::{Result, ensure};
use std::{collections::BTreeSet, fs::File, io::Read, path::Path};

/// How the names end of what editors and file managers leave behind, and of painters' originals.
const LEFTOVERS: &str = ".bak .backup .old .orig .rej .swp .swo .tmp .partial .autosave \
    thumbs.db desktop.ini :zone.identifier .psd .psb .xcf .kra .clip .blend .blend1";
/// A game may load these, but a page has no use for them.
const NOT_FOR_A_PAGE: &str = ".ase .aseprite .replay";

/// The names in a folder.
pub struct Choice {
    pub taken: BTreeSet<String>,
    pub left: Vec<String>,
}

/// From `assets/`, the files that the game `read`. From `web/`, all that a page could use. From
/// both, those that `ship` names.
pub fn files(
    project: &Project,
    settings: &Settings,
    read: &BTreeSet<String>,
) -> Result<(Choice, Choice)> {
    let web = project.root.join("web");
    let assets = Folder::new(&settings.assets, &project.root, is_leftover);
    let web = Folder::new(&web, &project.root, is_not_for_a_page);

    let (mut from_assets, mut from_web) = (read.clone(), BTreeSet::from_iter(web.pick(&[])));
    from_web.extend(web.pick(&parts("index.html")));
    for name in &settings.ship {
        let named = parts(name);
        let in_web = named.strip_prefix(&parts("web")[..]);
        ensure!(
            assets.has(&named) || in_web.is_some_and(|named| web.has(named)),
            "game.toml: `ship` names {name:?}, which is not in the assets folder. A name there \
             has no `assets/` before it"
        );
        from_assets.extend(assets.pick(&named));
        from_web.extend(in_web.into_iter().flat_map(|named| web.pick(named)));
    }
    Ok((assets.split(&from_assets), web.split(&from_web)))
}

struct Folder<'a> {
    path: &'a Path,
    project: &'a Path,
    names: Vec<String>,
    is_unwanted: fn(&Path) -> bool,
}

impl<'a> Folder<'a> {
    fn new(path: &'a Path, project: &'a Path, is_unwanted: fn(&Path) -> bool) -> Self {
        Self {
            path,
            project,
            names: tickquad_embed::files(path).flatten().collect(),
            is_unwanted,
        }
    }

    fn has(&self, named: &[String]) -> bool {
        self.names.iter().any(|name| parts(name).starts_with(named))
    }

    /// The file of this name, whatever it is. Or the files in the folder of this name, but for the
    /// unwanted and those that a further link brings in from outside the project.
    fn pick(&self, named: &[String]) -> Vec<String> {
        let is_picked = |name: &&String| {
            let Some(depth) = parts(name).strip_prefix(named).map(<[_]>::len) else {
                return false;
            };
            let path = self.path.join(name);
            let folder = path.ancestors().nth(depth).unwrap_or(self.path);
            let is_ours = || lies_in(&path, folder) || lies_in(&path, self.project);
            depth == 0 || !(self.is_unwanted)(&path) && is_ours()
        };
        self.names.iter().filter(is_picked).cloned().collect()
    }

    fn split(self, wanted: &BTreeSet<String>) -> Choice {
        let (taken, left): (Vec<_>, _) =
            (self.names.into_iter()).partition(|it| wanted.contains(it));
        Choice {
            taken: BTreeSet::from_iter(taken),
            left,
        }
    }
}

/// Whether it does once every link is followed.
fn lies_in(path: &Path, folder: &Path) -> bool {
    let real = path.canonicalize().ok().zip(folder.canonicalize().ok());
    real.is_some_and(|(path, folder)| path.starts_with(folder))
}

fn is_leftover(path: &Path) -> bool {
    files::is_scratch(path) || ends_in(path, LEFTOVERS)
}

fn is_not_for_a_page(path: &Path) -> bool {
    is_leftover(path) || ends_in(path, NOT_FOR_A_PAGE) || is_replay(path)
}

fn ends_in(path: &Path, endings: &str) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    endings.split(' ').any(|ending| name.ends_with(ending))
}

/// `--record` takes any name.
fn is_replay(path: &Path) -> bool {
    const START: [u8; 16] = *b"tickquad replay ";
    let mut start = [0; START.len()];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == START
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::fs::symlink;

    /// What is taken from `assets/` and from `web/`, when the game reads `hero.png` and `far.png`.
    fn taken(ship: &[&str]) -> Result<[String; 2]> {
        let top = tempfile::tempdir().unwrap();
        let game = top.path().join("game");
        let (project, mut settings) = crate::project::tests::game(&game);
        settings.ship = ship.iter().map(|&name| name.into()).collect();
        let names = "assets/hero.png assets/hero.psd assets/notes.txt assets/Le\u{301}vels/1.txt \
            assets/Le\u{301}vels/1.txt.BAK assets/Le\u{301}vels/Thumbs.db web/index.html \
            web/index.html~ web/old.replay web/art/cover.png web/art/cover.aseprite LICENSE \
            ../home/diary.txt";
        for name in names.split(' ') {
            files::write(&game.join(name), b"").unwrap();
        }
        files::write(&game.join("web/r"), b"tickquad replay 2\n").unwrap();
        for (link, to) in [
            ("assets/far.png", "../home/diary.txt"),
            ("assets/home", "../home"),
            ("assets/Le\u{301}vels/home", "../home"),
            ("assets/nowhere", "gone"),
            ("web/home", "../home"),
            ("web/licence", "LICENSE"),
        ] {
            symlink(game.join(to), game.join(link)).unwrap();
        }
        let read = ["hero.png", "far.png"].map(String::from).into();
        let (assets, web) = files(&project, &settings, &read)?;
        assert_eq!(assets.taken.len() + assets.left.len(), 10);
        Ok([assets, web].map(|choice| Vec::from_iter(choice.taken).join(" ")))
    }

    #[test]
    fn nothing_private_is_taken() {
        let expected = ["far.png hero.png", "art/cover.png index.html licence"];
        assert_eq!(taken(&[]).unwrap(), expected);
    }

    #[test]
    fn a_named_folder_brings_no_leftovers_and_follows_no_further_link() {
        let [assets, _] = taken(&["lévels\\"]).unwrap();
        assert_eq!(assets, "Le\u{301}vels/1.txt far.png hero.png");
        let [assets, _] = taken(&["."]).unwrap();
        assert_eq!(
            assets,
            "Le\u{301}vels/1.txt an icon.png far.png hero.png notes.txt"
        );
    }

    #[test]
    fn what_is_named_itself_is_taken() {
        let [assets, web] = taken(&["HERO.psd", "home", "web/r", "web/home"]).unwrap();
        assert_eq!(assets, "far.png hero.png hero.psd home/diary.txt");
        assert_eq!(web, "art/cover.png home/diary.txt index.html licence r");
    }

    #[test]
    fn a_name_that_fits_nothing_is_refused() {
        for name in ["assets/notes.txt", "note", "../LICENSE", "web/gone"] {
            let error = taken(&[name]).unwrap_err().to_string();
            assert!(error.contains(&format!("`ship` names {name:?}")), "{error}");
        }
    }
}
