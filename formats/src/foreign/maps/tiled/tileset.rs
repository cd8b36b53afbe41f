//! Tilesets: what their tiles are called, and how they are drawn as objects.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use gridwright_rules::Cutout;

use super::attributes::Attributes;
use super::data::Gid;
use super::properties;
use crate::ParseError;
use crate::foreign::maps::art::image_name;
use crate::foreign::maps::names::shortened;
use crate::foreign::maps::shape::Point;
use crate::foreign::xml::Element;

/// Where an object's position lies within its picture, as fractions of the width and the height.
const ALIGNMENTS: [(&str, Point); 10] = [
    ("unspecified", [0.0, 1.0]),
    ("topleft", [0.0, 0.0]),
    ("top", [0.5, 0.0]),
    ("topright", [1.0, 0.0]),
    ("left", [0.0, 0.5]),
    ("center", [0.5, 0.5]),
    ("right", [1.0, 0.5]),
    ("bottomleft", [0.0, 1.0]),
    ("bottom", [0.5, 1.0]),
    ("bottomright", [1.0, 1.0]),
];

#[derive(Default)]
pub(super) struct Tileset {
    pub(super) name: String,
    /// Where the position of a tile object lies within its picture. See [`ALIGNMENTS`].
    pub(super) alignment: Point,
    /// The offset at which its tiles are drawn.
    pub(super) offset: Point,
    tile_size: Point,
    sheet: Option<Sheet>,
    /// The tiles for which the file has an entry, by id.
    tiles: HashMap<u32, Details>,
}

/// The image that a tileset's tiles are cut from.
struct Sheet {
    image: String,
    columns: u32,
    margin: u32,
    spacing: u32,
}

impl Sheet {
    /// A fault here costs only the pictures, so none is reported.
    fn of(tileset: &Element, path: Option<&Path>) -> Option<Self> {
        let count = |element: &Element, name| element.count(name).ok().flatten();
        let [margin, spacing] = ["margin", "spacing"].map(|name| count(tileset, name).unwrap_or(0));
        let fitting = || {
            let room = count(tileset.child("image")?, "width")?
                .checked_add(spacing)?
                .checked_sub(margin)?;
            room.checked_div(count(tileset, "tilewidth")?.checked_add(spacing)?)
        };
        let columns = count(tileset, "columns").or_else(fitting).filter(|&columns| columns > 0)?;
        Some(Self { image: image_of(tileset, path)?, columns, margin, spacing })
    }
}

/// The image of a tileset or a tile that is defined in the file at `path`.
fn image_of(owner: &Element, path: Option<&Path>) -> Option<String> {
    let image = owner.child("image")?;
    image_name(path, image.filled("source").or(image.filled("image"))?)
}

#[derive(Default)]
struct Details {
    /// The tile's own picture.
    cutout: Option<Cutout>,
    /// The tile's class, and the value of its property `name`.
    names: Vec<String>,
    /// Before Tiled 1.0 a tile had no class, so games gave it a property instead.
    old_class: Option<String>,
    /// Anything else that tells what it is: its properties, and its picture's name.
    hints: Vec<String>,
    /// The size of the tile's own picture, if it has one.
    size: Option<Point>,
}

impl Tileset {
    pub(super) fn read(tileset: &Element, path: Option<&Path>) -> Result<Self, ParseError> {
        let alignment =
            tileset.value("objectalignment", "a place like topleft or bottom", |text| {
                ALIGNMENTS.iter().find(|(name, _)| *name == text).map(|&(_, shares)| shares)
            })?;
        let mut tiles = HashMap::<u32, Details>::new();
        for tile in tileset.named("tile") {
            let details = tiles.entry(tile.count("id")?.unwrap_or(0)).or_default();
            let names = [tile.class(), properties::text_of(tile, "name")];
            details.names.extend(names.into_iter().flatten().map(shortened));
            let old_class =
                properties::text_of(tile, "type").or(properties::text_of(tile, "class"));
            details.old_class = old_class.map(shortened).or(details.old_class.take());
            let picture =
                tile.child("image").and_then(|image| image.filled("source")?.rsplit('/').next());
            details.hints.extend(properties::hints(tile).chain(picture).take(8).map(shortened));
            let area = ["x", "y", "width", "height"].map(|name| tile.count(name).ok().flatten());
            let cutout = image_of(tile, path).map(|image| match area {
                [x, y, Some(width), Some(height)] => {
                    Cutout::Area(image, [x.unwrap_or(0), y.unwrap_or(0), width, height])
                }
                _ => Cutout::Image(image),
            });
            details.cutout = cutout.or(details.cutout.take());
            // A tile may show only part of its picture, so its own size overrules the picture's.
            for sized in tile.child("image").into_iter().chain([tile]) {
                let size = sized.point(["width", "height"])?;
                details.size = Some(size).filter(|size| !size.contains(&0.0)).or(details.size);
            }
        }
        let offset = tileset.child("tileoffset").map(|offset| offset.point(["x", "y"]));
        Ok(Self {
            name: tileset.words("name"),
            alignment: alignment.unwrap_or(ALIGNMENTS[0].1),
            offset: offset.transpose()?.unwrap_or_default(),
            tile_size: tileset.point(["tilewidth", "tileheight"])?,
            sheet: Sheet::of(tileset, path),
            tiles,
        })
    }
}

#[derive(Clone)]
pub(super) struct Tile {
    pub(super) tileset: Rc<Tileset>,
    /// The tile's id within its tileset, as Tiled shows it.
    pub(super) id: u32,
}

impl Tile {
    fn details(&self) -> Option<&Details> {
        self.tileset.tiles.get(&self.id)
    }

    pub(super) fn names(&self) -> &[String] {
        self.details().map_or(&[], |details| &details.names)
    }

    pub(super) fn hints(&self) -> &[String] {
        self.details().map_or(&[], |details| &details.hints)
    }

    pub(super) fn old_class(&self) -> Option<&str> {
        self.details()?.old_class.as_deref()
    }

    pub(super) fn cutout(&self) -> Option<Cutout> {
        let Some(Sheet { image, columns, margin, spacing }) = &self.tileset.sheet else {
            return self.details()?.cutout.clone();
        };
        let [width, height] = self.tileset.tile_size.map(|side| side as u32);
        let start = |index: u32, side: u32| {
            index.checked_mul(side.checked_add(*spacing)?)?.checked_add(*margin)
        };
        let area =
            [start(self.id % columns, width)?, start(self.id / columns, height)?, width, height];
        Some(Cutout::Area(image.clone(), area))
    }

    pub(super) fn size(&self) -> Point {
        self.details().and_then(|details| details.size).unwrap_or(self.tileset.tile_size)
    }
}

/// The tilesets of a map or a template, each with the number of its first tile.
pub(super) struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    pub(super) fn new(mut tilesets: Vec<(u32, Rc<Tileset>)>) -> Self {
        tilesets.sort_by_key(|&(first, _)| first);
        Self(tilesets)
    }

    /// The tiles that a tileset says something about, and those that these numbers might mean.
    pub(super) fn notable(&self, numbers: &[u32]) -> Vec<Gid> {
        let of_set = |(first, tileset): &(u32, Rc<Tileset>)| {
            let ids = tileset.tiles.keys().chain(numbers);
            Vec::from_iter(ids.filter_map(|id| Gid::new(first.checked_add(*id)?)))
        };
        let mut all: Vec<Gid> = self.0.iter().flat_map(of_set).collect();
        all.sort_by_key(|gid| gid.number());
        all
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn tile(&self, gid: Gid, line: usize) -> Result<Tile, ParseError> {
        let number = gid.number();
        let earlier = &self.0[..self.0.partition_point(|&(first, _)| first <= number)];
        let (first, tileset) = earlier.last().ok_or_else(|| {
            ParseError::new(Some(line), format!("tile {number} is in none of the tilesets"))
        })?;
        Ok(Tile { tileset: Rc::clone(tileset), id: number - first })
    }
}
