//! The pack being edited, and the file that it belongs to.

mod arrangement;
mod disk;
mod history;
mod revision;
mod saving;
mod series;
mod snapshot;
mod source;
#[cfg(test)]
mod tests;

pub(crate) use history::Gesture;
pub(crate) use revision::{Checked, Effort, Revision, Win, keyword};
pub(crate) use saving::Save;
pub(crate) use series::described;
pub(crate) use snapshot::Snapshot;
pub(crate) use source::{Source, is_policy_file};

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use gridwright_formats::{Level, Pack, Policy, policy_for};
use gridwright_rules::AnyDraft;

use self::history::{Content, History, Splice, fresh_version};

/// The versions of the content and of the folder's policy. While they stay the same, so do the
/// results of a check.
pub(crate) type CheckVersion = [u64; 2];

pub(crate) struct Document {
    content: Content,
    /// The levels that are selected together with the current one.
    marked: BTreeSet<usize>,
    history: History,
    source: Option<Source>,
    saved_version: Option<u64>,
    /// The policy of the file's folder, and its version.
    folder_policy: (Policy, u64),
    policy_error: Option<String>,
}

impl Document {
    pub(crate) fn new(pack: Pack) -> Self {
        Self::from_source(pack, None)
    }

    fn from_source(mut pack: Pack, source: Option<Source>) -> Self {
        let (policy, policy_error) = read_folder_policy(source.as_ref());
        let levels = pack.levels.drain(..).map(|level| Revision::new(level, &policy)).collect();
        let history = History::new();
        Self {
            content: Content { header: Arc::new(pack), levels, selected: 0 },
            marked: BTreeSet::new(),
            saved_version: Some(history.version()),
            history,
            source,
            folder_policy: (policy, fresh_version()),
            policy_error,
        }
    }

    /// Reads the folder's policy again, and applies it to every level, including those in the
    /// history.
    pub(crate) fn reread_policy(&mut self) {
        let (policy, fault) = read_folder_policy(self.source.as_ref());
        if policy != self.folder_policy.0 {
            // Undo steps share revisions, which are matched by address. The map keeps each old
            // revision alive, so that its address can't be reused.
            let mut renewed = HashMap::new();
            for revision in self.content.levels.iter_mut().chain(self.history.revisions()) {
                let (_, new) = renewed.entry(Arc::as_ptr(revision)).or_insert_with(|| {
                    (Arc::clone(revision), revision.revised(revision.level.clone(), &policy))
                });
                *revision = Arc::clone(new);
            }
        } else if fault == self.policy_error {
            return;
        }
        (self.folder_policy, self.policy_error) = ((policy, fresh_version()), fault);
    }

    /// Why the folder's policy can't be read.
    pub(crate) fn policy_error(&self) -> Option<&str> {
        self.policy_error.as_deref()
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot {
            header: Arc::clone(&self.content.header),
            levels: self.levels().to_vec(),
            folder_policy: self.folder_policy.0.clone(),
            source: self.source.clone(),
        }
    }

    pub(crate) fn pack(&self) -> Pack {
        self.snapshot().pack()
    }

    pub(crate) fn header(&self) -> &Arc<Pack> {
        &self.content.header
    }

    pub(crate) fn version(&self) -> u64 {
        self.history.version()
    }

    pub(crate) fn check_version(&self) -> CheckVersion {
        [self.version(), self.folder_policy.1]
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

    /// The level that is shown. An empty pack has none.
    pub(crate) fn current(&self) -> Option<&Arc<Revision>> {
        self.levels().get(self.selected())
    }

    pub(crate) fn select(&mut self, index: usize) {
        self.marked.clear();
        self.content.selected = index.min(self.levels().len().saturating_sub(1));
    }

    pub(crate) fn draft(&self) -> Option<&dyn AnyDraft> {
        self.current()?.level.any_draft()
    }

    fn splice(
        &mut self,
        by: Option<Gesture>,
        range: std::ops::Range<usize>,
        levels: Vec<Arc<Revision>>,
        selected: usize,
    ) {
        if levels.len() != range.len() {
            self.marked.clear();
        }
        self.history.apply(
            &mut self.content,
            Splice { at: range.start, length: range.len(), levels, header: None, selected },
            by,
        );
    }

    /// Makes these the levels, as one undo step that holds only those that differ.
    fn replace_levels(&mut self, levels: Vec<Arc<Revision>>, selected: usize) {
        let (old, is_same) = (self.levels(), |(one, other): &(&Arc<Revision>, &Arc<Revision>)| {
            Arc::ptr_eq(one, other)
        });
        let head = old.iter().zip(&levels).take_while(is_same).count();
        let tail =
            old[head..].iter().rev().zip(levels[head..].iter().rev()).take_while(is_same).count();
        if head + tail < old.len().max(levels.len()) {
            self.splice(
                None,
                head..old.len() - tail,
                levels[head..levels.len() - tail].to_vec(),
                selected,
            );
            self.marked.clear();
        }
    }

    /// The revision after `old`. A level that has changed its world comes under that world's policy.
    fn revised(&self, old: &Revision, mut level: Level) -> Arc<Revision> {
        if level.world != old.level.world {
            self.header().apply_policy(&mut level);
        }
        old.revised(level, &self.folder_policy.0)
    }

    /// Changes the current level. If the level stays the same, no undo step is added.
    pub(crate) fn edit(&mut self, by: Option<Gesture>, change: impl FnOnce(&mut Level)) {
        self.edit_at(self.selected(), by, change);
    }

    pub(crate) fn edit_at(
        &mut self,
        at: usize,
        by: Option<Gesture>,
        change: impl FnOnce(&mut Level),
    ) {
        let Some(old) = self.levels().get(at) else { return };
        let mut level = old.level.clone();
        change(&mut level);
        if level != old.level {
            self.splice(by, at..at + 1, vec![self.revised(old, level)], self.selected());
        }
    }

    /// The names of the decorations that the current level can be given, or has.
    pub(crate) fn decorations(&self) -> Vec<&String> {
        let defined = self.header().skin().into_iter().flat_map(|skin| skin.decorations.keys());
        let used = self.current().into_iter().flat_map(|own| own.level.decoration.values());
        Vec::from_iter(BTreeSet::from_iter(defined.chain(used)))
    }

    pub(crate) fn edit_draft(
        &mut self,
        by: Option<Gesture>,
        change: impl FnOnce(&mut dyn AnyDraft),
    ) {
        self.edit(by, |level| level.any_draft_mut().map_or((), change));
    }

    /// Stores a solution in each of the levels with these indices, as one undo step.
    pub(crate) fn store_solutions(&mut self, wins: impl IntoIterator<Item = (usize, Win)>) {
        let mut levels = self.levels().to_vec();
        for (index, (moves, seed)) in wins {
            let Some(revision) = levels.get_mut(index) else { continue };
            let mut level = revision.level.clone();
            (level.solution, level.seed) = (Some(moves), seed.or(level.seed));
            if level != revision.level {
                *revision = revision.revised(level, &self.folder_policy.0);
            }
        }
        self.replace_levels(levels, self.selected());
    }

    pub(crate) fn edit_header(&mut self, by: Option<Gesture>, change: impl FnOnce(&mut Pack)) {
        let mut header = Pack::clone(self.header());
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

    /// Changes the header and any of the levels, as one undo step. Their number must stay the same.
    pub(crate) fn edit_pack(&mut self, by: Option<Gesture>, change: impl FnOnce(&mut Pack)) {
        let mut pack = self.pack();
        change(&mut pack);
        let changed = std::mem::take(&mut pack.levels);
        let revise = |(mut level, old): (Level, &Arc<Revision>)| {
            if level.world != old.level.world {
                pack.apply_policy(&mut level);
            }
            if level == old.level && level.policy() == old.level.policy() {
                Arc::clone(old)
            } else {
                old.revised(level, &self.folder_policy.0)
            }
        };
        let levels: Vec<_> = changed.into_iter().zip(self.levels()).map(revise).collect();
        let splice = Splice {
            at: 0,
            length: levels.len(),
            levels,
            header: Some(Arc::new(pack)),
            selected: self.selected(),
        };
        self.history.apply(&mut self.content, splice, by);
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    pub(crate) fn undo(&mut self) {
        self.marked.clear();
        self.history.undo(&mut self.content);
    }

    pub(crate) fn redo(&mut self) {
        self.marked.clear();
        self.history.redo(&mut self.content);
    }
}

/// Reads the policy of the source's folder. An error in it is returned for display, because it must
/// not keep a designer from opening the pack.
fn read_folder_policy(source: Option<&Source>) -> (Policy, Option<String>) {
    match source.map(|source| policy_for(&source.path)).transpose() {
        Ok(policy) => (policy.unwrap_or_default(), None),
        Err(error) => (Policy::default(), Some(format!("The policy can't be read: {error}"))),
    }
}
