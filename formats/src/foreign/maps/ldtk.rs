//! Reads LDtk's projects.

use std::path::Path;

use gridwright_rules::{Code, Problem};
use serde_json::Value;

use super::json::{self, list};
use super::sketch::Sketch;
use crate::level::Origin;
use crate::{Legend, Level, Pack, ParseError};

pub(in crate::foreign) fn read(
    text: &str,
    path: Option<&Path>,
    legend: &Legend,
) -> Result<Pack, ParseError> {
    let project = json::parse(text)?;
    let worlds: Vec<&Value> = list(&project["worlds"]).collect();
    let prefix = |world: &Value| {
        if worlds.len() > 1 { format!("{}/", word(&world["identifier"])) } else { String::new() }
    };
    let mut levels: Vec<(String, &Value)> =
        list(&project["levels"]).map(|level| (String::new(), level)).collect();
    levels.extend(
        worlds.iter().flat_map(|world| list(&world["levels"]).map(|level| (prefix(world), level))),
    );

    let level = |(prefix, level): (String, &Value)| {
        let id = prefix + &word(&level["identifier"]);
        let Some(name) =
            level["externalRelPath"].as_str().filter(|_| level["layerInstances"].is_null())
        else {
            return sketch(&project["defs"], level).into_level(id, legend);
        };
        let file =
            path.and_then(Path::parent).ok_or_else(|| "the project is not in a folder".to_owned());
        let text = file.and_then(|folder| {
            crate::file::read_companion(&folder.join(name)).map_err(|error| error.to_string())
        });
        match text.and_then(|text| json::parse(&text).map_err(|error| error.to_string())) {
            Ok(level) => sketch(&project["defs"], &level).into_level(id, legend),
            Err(cause) => {
                let problems = vec![Problem::new(
                    Code::BadBoard,
                    format!("the level's file {name:?} can't be read: {cause}"),
                )];
                Level::unreadable(id, Origin { problems, ..Origin::default() })
            }
        }
    };
    Ok(Pack { levels: levels.into_iter().map(level).collect(), ..Pack::default() })
}

fn word(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn with_uid<'a>(definitions: &'a Value, uid: &Value) -> &'a Value {
    list(definitions).find(|definition| definition["uid"] == *uid).unwrap_or(&Value::Null)
}

fn sketch(definitions: &Value, level: &Value) -> Sketch {
    let mut sketch = Sketch::default();
    let layers = || list(&level["layerInstances"]);
    let number = |value: &Value| value.as_f64().unwrap_or(0.0);
    // Layers of decoration may have a finer grid.
    let main = layers().find(|layer| layer["__type"] == "IntGrid").or(layers().next());
    let side = main.map_or(0.0, |layer| number(&layer["__gridSize"])).max(1.0);
    sketch.size = Some(["pxWid", "pxHei"].map(|key| (number(&level[key]) / side).ceil() as i64));
    for field in list(&level["fieldInstances"]) {
        sketch.properties.extend(
            toml::Value::try_from(&field["__value"])
                .ok()
                .map(|value| (word(&field["__identifier"]), value)),
        );
    }

    for layer in layers() {
        let (name, own_side) = (word(&layer["__identifier"]), number(&layer["__gridSize"]));
        let offset = ["__pxTotalOffsetX", "__pxTotalOffsetY"].map(|key| number(&layer[key]));
        let mut cover =
            |mut names: Vec<String>, number: Option<String>, corner: [f64; 2], size: [f64; 2]| {
                names.retain(|name| !name.is_empty());
                let fallback = names.is_empty().then(|| name.clone());
                names.extend(
                    number
                        .into_iter()
                        .flat_map(|number| [format!("{name}:{number}"), number])
                        .chain(fallback),
                );
                sketch.cover(
                    &names,
                    [0, 1].map(|axis| (corner[axis] + offset[axis]) / side),
                    [0, 1].map(|axis| (corner[axis] + size[axis] + offset[axis]) / side),
                );
            };
        let values = &with_uid(&definitions["layers"], &layer["layerDefUid"])["intGridValues"];
        let columns = layer["__cWid"].as_u64().unwrap_or(0).max(1);
        for (index, value) in
            (0..).zip(list(&layer["intGridCsv"])).filter(|(_, value)| **value != 0)
        {
            let identifier = list(values)
                .find(|defined| defined["value"] == *value)
                .map(|defined| word(&defined["identifier"]));
            cover(
                Vec::from_iter(identifier),
                Some(value.to_string()),
                [index % columns, index / columns].map(|cells| cells as f64 * own_side),
                [own_side; 2],
            );
        }
        let tileset = with_uid(&definitions["tilesets"], &layer["__tilesetDefUid"]);
        for tile in list(&layer["gridTiles"]) {
            let tags = list(&tileset["enumTags"])
                .filter(|tag| list(&tag["tileIds"]).any(|id| *id == tile["t"]))
                .map(|tag| word(&tag["enumValueId"]));
            let data = list(&tileset["customData"])
                .filter(|data| data["tileId"] == tile["t"])
                .map(|data| word(&data["data"]));
            cover(
                tags.chain(data).collect(),
                Some(tile["t"].to_string()),
                [0, 1].map(|axis| number(&tile["px"][axis])),
                [own_side; 2],
            );
        }
        for entity in list(&layer["entityInstances"]) {
            let size = ["width", "height"].map(|key| number(&entity[key]));
            let corner = [0, 1].map(|axis| {
                number(&entity["px"][axis]) - number(&entity["__pivot"][axis]) * size[axis]
            });
            cover(
                std::iter::once(&entity["__identifier"])
                    .chain(list(&entity["__tags"]))
                    .map(word)
                    .collect(),
                None,
                corner,
                size,
            );
        }
    }
    sketch
}
