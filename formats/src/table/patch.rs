//! Changes to a table that disturb as little of its text as they can.

use toml_edit::{Array, InlineTable, Item, Key, Table, TableLike, Value};

/// Writes `new` under `key` if it differs from `old`, which is the key's current value.
pub(crate) fn update<T: PartialEq + Into<Value>>(
    table: &mut dyn TableLike,
    key: &str,
    old: Option<T>,
    new: Option<T>,
) {
    if old != new {
        set(table, key, new.map(Into::into));
    }
}

/// Sets a key, or removes it if `value` is `None`. The comments around a replaced value are kept.
pub(crate) fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let value = value.map(without_conflict_markers);
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(key, new.into())),
        (_, None) => drop(table.remove(key)),
    }
}

/// Writes text on one line, with escapes, if one of its lines would look like the marker of a merge
/// conflict.
fn without_conflict_markers(value: Value) -> Value {
    let text = value.as_str().filter(|text| text.lines().any(crate::conflict::is_like_marker));
    text.and_then(|text| Key::new(text).display_repr().parse().ok()).unwrap_or(value)
}

/// Changes the table under `key`, which is made when it is needed and removed when it is emptied.
pub(crate) fn update_table(
    table: &mut dyn TableLike,
    key: &str,
    change: impl FnOnce(&mut dyn TableLike),
) {
    let item = table.entry(key).or_insert(InlineTable::new().into());
    let Some(inner) = item.as_table_like_mut() else { return };
    let keys_before = inner.len();
    change(inner);
    if inner.is_empty() {
        table.remove(key);
    } else if inner.len() != keys_before
        && let Some(inline) =
            item.as_inline_table_mut().filter(|inline| !inline.to_string().contains('\n'))
    {
        inline.fmt();
    }
}

/// As [`update_table`], but a new table gets a heading of its own, where its parent allows that.
pub(crate) fn headed_table(
    table: &mut dyn TableLike,
    key: &str,
    change: impl FnOnce(&mut dyn TableLike),
) {
    if !table.get(key).is_some_and(Item::is_table_like) {
        let mut new = Table::new();
        new.set_implicit(true);
        table.insert(key, new.into());
    }
    update_table(table, key, change);
}

/// Gives a key another name, and keeps the order of the keys.
pub(crate) fn rename(table: &mut dyn TableLike, old: &str, new: &str) {
    let from_old = table.iter().map(|(key, _)| key.to_owned()).skip_while(|key| key != old);
    for key in Vec::from_iter(from_old) {
        if let Some(item) = table.remove(&key) {
            table.insert(if key == old { new } else { &key }, item);
        }
    }
}

/// Writes a board or a layer, with one row on each line. Rows that are the same as in `old` keep
/// their formatting.
pub(crate) fn update_rows(table: &mut dyn TableLike, key: &str, old: &[String], new: &[String]) {
    if let Some(rows) = table.get_mut(key).and_then(Item::as_array_mut)
        && rows.len() == new.len()
        && old.len() == new.len()
    {
        for (y, text) in new.iter().enumerate().filter(|&(y, text)| *text != old[y]) {
            rows.replace(y, text);
        }
    } else if old != new || !table.contains_key(key) {
        let comments = table.get(key).and_then(Item::as_array).map(comments_in).unwrap_or_default();
        let mut rows = board_value(new);
        // The comments have lost the rows that they stood beside, so they go below the new rows.
        if let Some(array) = rows.as_array_mut() {
            array.set_trailing(comments + "\n");
        }
        set(table, key, Some(rows));
    }
}

/// The comments in an array, each on a line of its own.
fn comments_in(array: &Array) -> String {
    let around =
        array.iter().flat_map(|row| [row.decor().prefix(), row.decor().suffix()]).flatten();
    let lines =
        around.chain([array.trailing()]).filter_map(|text| text.as_str()).flat_map(str::lines);
    lines
        .map(str::trim)
        .filter(|line| line.starts_with('#'))
        .map(|line| format!("\n  {line}"))
        .collect()
}

pub(crate) fn board_value(rows: &[impl AsRef<str>]) -> Value {
    one_per_line(rows.iter().map(|row| row.as_ref().into()))
}

pub(crate) fn one_per_line(values: impl Iterator<Item = Value>) -> Value {
    let mut array = Array::new();
    for value in values {
        array.push_formatted(value.decorated("\n  ", ""));
    }
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    array.into()
}
