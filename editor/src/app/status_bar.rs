//! The line at the bottom of the window.

use egui::{Align, Layout, Ui};
use gridwright_rules::{Severity, capitalised};

use super::Editor;
use crate::commands::Page;
use crate::theme;

impl Editor {
    pub(super) fn status_bar(&self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.document
                .draft()
                .map(|draft| draft.size())
                .inspect(|[width, height]| _ = ui.weak(format!("{width}×{height}")));
            self.painting
                .hovered()
                .filter(|_| self.page == Page::Level)
                .inspect(|[x, y]| _ = ui.weak(format!("{x},{y}")));
            Some(self.document.chosen().len())
                .filter(|&count| count > 1)
                .inspect(|count| _ = ui.label(format!("{count} levels selected")));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                match self.news() {
                    Some((text, Some(severity))) => {
                        ui.colored_label(theme::severity(ui, severity), text)
                    }
                    Some((text, None)) => ui.label(text),
                    None => ui.weak(self.advice()),
                }
            });
        });
    }

    /// The most urgent of what there is to tell.
    fn news(&self) -> Option<(String, Option<Severity>)> {
        let error = |text: &str| (text.to_owned(), Some(Severity::Error));
        let export = || {
            Some(
                self.files.export_status()?.map_or_else(|cause| error(&cause), |text| (text, None)),
            )
        };
        let skin = || {
            Some((capitalised(&self.looks.problems().first()?.message), Some(Severity::Warning)))
        };
        (self.files.failure().map(|text| error(text)))
            .or_else(|| Some((self.message.clone()?, None)))
            .or_else(export)
            .or_else(|| self.document.policy_error().map(error))
            .or_else(skin)
    }

    fn advice(&self) -> String {
        let usage = match self.page {
            Page::Overview if self.overview.shows_table => {
                return "Click a heading to sort by it, and a value to change it.".into();
            }
            Page::Overview => {
                return "Double-click a level to open it, or use the arrow keys and Enter.".into();
            }
            Page::Skin => {
                return "Comma and full stop choose the tile. Escape goes back to the level."
                    .into();
            }
            _ if self.saga.is_open() => {
                return "Win rates are the skilled bot's. Escape goes back to the level.".into();
            }
            _ if self.playing.is_some() => {
                return "Playing never changes the level. P or Escape goes back to editing.".into();
            }
            _ if self.painting.has_cursor() => {
                "Space paints, Delete erases, and Shift with the arrows selects."
            }
            _ if self.painting.decoration.is_some() => {
                "Decoration plays no part. The right button erases only decoration."
            }
            _ => self.painting.tool.info().usage,
        };
        format!("{usage} P plays, Ctrl+K finds a command, and F1 lists the keys.")
    }
}
