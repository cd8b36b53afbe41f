//! The keys of an export that come from worlds, fields, decoration and par.

use std::collections::HashSet;

use serde_json::Value;

use super::record::Record;
use crate::{Fewest, Field, FieldType, Level, Pack};

/// Each of the pack's fields with its key in a level's record. Engines read only plain keys.
pub(super) fn field_keys(pack: &Pack) -> Vec<(&Field, String)> {
    let mut taken = HashSet::new();
    let key = |Field { name, .. }: &Field| {
        let mut key =
            format!("field_{}", name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"));
        while !taken.insert(key.clone()) {
            key.push('_');
        }
        key
    };
    pack.fields().iter().zip(pack.fields().iter().map(key)).collect()
}

pub(super) fn put_pack(record: &mut Record, pack: &Pack) {
    let mut seen = HashSet::new();
    let levels = pack.levels.iter().filter(|level| level.any_draft().is_some());
    let worlds =
        levels.filter_map(|level| level.world.as_deref()).filter(|&name| seen.insert(name));
    record.put_list("world_names", worlds);
    let fields = field_keys(pack);
    record.put_list("field_names", fields.iter().map(|(field, _)| field.name.as_str()));
    record.put_list("field_keys", fields.iter().map(|(_, key)| key.as_str()));
    record.put_list("field_types", fields.iter().map(|(field, _)| field.kind.name()));
}

pub(super) fn put_labels(record: &mut Record, level: &Level) {
    record.put("world", level.world.clone().unwrap_or_default());
    record.put("tags", level.tags.clone());
}

pub(super) fn put_decoration(record: &mut Record, level: &Level, [width, height]: [u16; 2]) {
    let on_board = level.decoration.iter().filter(|(cell, _)| cell.x < width && cell.y < height);
    let placed =
        Vec::from_iter(on_board.map(|(&cell, name)| (record.oriented(cell), name.as_str())));
    record.put_list("decoration_x", placed.iter().map(|(cell, _)| cell.x));
    record.put_list("decoration_y", placed.iter().map(|(cell, _)| cell.y));
    record.put_list("decoration_names", placed.iter().map(|&(_, name)| name));
}

/// Shortens the par that the level's solution gave to the best that is known.
pub(super) fn put_par(record: &mut Record, level: &Level) {
    let par = level.par.unwrap_or_default();
    for (key, least) in
        [("par_moves", par.moves), ("par_pushes", par.pushes), ("par_pieces", par.pieces)]
    {
        if let Some(((_, value), least)) =
            record.entries.iter_mut().find(|(own, _)| own == key).zip(least)
        {
            *value = least.into();
        }
    }
    record.put("par_proved", par.proved.map_or("", Fewest::name));
}

/// Adds each field that has a value of its type, and gives `meta` the defaults that it lacks.
pub(super) fn put_fields(record: &mut Record, fields: &[(&Field, String)], meta: &mut toml::Table) {
    for (field, key) in fields {
        let Some(value) = field.value_in(meta).filter(|own| field.accepts(own)).cloned() else {
            continue;
        };
        let typed: Value = match &value {
            &toml::Value::Integer(whole) if field.kind == FieldType::Number => {
                (whole as f64).into()
            }
            other => serde_json::to_value(other).unwrap_or_default(),
        };
        record.put(key, typed);
        meta.insert(field.name.clone(), value);
    }
}
