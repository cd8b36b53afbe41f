//! The ways to put levels into worlds: a menu, a list to choose from, and the dialog that names a world.

use egui::{ComboBox, Key, Modifiers, Response, Ui};
use gridwright_rules::{Severity, counted};

use crate::commands::Command;
use crate::document::Document;
use crate::theme;
use crate::widgets::{dialog, typing};

const NONE: &str = "No world";

/// Shows an entry for each world, and returns the command of the one that was clicked.
fn entries(ui: &mut Ui, document: &Document, current: Option<&str>) -> Option<Command> {
    let worlds =
        document.worlds().into_iter().enumerate().map(|(index, name)| (Some(index), Some(name)));
    let clicked = worlds
        .chain([(None, None)])
        .filter(|&(_, name)| ui.selectable_label(name == current, name.unwrap_or(NONE)).clicked());
    clicked
        .last()
        .filter(|&(_, name)| name != current)
        .map(|(index, _)| Command::MoveToWorld(index))
}

pub(crate) fn menu(ui: &mut Ui, document: &Document, asked: &mut Vec<Command>) {
    if document.levels().iter().any(|own| own.level.world.is_some()) {
        ui.menu_button("Move to world", |ui| {
            egui::ScrollArea::vertical()
                .show(ui, |ui| asked.extend(entries(ui, document, document.world())))
        });
    }
}

/// The world of the level at `index`, which becomes the current one if another world is chosen.
pub(crate) fn choice(
    ui: &mut Ui,
    document: &mut Document,
    index: usize,
    asked: &mut Vec<Command>,
) -> Response {
    let current = document.world_of(index);
    let list = ComboBox::from_id_salt("world")
        .selected_text(current.unwrap_or(NONE))
        .width(ui.available_width())
        .truncate();
    let shown = list.show_ui(ui, |ui| {
        let moved = entries(ui, document, current);
        ui.selectable_label(false, Command::NewWorld.name())
            .clicked()
            .then_some(Command::NewWorld)
            .or(moved)
    });
    if let Some(command) = shown.inner.flatten() {
        (!document.is_chosen(index)).then(|| document.select(index));
        asked.push(command);
    }
    shown.response
}

/// The dialog that asks for a world's name.
pub(crate) struct Naming {
    pub(crate) name: String,
    /// For a new world, whether the chosen levels move into it. It is `None` when a world is renamed.
    pub(crate) takes_chosen: Option<bool>,
}

impl Naming {
    pub(crate) fn of_new_world(context: &egui::Context, document: &Document) -> Self {
        typing::ask_for_focus(context, "World's name");
        let takes_chosen = document.current().is_some()
            && (document.world().is_none() || document.chosen().len() > 1);
        Self { name: String::new(), takes_chosen: Some(takes_chosen) }
    }

    pub(crate) fn of_current_world(context: &egui::Context, document: &Document) -> Self {
        typing::ask_for_focus(context, "World's name");
        Self { name: document.world().unwrap_or_default().into(), takes_chosen: None }
    }

    /// Once the dialog has ended, returns whether the name was accepted.
    pub(crate) fn show(&mut self, context: &egui::Context, document: &Document) -> Option<bool> {
        let modal = theme::modal(context, "world").show(context, |ui| {
            ui.set_width(360.0);
            ui.heading(if self.takes_chosen.is_some() {
                "A new world"
            } else {
                "Rename the world"
            });
            let label = ui.label("World's name");
            let field = ui.add(typing::wide(&mut self.name)).labelled_by(label.id);
            typing::answer_focus(&field, "World's name");
            if let Some(takes_chosen) =
                self.takes_chosen.as_mut().filter(|_| document.current().is_some())
            {
                ui.radio_value(
                    takes_chosen,
                    true,
                    format!(
                        "Move the selection into it ({})",
                        counted(document.chosen().len(), "level")
                    ),
                );
                ui.radio_value(takes_chosen, false, "Start it with an empty level");
            }
            let name = self.name.trim();
            let is_own = self.takes_chosen.is_none() && document.world() == Some(name);
            let is_taken = !is_own && document.worlds().contains(&name);
            if is_taken {
                ui.colored_label(
                    theme::severity(ui, Severity::Error),
                    "Another world has this name.",
                );
            }
            match dialog::buttons(ui, &["OK", "Cancel"]) {
                Some(0) if is_taken || name.is_empty() => typing::focus(&field),
                answer => return answer.map(|index| index == 0),
            }
            None
        });
        modal.inner.or(context
            .input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
            .then_some(false))
    }
}
