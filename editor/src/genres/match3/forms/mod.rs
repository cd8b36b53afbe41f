//! The forms for all of a match-3 level that is not painted.

pub(super) mod goals;
mod pieces;
pub(super) mod rules;

use egui::{CollapsingHeader, DragValue, Ui};
use gridwright_rules::match3::{Draft, Special};
use gridwright_rules::{capitalised, counted};

use crate::widgets::form::{flag, grid, percent, row};

pub(super) fn show(ui: &mut Ui, draft: &mut Draft) {
    rules::show(ui, &mut draft.rules);
    CollapsingHeader::new("Colours and weights").show_unindented(ui, |ui| pieces::show(ui, draft));
    CollapsingHeader::new("Stars and targets")
        .show_unindented(ui, |ui| grid(ui, "stars", |ui| targets(ui, draft)));
    CollapsingHeader::new("Boosters").show_unindented(ui, |ui| {
        grid(ui, "boosters", |ui| {
            for &special in Special::ALL {
                let name = format!("{} boosters", capitalised(special.name()));
                row(ui, &name, DragValue::new(&mut draft.boosters.specials[special]).speed(0.05));
            }
            row(ui, "Extra moves", DragValue::new(&mut draft.boosters.moves).speed(0.05));
        });
    });
}

fn targets(ui: &mut Ui, draft: &mut Draft) {
    row(ui, "Target win rate", percent(&mut draft.target_win_rate));
    let mut has_stars = draft.stars.is_some();
    flag(ui, "Has stars", &mut has_stars);
    draft.stars = has_stars.then(|| draft.stars.unwrap_or([1000, 2000, 3000]));
    for (name, score) in
        ["One star", "Two stars", "Three stars"].into_iter().zip(draft.stars.iter_mut().flatten())
    {
        row(ui, name, DragValue::new(score).speed(10.0));
    }
    if !draft.fair_seeds.is_empty() {
        let seeds = Vec::from_iter(draft.fair_seeds.iter().map(u64::to_string));
        ui.label(counted(seeds.len(), "fair seed")).on_hover_text(seeds.join(", "));
        if ui.button("Forget them").clicked() {
            draft.fair_seeds.clear();
        }
        ui.end_row();
    }
}
