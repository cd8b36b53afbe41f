//! Tiled's JSON as the XML that it mirrors, so that one reader serves both.

use serde_json::Value;

use crate::ParseError;
use crate::foreign::xml::escaped;

pub(super) fn parse(text: &str) -> Result<Value, ParseError> {
    serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        ParseError {
            column: error.column().checked_sub(1),
            ..ParseError::new(Some(error.line().max(1)), format!("not valid JSON: {cause}"))
        }
    })
}

pub(super) fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// A map, a tileset or a template.
pub(super) fn to_xml(root: &Value) -> String {
    if root.get("object").is_some() {
        let tileset = root.get("tileset").map(tileset).unwrap_or_default();
        format!("<template>{tileset}{}</template>", object(&root["object"]))
    } else if root.get("layers").is_some() {
        let content: String =
            list(&root["tilesets"]).map(tileset).chain(list(&root["layers"]).map(layer)).collect();
        element("map", root, &["type", "backgroundcolor"], &content)
    } else {
        tileset(root)
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(u8::from(*flag).to_string()),
        _ => None,
    }
}

/// An element with the object's plain values, but those `skipped`, as its attributes.
fn element(name: &str, object: &Value, skipped: &[&str], content: &str) -> String {
    let is_kept = |key: &String| {
        !key.is_empty()
            && key.chars().all(|c| c.is_ascii_alphabetic())
            && !skipped.contains(&key.as_str())
    };
    let values = object.as_object().into_iter().flatten().filter(|(key, _)| is_kept(key));
    let attributes: String = values
        .filter_map(|(key, value)| Some(format!(" {key}=\"{}\"", escaped(&scalar(value)?))))
        .collect();
    let property = |property: &Value| {
        let (kind, value) = match &property["value"] {
            Value::Bool(flag) => ("bool", flag.to_string()),
            Value::Number(number) => (
                if number.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok()) {
                    "int"
                } else {
                    "float"
                },
                number.to_string(),
            ),
            other => ("string", scalar(other).unwrap_or_else(|| other.to_string())),
        };
        format!(
            "<property name=\"{}\" type=\"{kind}\" value=\"{}\"/>",
            escaped(property["name"].as_str().unwrap_or_default()),
            escaped(&value)
        )
    };
    let properties: String = list(&object["properties"]).map(property).collect();
    let properties =
        (!properties.is_empty()).then(|| format!("<properties>{properties}</properties>"));
    format!("<{name}{attributes}>{}{content}</{name}>", properties.unwrap_or_default())
}

fn tileset(tileset: &Value) -> String {
    let tiles: String = list(&tileset["tiles"])
        .map(|tile| element("tile", tile, &["x", "y", "width", "height"], ""))
        .collect();
    element("tileset", tileset, &["type"], &tiles)
}

fn object(object: &Value) -> String {
    element("object", object, &[], "")
}

fn layer(layer: &Value) -> String {
    let (name, content) = match layer["type"].as_str() {
        Some("group") => ("group", list(&layer["layers"]).map(self::layer).collect()),
        Some("objectgroup") => ("objectgroup", list(&layer["objects"]).map(object).collect()),
        Some("tilelayer") => {
            let cells = |holder: &Value| {
                holder["data"].as_str().map_or_else(
                    || list(&holder["data"]).filter_map(scalar).collect::<Vec<_>>().join(","),
                    Into::into,
                )
            };
            let chunk = |chunk: &Value| {
                let place = ["x", "y", "width", "height"]
                    .map(|key| format!(" {key}=\"{}\"", chunk[key].as_i64().unwrap_or(0)))
                    .concat();
                format!("<chunk{place}>{}</chunk>", escaped(&cells(chunk)))
            };
            let cells =
                escaped(&cells(layer)) + &list(&layer["chunks"]).map(chunk).collect::<String>();
            let compression = layer["compression"]
                .as_str()
                .filter(|name| !name.is_empty())
                .map(|name| format!(" compression=\"{}\"", escaped(name)));
            let encoding = escaped(layer["encoding"].as_str().unwrap_or("csv"));
            (
                "layer",
                format!(
                    "<data encoding=\"{encoding}\"{}>{cells}</data>",
                    compression.unwrap_or_default()
                ),
            )
        }
        _ => return String::new(),
    };
    element(name, layer, &["type", "data"], &content)
}
