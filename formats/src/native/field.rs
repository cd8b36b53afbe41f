//! The `[field.NAME]` tables.

use std::sync::LazyLock;

use gridwright_rules::Code;
use toml_edit::{Array, Item, TableLike, Value};

use crate::spelling::probably_meant;
use crate::table::fields::Fields;
use crate::table::key::{Key, Shape};
use crate::table::patch::{self, headed_table};
use crate::{Field, FieldType};

const MAX_FIELDS: usize = 200;

static MEMBERS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    vec![
        Key::choice("type", FieldType::ALL, FieldType::name),
        Key::new("choices", Shape::list(Shape::Text)),
        Key::new("min", Shape::Number),
        Key::new("max", Shape::Number),
        Key::new("default", Shape::Scalar),
        Key::new("required", Shape::Flag),
        Key::new("help", Shape::Text),
    ]
});

pub(super) fn key() -> Key {
    Key::new("field", Shape::Named(Vec::new(), Box::new(Shape::Table(MEMBERS.clone()))))
        .described("The fields of the levels, each under its key in a level's `meta`.")
        .later()
}

/// Whether this is an attempt to define fields, and not a game's own data.
pub(super) fn is_meant(item: &Item) -> bool {
    let names = Vec::from_iter(FieldType::ALL.iter().map(|own| own.name()));
    let is_field = |(_, own): (&str, &Item)| {
        let kind = own.get("type").and_then(Item::as_str);
        own.get("choices").is_some()
            || own.get("required").is_some()
            || kind.and_then(|kind| probably_meant(kind, &names)).is_some()
    };
    item.as_table_like().is_some_and(|table| table.iter().any(is_field))
}

/// The fields that are soundly defined.
pub(super) fn read(pack: &mut Fields<'_>) -> Vec<Field> {
    let mut all = Vec::new();
    pack.open_table("field", |fields| {
        for (index, (name, _)) in fields.table_like().iter().enumerate() {
            if index == MAX_FIELDS {
                return fields.report(
                    Code::BadValue,
                    name,
                    format!("a pack may have {MAX_FIELDS} fields"),
                );
            }
            let earlier = fields.problems.len();
            fields.open_table(name, |own| all.extend(read_one(own, name)));
            let line = fields.line(name);
            for problem in &mut fields.problems[earlier..] {
                problem.message = format!("in the field `{name}`, {}", problem.message);
                problem.line = problem.line.or(line);
            }
        }
    });
    all
}

fn read_one(own: &mut Fields<'_>, name: &str) -> Option<Field> {
    let mut field =
        Field::new(name, own.choice("type", FieldType::ALL, FieldType::name).unwrap_or_default());
    let number = |item: &Item| item.as_float().or(item.as_integer().map(|whole| whole as f64));
    field.choices = own.texts("choices").unwrap_or_default();
    field.range = ["min", "max"]
        .map(|key| own.value(key, "a number", |item| number(item).filter(|own| own.is_finite())));
    (field.is_required, field.help) = (own.flag("required") == Some(true), own.text("help"));
    own.report_unknown(&Vec::from_iter(MEMBERS.iter().map(|key| key.name)), |_| Code::UnknownRule);
    let faults = [
        ("type", !own.has("type"), "`type` is missing"),
        ("type", field.kind == FieldType::Choice && !own.has("choices"), "`choices` is missing"),
        (
            "choices",
            field.kind != FieldType::Choice && own.has("choices"),
            "`choices` needs `type = \"choice\"`",
        ),
        (
            "type",
            !field.kind.is_numeric() && field.range != [None; 2],
            "only numbers can have a `min` or a `max`",
        ),
        (
            "min",
            matches!(field.range, [Some(least), Some(most)] if least > most),
            "`min` is above `max`",
        ),
    ];
    if let Some((key, _, fault)) =
        faults.iter().find(|(_, is_so, _)| *is_so && own.problems.is_empty())
    {
        own.report(Code::BadValue, key, fault.to_string());
    }
    if own.problems.is_empty() {
        field.default = own.value("default", &field.expectation(), |item| {
            let text = item.as_value()?.clone().decorated("", "").to_string();
            text.parse().ok().filter(|value| field.accepts(value))
        });
    }
    own.problems.is_empty().then_some(field)
}

/// Changes the pack's table, which now reads as `old`, so that it reads as `new`.
pub(crate) fn write(pack: &mut dyn TableLike, old: &[Field], new: &[Field]) {
    headed_table(pack, "field", |tables| {
        // A field that is only renamed keeps its place and its comments.
        let renamed = old.iter().zip(new).filter(|(before, after)| {
            new.iter().all(|own| own.name != before.name)
                && old.iter().all(|own| own.name != after.name)
        });
        renamed.for_each(|(before, after)| patch::rename(tables, &before.name, &after.name));
        for gone in old.iter().filter(|own| new.iter().all(|kept| kept.name != own.name)) {
            tables.remove(&gone.name);
        }
        for field in new {
            let before = old.iter().find(|own| own.name == field.name).map(values);
            headed_table(tables, &field.name, |table| {
                for (index, (key, value)) in values(field).into_iter().enumerate() {
                    let text = |own: &Option<Value>| own.as_ref().map(Value::to_string);
                    if before.as_ref().is_none_or(|before| text(&before[index].1) != text(&value)) {
                        patch::set(table, key, value);
                    }
                }
            });
        }
    });
}

fn values(field: &Field) -> [(&'static str, Option<Value>); 7] {
    let bound = |number: f64| {
        if number.fract() == 0.0 && number.abs() < 9e15 {
            (number as i64).into()
        } else {
            number.into()
        }
    };
    [
        ("type", Some(field.kind.name().into())),
        (
            "choices",
            (field.kind == FieldType::Choice).then(|| Array::from_iter(&field.choices).into()),
        ),
        ("min", field.range[0].map(bound)),
        ("max", field.range[1].map(bound)),
        ("default", field.default.as_ref().and_then(|own| own.to_string().parse().ok())),
        ("required", field.is_required.then(|| true.into())),
        ("help", field.help.as_ref().map(Into::into)),
    ]
}
