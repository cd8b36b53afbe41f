//! The fields that a pack defines for its levels. Their values are in each level's `meta`.

use gridwright_rules::{Code, Problem, listed};
use toml::{Table, Value};

use crate::spelling::probably_meant;

/// The type of a field's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldType {
    /// Any text.
    #[default]
    Text,
    /// A whole number.
    Integer,
    /// A finite number, whole or not.
    Number,
    /// True or false.
    Flag,
    /// One of the field's [choices](Field::choices).
    Choice,
}

impl FieldType {
    /// Every type.
    pub const ALL: &[Self] = &[Self::Text, Self::Integer, Self::Number, Self::Flag, Self::Choice];

    /// The word for it in packs and exports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Flag => "flag",
            Self::Choice => "choice",
        }
    }

    /// Whether a field of this type can have a [range](Field::range).
    pub const fn is_numeric(self) -> bool {
        matches!(self, Self::Integer | Self::Number)
    }
}

/// A key that every level of a pack may have in its `meta`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// The key.
    pub name: String,
    /// The type of its values.
    pub kind: FieldType,
    /// The values that a choice may have.
    pub choices: Vec<String>,
    /// The least and the most that a number may be.
    pub range: [Option<f64>; 2],
    /// The value of a level that sets none.
    pub default: Option<Value>,
    /// Whether a level must have a value, if there is no default.
    pub is_required: bool,
    /// What the field is for, as the editor shows it.
    pub help: Option<String>,
}

impl Field {
    /// An optional field without a default.
    pub fn new(name: impl Into<String>, kind: FieldType) -> Self {
        Self { name: name.into(), kind, ..Self::default() }
    }

    /// What its values must be, in words that follow "must be".
    pub fn expectation(&self) -> String {
        let range = match self.range {
            [Some(least), Some(most)] => format!(" from {least} to {most}"),
            [Some(least), None] => format!(" from {least}"),
            [None, Some(most)] => format!(" up to {most}"),
            [None, None] => String::new(),
        };
        match self.kind {
            FieldType::Text => "text".into(),
            FieldType::Integer => format!("a whole number{range}"),
            FieldType::Number => format!("a number{range}"),
            FieldType::Flag => "true or false".into(),
            FieldType::Choice => {
                let quoted = self.choices.iter().map(|choice| format!("{choice:?}"));
                format!("one of {}", listed(&Vec::from_iter(quoted)))
            }
        }
    }

    /// Whether the field may have this value.
    pub fn accepts(&self, value: &Value) -> bool {
        let is_in_range = |number: f64| {
            number.is_finite()
                && self.range[0].is_none_or(|least| least <= number)
                && self.range[1].is_none_or(|most| number <= most)
        };
        match (self.kind, value) {
            (FieldType::Text, Value::String(_)) | (FieldType::Flag, Value::Boolean(_)) => true,
            (FieldType::Choice, Value::String(text)) => self.choices.contains(text),
            (FieldType::Integer | FieldType::Number, &Value::Integer(whole)) => {
                is_in_range(whole as f64)
            }
            (FieldType::Number, &Value::Float(number)) => is_in_range(number),
            _ => false,
        }
    }

    /// The value that typed text stands for in this field's type. It may still be out of range.
    pub fn parse(&self, text: &str) -> Option<Value> {
        let whole = || text.trim().parse().ok().map(Value::Integer);
        let number = || text.trim().parse().ok().filter(|own: &f64| own.is_finite());
        match self.kind {
            FieldType::Text | FieldType::Choice => Some(text.into()),
            FieldType::Integer => whole(),
            FieldType::Number => whole().or_else(|| number().map(Value::Float)),
            FieldType::Flag => text.trim().to_lowercase().parse().ok().map(Value::Boolean),
        }
    }

    /// A level's own value, or else the default.
    pub fn value_in<'a>(&'a self, meta: &'a Table) -> Option<&'a Value> {
        meta.get(&self.name).or(self.default.as_ref())
    }

    /// What is wrong with this field in a level's `meta`. `all` are the pack's fields.
    pub(crate) fn problem(&self, meta: &Table, all: &[Self]) -> Option<Problem> {
        let name = &self.name;
        if let Some(value) = meta.get(name) {
            return (!self.accepts(value)).then(|| {
                let shown = match value {
                    Value::String(text) => {
                        format!("{:?}", String::from_iter(text.chars().take(40)))
                    }
                    Value::Array(_) => "a list".into(),
                    Value::Table(_) => "a table".into(),
                    plain => plain.to_string(),
                };
                let message =
                    format!("the field `{name}` must be {}, not {shown}", self.expectation());
                Problem::new(Code::BadField, message)
            });
        }
        let is_stray = |key: &&String| {
            probably_meant(key, &[name]).is_some() && all.iter().all(|other| other.name != **key)
        };
        let stray = meta
            .keys()
            .take(1000)
            .find(is_stray)
            .map(|key| format!("is `{key}` a misspelling of it?"));
        if self.is_required && self.default.is_none() {
            let advice = stray.unwrap_or_else(|| format!("it must be {}", self.expectation()));
            return Some(Problem::new(
                Code::MissingField,
                format!("the field `{name}` has no value; {advice}"),
            ));
        }
        stray.map(|advice| {
            Problem::new(Code::UnknownKey, format!("the field `{name}` has no value; {advice}"))
        })
    }
}
