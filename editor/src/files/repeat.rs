//! Exports the pack as it was last exported, without a dialog.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use egui::mutex::Mutex;
use gridwright_rules::counted;

use super::export::Plan;
use super::findings::{self, Progress};
use crate::document::{Document, is_policy_file};
use crate::job::Pending;
use crate::preferences::ExportChoices;

/// An export that runs while the designer goes on. Dropping it cancels it.
pub(super) struct Repeat {
    progress: Arc<Progress>,
    outcome: Pending<String>,
    /// Is held while files are written, so that an older export can't write after a newer one.
    turn: Arc<Mutex<()>>,
}

impl Repeat {
    pub(super) fn start(
        context: &egui::Context,
        document: &Document,
        path: &Path,
        choices: ExportChoices,
        earlier: Option<Self>,
    ) -> Self {
        let turn = earlier.map(|own| own.turn).unwrap_or_default();
        let ((progress, check), own_turn) = (findings::check(context, document), Arc::clone(&turn));
        let (path, source) = (path.to_owned(), document.snapshot().source);
        let outcome = Pending::start(context, move |control| {
            let findings = check(control)?;
            let failing = counted(findings.refusals.len(), "level");
            let plan = Plan::of(&findings, choices)
                .ok_or(format!("{failing} can't be exported. File → Export lists why."))?;
            let is_kept = |file: &&std::path::PathBuf| {
                source.as_ref().is_some_and(|own| own.is_at(file))
                    || is_policy_file(file, source.as_ref().map(|own| &*own.path))
            };
            if let Some(file) = plan.files(&path).iter().find(is_kept) {
                return Err(format!("{} is the pack's own file, or its policy.", file.display()));
            }
            let _turn = own_turn.lock();
            if control.is_cancelled() {
                Ok(String::new())
            } else {
                plan.write(&path).map_err(|error| error.to_string())
            }
        });
        Self { progress, outcome, turn }
    }

    pub(super) fn outcome(&self) -> Option<&Result<String, String>> {
        self.outcome.result.get()
    }

    /// What it is doing, what it has written, or why it wrote nothing.
    pub(super) fn status(&self) -> Result<String, String> {
        match self.outcome() {
            None => Ok(format!(
                "Exporting: checked {} of {}",
                self.progress.checked.load(Relaxed),
                self.progress.levels
            )),
            Some(outcome) => outcome.clone().map_err(|cause| format!("Not exported: {cause}")),
        }
    }
}
