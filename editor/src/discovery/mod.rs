//! The dialog that finds a game's level files, and lets the designer correct their legend.

mod legend;
mod preview;
mod proposal;

use std::path::{Path, PathBuf};

use egui::{Button, ScrollArea, Ui, vec2};
use gridwright_check::{Discovery, discover};
use gridwright_formats::{Description, Policy};
use gridwright_rules::{Severity, counted, listed};

use self::proposal::Proposal;
use crate::job::Pending;
use crate::sprites::Sprites;
use crate::theme;
use crate::widgets::dialog;

pub(crate) struct Wizard {
    folder: PathBuf,
    search: Pending<Vec<Discovery>>,
    /// One for each set of files, once the search has ended.
    proposals: Vec<Proposal>,
    shown: usize,
    sprites: Sprites,
    /// Why the description could not be saved.
    failure: Option<String>,
}

/// How the dialog ends.
pub(crate) enum Ending {
    /// This folder has a description now.
    Described(PathBuf),
    Cancelled,
}

impl Wizard {
    pub(crate) fn start(context: &egui::Context, folder: &Path) -> Self {
        let (folder, own) = (folder.to_owned(), folder.to_owned());
        let search = Pending::start(context, move |control| Ok(discover(&own, control)));
        Self {
            folder,
            search,
            proposals: Vec::new(),
            shown: 0,
            sprites: Sprites::default(),
            failure: None,
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) -> Option<Ending> {
        let error = theme::severity(ui, Severity::Error);
        ui.heading("Open a game's folder");
        ui.weak(self.folder.display().to_string());
        match self.search.result.clone().get() {
            None => {
                _ = ui.horizontal(|ui| {
                    (ui.spinner(), ui.label("Looking for levels, and trying legends…"))
                })
            }
            Some(Err(cause)) => _ = ui.colored_label(error, cause),
            Some(Ok(found)) if found.is_empty() => {
                let advice = "No level files were recognised. The manual's page \"Use it with your game\" \
                              shows how to describe them by hand.";
                ui.label(advice);
            }
            Some(Ok(found)) => {
                if self.proposals.is_empty() {
                    self.proposals = found.iter().map(Proposal::new).collect();
                }
                self.proposals.iter_mut().for_each(|proposal| proposal.update(ui));
                self.findings(ui);
            }
        }
        self.failure.iter().for_each(|cause| _ = ui.colored_label(error, cause));
        ui.add_space(6.0);
        ui.horizontal(|ui| self.buttons(ui)).inner
    }

    fn findings(&mut self, ui: &mut Ui) {
        let room = ui.content_rect().size();
        ui.set_width((room.x - 80.0).min(880.0));
        let has_several = self.proposals.len() > 1;
        ScrollArea::vertical().id_salt("sets").max_height(84.0).show(ui, |ui| {
            for (index, proposal) in self.proposals.iter_mut().enumerate() {
                let source = &proposal.reading.source;
                let files = counted(proposal.found.survey.files().count(), "file");
                let name = format!("{} ({files})", listed(source.patterns()));
                if !has_several {
                    ui.strong(name);
                    continue;
                }
                ui.horizontal(|ui| {
                    ui.checkbox(&mut proposal.is_wanted, "Use");
                    ui.selectable_value(&mut self.shown, index, name);
                });
            }
        });
        ui.separator();
        let proposal = &mut self.proposals[self.shown];
        let size = vec2(ui.available_width() / 2.0 - 8.0, (room.y - 380.0).clamp(160.0, 340.0));
        ui.horizontal_top(|ui| {
            let down = egui::Layout::top_down(egui::Align::Min);
            ui.allocate_ui_with_layout(size, down, |ui| {
                preview::show(ui, proposal, size, &mut self.sprites)
            });
            ui.allocate_ui_with_layout(size, down, |ui| {
                legend::show(ui, proposal, size, &mut self.sprites)
            });
        });
        ui.separator();
        let evidence = ScrollArea::vertical().id_salt("evidence").auto_shrink(false);
        evidence
            .min_scrolled_height(110.0)
            .max_height(110.0)
            .show(ui, |ui| proposal.show_evidence(ui));
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Ending> {
        let wanted = || self.proposals.iter().filter(|proposal| proposal.is_wanted);
        let can_save = wanted().next().is_some() && wanted().all(Proposal::is_drawn);
        let save = Button::new(format!("Save {} and open", Policy::FILE)).selected(true);
        if !self.proposals.is_empty()
            && (ui.add_enabled(can_save, save).clicked() || can_save && dialog::is_entered(ui))
        {
            let text = Vec::from_iter(wanted().map(|own| own.reading.source.text())).join("\n");
            match Description::append(&self.folder.join(Policy::FILE), &text) {
                Ok(_) => return Some(Ending::Described(self.folder.clone())),
                Err(error) => self.failure = Some(error.to_string()),
            }
        }
        ui.button("Cancel").clicked().then_some(Ending::Cancelled)
    }
}
