//! A level as a table of its keys, the way a pack has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::{Table, Value};

use crate::foreign::keyed;
use crate::genres::own_key;
use crate::{Format, Level, Pack};

/// All of a level's keys. A level that could not be read has none.
fn table_of(level: &Level) -> Table {
    let mut pack = Pack::default();
    pack.levels.extend(level.any_draft().map(|_| level.clone()));
    let mut table: Table = pack.write(Format::Toml).text.parse().unwrap_or_default();
    let first = table.remove("level").and_then(|levels| levels.get(0).cloned());
    first.and_then(|level| level.try_into().ok()).unwrap_or_default()
}

/// A table's keys with dots in their names, such as `goals.score`.
pub(crate) fn flattened(table: Table) -> BTreeMap<String, Value> {
    let inner = |(key, value): (String, Value)| match value {
        Value::Table(inner) if !inner.keys().any(|name| name.contains('.')) => flattened(inner)
            .into_iter()
            .map(|(name, value)| (format!("{key}.{name}"), value))
            .collect(),
        value => vec![(key, value)],
    };
    table.into_iter().flat_map(inner).collect()
}

pub(crate) fn nested(keys: &BTreeMap<String, Value>) -> Table {
    fn put(table: &mut Table, key: &str, value: &Value) {
        match key.split_once('.') {
            None => drop(table.insert(key.into(), value.clone())),
            Some((name, rest)) => {
                if let Value::Table(inner) = table.entry(name).or_insert(Table::new().into()) {
                    put(inner, rest, value);
                }
            }
        }
    }
    let mut table = Table::new();
    keys.iter().for_each(|(key, value)| put(&mut table, key, value));
    table
}

/// A level's keys, apart from its id, its genre and what is painted.
pub(crate) fn keys_of(level: &Level) -> BTreeMap<String, Value> {
    let sheets = level.any_draft().map_or(&[][..], |draft| draft.tiles().sheets());
    let mut table = table_of(level);
    table.retain(|key, _| {
        !["id", "genre"].contains(&key) && sheets.iter().all(|sheet| sheet.key != key)
    });
    flattened(table)
}

/// Whether a key changes how the level plays.
pub(crate) fn is_of_play(level: &Level, key: &str) -> bool {
    let name = key.split('.').next().unwrap_or_default();
    level.any_draft().is_some_and(|draft| own_key(draft.genre(), name).is_some())
}

/// The level with other keys. It keeps its place in its file, and the problems found there.
pub(crate) fn rekeyed(level: &Level, change: impl FnOnce(&mut BTreeMap<String, Value>)) -> Level {
    let old = flattened(table_of(level));
    let mut keys = old.clone();
    change(&mut keys);
    if old.is_empty() || keys == old {
        return level.clone();
    }
    let mut new = keyed::level(&nested(&keys), &Table::new(), level.line());
    let origin = Arc::make_mut(&mut new.origin);
    (origin.line, origin.has_par) = (level.line(), level.origin.has_par);
    origin.scenery.clone_from(&level.origin.scenery);
    origin.row_lines.clone_from(&level.origin.row_lines);
    origin
        .problems
        .retain(|problem| !level.problems().iter().any(|own| own.message == problem.message));
    origin.problems.extend_from_slice(level.problems());
    new
}
