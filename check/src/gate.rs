//! Checks packs as a whole: each level, and how it stands to the others.

use std::collections::{BTreeSet, HashMap};

use gridwright_formats::{Demand, Level, Pack};
use gridwright_rules::{Code, Likeness, Problem};
use gridwright_solver::Control;
use rayon::prelude::*;

use crate::level::side_by_side;
use crate::{Cache, Note, Record, Settings, check_level};

/// Packs to check together. Their levels are numbered from 0, through all of them.
pub struct Gate<'a> {
    levels: Vec<Entry<'a>>,
}

struct Entry<'a> {
    file: &'a str,
    pack: &'a Pack,
    /// Its place in the pack.
    position: usize,
}

impl<'a> Gate<'a> {
    /// Each pack comes with the name of its file.
    pub fn new(packs: impl IntoIterator<Item = (&'a str, &'a Pack)>) -> Self {
        let entries = |(file, pack): (&'a str, &'a Pack)| {
            (0..pack.levels.len()).map(move |position| Entry { file, pack, position })
        };
        Self { levels: packs.into_iter().flat_map(entries).collect() }
    }

    fn level(&self, index: usize) -> &'a Level {
        &self.levels[index].pack.levels[self.levels[index].position]
    }

    /// Checks the `chosen` levels on the current rayon pool, and calls `finished` after each. What
    /// is said of a level doesn't depend on which others are chosen. If it is cancelled, those that
    /// weren't finished have no record.
    ///
    /// # Panics
    /// If a number is no level's.
    pub fn check(
        &self,
        chosen: &[usize],
        settings: &Settings,
        cache: Option<&Cache>,
        control: &Control,
        finished: impl Fn() + Sync,
    ) -> Vec<Record> {
        let wanted = BTreeSet::from_iter(chosen.iter().copied());
        let needed: BTreeSet<usize> = chosen
            .iter()
            .filter_map(|&index| self.predecessor(index))
            .chain(chosen.iter().copied())
            .collect();
        let needed = Vec::from_iter(needed);
        let records = side_by_side(needed.len(), |position| {
            let (index, level) = (needed[position], self.level(needed[position]));
            let mut settings = settings.clone();
            settings.rates_difficulty |=
                self.levels.get(index + 1).is_some() && self.predecessor(index + 1).is_some();
            let check = || {
                let report =
                    (!control.is_cancelled()).then(|| check_level(level, &settings, control))?;
                (!control.is_cancelled()).then(|| Record::of(&report))
            };
            let record = cache.map_or_else(check, |cache| cache.record(level, &settings, check));
            wanted.contains(&index).then(&finished);
            record.map(|record| record.placed(self.levels[index].file, index, level))
        });

        let mut records: Vec<Record> = records.into_iter().flatten().collect();
        let difficulties: HashMap<usize, _> = records
            .iter()
            .filter_map(|record| {
                Some((record.index, record.difficulty.zip(record.difficulty_interval)?))
            })
            .collect();
        let originals = self.originals();
        records.retain(|record| wanted.contains(&record.index));
        for record in &mut records {
            let (Entry { pack, position, .. }, level) =
                (&self.levels[record.index], self.level(record.index));
            let of_pack = pack.problems().iter().filter(|_| *position == 0).cloned();
            let problems = of_pack
                .chain(self.jump(record.index, &difficulties))
                .chain(originals.get(&record.index).map(|&first| self.duplicate(first)));
            let problems = problems.filter_map(|problem| level.policy().weigh(problem));
            record.problems.extend(problems.map(|problem| Note {
                line: problem.line.or(level.line()),
                ..Note::from(&problem)
            }));
            record.problems.sort_by_key(|note| !note.is_error());
        }
        records
    }

    /// The level before, if the policy asks for the two to be compared.
    fn predecessor(&self, index: usize) -> Option<usize> {
        let level = self.level(index);
        let is_compared = self.levels[index].position > 0
            && level.policy().bounds.contains_key(&Demand::MaxDifficultyJump);
        (is_compared && self.level(index - 1).genre_name() == level.genre_name()).then(|| index - 1)
    }

    fn jump(
        &self,
        index: usize,
        difficulties: &HashMap<usize, (f64, [f64; 2])>,
    ) -> Option<Problem> {
        let (before, most) = (
            self.predecessor(index)?,
            *self.level(index).policy().bounds.get(&Demand::MaxDifficultyJump)?,
        );
        let ((from, [_, high]), (to, [low, _])) =
            (difficulties.get(&before)?, difficulties.get(&index)?);
        let message = format!(
            "the difficulty rises from {from:.2} at level {} to {to:.2}, and `max_difficulty_jump` is {most}",
            self.level(before).id
        );
        (low - high > most).then(|| Problem::new(Code::DifficultyJump, message))
    }

    /// For each level that is like an earlier one, the first of its kind.
    fn originals(&self) -> HashMap<usize, usize> {
        let of = |index| Some((index, Likeness::of(self.level(index).draft.as_ref()?)?));
        let likenesses: Vec<_> = (0..self.levels.len())
            .into_par_iter()
            .filter(|_| self.levels.len() > 1)
            .filter_map(of)
            .collect();
        let mut firsts = HashMap::with_capacity(likenesses.len());
        likenesses
            .into_iter()
            .map(|(index, likeness)| (index, *firsts.entry(likeness).or_insert(index)))
            .filter(|(index, first)| index != first)
            .collect()
    }

    fn duplicate(&self, first: usize) -> Problem {
        let (file, level) = (self.levels[first].file, self.level(first));
        let line = level.line().map(|line| format!(":{line}")).unwrap_or_default();
        Problem::new(Code::Duplicate, format!("it plays like level {} at {file}{line}", level.id))
    }
}
