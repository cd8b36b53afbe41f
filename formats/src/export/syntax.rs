//! The same data as JSON, and as the part of TOML that Godot's `ConfigFile` reads too: sections
//! with bare names, and on one line each, numbers, flags, basic strings and flat lists.

use serde_json::Value;

use super::record::Record;

/// JSON's way of writing these is TOML's too, once the one control character that it spares is escaped.
fn value(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(self::value).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string().replace('\x7f', "\\u007f"),
    }
}

pub(super) fn toml(pack: &Record, levels: &[Record]) -> String {
    let section = |name: String, record: &Record| {
        format!("[{name}]\n")
            + &record
                .iter()
                .map(|(key, own)| format!("{key} = {}\n", value(own)))
                .collect::<String>()
    };
    let levels =
        levels.iter().enumerate().map(|(index, level)| section(format!("levels.{index}"), level));
    std::iter::once(section("pack".into(), pack)).chain(levels).collect::<Vec<_>>().join("\n")
}

pub(super) fn json(pack: &Record, levels: &[Record]) -> String {
    let object = |record: &Record, indent: &str| {
        let fields: Vec<String> = record
            .iter()
            .map(|(key, own)| format!("{indent}  \"{key}\": {}", value(own)))
            .collect();
        format!("{{\n{}\n{indent}}}", fields.join(",\n"))
    };
    let levels: Vec<String> =
        levels.iter().map(|level| format!("    {}", object(level, "    "))).collect();
    format!(
        "{{\n  \"pack\": {},\n  \"levels\": [\n{}\n  ]\n}}\n",
        object(pack, "  "),
        levels.join(",\n")
    )
}
