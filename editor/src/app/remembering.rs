//! What the editor takes up again from its last run, and keeps for its next.

use std::path::Path;

use egui::{Panel, Ui};
use gridwright_formats::Pack;

use super::Editor;
use crate::document::Document;
use crate::files::with_home;
use crate::preferences::Preferences;

impl Editor {
    /// Opens the file or the game's folder at `path`, or else the last file. The pack that the editor was made
    /// with stays open only if it has never run before.
    pub fn resume(&mut self, path: Option<&Path>) {
        let last = self.preferences.recent.first().cloned();
        let is_first =
            !std::mem::replace(&mut self.preferences.has_started, true) && last.is_none();
        self.starter = Some(self.document.pack());
        if path.is_some() || !is_first {
            (self.document, self.shown) = (Document::new(Pack::default()), None);
        }
        match (path, last) {
            (Some(path), _) => self.files.open_or_start(&with_home(path)),
            (None, Some(last)) if last.exists() => self.files.open(&last),
            (None, Some(last)) => {
                self.message =
                    Some(format!("The last file, {}, is no longer there.", last.display()))
            }
            (None, None) => {}
        }
    }

    pub(super) fn update_preferences(&mut self, context: &egui::Context) {
        let preferences = &mut self.preferences;
        if let Some(path) = self.document.path() {
            preferences.note_export(path, &self.files.habit);
            if preferences.recent.first().is_none_or(|last| last != path) && path.exists() {
                preferences.note_file(path);
            }
        }
        // Some window managers take no notice of a window's wishes until it has appeared.
        if let Some(window) = self.opening_window.take_if(|_| context.cumulative_frame_nr() > 2) {
            if context.input(|input| window.is_to_be_maximised(input.viewport())) {
                context.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
            }
        } else if self.opening_window.is_some() {
            context.request_repaint();
        }
        let zoom = context.zoom_factor();
        context.input(|input| preferences.window.sync(input.viewport(), zoom));
        // The window's size and position change in every frame of a drag, so a change to those
        // alone is saved only on quitting.
        if let Some((folder, stored)) = &mut self.stored
            && stored != preferences
            && (self.is_quitting
                || *stored != Preferences { window: stored.window, ..preferences.clone() })
        {
            preferences.save(folder);
            stored.clone_from(preferences);
        }
    }

    /// Shows a panel at the size that the designer last dragged it to. Axis 0 is its width, and 1 its height.
    pub(super) fn resizable(
        &mut self,
        ui: &mut Ui,
        (name, axis, usual): (&'static str, usize, u16),
        panel: fn(&'static str) -> Panel,
        show: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let old = self.preferences.panels.get(name).copied().unwrap_or(usual);
        let range = f32::from(usual) * 0.85..=(ui.available_size()[axis] * 0.6).max(usual.into());
        let shown =
            panel(name).resizable(true).default_size(old.into()).size_range(range).show(ui, |ui| {
                ui.take_available_space();
                show(self, ui)
            });
        let size = shown.response.rect.size()[axis].round() as u16;
        if size != old && ui.input(|input| input.pointer.any_released()) {
            self.preferences.panels.insert(name.into(), size);
        }
    }
}
