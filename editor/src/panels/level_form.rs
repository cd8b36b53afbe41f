//! The form for what a level has besides its board and its rules.

use egui::{DragValue, Ui};
use gridwright_rules::Severity;

use super::values::{self, Label, Shown};
use super::{meta, worlds};
use crate::commands::Command;
use crate::document::Document;
use crate::geometry::Area;
use crate::painting::Edit;
use crate::theme;
use crate::widgets::form;

/// A row of the form, with the reason under it if what is typed is refused.
pub(super) fn line(ui: &mut Ui, name: &str, show: impl FnOnce(&mut Ui) -> Shown) -> egui::Response {
    let mut refusal = None;
    let response = form::line(ui, name, |ui| {
        let shown = show(ui);
        refusal = shown.refusal;
        shown.response
    });
    if let Some(cause) = refusal {
        let label = ui.colored_label(theme::severity(ui, Severity::Error), cause);
        (response.changed() || response.lost_focus()).then(|| label.scroll_to_me(None));
    }
    response
}

pub(crate) fn show(ui: &mut Ui, document: &mut Document, asked: &mut Vec<Command>) {
    let index = document.selected();
    if document.draft().is_none() {
        return;
    }
    ui.spacing_mut().item_spacing.y = 4.0;
    let label = |ui: &mut Ui, document: &mut Document, label: Label| {
        line(ui, label.name(), |ui| label.show(ui, document, index, true))
    };
    label(ui, document, Label::Title);
    let fields = document.header().fields().to_vec();
    for field in &fields {
        let response = ui
            .push_id(&field.name, |ui| {
                line(ui, &field.name, |ui| values::field(ui, document, index, field))
            })
            .inner;
        field.help.iter().for_each(|help| _ = response.clone().on_hover_text(help));
        offer_to_all(ui, document, &field.name);
    }
    form::line(ui, "World", |ui| worlds::choice(ui, document, index, asked));
    label(ui, document, Label::Tags);
    label(ui, document, Label::Notes);
    line(ui, "Id", |ui| values::id(ui, document, index))
        .on_hover_text("The level's name in reports and exports");
    label(ui, document, Label::Author);
    size(ui, document);

    let mut others = document.current().map(|own| own.meta().clone()).unwrap_or_default();
    others.retain(|key, _| fields.iter().all(|field| field.name != key));
    if let Some((gesture, key, value)) = meta::show(ui, ("Level's meta", index), &others) {
        document.edit(gesture, |level| level.set_meta(&key, value.as_ref()));
    }
}

/// A button that gives the current level's value of a field to the other selected levels, if any of them differs.
fn offer_to_all(ui: &mut Ui, document: &mut Document, name: &str) {
    let (chosen, levels) = (document.chosen(), document.levels());
    let value = levels[document.selected()].meta().get(name).cloned();
    if chosen.iter().any(|&index| levels[index].meta().get(name) != value.as_ref())
        && ui.button(format!("Set {name} for all {} selected levels", chosen.len())).clicked()
    {
        document.edit_pack(None, |pack| {
            chosen.iter().for_each(|&index| pack.levels[index].set_meta(name, value.as_ref()))
        });
        document.choose(document.selected(), chosen);
    }
}

fn size(ui: &mut Ui, document: &mut Document) {
    let Some((old, most)) = document.draft().map(|draft| (draft.size(), draft.genre().max_side()))
    else {
        return;
    };
    ui.horizontal(|ui| {
        form::name(ui, "Size");
        let sides = [0, 1].map(|axis| {
            let name = ["Columns", "Rows"][axis];
            form::settled(ui, name, old[axis], |ui, side| {
                ui.add(DragValue::new(side).range(1..=most).speed(0.05))
                    .accessible_name(name)
                    .on_hover_text(name)
            })
        });
        if sides != [None; 2] {
            let area = Area::of_size([0, 1].map(|axis| sides[axis].unwrap_or(old[axis])));
            document.edit(None, |level| Edit::Crop(area).apply(level));
        }
    });
}
