//! Reads Tiled's maps.

use std::cell::Cell;
use std::io::{self, Cursor};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use tiled::{
    ChunkData, Layer, LayerTile, LayerType, Loader, Map, Object, ObjectShape, Orientation,
    PropertyValue, TileLayer, Tileset,
};

use super::json;
use super::sketch::Sketch;
use crate::foreign::xml;
use crate::{Legend, Pack, ParseError};

const MAX_SIDE: u64 = 1024;
const MOST_CELLS: u64 = 1 << 22;
const MOST_COMPRESSED: usize = 1 << 17;
/// Also ends a ring of templates that refer to each other.
const MOST_FILES: usize = 64;

pub(in crate::foreign) fn read(
    text: &str,
    path: Option<&Path>,
    legend: &Legend,
) -> Result<Pack, ParseError> {
    let (own, files) = (as_xml(text)?, Cell::new(0));
    let reader = |wanted: &Path| {
        files.set(files.get() + 1);
        match (files.get(), path) {
            (1, _) => Ok(own.clone()),
            (..MOST_FILES, Some(_)) => {
                as_xml(&crate::file::read_companion(wanted)?).map_err(io::Error::other)
            }
            (_, Some(_)) => {
                Err(io::Error::other(format!("the map refers to more than {MOST_FILES} files")))
            }
            (_, None) => Err(io::Error::other("the map is not in a folder")),
        }
        .map(Cursor::new)
    };
    // The crate trusts its input in places, such as the length of a layer's data.
    let sketched = catch_unwind(AssertUnwindSafe(|| {
        let map = Loader::with_reader(reader)
            .load_tmx_map(path.unwrap_or(Path::new("map.tmx")))
            .map_err(|error| error.to_string())?;
        sketch(&map)
    }));
    let sketch = sketched.unwrap_or_else(|_| Err("its layers or tilesets are damaged".into()));
    let sketch =
        sketch.map_err(|cause| ParseError::new(None, format!("the map can't be read: {cause}")))?;
    let id = path.and_then(Path::file_stem).map_or("1".into(), |name| name.display().to_string());
    Ok(Pack { levels: vec![sketch.into_level(id, legend)], ..Pack::default() })
}

/// A file as XML that is known to be well formed, and not to ask for vast memory.
fn as_xml(text: &str) -> Result<String, ParseError> {
    let is_json = text.trim_start().starts_with('{');
    let text = if is_json { json::to_xml(&json::parse(text)?) } else { text.to_owned() };
    let (document, mut cells) = (xml::parse(&text)?, 0);
    for element in document.all() {
        let fault = |cause: String| Err(ParseError::new((!is_json).then_some(element.line), cause));
        let number = |name| {
            element
                .attribute(name)
                .and_then(|text| text.parse::<i64>().ok())
                .unwrap_or(0)
                .unsigned_abs()
        };
        if matches!(element.name.as_str(), "layer" | "chunk") {
            let (width, height) = (number("width"), number("height"));
            cells += width.clamp(16, MAX_SIDE) * height.clamp(16, MAX_SIDE);
            if width.max(height) > MAX_SIDE
                || cells > MOST_CELLS
                || number("x").max(number("y")) > 1 << 24
            {
                return fault(format!(
                    "a layer of {width}×{height} is too large or too far out for a level"
                ));
            }
        }
        if element.attribute("compression").is_some()
            && element.all().map(|part| part.text.len()).sum::<usize>() > MOST_COMPRESSED
        {
            return fault("a compressed layer is too large for a level".into());
        }
    }
    // The crate takes the closing tag of a reference to a tileset for the map's end.
    Ok(document.content())
}

fn sketch(map: &Map) -> Result<Sketch, String> {
    if map.orientation != Orientation::Orthogonal || map.tile_width == 0 || map.tile_height == 0 {
        return Err("only orthogonal maps, with tiles of some size, are levels".into());
    }
    let mut sketch = Sketch::default();
    sketch.size = (!map.infinite()).then(|| [map.width, map.height].map(i64::from));
    sketch.properties =
        map.properties.iter().map(|(name, property)| (name.clone(), value(property))).collect();
    map.layers().for_each(|layer| add_layer(&mut sketch, map, layer, [0.0; 2]));
    Ok(sketch)
}

fn value(property: &PropertyValue) -> toml::Value {
    match property {
        PropertyValue::BoolValue(flag) => (*flag).into(),
        PropertyValue::IntValue(number) => (*number).into(),
        PropertyValue::ObjectValue(id) => (*id).into(),
        PropertyValue::FloatValue(number) => number.to_string().parse().unwrap_or(f64::NAN).into(),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.as_str().into(),
        PropertyValue::ColorValue(color) => {
            format!("#{:02x}{:02x}{:02x}{:02x}", color.alpha, color.red, color.green, color.blue)
                .into()
        }
        PropertyValue::ListValue(items) => items.iter().map(value).collect::<Vec<_>>().into(),
        PropertyValue::ClassValue { properties, .. } => toml::Value::Table(
            properties.iter().map(|(name, member)| (name.clone(), value(member))).collect(),
        ),
    }
}

/// A tile's class and name, and its id as Tiled shows it, alone and with its tileset's name.
fn tile_names(tileset: &Tileset, id: u32) -> [Vec<String>; 2] {
    let tile = tileset.get_tile(id);
    let name = tile
        .as_ref()
        .and_then(|tile| tile.properties.get("name"))
        .and_then(|name| value(name).as_str().map(str::to_owned));
    [
        tile.map(|tile| tile.user_type.clone()).into_iter().chain(name).collect(),
        vec![format!("{}:{id}", tileset.name), id.to_string()],
    ]
}

/// A layer's name counts only for what has none of its own.
fn names([mut words, numbers]: [Vec<String>; 2], layer: &Layer<'_>) -> Vec<String> {
    words.retain(|word| !word.is_empty());
    let fallback = words.is_empty().then(|| [layer.user_type.clone(), layer.name.clone()]);
    words.into_iter().chain(numbers).chain(fallback.into_iter().flatten()).collect()
}

fn add_layer(sketch: &mut Sketch, map: &Map, layer: Layer<'_>, outer: [f64; 2]) {
    let side = [map.tile_width, map.tile_height].map(f64::from);
    let offset = [
        outer[0] + f64::from(layer.offset_x) / side[0],
        outer[1] + f64::from(layer.offset_y) / side[1],
    ];
    let mut put = |tile: Option<LayerTile<'_>>, at: [i64; 2]| {
        let at = [0, 1].map(|axis| at[axis].saturating_add(offset[axis].round() as i64));
        tile.into_iter().for_each(|tile| {
            sketch.put(names(tile_names(tile.get_tileset(), tile.id()), &layer), at)
        });
    };
    let cells = |width: u32, height: u32| {
        (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)))
    };
    match layer.layer_type() {
        LayerType::Tiles(TileLayer::Finite(tiles)) => cells(tiles.width(), tiles.height())
            .for_each(|(x, y)| put(tiles.get_tile(x, y), [x, y].map(i64::from))),
        LayerType::Tiles(TileLayer::Infinite(tiles)) => {
            for ((column, row), chunk) in tiles.chunks() {
                let at = |x, y| {
                    [(column, ChunkData::WIDTH, x), (row, ChunkData::HEIGHT, y)].map(
                        |(chunks, side, rest)| {
                            i64::from(chunks) * i64::from(side) + i64::from(rest)
                        },
                    )
                };
                cells(ChunkData::WIDTH, ChunkData::HEIGHT)
                    .for_each(|(x, y): (i32, i32)| put(chunk.get_tile(x, y), at(x, y)));
            }
        }
        LayerType::Objects(objects) => {
            for object in objects.objects() {
                let [words, numbers] = object
                    .get_tile()
                    .map(|tile| tile_names(tile.get_tileset(), tile.id()))
                    .unwrap_or_default();
                let words = [object.user_type.clone(), object.name.clone()]
                    .into_iter()
                    .chain(words)
                    .collect();
                let [low, high] = bounds(&object)
                    .map(|corner| [0, 1].map(|axis| corner[axis] / side[axis] + offset[axis]));
                sketch.cover(&names([words, numbers], &layer), low, high);
            }
        }
        LayerType::Group(group) => {
            group.layers().for_each(|inner| add_layer(sketch, map, inner, offset))
        }
        LayerType::Image(_) => {}
    }
}

/// An object's corners, in pixels. A tile hangs above its point, and any other shape below it.
fn bounds(object: &Object<'_>) -> [[f64; 2]; 2] {
    let (width, height) = match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height } => (f64::from(width), f64::from(height)),
        _ => (0.0, 0.0),
    };
    let height = if object.get_tile().is_some() { -height } else { height };
    let (sin, cos) = f64::from(object.rotation).to_radians().sin_cos();
    let corners = [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)].map(|(x, y)| {
        [f64::from(object.x) + x * cos - y * sin, f64::from(object.y) + x * sin + y * cos]
    });
    [f64::min, f64::max].map(|pick| {
        [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).reduce(pick).unwrap_or(0.0))
    })
}
