//! The form for one element.

use egui::{DragValue, Ui};
use gridwright_rules::Severity;
use gridwright_rules::match3::{Color, Element, Elements, Figure, Layers, Place, Points};

use crate::theme;
use crate::widgets::form::{self, choice, count, flag, grid, optional_choice, row};

/// `is_free` tells whether the element may have a name.
pub(super) fn show(ui: &mut Ui, element: &mut Element, is_free: impl Fn(&str) -> bool) {
    let mut faults = Vec::new();
    grid(ui, "element", |ui| {
        let name_fault = |name: &str| {
            Elements::name_fault(name).or((!is_free(name)).then_some("is another element's"))
        };
        match checked_text(ui, "Name", &element.name, name_fault) {
            Ok(name) => element.name = name,
            Err(fault) => faults.push(format!("The name {fault}.")),
        }
        optional_choice(ui, "Look", &mut element.look, (Figure::ALL, Figure::name), "usual");
        choice(ui, "Place", &mut element.place, Place::ALL, Place::name);
        let mut layers = element.layers.get();
        row(ui, "Usual layers", DragValue::new(&mut layers).range(1..=9).speed(0.05));
        element.layers = Layers::new(layers).unwrap_or(element.layers);
        flag(ui, "Hit by matches", &mut element.is_hit_by_match);
        optional_choice(ui, "Of the colour", &mut element.color, (&Color::ALL, Color::name), "any");
        flag(ui, "Hit by blasts", &mut element.is_hit_by_blast);
        flag(ui, "Falls", &mut element.falls);
        flag(ui, "Leaves by exits", &mut element.is_collected);
        flag(ui, "Spreads", &mut element.spreads);
        for (name, side) in ["Columns", "Rows"].into_iter().zip(&mut element.size) {
            row(ui, name, DragValue::new(side).range(1..=32).speed(0.05));
        }
        let yield_fault = |name: &str| Elements::yield_fault(name).filter(|_| !name.is_empty());
        match checked_text(ui, "Yields", element.yields.as_deref().unwrap_or_default(), yield_fault)
        {
            Ok(name) => element.yields = Some(name).filter(|name| !name.is_empty()),
            Err(fault) => faults.push(format!("What it yields {fault}.")),
        }
        count(ui, "Countdown", &mut element.countdown, 0.1);
        row(ui, "Points a hit", DragValue::new(&mut element.points).range(0..=Points::MOST));
    });
    faults.extend(element.fault().map(|fault| format!("It {fault}.")));
    faults
        .into_iter()
        .for_each(|fault| _ = ui.colored_label(theme::severity(ui, Severity::Error), fault));
}

/// A field that keeps what is being typed, even while that has a fault.
fn checked_text(
    ui: &mut Ui,
    name: &str,
    value: &str,
    fault: impl Fn(&str) -> Option<&'static str>,
) -> Result<String, &'static str> {
    let (key, mut typed) = (ui.make_persistent_id((name, "typed")), Some(value.to_owned()));
    let field = form::text(ui, name, &mut typed);
    let earlier = ui.data_mut(|data| data.remove_temp::<Option<String>>(key));
    let typed = earlier.filter(|_| !field.changed()).unwrap_or(typed);
    field.has_focus().then(|| ui.data_mut(|data| data.insert_temp(key, typed.clone())));
    let typed = typed.unwrap_or_default();
    Some(&typed)
        .filter(|&typed| typed != value)
        .and_then(|typed| fault(typed))
        .map_or(Ok(typed.clone()), Err)
}
