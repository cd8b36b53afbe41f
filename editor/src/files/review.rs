//! The export dialog. It checks every level and shows those that fail, before anything is written.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use egui::{Button, RichText, ScrollArea, Ui};
use gridwright_rules::{Severity, capitalised, counted};

use super::export::Plan;
use super::findings::{self, Findings, Progress, Refusal};
use crate::document::Document;
use crate::job::Pending;
use crate::preferences::{ExportChoices, ExportHabit};
use crate::theme;
use crate::widgets::{dialog, progress};

/// How many failing levels the dialog names. The level list shows the rest.
const MOST_LISTED: usize = 200;

/// The export dialog. The pack is checked while the designer chooses the options.
pub(super) struct Review {
    habit: ExportHabit,
    progress: Arc<Progress>,
    findings: Pending<Findings>,
    /// Whether Enter was pressed before the check had ended.
    is_confirmed: bool,
}

/// How a review ends.
pub(super) enum Decision {
    /// To this file, or else to one that is yet to be chosen.
    Export(Plan, Option<PathBuf>),
    Cancel,
}

impl Review {
    pub(super) fn start(context: &egui::Context, document: &Document, habit: ExportHabit) -> Self {
        let (progress, work) = findings::check(context, document);
        Self { habit, progress, findings: Pending::start(context, work), is_confirmed: false }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, document: &mut Document) -> Option<Decision> {
        ui.set_width(520.0);
        ui.heading("Export for a game");
        options(ui, &mut self.habit.choices);
        ui.separator();
        let result = Arc::clone(&self.findings.result);
        let clicked = match result.get() {
            None => {
                progress(ui, "Checked", self.progress.checked.load(Relaxed), self.progress.levels);
                list(ui, &self.progress.refusals.lock(), document)
            }
            Some(Err(cause)) => {
                ui.colored_label(theme::severity(ui, Severity::Error), cause);
                None
            }
            Some(Ok(findings)) => {
                findings.refusals.is_empty().then(|| ui.label("Every level passes its check."));
                list(ui, &findings.refusals, document)
            }
        };
        if let Some(index) = clicked {
            document.select(index);
            return Some(Decision::Cancel);
        }
        self.is_confirmed |= dialog::is_entered(ui);
        let is_confirmed = result.get().is_some() && std::mem::take(&mut self.is_confirmed);
        self.buttons(
            ui,
            document,
            result.get().and_then(|result| result.as_ref().ok()),
            is_confirmed,
        )
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        findings: Option<&Findings>,
        is_confirmed: bool,
    ) -> Option<Decision> {
        let plan = findings.and_then(|findings| Plan::of(findings, self.habit.choices));
        let last = self
            .habit
            .path
            .as_ref()
            .map(|path| path.with_extension(Plan::extension_for(self.habit.choices)));
        last.as_ref().inspect(|path| _ = ui.weak(format!("To {}", path.display())));
        let replaceable = || {
            let refusals = findings.into_iter().flat_map(|findings| &findings.refusals);
            refusals.filter_map(|refusal| Some((refusal.index, refusal.replacement.as_ref()?)))
        };
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let mut button = |name, is_usual| {
                ui.add_enabled(plan.is_some(), Button::new(name).selected(is_usual)).clicked()
                    || is_usual && is_confirmed
            };
            let (repeats, chooses) = (
                last.is_some() && button("Export", true),
                button("Choose a file…", last.is_none()),
            );
            let count = replaceable().count();
            let hint = "Stores the solver's in place of each that fails, as one undo step";
            if count > 0
                && ui
                    .button(format!("Mend {}", counted(count, "stored solution")))
                    .on_hover_text(hint)
                    .clicked()
            {
                document.store_solutions(replaceable().map(|(index, win)| (index, win.clone())));
                *self = Self::start(ui, document, self.habit.clone());
            }
            let cancel = ui.button("Cancel").clicked().then_some(Decision::Cancel);
            plan.filter(|_| repeats || chooses)
                .map(|plan| Decision::Export(plan, last.filter(|_| repeats)))
                .or(cancel)
        })
        .inner
    }
}

fn options(ui: &mut Ui, choices: &mut ExportChoices) {
    ui.radio_value(&mut choices.is_json, false, "TOML, for Godot and Rust");
    ui.radio_value(&mut choices.is_json, true, "JSON, for Unity and Cocos");
    ui.checkbox(&mut choices.is_y_up, "Count rows from the bottom");
    ui.checkbox(&mut choices.is_split, "A file for each level");
    ui.checkbox(&mut choices.is_forced, "Also levels that don't pass their check");
    ui.checkbox(&mut choices.follows_saves, "Export again on each save");
}

/// Lists the failing levels and their causes. Returns the index of the level that was clicked.
fn list(ui: &mut Ui, refusals: &[Refusal], document: &Document) -> Option<usize> {
    let (count, mut clicked) = (refusals.first().map(|_| refusals.len())?, None);
    let all = counted(document.levels().len(), "level");
    ui.label(format!("{count} of {all} can't be exported. Click one to go to it."));
    let height = (ui.content_rect().height() - 400.0).clamp(80.0, 300.0);
    ScrollArea::vertical()
        .auto_shrink([false, true])
        .min_scrolled_height(height)
        .max_height(height)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for Refusal { index, causes, .. } in refusals.iter().take(MOST_LISTED) {
                let causes = capitalised(&causes.join("; "));
                let text = RichText::new(format!("{}: {causes}", document.levels()[*index].name))
                    .color(theme::severity(ui, Severity::Error));
                if ui.add(Button::selectable(false, text).wrap()).clicked() {
                    clicked = Some(*index);
                }
            }
            if count > MOST_LISTED {
                ui.weak(format!("And {} more.", count - MOST_LISTED));
            }
        });
    clicked
}
