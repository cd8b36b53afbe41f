//! The pane in which elements are defined.

mod form;
mod presets;

use egui::{Align, CollapsingHeader, Layout, ScrollArea, Ui};
use gridwright_formats::Pack;
use gridwright_rules::match3::{Draft, Element, ElementId, Elements, Match3};
use gridwright_rules::{AnyDraft, capitalised, counted};

use crate::commands::Command;
use crate::document::{Document, Gesture};

pub(crate) fn show(ui: &mut Ui, document: &mut Document, asked: &mut Vec<Command>) {
    if document.draft().and_then(elements_of).is_none() {
        return;
    }
    let gesture = ui.memory(|memory| memory.focused()).or(ui.dragged_id());
    let mut added = None;
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.menu_button("Add an element", |ui| {
            if let Some(element) = presets::menu(ui).and_then(|preset| unique(preset, document)) {
                redefine(document, None, element.id, Some(&element));
                added = Some(element.id);
                let is_its = |tile: &gridwright_rules::TileKind| {
                    tile.symbol == element.id.symbol() && tile.number.is_none()
                };
                asked.extend(
                    document
                        .draft()
                        .and_then(|draft| draft.tiles().palette().position(is_its))
                        .map(Command::Brush),
                );
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            asked.extend(ui.button("Close").clicked().then_some(Command::ShowElements));
        });
    });
    ui.weak("Every match-3 level of the pack can paint these, from the palette's Elements tab.");
    let shared = document.header().match3_rules().elements;
    let Some(elements) = document.draft().and_then(elements_of).cloned() else { return };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for old in elements.defined() {
            let own = if shared.defined().contains(old) { "" } else { ", in this level only" };
            let heading = CollapsingHeader::new(format!(
                "{} ({}){own}",
                capitalised(&old.name),
                old.id.symbol()
            ));
            heading
                .open(added.map(|id| id == old.id))
                .id_salt(old.id)
                .default_open(elements.defined().len() == 1)
                .show_unindented(ui, |ui| {
                    let mut new = old.clone();
                    let is_free = |name: &str| {
                        drafts(document).all(|draft| {
                            draft.elements.named(name).is_none_or(|own| own.id == old.id)
                        })
                    };
                    form::show(ui, &mut new, is_free);
                    let users = || {
                        drafts(document)
                            .filter(|draft| draft.used_elements().contains(&old.id))
                            .count()
                    };
                    let remove = ui.button(format!("Remove {}", old.name));
                    if remove
                        .on_hover_ui(|ui| {
                            _ = ui.label(format!("It is used in {}.", counted(users(), "level")))
                        })
                        .clicked()
                    {
                        redefine(document, None, old.id, None);
                    } else if new != *old {
                        redefine(document, gesture, old.id, Some(&new));
                    }
                });
        }
    });
}

fn elements_of(draft: &dyn AnyDraft) -> Option<&Elements> {
    Some(&draft.downcast::<Match3>()?.elements)
}

fn drafts(document: &Document) -> impl Iterator<Item = &Draft> {
    document.levels().iter().filter_map(|revision| revision.level.any_draft()?.downcast::<Match3>())
}

/// The element with a name and a symbol that no level of the pack has yet.
fn unique(mut element: Element, document: &Document) -> Option<Element> {
    let taken = Vec::from_iter(drafts(document).flat_map(|draft| draft.elements.defined()));
    let mut names = std::iter::once(element.name.clone())
        .chain((2..).map(|number| format!("{}{number}", element.name)));
    let name = names.find(|name| taken.iter().all(|own| own.name != *name))?;
    let symbols =
        name.chars().map(|letter| letter.to_ascii_uppercase()).chain('A'..='Z').chain('a'..='w');
    element.id = symbols
        .filter_map(ElementId::of_symbol)
        .find(|&id| taken.iter().all(|own| own.id != id))?;
    element.name = name;
    Some(element)
}

/// Replaces, adds or removes an element: in the current level if that has it for itself, and else in the pack.
fn redefine(
    document: &mut Document,
    gesture: Option<Gesture>,
    id: ElementId,
    new: Option<&Element>,
) {
    let replaced = |all: &Elements| {
        Elements::new(all.defined().iter().filter(|own| own.id != id).chain(new).cloned())
    };
    let mut shared = document.header().match3_rules();
    if document.draft().and_then(elements_of).and_then(|all| all.get(id)) == shared.elements.get(id)
    {
        shared.elements = replaced(&shared.elements);
        document.edit_pack(gesture, |pack: &mut Pack| pack.change_match3_rules(&shared));
    } else {
        document.edit_draft(gesture, |draft| {
            if let Some(draft) = draft.downcast_mut::<Match3>() {
                // Without its own element, the level has the pack's again.
                let all = replaced(&draft.elements);
                draft.redefine_elements(&Elements::new(
                    all.defined().iter().chain(shared.elements.defined()).cloned(),
                ));
            }
        });
    }
}
