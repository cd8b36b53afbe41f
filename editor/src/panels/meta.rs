//! The form for a game's own data that no field defines.

use egui::{CollapsingHeader, Ui};
use toml::{Table, Value};

use crate::document::Gesture;
use crate::widgets::{Icon, form, typing};

/// Reads typed text as a TOML value if it is one, and otherwise as a string.
fn value_of(text: &str) -> Value {
    text.trim().parse().unwrap_or_else(|_| text.into())
}

fn text_of(value: &Value) -> String {
    value
        .as_str()
        .filter(|text| value_of(text) == *value)
        .map_or_else(|| value.to_string(), str::to_owned)
}

/// Shows the form. `owner` tells one level's fields from another's. Returns the key that was changed, with its new value, or with `None` if it was
/// removed.
pub(super) fn show(
    ui: &mut Ui,
    (name, owner): (&str, usize),
    meta: &Table,
) -> Option<(Option<Gesture>, String, Option<Value>)> {
    let mut change = None;
    let heading = CollapsingHeader::new(name);
    heading.show_unindented(ui, |ui| {
        for (key, value) in meta {
            form::line(ui, key, |ui| {
                let width = ui.available_width() - 40.0;
                let typed = typing::text_field(
                    ui,
                    ui.scope_id().with((key, owner)),
                    &text_of(value),
                    |text| typing::wide(text).desired_width(width),
                );
                if typed.is_changed {
                    change =
                        Some((Some(typed.response.id), key.clone(), Some(value_of(&typed.text))));
                }
                if Icon::CROSS.small_button(ui, &format!("Remove {key}")).clicked() {
                    change = Some((None, key.clone(), None));
                }
                typed.response
            });
        }
        form::line(ui, "New key", |ui| {
            let (key, response, is_added) = form::new_name(ui, "Add key", "");
            // What is typed next is the key's value.
            if is_added && !key.is_empty() {
                typing::ask_for_focus(ui, &key);
                change = (!meta.contains_key(&key)).then(|| (None, key, Some("".into())));
            }
            response
        });
    });
    change
}
