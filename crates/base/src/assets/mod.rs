//! A game's files, found the same way on disk and inside the executable.

mod cache;
mod csv_file;
mod name;
mod patch;
mod reuse;
mod shipping;
mod toml_file;

pub use csv_file::Csv;
pub use patch::Patch;
pub(crate) use shipping::Shipping;
#[doc(hidden)]
pub use tickquad_decode as decode;
pub use toml::Spanned;
pub use toml_file::Toml;

use crate::error::{Error, Result};
use crate::platform::{self, Stamp};
use cache::Cache;
use decode::Decoders;
use name::Names;
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::task::Poll;
use tickquad_embed::text::{self, Mistake};

/// Something made from a file, without a window. Implement it for formats of your own.
pub trait Asset: Sized {
    /// Reads the file `name`, and any files it refers to, from `assets`.
    fn load(assets: &Assets, name: &str) -> Result<Self>;
}

/// The files of an `assets` folder.
///
/// Names are relative to the folder. On every platform `/` and `\` both separate, `..` works,
/// letter case does not matter, and files whose name starts with a dot are left out.
pub struct Assets {
    source: Source,
    names: Names,
    cache: Cache,
    shipping: Shipping,
    /// Whether each `load` first returns to the executor. Only the runner's may be woken for
    /// that: macroquad's panics when it is, and others hang when they are not.
    pauses: bool,
    /// A checksum of each file read, for the progress bar and for replays.
    read: RefCell<BTreeMap<String, u32>>,
    /// Ticks a second, for files that give times in milliseconds.
    #[doc(hidden)]
    pub tick_rate: u32,
    #[doc(hidden)]
    pub decoders: Decoders,
}

pub enum Source {
    Folder(PathBuf),
    Anywhere(PathBuf),
    Embedded(&'static [(&'static str, &'static [u8])]),
    Patched(Box<Assets>, Patch),
}

enum Place {
    Memory(&'static [u8]),
    Disk(PathBuf),
    Patch(std::rc::Rc<[u8]>),
}

impl Assets {
    /// The files below `folder`.
    pub fn folder(folder: impl AsRef<Path>) -> Self {
        Self::new(Source::Folder(folder.as_ref().into()), Decoders::ALL)
    }

    /// Files compiled into the program, as pairs of name and `include_bytes!`.
    pub fn embedded(files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self::new(Source::Embedded(files), Decoders::ALL)
    }

    /// Any file on disk, by its exact path from `folder`. For tools: a game that reaches
    /// outside its own folder cannot be shipped.
    pub fn anywhere(folder: impl AsRef<Path>) -> Self {
        Self::new(Source::Anywhere(folder.as_ref().into()), Decoders::ALL)
    }

    pub(crate) fn new(source: Source, decoders: Decoders) -> Self {
        let names = match &source {
            Source::Folder(folder) => platform::list_files(folder),
            Source::Embedded(files) => files.iter().map(|&(name, _)| name.into()).collect(),
            Source::Anywhere(_) => Vec::new(),
            Source::Patched(assets, patch) => assets.names_under(patch),
        };
        Self {
            source,
            names: Names::new(names),
            cache: Cache::default(),
            shipping: Shipping::default(),
            pauses: false,
            read: RefCell::default(),
            tick_rate: 60,
            decoders,
        }
    }

    /// Loads `name` as whatever type is asked for, letting the runner's progress screen draw
    /// first. Elsewhere it is ready at once, on any executor; [`Asset::load`] needs none.
    pub async fn load<T: Asset>(&self, name: &str) -> Result<T> {
        let mut waited = !self.pauses;
        std::future::poll_fn(|context| {
            if std::mem::replace(&mut waited, true) {
                return Poll::Ready(());
            }
            context.waker().wake_by_ref();
            Poll::Pending
        })
        .await;
        T::load(self, name)
    }

    /// Loads every file directly in `folder` that ends in `.extension`. The keys are the file
    /// names without the extension, [folded](Self::fold) to lower case.
    pub async fn load_all<T: Asset>(
        &self,
        folder: &str,
        extension: &str,
    ) -> Result<BTreeMap<String, T>> {
        let mut all = BTreeMap::new();
        for (stem, name) in self.names.list(folder, extension) {
            all.insert(stem, self.load(name).await?);
        }
        Ok(all)
    }

    /// One spelling for names that differ in letter case, or in how their accents are stored.
    pub fn fold(name: &str) -> String {
        name::fold(name)
    }

    /// The name of every file. A game that calls this ships all of these names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        (self.names.all().iter()).for_each(|name| self.shipping.log("seen", name));
        self.names.all().iter().map(String::as_str)
    }

    /// Whether there is a file of this name.
    pub fn exists(&self, name: &str) -> bool {
        let stamp = self.stamp(name);
        self.cache.note(name, stamp, None);
        if stamp.is_some() {
            self.shipping.note("seen", &self.key(name));
        }
        stamp.is_some()
    }

    /// A file's contents, up to 256 MiB.
    pub fn bytes(&self, name: &str) -> Result<Cow<'static, [u8]>> {
        // Before reading, so that a save in between counts as a change.
        let stamp = self.stamp(name);
        self.cache.note(name, stamp, None);
        (self.shipping).check(name, stamp.map(|_| self.key(name)).as_deref())?;
        let bytes = match self.locate(name)? {
            Place::Memory(bytes) => Cow::Borrowed(bytes),
            Place::Disk(path) => platform::read_file(name, &path)?.into(),
            Place::Patch(bytes) => bytes.to_vec().into(),
        };
        self.shipping.note("read", &self.key(name));
        self.note_read(name, stamp, crc32fast::hash(&bytes));
        Ok(bytes)
    }

    /// A UTF-8 file's text, without a byte order mark and with `\n` ending each line.
    /// A file with NUL bytes is refused.
    pub fn text(&self, name: &str) -> Result<String> {
        text::decode(&self.bytes(name)?).map_err(|mistake| error_in(name, mistake))
    }

    fn locate(&self, name: &str) -> Result<Place> {
        Ok(match &self.source {
            Source::Embedded(files) => Place::Memory(files[self.names.find(name)?].1),
            Source::Folder(folder) if self.names.all().is_empty() && !folder.is_dir() => {
                let why = format!(
                    "no such file in the assets folder, since there is no folder `{}` here. A page \
                     or a packed game has its files inside it, in `tickquad::config!().assets()`",
                    folder.display()
                );
                return Err(Error::new(name, why));
            }
            Source::Folder(folder) => {
                Place::Disk(folder.join(&self.names.all()[self.names.find(name)?]))
            }
            Source::Anywhere(folder) => Place::Disk(folder.join(name.replace('\\', "/"))),
            Source::Patched(assets, patch) => {
                assets.locate_under(patch, &self.names.all()[self.names.find(name)?])?
            }
        })
    }

    /// What changes when the file does, or `None` if there is no such file.
    fn stamp(&self, name: &str) -> Option<Stamp> {
        // Not `locate` alone, whose message for a missing file looks at every name.
        if !matches!(self.source, Source::Anywhere(_)) {
            self.names.position(name)?;
        }
        match self.locate(name).ok()? {
            Place::Memory(_) => Some(Stamp::default()),
            Place::Disk(path) => platform::stamp(&path),
            Place::Patch(bytes) => Some((1 + u64::from(crc32fast::hash(&bytes)), None)),
        }
    }

    fn note_read(&self, name: &str, stamp: Option<Stamp>, checksum: u32) {
        self.cache.note(name, stamp, Some(checksum));
        self.read.borrow_mut().insert(self.key(name), checksum);
    }

    /// One spelling for all the names of a file.
    fn key(&self, name: &str) -> String {
        let index = self.names.position(name);
        index.map_or(name, |index| &self.names.all()[index]).into()
    }

    pub(crate) fn shipped(self, shipping: Shipping) -> Self {
        Self { shipping, ..self }
    }

    /// Makes room between files for a progress screen.
    #[doc(hidden)]
    pub fn pausing(mut self) -> Self {
        self.pauses = true;
        self
    }

    /// The share of the files that has been read.
    #[doc(hidden)]
    pub fn progress(&self) -> f32 {
        self.read.borrow().len() as f32 / self.names.all().len().max(1) as f32
    }

    #[doc(hidden)]
    pub fn checksums(&self) -> BTreeMap<String, u32> {
        self.read.borrow().clone()
    }
}

impl Asset for String {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.text(name)
    }
}

impl Asset for Vec<u8> {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        Ok(assets.bytes(name)?.into_owned())
    }
}

fn error_in(file: &str, mistake: Mistake) -> Error {
    let error = Error::new(file, mistake.message);
    mistake.line.into_iter().fold(error, Error::at_line)
}
