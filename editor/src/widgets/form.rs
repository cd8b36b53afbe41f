//! Rows of a form: a name on the left, and its field.

use std::num::NonZeroU32;

use egui::{Align, Checkbox, ComboBox, DragValue, Grid, Label, Layout, Response, Ui, Widget, vec2};

use super::typing;

const NAME_WIDTH: f32 = 88.0;
const FIELD_WIDTH: f32 = 160.0;

/// The name at the start of a [`line`].
pub(crate) fn name(ui: &mut Ui, text: &str) -> Response {
    let size = vec2(NAME_WIDTH, ui.spacing().interact_size.y);
    let label = |ui: &mut Ui| {
        ui.set_min_size(size);
        ui.add(Label::new(text).truncate())
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), label).inner
}

/// A row whose field takes the rest of the panel's width.
pub(crate) fn line(ui: &mut Ui, text: &str, field: impl FnOnce(&mut Ui) -> Response) -> Response {
    let row = |ui: &mut Ui| {
        let label = name(ui, text);
        field(ui).labelled_by(label.id).accessible_name(text)
    };
    let response = ui.push_id(text, |ui| ui.horizontal(row).inner).inner;
    typing::answer_focus(&response, text);
    response
}

/// A field for the name of something new, and a button. Returns the name, and whether it is to be added.
pub(crate) fn new_name(ui: &mut Ui, button: &str, hint: &str) -> (String, Response, bool) {
    let (id, width) = (ui.scope_id().with(button), ui.available_width() - 92.0);
    let kept: String = ui.data(|data| data.get_temp(id.with("kept"))).unwrap_or_default();
    let typed = typing::text_field(ui, id, &kept, |text| {
        typing::wide(text).hint_text(hint).desired_width(width)
    });
    let is_added = ui.button(button).clicked() || typed.is_entered;
    let name = typed.text.trim().to_owned();
    ui.data_mut(|data| {
        data.insert_temp(id.with("kept"), if is_added { String::new() } else { typed.text })
    });
    (name, typed.response, is_added)
}

/// Shows a number's field, and returns a new value once it has been typed or dragged to its end.
pub(crate) fn settled<T: Copy + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    name: &str,
    old: T,
    field: impl FnOnce(&mut Ui, &mut T) -> Response,
) -> Option<T> {
    let key = ui.scope_id().with(("unsettled", name));
    let mut value = ui.data(|data| data.get_temp(key)).unwrap_or(old);
    let response = field(ui, &mut value);
    typing::answer_focus(&response, name);
    let is_busy = response.has_focus() || response.dragged();
    ui.data_mut(
        |data| if is_busy { _ = data.insert_temp(key, value) } else { data.remove::<T>(key) },
    );
    (value != old && !is_busy && !ui.input(|input| input.key_pressed(egui::Key::Escape)))
        .then_some(value)
}

pub(crate) fn grid(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    Grid::new(id).min_col_width(90.0).spacing([8.0, 3.0]).show(ui, rows);
}

pub(crate) fn row(ui: &mut Ui, name: &str, field: impl Widget) -> Response {
    let label = ui.horizontal(|ui| ui.label(name)).inner;
    let response = ui.add(field).labelled_by(label.id);
    ui.end_row();
    response
}

pub(crate) fn text(ui: &mut Ui, name: &str, value: &mut Option<String>) -> Response {
    row(ui, name, |ui: &mut Ui| {
        let old = value.clone().unwrap_or_default();
        let mut typed = typing::text_field(ui, ui.scope_id().with(name), &old, |text| {
            typing::wide(text).min_size(vec2(FIELD_WIDTH, 0.0)).desired_width(FIELD_WIDTH - 8.0)
        });
        if typed.is_changed {
            *value = Some(typed.text).filter(|text| !text.is_empty());
            typed.response.mark_changed();
        }
        typed.response
    })
}

pub(crate) fn flag(ui: &mut Ui, name: &str, value: &mut bool) {
    row(ui, name, Checkbox::without_text(value));
}

pub(crate) fn count(ui: &mut Ui, name: &str, value: &mut Option<NonZeroU32>, speed: f64) {
    row(ui, name, count_field(value, speed));
}

pub(crate) fn count_field(value: &mut Option<NonZeroU32>, speed: f64) -> impl Widget {
    move |ui: &mut Ui| {
        let mut number = value.map_or(0, NonZeroU32::get);
        let response = ui.add(or_none(DragValue::new(&mut number).speed(speed), ""));
        *value = NonZeroU32::new(number);
        response
    }
}

/// A field for a whole percentage from 1, or for none.
pub(crate) fn percent(value: &mut Option<u8>) -> impl Widget {
    move |ui: &mut Ui| {
        let mut number = value.unwrap_or(0);
        let response = ui.add(or_none(DragValue::new(&mut number).range(0..=100).speed(0.2), "%"));
        if response.changed() {
            *value = Some(number).filter(|&number| number > 0);
        }
        response
    }
}

/// Shows and reads zero as "none".
fn or_none<'a>(field: DragValue<'a>, unit: &'static str) -> DragValue<'a> {
    let shown =
        move |number, _| if number == 0.0 { "none".into() } else { format!("{number}{unit}") };
    let read = move |text: &str| match text.trim() {
        "" | "none" => Some(0.0),
        text => text.strip_suffix(unit).unwrap_or(text).trim().parse().ok(),
    };
    field.custom_formatter(shown).custom_parser(read)
}

/// A choice of one of some values, or of the word for none.
pub(crate) fn optional_choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    (all, word): (&[T], fn(T) -> &'static str),
    none: &'static str,
) {
    let all = Vec::from_iter([None].into_iter().chain(all.iter().copied().map(Some)));
    choice(ui, name, value, &all, |own| own.map_or(none, word));
}

pub(crate) fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    all: &[T],
    word: impl Fn(T) -> &'static str,
) {
    row(ui, name, |ui: &mut Ui| {
        let list =
            ComboBox::from_id_salt(name).selected_text(word(*value)).width(FIELD_WIDTH - 16.0);
        list.show_ui(ui, |ui| {
            all.iter().for_each(|&option| drop(ui.selectable_value(value, option, word(option))))
        })
        .response
    });
}
