//! The form for the colours that are dealt, and for what spawners draw.

use std::collections::BTreeMap;
use std::num::{NonZeroU8, NonZeroU32};

use egui::{Button, Ui};
use gridwright_rules::capitalised;
use gridwright_rules::match3::{Color, ColorSet, Draft, Spawner};

use crate::widgets::form::{count, grid};

pub(super) fn show(ui: &mut Ui, draft: &mut Draft) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for color in Color::ALL {
            let dealt = draft.dealt_colors();
            let button = ui.add(Button::new(color.name()).selected(dealt.contains(&color)));
            let toggled = ColorSet::new(
                Color::ALL.into_iter().filter(|own| dealt.contains(own) != (*own == color)),
            );
            toggled.filter(|_| button.clicked()).inspect(|&set| draft.set_colors(set));
        }
    });
    let is_used = |kind: &Spawner| {
        *kind == Spawner::A || draft.marked_cells().any(|(_, marks)| marks.spawner == Some(*kind))
    };
    for kind in Vec::from_iter(Spawner::ALL.into_iter().filter(is_used)) {
        ui.weak(format!("Spawner {}. If no colour has a weight, each has 1.", kind.name()));
        ui.push_id(kind.name(), |ui| {
            grid(ui, "weights", |ui| {
                for element in draft.elements.defined().iter().filter(|element| element.falls) {
                    weight(ui, &element.name, element.id, &mut draft.drops[kind as usize]);
                }
                Color::ALL.into_iter().for_each(|color| {
                    weight(ui, color.name(), color, &mut draft.weights[kind as usize])
                });
            });
        });
    }
}

fn weight<T: Ord>(ui: &mut Ui, name: &str, of: T, weights: &mut BTreeMap<T, NonZeroU8>) {
    let mut weight = weights.remove(&of).map(NonZeroU32::from);
    count(ui, &format!("{} weight", capitalised(name)), &mut weight, 0.05);
    weights.extend(weight.map(|weight| (of, weight.try_into().unwrap_or(NonZeroU8::MAX))));
}
