use egui::{Button, MenuBar, Ui};

use crate::commands::{Command, MENUS};

pub(crate) fn show(ui: &mut Ui, is_possible: impl Fn(Command) -> bool, asked: &mut Vec<Command>) {
    MenuBar::new().ui(ui, |ui| {
        for (name, groups) in MENUS {
            ui.menu_button(*name, |ui| {
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for &command in *group {
                        let keys = command.shortcut().map(|keys| ui.format_shortcut(&keys));
                        let button =
                            Button::new(command.name()).shortcut_text(keys.unwrap_or_default());
                        if ui.add_enabled(is_possible(command), button).clicked() {
                            asked.push(command);
                        }
                    }
                }
            });
        }
    });
}
