//! What a change did to each level.

use std::collections::HashMap;
use std::fmt;

use gridwright_check::{Record, Verdict};
use serde::Serialize;

use crate::results::Results;

#[derive(Clone, Copy, PartialEq, Serialize)]
struct Standing {
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pushes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win_rate: Option<f64>,
}

/// A level that is new has no `before`, and one that has gone no `after`.
#[derive(Serialize)]
pub(crate) struct Change {
    pub(crate) file: String,
    pub(crate) line: Option<usize>,
    pub(crate) id: String,
    before: Option<Standing>,
    after: Option<Standing>,
}

/// Levels are matched by file and id. If each report is of one file, its name may differ.
pub(crate) fn changes(old: &Results, new: &Results, is_whole: bool) -> Vec<Change> {
    let is_one_file = [old, new]
        .iter()
        .all(|results| results.levels.windows(2).all(|pair| pair[0].file == pair[1].file));
    let key = |record: &Record| {
        (
            if is_one_file {
                String::new()
            } else {
                record.file.replace('\\', "/").trim_start_matches("./").to_owned()
            },
            record.id.clone(),
        )
    };
    let standing = |record: &Record| Standing {
        verdict: record.verdict,
        pushes: record.pushes,
        moves: record.moves,
        win_rate: record.win_rate(),
    };
    let change = |record: &Record, before, after| Change {
        file: record.file.clone(),
        line: record.line,
        id: record.id.clone(),
        before,
        after,
    };
    let mut earlier: HashMap<_, _> =
        old.levels.iter().map(|record| (key(record), standing(record))).collect();
    let mut changes: Vec<Change> = new
        .levels
        .iter()
        .map(|record| change(record, earlier.remove(&key(record)), Some(standing(record))))
        .collect();
    changes.retain(|change| !change.differences().is_empty());
    let gone = old.levels.iter().filter(|record| is_whole && earlier.contains_key(&key(record)));
    changes.extend(
        gone.map(|record| Change { line: None, ..change(record, Some(standing(record)), None) }),
    );
    changes
}

impl Change {
    fn differences(&self) -> Vec<String> {
        let (old, new) = match (self.before, self.after) {
            (Some(old), Some(new)) => (old, new),
            (None, Some(new)) => return vec![format!("new, and {}", new.verdict.name())],
            (_, None) => return vec!["removed".into()],
        };
        let words = |standing: Standing| {
            let [pushes, moves] =
                [standing.pushes, standing.moves].map(|count| count.map(|count| count.to_string()));
            [
                Some(standing.verdict.name().into()),
                pushes,
                moves,
                standing.win_rate.map(|rate| format!("{:.1}%", rate * 100.0)),
            ]
        };
        let pairs = ["", "pushes ", "moves ", "win rate "]
            .into_iter()
            .zip(words(old).into_iter().zip(words(new)));
        pairs
            .filter_map(|(name, (old, new))| {
                old.zip(new)
                    .filter(|(old, new)| old != new)
                    .map(|(old, new)| format!("{name}{old} → {new}"))
            })
            .collect()
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level {}: {}", self.id, self.differences().join(", "))
    }
}
