//! The pack being edited, and the file that it belongs to.

mod history;
mod revision;
#[cfg(test)]
mod tests;

pub(crate) use history::Gesture;
pub(crate) use revision::{Effort, Revision};

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_formats::{FileError, Format, Level, Pack, Policy, load, policy_for, save_text};
use gridwright_rules::{Draft, Genre, with_genre};
use serde::{Deserialize, Serialize};

use self::history::{Content, History, Splice};

/// The file that was opened or last saved to.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Source {
    path: PathBuf,
    /// Only a TOML pack holds all that can be edited, so no other file is saved over.
    is_pack: bool,
    /// A hash of what it held then.
    stamp: Option<i64>,
}

fn stamp(bytes: &[u8]) -> i64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish().cast_signed()
}

fn stamp_of(path: &Path) -> Option<i64> {
    path.is_file().then(|| std::fs::read(path).ok())?.map(|bytes| stamp(&bytes))
}

/// The document at one moment, which is cheap to take and can go to another thread.
pub(crate) struct Snapshot {
    header: Arc<Pack>,
    levels: Vec<Arc<Revision>>,
    pub(crate) source: Option<Source>,
}

impl Snapshot {
    pub(crate) fn pack(&self) -> Pack {
        let mut pack = Pack::clone(&self.header);
        pack.levels = self.levels.iter().map(|revision| revision.level.clone()).collect();
        pack
    }
}

pub(crate) struct Document {
    content: Content,
    history: History,
    source: Option<Source>,
    saved_version: Option<u64>,
}

impl Document {
    pub(crate) fn new(mut pack: Pack) -> Self {
        let levels = pack.levels.drain(..).map(Revision::new).collect();
        let (content, history) =
            (Content { header: Arc::new(pack), levels, selected: 0 }, History::new());
        Self { content, source: None, saved_version: Some(history.version()), history }
    }

    pub(crate) fn recovered(pack: Pack, source: Option<Source>) -> Self {
        Self { source, saved_version: None, ..Self::new(pack) }
    }

    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        let (mut pack, format) = load(path)?;
        // A mistake in the team's policy is for `check` to report, and must not lock a designer out.
        pack.surround_policies(&policy_for(path).unwrap_or_default(), &Policy::default());
        if pack.levels.is_empty() && format != Format::Toml {
            return Err(FileError::new(path, "the file has no levels"));
        }
        let source =
            Source { path: absolute(path), is_pack: format == Format::Toml, stamp: stamp_of(path) };
        Ok(Self { source: Some(source), ..Self::new(pack) })
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot {
            header: Arc::clone(&self.content.header),
            levels: self.levels().to_vec(),
            source: self.source.clone(),
        }
    }

    pub(crate) fn pack(&self) -> Pack {
        self.snapshot().pack()
    }

    pub(crate) fn save(&mut self, path: &Path) -> Result<(), FileError> {
        let text = self.pack().write(Format::Toml).text;
        save_text(path, &text)?;
        self.source = Some(Source {
            path: absolute(path),
            is_pack: true,
            stamp: Some(stamp(text.as_bytes())),
        });
        self.saved_version = Some(self.version());
        Ok(())
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.source.as_ref().map(|source| source.path.as_path())
    }

    /// Where saving goes without asking.
    pub(crate) fn save_path(&self) -> Option<&Path> {
        self.path().filter(|_| self.source.as_ref().is_some_and(|source| source.is_pack))
    }

    /// Whether the file now holds something that saving would destroy.
    pub(crate) fn has_changed_on_disk(&self) -> bool {
        self.source.as_ref().is_some_and(|source| {
            stamp_of(&source.path).is_some_and(|now| Some(now) != source.stamp)
        })
    }

    pub(crate) fn header(&self) -> &Pack {
        &self.content.header
    }

    pub(crate) fn name(&self) -> String {
        let file = self.path().and_then(Path::file_name).map(|name| name.display().to_string());
        file.or_else(|| self.header().title.clone()).unwrap_or_else(|| "Untitled".into())
    }

    pub(crate) fn version(&self) -> u64 {
        self.history.version()
    }

    pub(crate) fn has_unsaved_changes(&self) -> bool {
        Some(self.version()) != self.saved_version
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

    pub(crate) fn draft(&self) -> Option<&Draft> {
        self.current()?.level.draft.as_ref()
    }

    fn splice(
        &mut self,
        by: Option<Gesture>,
        range: std::ops::Range<usize>,
        levels: Vec<Arc<Revision>>,
        selected: usize,
    ) {
        self.history.apply(
            &mut self.content,
            Splice { at: range.start, length: range.len(), levels, header: None, selected },
            by,
        );
    }

    /// Changes the current level. A change that changes nothing is no undo step.
    pub(crate) fn edit(&mut self, by: Option<Gesture>, change: impl FnOnce(&mut Level)) {
        let (Some(current), at) = (self.current(), self.selected()) else { return };
        let mut level = current.level.clone();
        change(&mut level);
        // On a board of another size, pins would hold other cells than they were put on.
        let size = |level: &Level| {
            level.draft.as_ref().map(|draft| {
                with_genre!(draft, |draft: G| (G::board(draft).width(), G::board(draft).height()))
            })
        };
        if size(&level) != size(&current.level) {
            level.pinned.clear();
        }
        if level != current.level {
            self.splice(by, at..at + 1, vec![current.revised(level)], at);
        }
    }

    pub(crate) fn edit_draft(&mut self, by: Option<Gesture>, change: impl FnOnce(&mut Draft)) {
        self.edit(by, |level| level.draft.as_mut().map_or((), change));
    }

    pub(crate) fn edit_header(&mut self, by: Option<Gesture>, change: impl FnOnce(&mut Pack)) {
        let mut header = self.header().clone();
        change(&mut header);
        let splice = Splice {
            at: 0,
            length: 0,
            levels: Vec::new(),
            header: Some(Arc::new(header)),
            selected: self.selected(),
        };
        self.history.apply(&mut self.content, splice, by);
    }

    /// Adds levels after the current one, and shows the first. An id that is taken becomes a number.
    pub(crate) fn insert(&mut self, mut levels: Vec<Level>) {
        let mut taken: HashSet<String> = self
            .levels()
            .iter()
            .map(|revision| revision.level.id.clone())
            .chain([String::new()])
            .collect();
        let mut number = self.levels().len();
        for level in &mut levels {
            self.header().adopt(level);
            let mut id = level.id.clone();
            while !taken.insert(id.clone()) {
                number += 1;
                id = number.to_string();
            }
            level.rename(id);
        }
        let at = self.levels().len().min(self.selected() + 1);
        self.splice(None, at..at, levels.into_iter().map(Revision::new).collect(), at);
    }

    pub(crate) fn delete(&mut self) {
        let (at, count) = (self.selected(), self.levels().len());
        if at < count {
            self.splice(None, at..at + 1, Vec::new(), at.min(count.saturating_sub(2)));
        }
    }

    /// Moves the level in place `from` to place `to`, if both are in the pack.
    pub(crate) fn reorder(&mut self, from: usize, to: usize) {
        let range = from.min(to)..from.max(to) + 1;
        if let Some(mut levels) =
            self.levels().get(range.clone()).filter(|_| from != to).map(<[_]>::to_vec)
        {
            if from < to {
                levels.rotate_left(1)
            } else {
                levels.rotate_right(1)
            }
            self.splice(None, range, levels, to);
        }
    }

    /// Whether every level that is known to work has its difficulty.
    pub(crate) fn is_rated(&self) -> bool {
        let is_rated = |revision: &Arc<Revision>| {
            revision.difficulty.get().is_some()
                || revision.verdict() == Some(gridwright_check::Verdict::Unknown)
        };
        self.levels().len() > 1 && self.levels().iter().all(is_rated)
    }

    /// Levels without a difficulty come last.
    pub(crate) fn order_by_difficulty(&mut self) {
        let difficulty = |index: &usize| {
            self.levels()[*index].difficulty.get().copied().flatten().unwrap_or(f32::MAX)
        };
        let mut order = Vec::from_iter(0..self.levels().len());
        order.sort_by(|one, other| difficulty(one).total_cmp(&difficulty(other)));
        if !order.is_sorted() {
            let selected = order.iter().position(|&index| index == self.selected()).unwrap_or(0);
            self.splice(
                None,
                0..order.len(),
                order.iter().map(|&index| Arc::clone(&self.levels()[index])).collect(),
                selected,
            );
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

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
