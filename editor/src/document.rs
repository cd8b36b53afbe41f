//! The pack being edited, and the file that it belongs to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_formats::{FileError, Format, Level, Pack, load, save_text};
use gridwright_rules::Draft;

use crate::history::{Content, Gesture, History, Splice};
use crate::revision::Revision;

pub(crate) struct Document {
    /// The pack without its levels.
    header: Pack,
    content: Content,
    history: History,
    /// The file that was opened or last saved to.
    file: Option<(PathBuf, Format)>,
    saved_version: u64,
}

impl Document {
    pub(crate) fn new(mut pack: Pack) -> Self {
        let levels = pack.levels.drain(..).map(Revision::new).collect();
        let content = Content { levels, selected: 0 };
        Self { header: pack, content, history: History::default(), file: None, saved_version: 0 }
    }

    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        let (pack, format) = load(path)?;
        if pack.levels.is_empty() && format != Format::Toml {
            return Err(FileError::new(path, "the file has no levels"));
        }
        Ok(Self { file: Some((path.to_owned(), format)), ..Self::new(pack) })
    }

    pub(crate) fn pack(&self) -> Pack {
        let mut pack = self.header.clone();
        pack.levels = self.levels().iter().map(|revision| revision.level.clone()).collect();
        pack
    }

    pub(crate) fn save(&mut self, path: &Path) -> Result<(), FileError> {
        save_text(path, &self.pack().write(Format::Toml).text)?;
        self.file = Some((path.to_owned(), Format::Toml));
        self.saved_version = self.version();
        Ok(())
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    /// Where saving goes without asking. Only a TOML pack holds all that can be edited.
    pub(crate) fn save_path(&self) -> Option<&Path> {
        self.path().filter(|_| matches!(self.file, Some((_, Format::Toml))))
    }

    pub(crate) fn name(&self) -> String {
        let file = self.path().and_then(Path::file_name).map(|name| name.display().to_string());
        file.or_else(|| self.header.title.clone()).unwrap_or_else(|| "Untitled".into())
    }

    pub(crate) fn version(&self) -> u64 {
        self.history.version()
    }

    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.version() != self.saved_version
    }

    pub(crate) fn levels(&self) -> &[Arc<Revision>] {
        &self.content.levels
    }

    pub(crate) fn selected(&self) -> usize {
        self.content.selected
    }

    /// The level on show. There is none in an empty pack.
    pub(crate) fn current(&self) -> Option<&Arc<Revision>> {
        self.levels().get(self.selected())
    }

    pub(crate) fn select(&mut self, index: usize) {
        self.content.selected = index.min(self.levels().len().saturating_sub(1));
    }

    /// Changes the current level. A change that changes nothing is no undo step.
    pub(crate) fn edit(&mut self, by: Option<Gesture>, change: impl FnOnce(&mut Level)) {
        let Some(current) = self.current() else { return };
        let mut level = current.level.clone();
        change(&mut level);
        if level != current.level {
            let at = self.selected();
            let splice = Splice { at, length: 1, levels: vec![Revision::new(level)], selected: at };
            self.history.apply(&mut self.content, splice, by);
        }
    }

    /// Adds a level after the current one, and shows it.
    pub(crate) fn add(&mut self, draft: Draft) {
        let is_free = |id: &String| self.levels().iter().all(|other| other.level.id != *id);
        let id = (self.levels().len() + 1..).map(|number| number.to_string()).find(is_free);
        let levels = vec![Revision::new(Level::new(id.unwrap_or_default(), draft))];
        let at = self.levels().len().min(self.selected() + 1);
        self.history.apply(&mut self.content, Splice { at, length: 0, levels, selected: at }, None);
    }

    pub(crate) fn delete(&mut self) {
        if self.current().is_some() {
            let at = self.selected();
            let selected = at.min(self.levels().len().saturating_sub(2));
            let splice = Splice { at, length: 1, levels: Vec::new(), selected };
            self.history.apply(&mut self.content, splice, None);
        }
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    pub(crate) fn undo(&mut self) {
        self.history.undo(&mut self.content);
    }

    pub(crate) fn redo(&mut self) {
        self.history.redo(&mut self.content);
    }
}
