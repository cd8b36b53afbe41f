use std::path::PathBuf;

use egui::{Button, MenuBar, ScrollArea, Ui};

use crate::commands::{Command, CommandState, Page};
use crate::menus;

pub(crate) fn show(
    ui: &mut Ui,
    recent: &[PathBuf],
    applies: impl Fn(Command) -> bool,
    state: impl Fn(Command) -> CommandState,
    asked: &mut Vec<Command>,
) {
    MenuBar::new().ui(ui, |ui| {
        for (name, mut groups) in menus::layout(recent.len()) {
            groups.iter_mut().for_each(|group| group.retain(|&command| applies(command)));
            groups.retain(|group| !group.is_empty());
            let entries = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, group) in groups.iter().enumerate() {
                    (index > 0).then(|| ui.separator());
                    for &command in group {
                        let name = match command {
                            Command::OpenRecent(index) => recent[index].display().to_string(),
                            _ => command.name().to_owned(),
                        };
                        entry(ui, &name, command, state(command), asked);
                    }
                }
            };
            if !groups.is_empty() {
                let height = ui.content_rect().height() - 50.0;
                ui.menu_button(name, |ui| {
                    ScrollArea::vertical()
                        .max_height(height)
                        .min_scrolled_height(height)
                        .show(ui, entries)
                });
            }
        }
        // The pages stay in their place when a menu comes or goes.
        ui.add_space((500.0 - ui.cursor().left()).max(16.0));
        for page in Page::ALL {
            let command = Command::Show(page);
            let tab = Button::new(page.name())
                .selected(state(command).is_on)
                .frame(true)
                .min_size([78.0, 20.0].into());
            asked.extend(
                ui.add(tab).on_hover_text(command.tooltip(ui)).clicked().then_some(command),
            );
        }
    });
}

pub(crate) fn entry(
    ui: &mut Ui,
    name: &str,
    command: Command,
    state: CommandState,
    asked: &mut Vec<Command>,
) {
    let keys = command.shortcut().map(|keys| ui.format_shortcut(&keys));
    let button = Button::new(name).shortcut_text(keys.unwrap_or_default()).selected(state.is_on);
    let mut response = ui.add_enabled(state.is_possible, button);
    if let Command::Mechanic(addition) = command {
        response = response.on_hover_text(addition.description);
    }
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::Button, state.is_possible, state.is_on, name)
    });
    asked.extend(response.clicked().then_some(command));
}
