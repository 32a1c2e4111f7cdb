//! Decoding each file once: for all that share it, and across reloads.

use super::Assets;
use super::cache::{Entry, Sources};
use crate::error::Result;
use std::any::TypeId;
use std::rc::Rc;

impl Assets {
    /// What `decode` makes of the file `name`, made once until a file that it looked at changes.
    /// `T` should be cheap to clone.
    #[doc(hidden)]
    pub fn cached<T: Clone + 'static>(
        &self,
        name: &str,
        decode: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let key = (TypeId::of::<T>(), self.key(name));
        if let Some(value) = self
            .reuse(&key)
            .as_ref()
            .and_then(|entry| entry.value.downcast_ref::<T>())
        {
            return Ok(value.clone());
        }
        self.cache.open.borrow_mut().push(Sources::new());
        let value = decode();
        let sources = self.cache.open.borrow_mut().pop().unwrap_or_default();
        let entry = Entry {
            value: Box::new(value.clone()?),
            sources,
        };
        self.cache.entries.borrow_mut().insert(key, Rc::new(entry));
        value
    }

    /// An entry, whose files now count as read.
    fn reuse(&self, key: &(TypeId, String)) -> Option<Rc<Entry>> {
        let entry = self.cache.entries.borrow().get(key)?.clone();
        for (name, &(stamp, checksum)) in &entry.sources {
            match checksum {
                Some(checksum) => self.note_read(name, stamp, checksum),
                None => self.cache.note(name, stamp, None),
            }
        }
        Some(entry)
    }

    /// Every `T` that is [cached](Self::cached).
    #[doc(hidden)]
    pub fn all_cached<T: Clone + 'static>(&self) -> Vec<T> {
        let entries = self.cache.entries.borrow();
        let values = entries
            .values()
            .filter_map(|entry| entry.value.downcast_ref());
        values.cloned().collect()
    }

    /// Takes over what `earlier` decoded from files that have not changed since.
    #[doc(hidden)]
    pub fn reusing(self, earlier: &Self) -> Self {
        let mut entries = earlier.cache.entries.borrow().clone();
        entries.retain(|_, entry| {
            let mut sources = entry.sources.iter();
            sources.all(|(name, &(stamp, _))| self.stamp(name) == stamp)
        });
        self.cache.entries.replace(entries);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    /// A file's text, after that of the file which its first line names, if that exists.
    fn load(assets: &Assets, name: &str) -> Rc<String> {
        let decode = || {
            let text = assets.text(name)?;
            let included = assets.exists(&text).then(|| load(assets, &text));
            Ok(Rc::new(format!("{}{text}", included.unwrap_or_default())))
        };
        assets.cached(name, decode).unwrap()
    }

    #[test]
    fn a_reload_decodes_only_what_changed_and_what_depends_on_that() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
        for (name, text) in [
            ("map", "tiles"),
            ("tiles", "old"),
            ("same", "x"),
            ("waits", "late"),
        ] {
            write(name, text);
        }
        let before = Assets::folder(&folder);
        let [_, _, same, _] = ["tiles", "map", "same", "waits"].map(|name| load(&before, name));
        write("tiles", "newer");
        write("late", "!");

        let after = Assets::folder(&folder).reusing(&before);
        assert!(Rc::ptr_eq(&load(&after, "SAME"), &same));
        assert_eq!(
            after.checksums(),
            [("same".into(), crc32fast::hash(b"x"))].into()
        );
        assert_eq!(*load(&after, "map"), "newertiles");
        assert_eq!(*load(&after, "waits"), "!late");
    }
}
