//! The files that hold one editor's recovery copy.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use gridwright_formats::{FileError, Format, ReadOptions, load_bytes, save_text};

use crate::document::{Document, Snapshot, Source};

/// A copy of the pack, and a note that says which file it came from. An editor holds a lock on its
/// note, so a slot that isn't locked was left by an editor that has ended.
pub(super) struct Slot {
    pack: PathBuf,
    note: File,
}

impl Slot {
    pub(super) fn claim(note: &Path) -> Option<Self> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(note).ok()?;
        file.try_lock().ok()?;
        Some(Self { pack: note.with_extension("toml"), note: file })
    }

    /// The newest slot that holds work and belongs to no running editor. Empty slots are removed on
    /// the way.
    pub(super) fn abandoned(folder: &Path) -> Option<Self> {
        let mut notes: Vec<PathBuf> =
            fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).collect();
        notes.retain(|path| path.extension().is_some_and(|extension| extension == "note"));
        notes.sort();
        notes
            .iter()
            .rev()
            .filter_map(|note| Self::claim(note))
            .find_map(|slot| if slot.pack.exists() { Some(slot) } else { slot.remove() })
    }

    fn source(&mut self) -> Option<Source> {
        let mut note = String::new();
        self.note.rewind().and_then(|()| self.note.read_to_string(&mut note)).ok()?;
        toml::from_str(&note).ok()
    }

    /// Which pack the copy is of, and when it was made.
    pub(super) fn description(&mut self) -> String {
        let file = self.source().map_or("A pack that has no file yet".into(), |source| {
            source.path.display().to_string()
        });
        let made = self
            .pack
            .metadata()
            .and_then(|copy| copy.modified())
            .ok()
            .and_then(|time| jiff::Zoned::try_from(time).ok());
        let time =
            made.map(|time| time.strftime(" The last was made on %-d %B %Y at %H:%M.").to_string());
        format!(
            "{file} had changes that were not saved when Gridwright ended.{}",
            time.unwrap_or_default()
        )
    }

    pub(super) fn read(&mut self) -> Result<Document, FileError> {
        let source = self.source();
        let copy = fs::read(&self.pack).map_err(|error| FileError::new(&self.pack, error))?;
        let copy = match &source {
            Some(source) => source.with_own_endings(copy),
            None => copy,
        };
        let loaded = load_bytes(&copy, &self.pack, &ReadOptions::default())?;
        Ok(Document::recovered(loaded.pack, source))
    }

    pub(super) fn remove(self) -> Option<Self> {
        drop(fs::remove_file(&self.pack));
        drop(self.note);
        drop(fs::remove_file(self.pack.with_extension("note")));
        None
    }

    pub(super) fn write(&mut self, snapshot: &Snapshot) -> Result<(), FileError> {
        let note = snapshot
            .source
            .as_ref()
            .and_then(|source| toml::to_string(source).ok())
            .unwrap_or_default();
        let written = self
            .note
            .set_len(0)
            .and_then(|()| self.note.rewind())
            .and_then(|()| self.note.write_all(note.as_bytes()));
        written.map_err(|error| FileError::new(&self.pack, error))?;
        save_text(&self.pack, &snapshot.as_recovered().write(Format::Toml).text)
    }
}
