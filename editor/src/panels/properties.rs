//! The form for what a level has besides its board.

use egui::{Grid, TextEdit, Ui};
use gridwright_rules::with_genre;

use crate::document::Document;
use crate::genres::Editable;

pub(crate) fn show(ui: &mut Ui, document: &mut Document) {
    // Typing in one field, or dragging one number, is one undo step.
    let widget = ui.memory(|memory| memory.focused()).or(ui.dragged_id());
    let gesture = widget.map(|widget| widget.with(document.selected()));
    document.edit(gesture, |level| {
        let Some(draft) = &mut level.draft else { return };
        Grid::new("properties").num_columns(2).show(ui, |ui| {
            text(ui, "Title", &mut level.title);
            text(ui, "Author", &mut level.author);
            with_genre!(draft, |draft: G| G::properties(ui, draft));
        });
    });
}

fn text(ui: &mut Ui, name: &str, value: &mut Option<String>) {
    let label = ui.label(name);
    let mut text = value.clone().unwrap_or_default();
    if ui.add(TextEdit::singleline(&mut text).desired_width(160.0)).labelled_by(label.id).changed()
    {
        *value = Some(text).filter(|text| !text.is_empty());
    }
    ui.end_row();
}
