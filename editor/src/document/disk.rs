//! Opens, saves and reloads a document.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_formats::{FileError, Level, Pack};
use gridwright_rules::capitalised;

use super::history::Splice;
use super::saving::{Save, is_named_alike};
use super::{Document, Revision, Source};

impl Document {
    pub(crate) fn recovered(mut pack: Pack, source: Option<Source>) -> Self {
        pack.assume_path(source.as_ref().map(|source| &*source.path));
        let source = source.map(|source| source.recovered(&mut pack));
        Self { saved_version: None, ..Self::from_source(pack, source) }
    }

    /// An empty pack, which saving creates at `path`.
    pub(crate) fn unwritten(path: &Path) -> Self {
        Self::from_source(Pack::default().moved_to(path), Some(Source::of_pack(path, &[], None)))
    }

    /// A file that is one of a series opens with all the others, and its own level is shown.
    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        let (source, pack) = Source::read(path)?;
        let selected = source.position();
        let mut document = Self::from_source(pack, Some(source));
        document.select(selected);
        Ok(document)
    }

    /// Replaces the content by that of the files, as one undo step. Levels that are the same keep their
    /// results.
    pub(crate) fn reload(&mut self) -> Result<(), FileError> {
        let Some(old) = &self.source else { return Ok(()) };
        let (source, mut pack) = Source::read(&old.surviving_path())?;
        let known: HashMap<_, _> = self.levels().iter().map(|own| (&own.level.id, own)).collect();
        let revise = |level: Level| match known.get(&level.id) {
            Some(old) => old.revised(level, &self.folder_policy.0),
            None => Revision::new(level, &self.folder_policy.0),
        };
        let levels: Vec<_> = pack.levels.drain(..).map(revise).collect();
        let selected = self.selected().min(levels.len().saturating_sub(1));
        let (length, header) = (self.levels().len(), Some(Arc::new(pack)));
        self.history.apply(
            &mut self.content,
            Splice { at: 0, length, levels, header, selected },
            None,
        );
        self.marked.clear();
        (self.source, self.saved_version) = (Some(source), Some(self.version()));
        Ok(())
    }

    pub(crate) fn prepare_save(&self, path: &Path) -> Result<Save, FileError> {
        Save::prepare(&self.pack(), self.source.as_ref(), path)
    }

    /// Whether a save leaves out something that the designer has not agreed to lose.
    pub(crate) fn needs_consent(&self, save: &Save) -> bool {
        save.needs_consent(self.source.as_ref())
    }

    /// Returns what the designer should know afterwards.
    pub(crate) fn save(&mut self, mut save: Save) -> Result<Option<String>, FileError> {
        // Other programs' changes to the levels of a series stay, unless those levels were edited here.
        let merges = self.source.as_ref().is_some_and(|own| own.is_series && own.has_changed());
        let mut remarks = std::mem::take(&mut save.advice);
        match save.write(self.source.as_mut(), self.content.levels.len())? {
            Some(source) => {
                (self.source, self.saved_version) = (Some(source), Some(self.version()))
            }
            None => remarks
                .insert(0, format!("a copy was saved, and you are still editing {}", self.name())),
        }
        if merges && self.source.as_ref().is_some_and(|own| own.is_series) {
            self.reload()?;
        }
        self.reread_policy();
        Ok((!remarks.is_empty()).then(|| capitalised(&remarks.join("; ")) + "."))
    }

    /// Whether writing to `path` would replace one of the document's own files.
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        self.source.as_ref().is_some_and(|source| source.is_at(path))
    }

    /// Whether saving patches files that are not a pack.
    pub(crate) fn is_patched(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.files.is_some())
    }

    /// Whether `path` has the extension of the files that saving patches.
    pub(crate) fn is_named_like_game_file(&self, path: &Path) -> bool {
        let is_alike = |own: &Path| {
            is_named_alike(own, path) && (own.extension().is_some() || self.is_at(path))
        };
        self.is_patched() && self.path().is_some_and(is_alike)
    }

    /// Why the document's own file must not be saved over.
    pub(crate) fn refusal(&self) -> Option<&str> {
        self.source.as_ref()?.refusal.as_deref()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.source.as_ref().map(|source| source.path.as_path())
    }

    /// The path that Save writes to without asking.
    pub(crate) fn save_path(&self) -> Option<&Path> {
        self.path()
            .filter(|_| self.is_patched() || self.source.as_ref().is_some_and(|own| own.is_pack))
    }

    pub(crate) fn name(&self) -> String {
        let file = self.source.as_ref().and_then(Source::name);
        file.or_else(|| self.header().title.clone()).unwrap_or_else(|| "Untitled".into())
    }

    /// The files and folders in which a change may make the document out of date.
    pub(crate) fn watched_paths(&self) -> Option<&Arc<[PathBuf]>> {
        Some(&self.source.as_ref()?.watched)
    }

    /// Whether the files now hold something that saving would destroy.
    pub(crate) fn has_changed_on_disk(&self) -> bool {
        self.source.as_ref().is_some_and(Source::has_changed)
    }

    pub(crate) fn changed_files(&self) -> String {
        self.source.as_ref().map(Source::changed_files).unwrap_or_default()
    }

    /// Whether the files have changed outside. Each state of them is reported only once.
    pub(crate) fn notice_change_on_disk(&mut self) -> bool {
        self.source.as_mut().is_some_and(Source::notice_change)
    }
}
