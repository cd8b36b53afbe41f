//! One set of a game's files, and the reading of them that the designer is shaping.

use std::sync::Arc;

use egui::Ui;
use gridwright_check::{Discovery, Reading};
use gridwright_formats::Survey;
use gridwright_rules::{Severity, capitalised};
use gridwright_solver::Control;

use crate::job::Pending;
use crate::theme;

/// What is still being worked out after a correction. The levels come first, since they are quick.
enum Work {
    Reading(Pending<Reading>),
    Solving(Pending<Reading>),
}

pub(super) struct Proposal {
    pub(super) found: Arc<Discovery>,
    pub(super) reading: Reading,
    pub(super) is_wanted: bool,
    /// The index of the level that is drawn.
    pub(super) level: usize,
    /// The token whose tile is being chosen.
    pub(super) picked: Option<String>,
    work: Option<Work>,
    failure: Option<String>,
}

impl Proposal {
    pub(super) fn new(found: &Discovery) -> Self {
        let (reading, found) = (found.best.clone(), Arc::new(found.clone()));
        Self { found, reading, is_wanted: true, level: 0, picked: None, work: None, failure: None }
    }

    /// Whether the levels on show are those of the legend on show.
    pub(super) fn is_drawn(&self) -> bool {
        !matches!(self.work, Some(Work::Reading(_))) && self.failure.is_none()
    }

    pub(super) fn change(
        &mut self,
        context: &egui::Context,
        read: impl FnOnce(&Survey, &Control) -> Reading + Send + 'static,
    ) {
        let found = Arc::clone(&self.found);
        let work = Pending::start(context, move |control| Ok(read(&found.survey, control)));
        (self.work, self.failure) = (Some(Work::Reading(work)), None);
    }

    /// Makes the picked token stand for the tile with this name.
    pub(super) fn correct(&mut self, context: &egui::Context, tile: &str) {
        let is_picked = |(token, _): &&mut (String, String)| Some(token) == self.picked.as_ref();
        self.reading.legend.iter_mut().filter(is_picked).for_each(|entry| entry.1 = tile.into());
        let reading = self.reading.clone();
        self.change(context, move |survey, _| reading.reread(survey));
    }

    pub(super) fn update(&mut self, context: &egui::Context) {
        let Some(Work::Reading(pending) | Work::Solving(pending)) = &self.work else { return };
        let Some(result) = pending.result.get().cloned() else { return };
        let was_reading = matches!(self.work.take(), Some(Work::Reading(_)));
        match result {
            Ok(reading) => self.reading = reading,
            Err(cause) => return self.failure = Some(cause),
        }
        if was_reading {
            let reading = self.reading.clone();
            let work = Pending::start(context, move |control| Ok(reading.tried(control)));
            self.work = Some(Work::Solving(work));
        }
    }

    pub(super) fn show_evidence(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let error = theme::severity(ui, Severity::Error);
        let evidence = &self.reading.evidence;
        match (&self.failure, &self.work) {
            (Some(cause), _) => _ = ui.colored_label(error, cause),
            (_, Some(_)) => _ = ui.horizontal(|ui| (ui.spinner(), ui.label("Solving the levels…"))),
            _ => {
                let start = if self.reading.legend.is_empty() {
                    "As they are,"
                } else {
                    "Under this legend"
                };
                ui.strong(format!("{start} {evidence}."));
                evidence.faults.iter().for_each(|fault| _ = ui.colored_label(error, fault));
            }
        }
        for caveat in self.reading.caveats() {
            ui.label(format!("To confirm: {caveat}."));
        }
        let found = Arc::clone(&self.found);
        for other in [&found.best].into_iter().chain(&found.rivals) {
            let difference = other.difference(&self.reading);
            if difference.is_empty() {
                continue;
            }
            ui.horizontal_wrapped(|ui| {
                if ui.small_button("Use this").clicked() {
                    (self.reading, self.work, self.failure) = (other.clone(), None, None);
                }
                ui.label(capitalised(&format!("with {difference}, {}.", other.evidence)));
            });
        }
    }
}
