//! Writes an export for a game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Ui;
use gridwright_formats::{ExportOptions, Pack, export, save_text};
use gridwright_rules::counted;

use super::findings::Findings;
use crate::job::Pending;
use crate::preferences::ExportChoices;

/// An export that is ready to be written once a path is chosen.
#[derive(Clone)]
pub(super) struct Plan {
    pack: Arc<Pack>,
    pub(super) choices: ExportChoices,
    /// How many levels are left out, since they can't be read.
    unreadable: usize,
}

impl Plan {
    /// There is none if a level fails, and the choices don't allow that.
    pub(super) fn of(findings: &Findings, choices: ExportChoices) -> Option<Self> {
        let plan =
            Self { pack: Arc::clone(&findings.pack), choices, unreadable: findings.unreadable };
        (findings.refusals.is_empty() || choices.is_forced).then_some(plan)
    }

    pub(super) fn extension_for(choices: ExportChoices) -> &'static str {
        if choices.is_json { "json" } else { "toml" }
    }

    /// The files that exporting to `path` would write.
    pub(super) fn files(&self, path: &Path) -> Vec<PathBuf> {
        if self.choices.is_split {
            self.pack.split(path).into_iter().map(|(path, _)| path).collect()
        } else {
            vec![path.to_owned()]
        }
    }

    pub(super) fn write(&self, path: &Path) -> Result<String, gridwright_formats::FileError> {
        let mut options = ExportOptions::default();
        (options.is_y_up, options.is_split) = (self.choices.is_y_up, self.choices.is_split);
        let files = export(&self.pack, path, &options)?;
        files.iter().try_for_each(|(path, text)| save_text(path, text))?;
        let levels = counted(self.pack.levels.len(), "level");
        let files = match &files[..] {
            [(only, _)] => only.display().to_string(),
            several => counted(several.len(), "file"),
        };
        Ok(match self.unreadable {
            0 => format!("Wrote {levels} to {files}."),
            count => format!("Wrote {levels} to {files}, and left out {count} that can't be read."),
        })
    }
}

/// An export that is being written on another thread.
pub(super) struct Writing(Pending<String>);

impl Writing {
    pub(super) fn start(context: &egui::Context, plan: Plan, path: &Path) -> Self {
        let path = path.to_owned();
        Self(Pending::start(context, move |_| plan.write(&path).map_err(|error| error.to_string())))
    }

    pub(super) fn has_ended(&self) -> bool {
        self.0.result.get().is_some()
    }

    pub(super) fn show(&self, ui: &mut Ui) {
        let (heading, text) = match self.0.result.get() {
            None => ("Exporting…", "The files are being written."),
            Some(Ok(summary)) => ("Exported", summary.as_str()),
            Some(Err(cause)) => ("The export failed", cause.as_str()),
        };
        ui.heading(heading);
        ui.label(text);
    }
}
