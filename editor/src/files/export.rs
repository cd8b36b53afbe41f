//! Exporting for a game, which checks every level first and so runs on a thread of its own.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use egui::Ui;
use gridwright_check::{Settings, Verdict, solve_for_export};
use gridwright_formats::{ExportOptions, Pack, export, save_text};
use gridwright_rules::{counted, listed};
use gridwright_solver::Control;

use crate::document::Document;
use crate::job::Job;

#[derive(Clone, Copy, Default)]
pub(super) struct Choices {
    pub(super) is_json: bool,
    is_y_up: bool,
    is_split: bool,
    is_forced: bool,
}

impl Choices {
    pub(super) fn show(&mut self, ui: &mut Ui) {
        ui.heading("Export for a game");
        ui.radio_value(&mut self.is_json, false, "TOML, for Godot and Rust");
        ui.radio_value(&mut self.is_json, true, "JSON, for Unity and Cocos");
        ui.checkbox(&mut self.is_y_up, "Count rows from the bottom");
        ui.checkbox(&mut self.is_split, "A file for each level");
        ui.checkbox(&mut self.is_forced, "Also levels that don't pass their check");
    }
}

pub(super) struct Export {
    result: Arc<OnceLock<Result<String, String>>>,
    _job: Job,
}

impl Export {
    pub(super) fn start(
        context: &egui::Context,
        document: &Document,
        path: &Path,
        choices: Choices,
    ) -> Self {
        let result = Arc::new(OnceLock::new());
        let (own, context, snapshot, path) =
            (Arc::clone(&result), context.clone(), document.snapshot(), path.to_owned());
        let source = document.path().and_then(|source| source.canonicalize().ok());
        let job = Job::start(move |control| {
            own.get_or_init(|| write(snapshot.pack(), &path, source.as_deref(), choices, control));
            context.request_repaint();
        });
        Self { result, _job: job }
    }

    /// Returns whether it has ended.
    pub(super) fn show(&self, ui: &mut Ui) -> bool {
        let (heading, text) = match self.result.get() {
            None => ("Exporting…", "Every level is checked first."),
            Some(Ok(summary)) => ("Exported", summary.as_str()),
            Some(Err(cause)) => ("The export failed", cause.as_str()),
        };
        ui.heading(heading);
        ui.label(text);
        self.result.get().is_some()
    }
}

fn write(
    mut pack: Pack,
    path: &Path,
    source: Option<&Path>,
    choices: Choices,
    control: &Control,
) -> Result<String, String> {
    // The threads of a pool of its own are free at once, whatever else is being searched.
    let pool = rayon::ThreadPoolBuilder::new().build().map_err(|error| error.to_string())?;
    let reports =
        pool.install(|| solve_for_export("this pack", &mut pack, &Settings::default(), control));
    let failing = pack
        .levels
        .iter()
        .zip(&reports)
        .filter(|(_, report)| report.fails() || report.verdict != Verdict::Solvable);
    let failing: Vec<_> =
        failing.map(|(level, _)| level.title.as_ref().unwrap_or(&level.id)).collect();
    if control.is_cancelled() || !failing.is_empty() && !choices.is_forced {
        return Err(format!("These levels don't pass their check: {}.", listed(&failing)));
    }
    pack.levels.retain(|level| level.draft.is_some());
    let mut options = ExportOptions::default();
    (options.is_y_up, options.is_split) = (choices.is_y_up, choices.is_split);
    let files = export(&pack, path, &options).map_err(|error| error.to_string())?;
    if files
        .iter()
        .any(|(path, _)| source.is_some() && path.canonicalize().ok().as_deref() == source)
    {
        return Err("That is the pack's own file. Give the export another name.".into());
    }
    files
        .iter()
        .try_for_each(|(path, text)| save_text(path, text))
        .map_err(|error| error.to_string())?;
    Ok(format!(
        "Wrote {} to {}.",
        counted(pack.levels.len(), "level"),
        counted(files.len(), "file")
    ))
}
