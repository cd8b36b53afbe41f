//! The form for the pack: its labels, its par, and the fields that its levels have.

use egui::{Button, CollapsingHeader, ComboBox, TextEdit, Ui};
use gridwright_formats::{Fewest, Field, FieldType, Pack};
use toml::Value;

use super::level_form::line;
use super::meta;
use super::values::{self, Shown};
use crate::document::{Document, Gesture};
use crate::widgets::{form, typing};

pub(crate) fn show(ui: &mut Ui, document: &mut Document) {
    ui.spacing_mut().item_spacing.y = 4.0;
    type Access = fn(&mut Pack) -> &mut Option<String>;
    let labels: [(&str, Access); 3] = [
        ("Pack's title", |pack| &mut pack.title),
        ("Pack's author", |pack| &mut pack.author),
        ("Pack's notes", |pack| &mut pack.notes),
    ];
    let header = document.header();
    let texts =
        [&header.title, &header.author, &header.notes].map(|text| text.clone().unwrap_or_default());
    for (index, ((name, access), old)) in labels.into_iter().zip(texts).enumerate() {
        form::line(ui, name, |ui| {
            let typed =
                typing::text_field(ui, ui.scope_id().with(name), &old, |text| match index {
                    2 => TextEdit::multiline(text).desired_rows(1).desired_width(f32::INFINITY),
                    _ => typing::wide(text),
                });
            if typed.is_changed {
                document.edit_header(Some(typed.response.id), |pack| {
                    *access(pack) = Some(typed.text).filter(|text| !text.is_empty())
                });
            }
            typed.response
        });
    }
    par(ui, document);
    ui.separator();
    ui.strong("Fields").on_hover_text("What each level has for your game, such as its music");
    for index in 0..document.header().fields().len() {
        ui.push_id(index, |ui| definition(ui, document, index));
    }
    new_field(ui, document);
    ui.separator();
    if let Some((gesture, key, value)) =
        meta::show(ui, ("Pack's meta", 0), &document.header().meta().unwrap_or_default())
    {
        document.edit_header(gesture, |pack| pack.set_meta(&key, value.as_ref()));
    }
}

fn par(ui: &mut Ui, document: &mut Document) {
    let (old, mut new) = (document.header().par(), document.header().par());
    let word = |par: Option<Fewest>| {
        par.map_or("The best win known".into(), |own| format!("Proved fewest {}", own.name()))
    };
    form::line(ui, "Par", |ui| {
        let list =
            ComboBox::from_id_salt("par").selected_text(word(old)).width(ui.available_width());
        let all = [None].into_iter().chain(Fewest::ALL.iter().copied().map(Some));
        list.show_ui(ui, |ui| all.for_each(|own| _ = ui.selectable_value(&mut new, own, word(own))))
            .response
    })
    .on_hover_text("What an export gives each level as its par");
    if new != old {
        document.edit_header(None, |pack| pack.set_par(new));
    }
}

/// Why a field can't be given this name.
fn name_refusal(document: &Document, name: &str) -> Option<String> {
    document
        .header()
        .fields()
        .iter()
        .any(|field| field.name == name)
        .then(|| "Another field has this name.".into())
}

fn new_field(ui: &mut Ui, document: &mut Document) {
    line(ui, "New field", |ui| {
        let (name, response, is_added) = form::new_name(ui, "Add field", "Its name");
        let refusal = name_refusal(document, &name);
        if is_added && refusal.is_none() && !name.is_empty() {
            // Values that the levels have under this name already tell its type.
            let kind = match document.levels().iter().find_map(|own| own.meta().get(&name)) {
                Some(Value::Integer(_)) => FieldType::Integer,
                Some(Value::Float(_)) => FieldType::Number,
                Some(Value::Boolean(_)) => FieldType::Flag,
                _ => FieldType::Text,
            };
            typing::ask_for_focus(ui, &format!("Type of {name}"));
            let fields = [document.header().fields(), &[Field::new(name, kind)]].concat();
            document.edit_header(None, |pack| pack.set_fields(fields));
        }
        Shown { response, refusal }
    });
}

fn definition(ui: &mut Ui, document: &mut Document, index: usize) {
    let Some(old) = document.header().fields().get(index).cloned() else { return };
    let (mut new, mut gesture, mut is_removed) = (old.clone(), None, false);
    let is_last = index + 1 == document.header().fields().len();
    CollapsingHeader::new(format!("{}: {}", old.name, old.kind.name()))
        .id_salt((index, is_last))
        .default_open(is_last)
        .show_unindented(ui, |ui| {
            let row = |ui: &mut Ui, what: &str, show: &mut dyn FnMut(&mut Ui) -> Shown| {
                let name = format!("{what} of {}", old.name);
                typing::answer_focus(&line(ui, what, show).accessible_name(&name), &name);
            };
            row(ui, "Name", &mut |ui| {
                let typed =
                    typing::text_field(ui, ui.scope_id().with("name"), &old.name, typing::wide);
                let name = typed.text.trim();
                let refusal = name_refusal(document, name).filter(|_| name != old.name);
                if typed.is_left && refusal.is_none() && !name.is_empty() {
                    new.name = name.into();
                }
                Shown { response: typed.response, refusal }
            });
            row(ui, "Type", &mut |ui| {
                let words =
                    Vec::from_iter(FieldType::ALL.iter().map(|kind| kind.name().to_owned()));
                let mut kinds = Field::new("type", FieldType::Choice);
                (kinds.choices, kinds.is_required) = (words, true);
                values::value(ui, &kinds, Some(&old.kind.name().into()), |_, word| {
                    let is_it = |kind: &&FieldType| {
                        word.as_ref().and_then(Value::as_str) == Some(kind.name())
                    };
                    new.kind = FieldType::ALL.iter().find(is_it).copied().unwrap_or(old.kind);
                })
            });
            if old.kind == FieldType::Choice {
                row(ui, "Choices", &mut |ui| {
                    let typed = typing::text_field(
                        ui,
                        ui.scope_id().with("choices"),
                        &old.choices.join(", "),
                        |text| typing::wide(text).hint_text("With commas between"),
                    );
                    if typed.is_changed {
                        (new.choices, gesture) =
                            (values::items_of(&typed.text), Some(typed.response.id));
                    }
                    Shown { response: typed.response, refusal: None }
                });
            }
            for (end, name) in
                ["Least", "Most"].into_iter().enumerate().filter(|_| old.kind.is_numeric())
            {
                let mut bound = Field::new(name, FieldType::Number);
                bound.range[1 - end] = old.range[1 - end];
                let own = old.range[end].and_then(|number| bound.parse(&number.to_string()));
                row(ui, name, &mut |ui| {
                    values::value(ui, &bound, own.as_ref(), |by, value| {
                        (new.range[end], gesture) = (
                            value.and_then(|own| {
                                own.as_float().or(own.as_integer().map(|whole| whole as f64))
                            }),
                            by,
                        )
                    })
                });
            }
            let mut plain = old.clone();
            (plain.default, plain.is_required) = (None, false);
            row(ui, "Default", &mut |ui| {
                values::value(ui, &plain, old.default.as_ref(), |by, value| {
                    (new.default, gesture) = (value, by)
                })
            });
            ui.horizontal(|ui| {
                form::name(ui, "");
                ui.checkbox(&mut new.is_required, "Required")
                    .accessible_name(format!("{} is required", old.name));
                let remove = ui
                    .add(Button::new("Remove").small())
                    .accessible_name(format!("Remove the field {}", old.name));
                is_removed =
                    remove.on_hover_text("The levels keep their values, in their meta.").clicked();
            });
        });
    if is_removed || new != old {
        redefine(document, gesture, index, Some(new).filter(|_| !is_removed));
    }
}

/// Replaces or removes a definition. The levels' values follow a new name, and a new type where they can.
fn redefine(document: &mut Document, gesture: Option<Gesture>, index: usize, new: Option<Field>) {
    let mut fields = document.header().fields().to_vec();
    let old = fields.remove(index);
    let Some(mut new) = new else {
        return document.edit_header(None, |pack| pack.set_fields(fields));
    };
    if new.kind != old.kind {
        let used = document
            .levels()
            .iter()
            .filter_map(|own| own.meta().get(&old.name))
            .map(values::text_of);
        let used =
            std::collections::BTreeSet::from_iter(used.filter(|_| new.kind == FieldType::Choice));
        (new.choices, new.range) = (
            used.into_iter().take(50).collect(),
            if new.kind.is_numeric() { new.range } else { [None; 2] },
        );
    }
    let typed = new.clone();
    let converted =
        |value: &Value| typed.parse(&values::text_of(value)).filter(|own| typed.accepts(own));
    new.default = typed.default.as_ref().and_then(converted);
    fields.insert(index, new);
    if (&typed.name, typed.kind) == (&old.name, old.kind) {
        return document.edit_header(gesture, |pack| pack.set_fields(fields));
    }
    document.edit_pack(None, |pack| {
        pack.set_fields(fields);
        for level in &mut pack.levels {
            let meta = level.meta().unwrap_or_default();
            // A value that is under the new name already is not overwritten.
            let Some(value) = meta
                .get(&old.name)
                .filter(|_| typed.name == old.name || !meta.contains_key(&typed.name))
            else {
                continue;
            };
            let is_scalar = !value.is_array() && !value.is_table();
            level.set_meta(
                &typed.name,
                Some(converted(value).filter(|_| is_scalar).as_ref().unwrap_or(value)),
            );
            (typed.name != old.name).then(|| level.set_meta(&old.name, None));
        }
    });
}
