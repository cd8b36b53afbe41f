//! The buttons of a dialog.

use egui::{Button, Key, Modifiers, TextEdit, Ui};

/// Whether Enter asks for the dialog's usual answer. A button that has the keyboard takes Enter for itself.
pub(crate) fn is_entered(ui: &Ui) -> bool {
    let focused = ui.memory(|memory| memory.focused());
    let is_pressed = |event: &egui::Event| {
        matches!(event, egui::Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
    };
    focused.is_none_or(|id| TextEdit::load_state(ui, id).is_some())
        && ui.input(|input| input.events.iter().any(is_pressed))
        && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
}

/// Shows a row of buttons, and returns the index of the one that was chosen. Enter chooses the first.
pub(crate) fn buttons(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    buttons_with_usual(ui, names, 0)
}

/// The same, but Enter chooses the one at `usual`, which is highlighted.
pub(crate) fn buttons_with_usual(ui: &mut Ui, names: &[&str], usual: usize) -> Option<usize> {
    ui.add_space(6.0);
    let clicked = ui.horizontal_wrapped(|ui| {
        (0..names.len())
            .filter(|&index| ui.add(Button::new(names[index]).selected(index == usual)).clicked())
            .last()
    });
    clicked.inner.or_else(|| is_entered(ui).then_some(usual))
}
