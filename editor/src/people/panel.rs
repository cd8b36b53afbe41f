//! The tab "People".

use egui::{Button, RichText, Ui};
use gridwright_check::people::Replayed;
use gridwright_rules::{Severity, counted};

use super::{OfLevel, People};
use crate::commands::Command;
use crate::document::{Document, Revision};
use crate::theme;
use crate::widgets::figures;

/// So many sentences of one kind are shown.
const MOST_REMARKS: usize = 8;

/// A game to watch: its seed and its moves.
type Game = (u64, String);

impl People {
    /// Returns a game that the designer wants to watch.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        asked: &mut Vec<Command>,
    ) -> Option<Game> {
        let current = document.current()?;
        self.predict(ui, document, Some(document.selected()));
        ui.spacing_mut().item_spacing.y = 4.0;
        let (has_sources, mut watched) = (self.has_sources(), None);
        let errors = self.loaded().map(|own| own.errors.clone()).unwrap_or_default();
        remarks(ui, &errors, Severity::Error);
        if self.fitting.is_some() {
            ui.weak("Fitting the prediction to these players…");
        }
        self.remarks.iter().take(MOST_REMARKS).for_each(|remark| _ = ui.label(remark));
        prediction(ui, current);
        ui.separator();
        if let Some(loaded) = self.loaded().filter(|own| !own.plays.is_empty()) {
            let paths = Vec::from_iter(self.paths().iter().map(|path| path.display().to_string()));
            ui.weak(format!("Open for the pack: {}.", loaded.plays.extent()))
                .on_hover_text(paths.join("\n"));
        }
        match self.of_level(ui, document) {
            Some(found) => watched = plays(ui, found),
            None if has_sources => _ = ui.weak("Replaying what people sent…"),
            None => _ = ui.weak("Share the pack as a web page. Then drop the files that people send back on this window, or paste their codes."),
        }
        ui.horizontal_wrapped(|ui| {
            let commands = [
                (Command::Share, true),
                (Command::OpenPlays, true),
                (Command::FitPeople, self.can_fit()),
            ];
            for (command, _) in commands.into_iter().filter(|&(_, is_possible)| is_possible) {
                asked.extend(ui.button(command.name()).clicked().then_some(command));
            }
        });
        watched
    }
}

fn remarks(ui: &mut Ui, all: &[String], severity: Severity) {
    all.iter()
        .take(MOST_REMARKS)
        .for_each(|own| _ = ui.colored_label(theme::severity(ui, severity), own));
    (all.len() > MOST_REMARKS).then(|| ui.weak(format!("And {} more.", all.len() - MOST_REMARKS)));
}

fn prediction(ui: &mut Ui, revision: &Revision) {
    match revision.prediction.lock().clone() {
        None => _ = ui.weak("Predicting…"),
        Some(Err(cause)) => _ = ui.weak(format!("There is no prediction: {cause}.")),
        Some(Ok(own)) => {
            let [rate, low, high] =
                [own.win_rate, own.interval[0], own.interval[1]].map(|share| share * 100.0);
            ui.strong(format!("{rate:.0}% of attempts will win ({low:.0} to {high:.0})"));
            ui.label(RichText::new(own.basis.explanation()).weak().small());
            own.causes.iter().for_each(|cause| _ = ui.label(cause));
        }
    }
}

fn plays(ui: &mut Ui, OfLevel { plays, summary, strays }: &OfLevel) -> Option<Game> {
    let (rows, mut watched) = (summary.figures(plays), None);
    rows.is_empty().then(|| ui.weak("Nobody has played this level yet."));
    figures(ui, "plays", rows);
    for (words, place) in summary.findings() {
        ui.horizontal_top(|ui| {
            if ui
                .add(Button::new("Watch").small())
                .accessible_name(format!("Watch: {words}"))
                .clicked()
            {
                watched = Some((place.seed, place.moves.clone()));
            }
            ui.add(egui::Label::new(words).wrap());
        });
    }
    if !plays.attempts.is_empty() {
        ui.menu_button("Watch an attempt", |ui| {
            let height = ui.spacing().interact_size.y;
            egui::ScrollArea::vertical().max_height(320.0).show_rows(
                ui,
                height,
                plays.attempts.len(),
                |ui, rows| {
                    for (number, own) in rows.map(|row| (row + 1, &plays.attempts[row])) {
                        if ui.button(format!("{number}. {}", described(own))).clicked() {
                            watched = Some((own.seed, own.line.text.clone()));
                        }
                    }
                },
            );
        });
    }
    remarks(ui, &plays.rejected, Severity::Error);
    remarks(ui, strays, Severity::Warning);
    watched
}

fn described(Replayed { player, attempt, line, .. }: &Replayed) -> String {
    let (name, undos) = (String::from_iter(player.chars().take(4)), attempt.undos as usize);
    let undos = if undos == 1 { "1 undo".into() } else { format!("{undos} undos") };
    format!(
        "Player {name} {}: {}, {undos}, {:.0} s",
        attempt.ending.name(),
        counted(line.moves, "move"),
        attempt.seconds
    )
}
