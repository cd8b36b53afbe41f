//! Checks every level for an export, on other threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use egui::mutex::Mutex;
use gridwright_check::{Record, Settings, Verdict, solve_for_export_with};
use gridwright_formats::Pack;
use gridwright_rules::Code;
use gridwright_solver::Control;

use crate::document::{Document, Win};

/// A level that would keep the pack from being exported.
pub(super) struct Refusal {
    pub(super) index: usize,
    pub(super) causes: Vec<String>,
    /// A solution to replace the stored one, if that is broken.
    pub(super) replacement: Option<Win>,
}

impl Refusal {
    fn of(record: &Record) -> Option<Self> {
        if !record.fails() && record.verdict == Verdict::Solvable && !record.lacks_proof_of_par() {
            return None;
        }
        let errors = record
            .problems
            .iter()
            .filter(|note| note.is_error() || note.code == Code::ParUnproved.name());
        let unknown = (record.verdict == Verdict::Unknown).then(|| {
            format!(
                "no win was found ({}); search for longer or play one, and store it",
                record.summary
            )
        });
        let is_broken = record.problems.iter().any(|note| note.code == Code::BrokenSolution.name());
        Some(Self {
            index: record.index,
            causes: errors.map(|note| note.message.clone()).chain(unknown).collect(),
            replacement: record
                .solution
                .clone()
                .filter(|_| is_broken)
                .map(|moves| (moves, record.seed)),
        })
    }
}

/// What has been found while the check still runs.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) checked: AtomicUsize,
    pub(super) levels: usize,
    pub(super) refusals: Mutex<Vec<Refusal>>,
}

pub(super) struct Findings {
    /// The levels that can be read, each with a solution if it has one.
    pub(super) pack: Arc<Pack>,
    /// How many levels are left out, since they can't be read.
    pub(super) unreadable: usize,
    pub(super) refusals: Vec<Refusal>,
}

/// The check of the document as it is now, for another thread to run.
pub(super) fn check(
    context: &egui::Context,
    document: &Document,
) -> (Arc<Progress>, impl FnOnce(&Control) -> Result<Findings, String> + Send + use<>) {
    let (snapshot, name, context) = (document.snapshot(), document.name(), context.clone());
    let progress = Arc::new(Progress { levels: document.levels().len(), ..Progress::default() });
    let obstacle = match document.policy_error() {
        None if document.levels().is_empty() => Some("The pack has no level.".to_owned()),
        fault => fault.map(str::to_owned),
    };
    let own = Arc::clone(&progress);
    let work = move |control: &Control| {
        obstacle.map_or(Ok(()), Err)?;
        let finished = |record: &Record| {
            own.checked.fetch_add(1, Relaxed);
            own.refusals.lock().extend(Refusal::of(record));
            context.request_repaint_after(Duration::from_millis(100));
        };
        // A separate pool starts at once, however busy the other searches are.
        let pool = rayon::ThreadPoolBuilder::new().build().map_err(|error| error.to_string())?;
        let mut pack = snapshot.as_checked();
        let records = pool.install(|| {
            solve_for_export_with(&name, &mut pack, &Settings::default(), control, finished)
        });
        pack.levels.retain(|level| level.any_draft().is_some());
        let (unreadable, refusals) =
            (own.levels - pack.levels.len(), records.iter().filter_map(Refusal::of).collect());
        Ok(Findings { pack: Arc::new(pack), unreadable, refusals })
    };
    (progress, work)
}
