//! The dialog that lists the keyboard shortcuts.

use crate::menus;
use crate::widgets::{dialog, figures};

/// The controls that are in no menu.
const OTHER_CONTROLS: [(&str, &str); 13] = [
    ("Choose a brush", "1 to 9"),
    ("Move the cursor or the selection", "Arrows"),
    ("Paint at the cursor", "Space"),
    ("Select from the cursor", "Shift+arrows"),
    ("Erase", "Right button"),
    ("Pick a brush", "Alt+click"),
    ("Zoom", "Ctrl+wheel"),
    ("Pan", "Wheel"),
    ("Pan with the left button", "Space+drag"),
    ("Walk", "Arrows, WASD"),
    ("Take back a move", "Z, U, Backspace"),
    ("Make that move again", "Y"),
    ("Restart, while playing", "R"),
];

/// Shows the dialog, and returns whether it stays open.
pub(crate) fn show(context: &egui::Context) -> bool {
    let keyed = menus::commands().filter_map(|command| {
        let keys = context.format_shortcut(&command.shortcut()?);
        Some((command.name(), keys.replace("OpenBracket", "[").replace("CloseBracket", "]")))
    });
    let rows: Vec<_> =
        keyed.chain(OTHER_CONTROLS.map(|(name, keys)| (name, keys.to_owned()))).collect();
    let sheet = crate::theme::modal(context, "keys").show(context, |ui| {
        ui.heading("Keys and buttons");
        let height = ui.content_rect().height() - 150.0;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                ui.horizontal_top(|ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    rows.chunks(rows.len().div_ceil(3))
                        .for_each(|rows| figures(ui, rows[0].0, rows.to_vec()));
                });
            },
        );
        dialog::buttons(ui, &["Close"]).is_some()
    });
    !(sheet.should_close() || sheet.inner)
}
