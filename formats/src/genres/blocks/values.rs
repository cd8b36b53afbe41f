//! The kinds of number that the keys of falling blocks have.

use std::num::NonZeroU32;

use gridwright_rules::blocks::Decimal;
use toml_edit::Value;

use crate::table::fields::Fields;

pub(super) fn small(fields: &mut Fields<'_>, key: &str, most: u8) -> Option<u8> {
    fields.value(key, &format!("a whole number from 0 to {most}"), |item| {
        item.as_integer()?.try_into().ok().filter(|&number| number <= most)
    })
}

pub(super) fn decimal(value: &Value) -> Option<Decimal> {
    Decimal::new(value.as_float().or(value.as_integer().map(|whole| whole as f64))?)
}

pub(super) fn number(count: Option<NonZeroU32>) -> Option<i64> {
    count.map(|count| count.get().into())
}
