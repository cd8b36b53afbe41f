//! The whole pack at a glance: its difficulty curve, and its levels as thumbnails or as a table.

mod columns;
mod csv;
mod curve;
mod sheet;
mod table;

use egui::{Align, Button, CentralPanel, Layout, Ui};

use self::table::Table;
use crate::checking::Badges;
use crate::commands::{Command, Page};
use crate::document::Document;
use crate::panels::levels::LevelList;
use crate::skin::Looks;

#[derive(Default)]
pub(crate) struct Overview {
    pub(crate) shows_table: bool,
    pub(crate) shows_prediction: bool,
    table: Table,
    sheet: sheet::Sheet,
}

/// What the overview shows, and may change.
pub(crate) struct Subject<'a> {
    pub(crate) document: &'a mut Document,
    pub(crate) badges: &'a Badges,
    /// The levels that pass the list's search and filter.
    pub(crate) matching: &'a [usize],
    pub(crate) asked: &'a mut Vec<Command>,
}

impl Overview {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        mut subject: Subject<'_>,
        looks: &mut Looks,
        list: &mut LevelList,
        takes_keys: bool,
    ) {
        CentralPanel::default_margins().show(ui, |ui| {
            if let Some(index) =
                curve::show(ui, subject.document, subject.badges, &mut self.shows_prediction)
            {
                subject.asked.extend([Command::GoTo(index), Command::Show(Page::Level)]);
            }
            ui.horizontal(|ui| {
                for shows_table in [false, true] {
                    let command = Command::ShowTable(shows_table);
                    let name = if shows_table { "Table" } else { "Thumbnails" };
                    subject.asked.extend(
                        ui.add(Button::selectable(self.shows_table == shows_table, name))
                            .clicked()
                            .then_some(command),
                    );
                }
                if subject.matching.len() < subject.document.levels().len() {
                    ui.weak(format!(
                        "{} of {} levels match the list's search or filter.",
                        subject.matching.len(),
                        subject.document.levels().len()
                    ));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    subject.asked.extend(
                        ui.button(Command::ExportTable.name())
                            .clicked()
                            .then_some(Command::ExportTable),
                    );
                });
            });
            match self.shows_table {
                true => self.table.show(ui, &mut subject),
                false => self.sheet.show(ui, &mut subject, looks, list, takes_keys),
            }
        });
    }

    /// The table as a CSV file, in the order in which it is shown.
    pub(crate) fn csv(&self, document: &Document, badges: &Badges, matching: &[usize]) -> Vec<u8> {
        csv::write(document, badges, &self.table.sorted(document, badges, matching))
    }
}
