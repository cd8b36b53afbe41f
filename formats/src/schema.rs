//! The JSON Schema of packs, which is made from the descriptions of their keys and the tile tables.

use gridwright_rules::{AnyGenre, Sheet, TileTable};
use serde_json::{Map, Value, json};

use crate::genres::own_keys;
use crate::native::{PACK_KEYS, common_level_keys, rows};
use crate::table::key::{Key, Shape};

/// A JSON Schema for packs, as text. It gives a text editor what it needs to complete and check keys.
pub fn pack_schema() -> String {
    let mut level = properties(common_level_keys());
    for key in AnyGenre::ALL.iter().flat_map(|&genre| own_keys(genre)) {
        merge(&mut level, key.name, of_key(key));
    }
    for &genre in AnyGenre::ALL {
        for &sheet in genre.usual_tiles().sheets().iter().filter(|sheet| sheet.is_written) {
            add_sheet(&mut level, genre, sheet);
        }
    }

    // A table that both a pack and a level can have is defined once.
    let (mut pack, mut definitions) = (properties(&*PACK_KEYS), Map::new());
    for name in PACK_KEYS.iter().filter(|key| !key.members().is_empty()).map(|key| key.name) {
        if level.contains_key(name) {
            let reference = json!({"$ref": format!("#/definitions/{name}")});
            for owner in [&mut pack, &mut level] {
                merge(
                    &mut definitions,
                    name,
                    std::mem::replace(&mut owner[name], reference.clone()),
                );
            }
        }
    }
    let level = json!({"type": "object", "properties": level, "required": ["genre", "board"]});
    pack.insert("level".into(), json!({"type": "array", "items": level}));
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Gridwright pack",
        "type": "object",
        "properties": pack,
        "definitions": definitions,
    });
    schema.sort_all_objects();
    format!("{schema:#}\n")
}

fn properties<'a>(keys: impl IntoIterator<Item = &'a Key>) -> Map<String, Value> {
    keys.into_iter().map(|key| (key.name.to_owned(), of_key(key))).collect()
}

fn of_key(key: &Key) -> Value {
    let mut schema = of_shape(&key.shape);
    if let Some(description) = key.description {
        schema["description"] = description.into();
    }
    schema
}

fn of_shape(shape: &Shape) -> Value {
    match shape {
        Shape::Text => json!({"type": "string"}),
        Shape::Flag => json!({"type": "boolean"}),
        Shape::Integer => json!({"type": "integer"}),
        Shape::Between(min, max) => json!({"type": "integer", "minimum": min, "maximum": max}),
        Shape::Number => json!({"type": "number"}),
        Shape::NumberFromZero(None) => json!({"type": "number", "minimum": 0}),
        Shape::NumberFromZero(Some(max)) => json!({"type": "number", "minimum": 0, "maximum": max}),
        Shape::Choice(names) => json!({"enum": names}),
        Shape::List(item) => json!({"type": "array", "items": of_shape(item)}),
        Shape::Pair(item) => {
            json!({"type": "array", "minItems": 2, "maxItems": 2, "items": of_shape(item)})
        }
        Shape::Either(shapes) => {
            // A keyword such as `items` constrains only values of its own type, so both shapes fit
            // in one schema.
            let [mut both, other] = shapes.each_ref().map(of_shape);
            let types = json!([both["type"], other["type"]]);
            for (keyword, value) in other.as_object().into_iter().flatten() {
                both[keyword] = value.clone();
            }
            both["type"] = types;
            both
        }
        Shape::Table(members) => {
            json!({"type": "object", "properties": properties(members), "additionalProperties": false})
        }
        Shape::Named(members, others) => {
            json!({"type": "object", "properties": properties(members), "additionalProperties": of_shape(others)})
        }
        Shape::Scalar => json!({"type": ["string", "number", "boolean"]}),
        Shape::OpenTable => json!({"type": "object"}),
    }
}

/// Adds a key's schema. If another genre has a key of that name, the result accepts the values of both.
fn merge(properties: &mut Map<String, Value>, name: &str, new: Value) {
    let old = properties.entry(name).or_insert_with(|| new.clone());
    if let (Some(Value::Object(members)), Some(Value::Object(new_members))) =
        (old.get_mut("properties"), new.get("properties"))
    {
        new_members.iter().for_each(|(name, member)| merge(members, name, member.clone()));
    } else if *old != new {
        *old = json!({"anyOf": [old.take(), new]});
    }
}

/// Adds a sheet's key if it is new, and adds the genre's symbols to its description.
fn add_sheet(level: &mut Map<String, Value>, genre: AnyGenre, sheet: Sheet) {
    let schema = level.entry(sheet.key).or_insert_with(|| of_shape(&rows()));
    let start = schema["description"]
        .as_str()
        .unwrap_or("Rows of symbols, as a list or as one multi-line string.");
    let symbols = symbols(genre.usual_tiles(), sheet).join(", ");
    schema["description"] = format!("{start}\n\nIn {}: {symbols}.", genre.name()).into();
}

/// Each symbol of a sheet, with the name of the tile that it stands for.
fn symbols(table: &TileTable, sheet: Sheet) -> Vec<String> {
    let nothing = (!sheet.is_board()).then(|| format!("'{}' nothing", sheet.nothing));
    let tiles = table.tiles().iter().filter(|tile| tile.layer.sheet == sheet);
    nothing
        .into_iter()
        .chain(tiles.map(|tile| format!("'{}' {}", tile.symbol, tile.name)))
        .collect()
}
