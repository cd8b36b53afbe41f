//! Phrases that several report formats share.

use std::collections::BTreeMap;

use gridwright_check::{Record, Verdict};
use gridwright_rules::{counted, listed};

use crate::shared::results::Results;

/// If more files than this are skipped, the report has a line for each reason instead of each file.
const MAX_SKIPPED: usize = 100;

/// "level 3", with its title if it has one.
pub(super) fn name(record: &Record) -> String {
    let has_title = !record.title.is_empty() && record.title != record.id;
    format!(
        "level {}{}",
        record.id,
        if has_title { format!(" \"{}\"", record.title) } else { String::new() }
    )
}

pub(super) fn skipped(results: &Results) -> Vec<String> {
    if results.skipped.len() <= MAX_SKIPPED {
        return results
            .skipped
            .iter()
            .map(|own| format!("skipped {}: {}", own.file, own.reason))
            .collect();
    }
    let mut reasons = BTreeMap::<&str, Vec<&str>>::new();
    results.skipped.iter().for_each(|own| reasons.entry(&own.reason).or_default().push(&own.file));
    let lines =
        reasons.iter().map(|(reason, files)| format!("skipped {}: {reason}", listed(files)));
    lines.chain(["--format json lists every skipped file".into()]).collect()
}

/// A line for each world, with how many of its levels pass.
pub(super) fn worlds(results: &Results) -> Vec<String> {
    let mut worlds = BTreeMap::<_, Vec<&Record>>::new();
    for record in results.levels.iter().filter(|record| !record.world.is_empty()) {
        worlds.entry((&record.file, &record.world)).or_default().push(record);
    }
    let mut worlds = Vec::from_iter(worlds.into_values());
    worlds.sort_by_key(|records| records[0].index);
    let line = |records: &Vec<&Record>| {
        let passed = records.iter().filter(|record| !results.is_failure(record)).count();
        let Record { file, world, .. } = records[0];
        format!("{file}: world \"{world}\": {passed} of {} passed", counted(records.len(), "level"))
    };
    worlds.iter().map(line).collect()
}

pub(super) fn summary(results: &Results) -> String {
    let count = |test: &dyn Fn(&Record) -> bool| {
        results.levels.iter().filter(|record| test(record)).count()
    };
    let verdicts =
        Verdict::ALL.map(|verdict| (count(&|record| record.verdict == verdict), verdict));
    let verdicts =
        verdicts.into_iter().filter(|&(count, verdict)| count > 0 || verdict == Verdict::Solvable);
    let mut parts: Vec<String> =
        verdicts.map(|(count, verdict)| format!("{count} {}", verdict.name())).collect();
    let (errors, warnings): (Vec<_>, Vec<_>) =
        results.levels.iter().flat_map(|record| &record.problems).partition(|note| note.is_error());
    for (count, noun) in
        [(errors.len() + results.errors.len(), "error"), (warnings.len(), "warning")]
    {
        parts.extend((count > 0).then(|| counted(count, noun)));
    }
    parts.extend(
        Some(count(&|record| record.cached))
            .filter(|&cached| cached > 0)
            .map(|cached| format!("{cached} from the cache")),
    );
    let skipped = results.skipped.len();
    parts.extend((skipped > 0).then(|| format!("{} skipped", counted(skipped, "file"))));
    let start = if results.interrupted { "interrupted after " } else { "" };
    format!(
        "{start}{} in {:.2} s: {}",
        counted(results.levels.len(), "level"),
        results.seconds,
        parts.join(", ")
    )
}
