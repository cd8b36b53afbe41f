//! Text for panels.

use egui::{Color32, Pos2, ProgressBar, TextStyle, TextWrapMode, Ui, WidgetText, vec2};

/// A table of names and values.
pub(crate) fn figures(
    ui: &mut Ui,
    id: &str,
    rows: impl IntoIterator<Item = (impl Into<egui::RichText>, String)>,
) {
    egui::Grid::new(id).min_col_width(110.0).min_row_height(0.0).spacing([8.0, 3.0]).show(
        ui,
        |ui| {
            for (name, value) in rows {
                ui.weak(name);
                ui.add(egui::Label::new(value).wrap());
                ui.end_row();
            }
        },
    );
}

/// Paints one line from the middle of its left end, cut short where it would pass `right`.
pub(crate) fn paint_line(
    ui: &Ui,
    text: &str,
    start: Pos2,
    right: f32,
    style: TextStyle,
    color: Color32,
) {
    if !text.is_empty() {
        let galley = WidgetText::from(text).into_galley(
            ui,
            Some(TextWrapMode::Truncate),
            right - start.x,
            style,
        );
        ui.painter().galley(start - vec2(0.0, galley.size().y / 2.0), galley, color);
    }
}

/// A bar that says how much of some work is done, as "Checked 3 of 8".
pub(crate) fn progress(ui: &mut Ui, verb: &str, done: usize, all: usize) {
    ui.add(
        ProgressBar::new(done as f32 / all.max(1) as f32)
            .desired_height(16.0)
            .text(format!("{verb} {done} of {all}")),
    );
}
