use std::path::PathBuf;

use egui::{Button, MenuBar, Ui};

use crate::commands::{Command, menus};

/// How a command stands now.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub(crate) is_possible: bool,
    /// For a choice or a switch.
    pub(crate) is_on: bool,
}

pub(crate) fn show(
    ui: &mut Ui,
    recent: &[PathBuf],
    standing: impl Fn(Command) -> Standing,
    asked: &mut Vec<Command>,
) {
    MenuBar::new().ui(ui, |ui| {
        for (name, groups) in menus(recent.len()) {
            ui.menu_button(name, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, group) in groups.iter().filter(|group| !group.is_empty()).enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for &command in group {
                        let name = match command {
                            Command::OpenRecent(index) => recent[index].display().to_string(),
                            _ => command.name().to_owned(),
                        };
                        entry(ui, &name, command, standing(command), asked);
                    }
                }
            });
        }
    });
}

pub(crate) fn entry(
    ui: &mut Ui,
    name: &str,
    command: Command,
    standing: Standing,
    asked: &mut Vec<Command>,
) {
    let keys = command.shortcut().map(|keys| ui.format_shortcut(&keys));
    let button = Button::new(name).shortcut_text(keys.unwrap_or_default()).selected(standing.is_on);
    let response = ui.add_enabled(standing.is_possible, button);
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::Button, standing.is_possible, standing.is_on, name)
    });
    asked.extend(response.clicked().then_some(command));
}
