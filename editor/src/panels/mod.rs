//! The parts of the window around the board. They change the document, or ask for commands.

pub(crate) mod form;
pub(crate) mod keys;
pub(crate) mod levels;
pub(crate) mod menus;
mod meta;
pub(crate) mod overview;
pub(crate) mod palette;
pub(crate) mod properties;
pub(crate) mod suggestions;
pub(crate) mod verdict;

/// A table of names and values.
pub(crate) fn figures(
    ui: &mut egui::Ui,
    id: &str,
    rows: impl IntoIterator<Item = (impl Into<egui::RichText>, String)>,
) {
    egui::Grid::new(id).min_col_width(110.0).min_row_height(0.0).spacing([8.0, 3.0]).show(
        ui,
        |ui| {
            for (name, value) in rows {
                ui.weak(name);
                ui.add(egui::Label::new(value).wrap());
                ui.end_row();
            }
        },
    );
}
