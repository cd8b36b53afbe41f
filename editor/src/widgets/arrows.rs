//! The arrow keys, for whatever has a cursor.

use egui::{Event, Key, Ui};

/// The step that an event asks for, to the right and down.
pub(crate) fn arrow_step(event: &Event) -> Option<[i32; 2]> {
    match event {
        Event::Key { key, pressed: true, modifiers, .. }
            if !modifiers.command && !modifiers.alt =>
        {
            match key {
                Key::ArrowLeft => Some([-1, 0]),
                Key::ArrowUp => Some([0, -1]),
                Key::ArrowRight => Some([1, 0]),
                Key::ArrowDown => Some([0, 1]),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The steps of this frame.
pub(crate) fn arrow_steps(ui: &Ui) -> Vec<[i32; 2]> {
    ui.input(|input| input.events.iter().filter_map(arrow_step).collect())
}
