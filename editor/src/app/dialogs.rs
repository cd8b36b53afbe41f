//! The dialogs that are not about files.

use egui::Ui;

use super::Editor;
use crate::commands::{Command, ImageUse, Tab};
use crate::panels::command_palette::CommandPalette;
use crate::panels::worlds::Naming;
use crate::{menus, panels};

pub(super) enum Dialog {
    Keys,
    Palette(CommandPalette),
    World(Naming),
}

/// The widgets that the command palette can lead to, besides the pack's fields.
const WIDGETS: [(Tab, &[&str]); 2] = [
    (Tab::Level, &["Title", "World", "Tags", "Notes", "Id", "Author", "Columns", "Rows"]),
    (Tab::Pack, &["Pack's title", "Pack's author", "Pack's notes", "Par", "New field"]),
];

impl Editor {
    pub(super) fn show_dialog(&mut self, ui: &Ui) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let stays = match &mut dialog {
            Dialog::Keys => panels::keys::show(ui),
            Dialog::Palette(palette) => {
                palette.show(ui).map(|chosen| self.asked.extend(chosen)).is_none()
            }
            Dialog::World(naming) => naming
                .show(ui, &self.document)
                .map(|is_accepted| is_accepted.then(|| self.name_world(naming)))
                .is_none(),
        };
        if stays {
            self.dialog = Some(dialog);
        } else {
            ui.memory_mut(|memory| memory.stop_text_input());
            ui.request_repaint();
        }
    }

    /// A palette of all that can be done now.
    pub(super) fn command_palette(&self) -> CommandPalette {
        use Command::*;
        let document = &self.document;
        let plain = menus::commands().chain([
            ShowTable(true),
            ShowTable(false),
            ShowPrediction(true),
            ShowPrediction(false),
            ChooseImage(ImageUse::Picture),
            StopSuggesting,
            CloseSuggestions,
        ]);
        let mut all = Vec::from_iter(
            plain.filter(|&own| own != Palette).map(|own| (own, own.name().to_owned())),
        );
        let mut add = |kind: &str,
                       command: fn(usize) -> Command,
                       names: &mut dyn Iterator<Item = String>| {
            all.extend(
                names.enumerate().map(|(index, name)| (command(index), format!("{kind}: {name}"))),
            )
        };
        add(
            "Brush",
            Brush,
            &mut document
                .draft()
                .into_iter()
                .flat_map(|draft| draft.tiles().palette())
                .map(|tile| tile.label.clone()),
        );
        add("Decoration", Decoration, &mut document.decorations().into_iter().cloned());
        add(
            "Edit",
            FocusField,
            &mut document.header().fields().iter().map(|field| field.name.clone()),
        );
        add(
            "Move to world",
            |index| MoveToWorld(Some(index)),
            &mut document.worlds().into_iter().map(str::to_owned),
        );
        add(
            "Take suggestion",
            TakeSuggestion,
            &mut self
                .assistant
                .iter()
                .flat_map(|own| 1..=own.shown.offers.len())
                .map(|number| number.to_string()),
        );
        add(
            "Open",
            OpenRecent,
            &mut self.preferences.recent.iter().map(|path| path.display().to_string()),
        );
        all.extend(WIDGETS.iter().flat_map(|&(tab, names)| {
            names.iter().map(move |&name| (Focus(tab, name), format!("Edit: {name}")))
        }));
        all.extend(Tab::ALL.map(|tab| (Focus(tab, tab.name()), format!("Tab: {}", tab.name()))));
        all.retain(|&(command, _)| self.applies(command) && self.is_possible(command));
        let levels = document
            .levels()
            .iter()
            .enumerate()
            .map(|(index, own)| (GoTo(index), format!("Go to: {}. {}", index + 1, own.name)));
        CommandPalette::new(all.into_iter().chain(levels))
    }
}
