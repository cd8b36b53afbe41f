//! The problems that show only when levels are compared with each other.

use std::collections::HashMap;
use std::hash::Hash;

use gridwright_formats::{Demand, Level, Pack};
use gridwright_rules::{Code, Likeness, Problem};
use gridwright_solver::Control;
use rayon::prelude::*;

use crate::Estimate;

/// Levels in their order, numbered from 0. It finds duplicates, jumps in difficulty and a pack's
/// own problems, which [`check_level`](crate::check_level) can't see.
pub struct Lineup<'a> {
    entries: Vec<Entry<'a>>,
    /// For each level that plays like an earlier one, the first of its kind.
    originals: HashMap<usize, usize>,
    /// For each level that has the id of an earlier one in its pack, the first that has it.
    namesakes: HashMap<usize, usize>,
    /// For each level, the one before it in its world.
    previous: Vec<Option<usize>>,
}

struct Entry<'a> {
    file: Option<&'a str>,
    pack: &'a Pack,
    /// Its place in the pack.
    position: usize,
    level: &'a Level,
}

impl<'a> Lineup<'a> {
    /// A pack that is being edited, whose `levels` stand in for its own. Each comes with its
    /// [`Likeness`], which an editor can keep from one edit to the next.
    pub fn of_pack(
        pack: &'a Pack,
        levels: impl IntoIterator<Item = (&'a Level, Option<&'a Likeness>)>,
    ) -> Self {
        let entry =
            |(position, (level, likeness))| (Entry { file: None, pack, position, level }, likeness);
        let (entries, likenesses): (_, Vec<_>) = levels.into_iter().enumerate().map(entry).unzip();
        Self::new(entries, likenesses)
    }

    /// Whole packs, each with the name of its file. If it is cancelled, it misses duplicates.
    pub(crate) fn of_files(packs: &[(&'a str, &'a Pack)], control: &Control) -> Self {
        let entries = |&(file, pack): &(&'a str, &'a Pack)| {
            let entry = move |(position, level)| Entry { file: Some(file), pack, position, level };
            pack.levels.iter().enumerate().map(entry)
        };
        let entries: Vec<_> = packs.iter().flat_map(entries).collect();
        let is_wanted = || entries.len() > 1 && !control.is_cancelled();
        let likenesses = entries
            .par_iter()
            .map(|entry| entry.level.any_draft().filter(|_| is_wanted())?.likeness())
            .collect();
        Self::new(entries, likenesses)
    }

    fn new(entries: Vec<Entry<'a>>, likenesses: Vec<Option<impl Hash + Eq>>) -> Self {
        // Ids clash only within a pack, which is told by the number of its first level.
        let ids = entries
            .iter()
            .enumerate()
            .map(|(index, entry)| Some((index - entry.position, &entry.level.id)));
        let mut latest = HashMap::new();
        let previous = (entries.iter().enumerate())
            .map(|(index, entry)| {
                latest.insert((index - entry.position, &entry.level.world), index)
            })
            .collect();
        Self {
            previous,
            namesakes: repeats(ids),
            originals: repeats(likenesses.into_iter()),
            entries,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn level(&self, index: usize) -> &'a Level {
        self.entries[index].level
    }

    pub(crate) fn pack(&self, index: usize) -> &'a Pack {
        self.entries[index].pack
    }

    pub(crate) fn file(&self, index: usize) -> &'a str {
        self.entries[index].file.unwrap_or_default()
    }

    /// The level before in the same world, if the policy asks for the difficulties of the two to be compared.
    ///
    /// # Panics
    /// If `index` is no level's.
    pub fn predecessor(&self, index: usize) -> Option<usize> {
        let level = self.level(index);
        let is_compared = level.policy().bounds.contains_key(&Demand::MaxDifficultyJump);
        self.previous[index]
            .filter(|&before| is_compared && self.level(before).genre_name() == level.genre_name())
    }

    /// The problems that a level's own report can't have, with the severities that its policy gives
    /// them. `difficulty` is called only for a level that has a [predecessor](Self::predecessor), and
    /// for that predecessor.
    ///
    /// # Panics
    /// If `index` is no level's.
    pub fn problems(
        &self,
        index: usize,
        difficulty: impl Fn(usize) -> Option<Estimate>,
    ) -> Vec<Problem> {
        let Entry { pack, position, level, .. } = self.entries[index];
        let of_pack = pack.problems().iter().filter(|_| position == 0).cloned();
        let placed = |problem: Problem| {
            let line = problem.line.or(level.line());
            problem.on_line(line)
        };
        of_pack
            .chain(self.duplicate_id(index))
            .chain(self.jump(index, difficulty))
            .chain(self.duplicate(index))
            .filter_map(|problem| level.policy().weigh(problem))
            .map(placed)
            .collect()
    }

    /// The warning for a level whose own difficulty is known, where that of its
    /// [predecessor](Self::predecessor) could not be measured.
    ///
    /// # Panics
    /// If `index` is no level's.
    pub fn undecided_jump(&self, index: usize) -> Option<Problem> {
        let (level, before) = (self.level(index), self.level(self.predecessor(index)?));
        let message = format!(
            "`max_difficulty_jump` could not be decided: the difficulty of level {} is not known",
            before.id
        );
        level.policy().weigh(Problem::new(Code::PolicyUndecided, message).on_line(level.line()))
    }

    /// Reports only a clash that an edit has made. One in the file is among the level's own problems.
    fn duplicate_id(&self, index: usize) -> Option<Problem> {
        let (first, level) = (&self.entries[*self.namesakes.get(&index)?], self.level(index));
        let message =
            format!("level {} of the pack has the id {:?} too", first.position + 1, level.id);
        let is_news = level.problems().iter().all(|problem| problem.code != Code::DuplicateId);
        is_news.then(|| Problem::new(Code::DuplicateId, message))
    }

    fn jump(
        &self,
        index: usize,
        difficulty: impl Fn(usize) -> Option<Estimate>,
    ) -> Option<Problem> {
        let before = self.predecessor(index)?;
        let most = *self.level(index).policy().bounds.get(&Demand::MaxDifficultyJump)?;
        let (from, to) = (difficulty(before)?, difficulty(index)?);
        (to.interval[0] - from.interval[1] > most).then(|| {
            let message = format!(
                "the difficulty rises from {:.2} at level {} to {:.2}, and `max_difficulty_jump` is {most}",
                from.value,
                self.level(before).id,
                to.value
            );
            Problem::new(Code::DifficultyJump, message)
        })
    }

    fn duplicate(&self, index: usize) -> Option<Problem> {
        let Entry { file, level, .. } = self.entries[*self.originals.get(&index)?];
        let place = match (file, level.line()) {
            (Some(file), Some(line)) => format!(" at {file}:{line}"),
            (Some(file), None) => format!(" at {file}"),
            (None, _) => String::new(),
        };
        Some(Problem::new(Code::Duplicate, format!("it plays like level {}{place}", level.id)))
    }
}

/// Maps the position of each repeated key to the position where that key first appears.
fn repeats<K: Hash + Eq>(keys: impl ExactSizeIterator<Item = Option<K>>) -> HashMap<usize, usize> {
    let mut firsts = HashMap::with_capacity(keys.len());
    keys.enumerate()
        .filter_map(|(index, key)| Some((index, *firsts.entry(key?).or_insert(index))))
        .filter(|(index, first)| index != first)
        .collect()
}
