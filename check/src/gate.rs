//! Checks whole packs: each level alone, and then the levels against each other.

use std::collections::{BTreeSet, HashMap};

use gridwright_formats::Pack;
use gridwright_solver::Control;

use crate::schedule::check_all;
use crate::{
    Cache, Estimate, Lineup, Note, Record, Settings, Verdict, check_level, field_problems,
};

/// Packs to check together. Their levels are numbered from 0, through all of them.
pub struct Gate<'a> {
    packs: Vec<(&'a str, &'a Pack)>,
}

impl<'a> Gate<'a> {
    /// Each pack comes with the name of its file.
    pub fn new(packs: impl IntoIterator<Item = (&'a str, &'a Pack)>) -> Self {
        Self { packs: packs.into_iter().collect() }
    }

    /// Checks the `chosen` levels on the current rayon pool, and calls `finished` after each. A
    /// level's record doesn't depend on which others are chosen. If it is cancelled, those that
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
        self.check_with(chosen, settings, cache, control, |_| finished())
    }

    /// The same, but `finished` gets each record, before it is compared with the others.
    pub(crate) fn check_with(
        &self,
        chosen: &[usize],
        settings: &Settings,
        cache: Option<&Cache>,
        control: &Control,
        finished: impl Fn(&Record) + Sync,
    ) -> Vec<Record> {
        let lineup = Lineup::of_files(&self.packs, control);
        let wanted = BTreeSet::from_iter(chosen.iter().copied());
        let needed: BTreeSet<usize> = chosen
            .iter()
            .filter_map(|&index| lineup.predecessor(index))
            .chain(chosen.iter().copied())
            .collect();
        let needed = Vec::from_iter(needed);
        let compared =
            BTreeSet::from_iter((0..lineup.len()).filter_map(|index| lineup.predecessor(index)));
        let check = |position: usize, settings: &Settings| {
            let (index, level) = (needed[position], lineup.level(needed[position]));
            let mut settings = (!control.is_cancelled()).then(|| settings.clone())?;
            settings.rates_difficulty |= compared.contains(&index);
            let check = || {
                let report = check_level(level, &settings, control);
                (!control.is_cancelled()).then(|| Record::of(&report))
            };
            let record = cache.map_or_else(check, |cache| cache.record(level, &settings, check));
            let (pack, mut record) =
                (lineup.pack(index), record?.placed(lineup.file(index), index, level));
            if !pack.fields().is_empty() {
                let problems = field_problems(pack, level, &level.meta().unwrap_or_default());
                record.problems.extend(problems.iter().map(Note::from));
            }
            Some(record)
        };
        let records = check_all(needed.len(), settings, check, |record| {
            wanted.contains(&record.index).then(|| finished(record));
        });

        let mut records: Vec<Record> = records.into_iter().flatten().collect();
        let difficulties: HashMap<usize, _> = records
            .iter()
            .filter_map(|record| {
                let (value, interval) = record.difficulty.zip(record.difficulty_interval)?;
                Some((record.index, Estimate { value, interval }))
            })
            .collect();
        let is_unmeasured = |record: &&Record| {
            record.difficulty.is_none()
                && (record.verdict == Verdict::Unknown || !record.is_final())
        };
        let unmeasured =
            BTreeSet::from_iter(records.iter().filter(is_unmeasured).map(|record| record.index));
        records.retain(|record| wanted.contains(&record.index));
        for record in &mut records {
            let mut problems =
                lineup.problems(record.index, |index| difficulties.get(&index).copied());
            let before = lineup.predecessor(record.index);
            if record.difficulty.is_some()
                && before.is_some_and(|before| unmeasured.contains(&before))
            {
                problems.extend(lineup.undecided_jump(record.index));
            }
            record.problems.extend(problems.iter().map(Note::from));
            record.problems.sort_by_key(|note| !note.is_error());
        }
        records
    }
}
