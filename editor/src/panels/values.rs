//! The widgets for a level's labels and fields, which the form and the overview's table share.

use egui::{Checkbox, ComboBox, Response, TextEdit, Ui};
use gridwright_formats::{Field, FieldType, Level};
use toml::Value;

use crate::document::{Document, Gesture};
use crate::widgets::typing::{self, Typed};

/// A widget, and why what is typed in it is refused, if it is.
pub(crate) struct Shown {
    pub(crate) response: Response,
    pub(crate) refusal: Option<String>,
}

/// A value as it is typed.
pub(crate) fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The items of a list that is typed with commas.
pub(crate) fn items_of(text: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        items.extend(items.iter().all(|own| own != item).then(|| item.to_owned()));
    }
    items
}

/// A level's label that is free text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Label {
    Title,
    Author,
    Tags,
    Notes,
}

impl Label {
    pub(crate) fn name(self) -> &'static str {
        ["Title", "Author", "Tags", "Notes"][self as usize]
    }

    pub(crate) fn of(self, level: &Level) -> String {
        match self {
            Self::Title => level.title.clone().unwrap_or_default(),
            Self::Author => level.author.clone().unwrap_or_default(),
            Self::Tags => level.tags.join(", "),
            Self::Notes => level.notes.clone().unwrap_or_default(),
        }
    }

    /// Shows the label of the level at `index`, in a field of one line unless it `has_room`.
    pub(crate) fn show(
        self,
        ui: &mut Ui,
        document: &mut Document,
        index: usize,
        has_room: bool,
    ) -> Shown {
        let old = self.of(&document.levels()[index].level);
        let name = document.levels()[index].name.clone();
        let typed = typing::text_field(
            ui,
            ui.scope_id().with((self.name(), index)),
            &old,
            |text| match self {
                Self::Notes if has_room => {
                    TextEdit::multiline(text).desired_rows(2).desired_width(f32::INFINITY)
                }
                Self::Tags if has_room => typing::wide(text).hint_text("With commas between"),
                Self::Title => typing::wide(text).hint_text(name),
                _ => typing::wide(text),
            },
        );
        if typed.is_changed {
            let text = Some(typed.text).filter(|text| !text.is_empty());
            document.edit_at(index, Some(typed.response.id), |level| match self {
                Self::Title => level.title = text,
                Self::Author => level.author = text,
                Self::Tags => level.tags = items_of(&text.unwrap_or_default()),
                Self::Notes => level.notes = text,
            });
        }
        Shown { response: typed.response, refusal: None }
    }
}

pub(crate) fn id(ui: &mut Ui, document: &mut Document, index: usize) -> Shown {
    let old = document.levels()[index].level.id.clone();
    let Typed { response, text, first, is_changed, is_left, is_entered } =
        typing::text_field(ui, ui.scope_id().with(("id", index)), &old, typing::wide);
    let refusal = (text != old || is_changed).then(|| document.id_refusal(index, &text)).flatten();
    if is_changed {
        // A refused id gives the level its original id back, and not the last that was typed on the way.
        document.edit_at(index, Some(response.id), |level| {
            level.rename(if refusal.is_some() { first } else { text })
        });
    }
    Shown { refusal: lasting(ui, &response, refusal, is_left || is_entered), response }
}

/// Keeps a refusal on show after its field has been left, until the field is used again.
fn lasting(ui: &Ui, response: &Response, refusal: Option<String>, is_left: bool) -> Option<String> {
    let (key, pass) = (response.id.with("refusal"), ui.cumulative_pass_nr());
    let earlier = ui
        .data(|data| data.get_temp::<(String, u64)>(key))
        .filter(|(_, shown)| shown + 1 >= pass && !response.has_focus());
    let kept = refusal
        .clone()
        .filter(|_| is_left)
        .map(|cause| format!("{cause} The change was not made."))
        .or(earlier.map(|own| own.0));
    ui.data_mut(|data| kept.clone().map(|cause| data.insert_temp(key, (cause, pass))));
    kept.or(refusal)
}

/// Shows a value in its field's widget. If the designer changes it, `set` gets the new one, or `None` for none.
pub(crate) fn value(
    ui: &mut Ui,
    field: &Field,
    own: Option<&Value>,
    set: impl FnOnce(Option<Gesture>, Option<Value>),
) -> Shown {
    let fallback = field.default.as_ref().map(|value| format!("{} (default)", text_of(value)));
    let plain = |response| Shown { response, refusal: None };
    match field.kind {
        FieldType::Flag => {
            let mut is_set = own.or(field.default.as_ref()).and_then(Value::as_bool);
            let is_unset = is_set.is_none();
            let response = ui.add(
                Checkbox::without_text(is_set.get_or_insert(false))
                    .indeterminate(is_unset && field.is_required),
            );
            response.changed().then(|| set(None, is_set.map(Value::Boolean)));
            plain(response)
        }
        FieldType::Choice => {
            let none = fallback
                .unwrap_or_else(|| if field.is_required { "Choose…" } else { "None" }.into());
            let list = ComboBox::from_id_salt(&field.name)
                .selected_text(own.map_or(none.clone(), text_of))
                .width(ui.available_width())
                .truncate();
            let shown = list.show_ui(ui, |ui| {
                let options =
                    field.choices.iter().map(|choice| (choice, Some(Value::from(choice.as_str()))));
                let options = options.chain(
                    (!field.is_required || field.default.is_some()).then_some((&none, None)),
                );
                options
                    .filter(|(name, value)| {
                        ui.selectable_label(value.as_ref() == own, *name).clicked()
                    })
                    .last()
                    .map(|(_, value)| value)
            });
            // The keyboard steps through the choices, and a letter goes to the next that starts with it.
            let stepped = (shown.response.has_focus() || shown.inner.is_some())
                .then(|| stepped_choice(ui, field, own))
                .flatten();
            if let Some(value) = shown.inner.flatten().or(stepped.map(Some)) {
                set(None, value);
            }
            plain(shown.response)
        }
        _ => {
            let hint =
                fallback.unwrap_or_else(|| if field.is_required { "Required" } else { "" }.into());
            let typed = typing::text_field(
                ui,
                ui.scope_id().with(&field.name),
                &own.map(text_of).unwrap_or_default(),
                |text| typing::wide(text).hint_text(hint),
            );
            let read =
                |text: &str| if text.is_empty() { Some(None) } else { field.parse(text).map(Some) };
            let accepted = read(&typed.text)
                .filter(|value| value.as_ref().is_none_or(|value| field.accepts(value)));
            let refusal = (accepted.is_none() && typed.text != typed.first)
                .then(|| format!("It must be {}.", field.expectation()));
            if typed.is_changed {
                set(
                    Some(typed.response.id),
                    accepted.or_else(|| read(&typed.first)).unwrap_or(Some(typed.first.into())),
                );
            }
            Shown {
                refusal: lasting(ui, &typed.response, refusal, typed.is_left),
                response: typed.response,
            }
        }
    }
}

fn stepped_choice(ui: &Ui, field: &Field, own: Option<&Value>) -> Option<Value> {
    let letter = |event: &egui::Event| {
        if let egui::Event::Text(text) = event { Some(text.to_lowercase()) } else { None }
    };
    let typed = ui
        .input(|input| input.events.iter().find_map(letter))
        .filter(|text| !text.trim().is_empty())?;
    let after = field
        .choices
        .iter()
        .position(|choice| own.and_then(Value::as_str) == Some(choice))
        .map_or(0, |at| at + 1);
    let mut round = field.choices[after..].iter().chain(&field.choices[..after]);
    round
        .find(|choice| choice.to_lowercase().starts_with(&typed))
        .map(|choice| choice.as_str().into())
}

/// The value that the level at `index` gives a field.
pub(crate) fn field(ui: &mut Ui, document: &mut Document, index: usize, field: &Field) -> Shown {
    let own = document.levels()[index].meta().get(&field.name).cloned();
    let set = |gesture, new: Option<Value>| {
        document.edit_at(index, gesture, |level| level.set_meta(&field.name, new.as_ref()))
    };
    ui.push_id(index, |ui| value(ui, field, own.as_ref(), set)).inner
}
