//! The parts of LDtk's JSON that describe a level's content. Fields that older versions lack are
//! optional.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::foreign::maps::keys::whole;

/// A number that fits 32 bits, which may be written like 16.0.
#[derive(Clone, Copy, Deserialize, PartialEq, Eq, Hash)]
#[serde(try_from = "f64")]
pub(super) struct Whole(pub(super) i32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let fitting = whole(number).and_then(|whole| whole.try_into().ok());
        fitting
            .map(Self)
            .ok_or_else(|| format!("{number:?} is not a whole number of up to nine digits"))
    }
}

/// A length in pixels, or a fraction of a length. It is bounded so that sums can't overflow.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Length(pub(super) f64);

impl TryFrom<f64> for Length {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.abs() <= 1e10 {
            Ok(Self(number))
        } else {
            Err(format!("{number:?} is too large"))
        }
    }
}

/// A list that may be left out, or null.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct List<T>(pub(super) Option<Vec<T>>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> std::ops::Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_deref().unwrap_or_default()
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an LDtk project")]
pub(super) struct Project<'a> {
    #[serde(default)]
    pub(super) defs: Definitions,
    #[serde(borrow, default)]
    pub(super) levels: List<&'a RawValue>,
    #[serde(borrow, default)]
    pub(super) worlds: List<World<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a world")]
pub(super) struct World<'a> {
    #[serde(default)]
    pub(super) identifier: String,
    #[serde(borrow, default)]
    pub(super) levels: List<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a project's definitions")]
pub(super) struct Definitions {
    pub(super) layers: List<LayerDefinition>,
    pub(super) entities: List<EntityDefinition>,
    pub(super) tilesets: List<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer's definition")]
pub(super) struct LayerDefinition {
    pub(super) uid: Whole,
    #[serde(default)]
    pub(super) int_grid_values: List<GridValue>,
    #[serde(default)]
    pub(super) int_grid_values_groups: List<ValueGroup>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid value")]
pub(super) struct GridValue {
    /// Before LDtk 0.8 this is missing, and the value is the entry's position in its list, from 1.
    pub(super) value: Option<Whole>,
    pub(super) identifier: Option<String>,
    pub(super) group_uid: Option<Whole>,
    pub(super) tile: Option<TileRect>,
}

/// A part of a tileset's image. Old versions have other keys here, and so give no picture.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a part of a tileset")]
pub(super) struct TileRect {
    pub(super) tileset_uid: Option<Whole>,
    pub(super) x: Option<Length>,
    pub(super) y: Option<Length>,
    pub(super) w: Option<Length>,
    pub(super) h: Option<Length>,
}

#[derive(Deserialize)]
#[serde(expecting = "a group of IntGrid values")]
pub(super) struct ValueGroup {
    pub(super) uid: Whole,
    pub(super) identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity's definition")]
pub(super) struct EntityDefinition {
    pub(super) uid: Option<Whole>,
    pub(super) identifier: Option<String>,
    pub(super) width: Option<Length>,
    pub(super) height: Option<Length>,
    #[serde(default)]
    pub(super) pivot_x: Length,
    #[serde(default)]
    pub(super) pivot_y: Length,
    pub(super) tile_rect: Option<TileRect>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tileset")]
pub(super) struct Tileset {
    pub(super) uid: Whole,
    pub(super) rel_path: Option<String>,
    pub(super) tile_grid_size: Option<Whole>,
    #[serde(default)]
    pub(super) enum_tags: List<EnumTag>,
    #[serde(default)]
    pub(super) custom_data: List<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tileset's tag")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<Whole>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tile's custom data")]
pub(super) struct CustomData {
    pub(super) tile_id: Whole,
    pub(super) data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct Level<'a> {
    #[serde(default)]
    pub(super) identifier: String,
    pub(super) px_wid: Option<Length>,
    pub(super) px_hei: Option<Length>,
    pub(super) external_rel_path: Option<String>,
    #[serde(borrow, default)]
    pub(super) field_instances: List<Field<'a>>,
    /// The layers, from the top down. `None` if the level has a file of its own.
    #[serde(borrow)]
    pub(super) layer_instances: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub(super) struct Field<'a> {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: Option<String>,
    #[serde(borrow, rename = "__value")]
    pub(super) value: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(super) struct Layer<'a> {
    #[serde(default, rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: Whole,
    #[serde(rename = "__cWid")]
    pub(super) columns: Option<Whole>,
    #[serde(rename = "__cHei")]
    pub(super) rows: Option<Whole>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) total_offset_x: Option<Length>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) total_offset_y: Option<Length>,
    pub(super) px_offset_x: Option<Length>,
    pub(super) px_offset_y: Option<Length>,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<Whole>,
    pub(super) layer_def_uid: Option<Whole>,
    pub(super) visible: Option<bool>,
    #[serde(rename = "__opacity")]
    pub(super) opacity: Option<f64>,
    #[serde(default)]
    pub(super) int_grid_csv: List<Whole>,
    /// The IntGrid's cells as LDtk wrote them before version 0.8.
    #[serde(default)]
    pub(super) int_grid: List<OldGridCell>,
    #[serde(default)]
    pub(super) grid_tiles: List<Tile>,
    #[serde(default)]
    pub(super) auto_layer_tiles: List<Tile>,
    #[serde(borrow, default)]
    pub(super) entity_instances: List<Entity<'a>>,
}

impl Layer<'_> {
    /// How far the layer is shifted, in pixels.
    pub(super) fn offset(&self) -> [f64; 2] {
        let offset =
            [self.total_offset_x.or(self.px_offset_x), self.total_offset_y.or(self.px_offset_y)];
        offset.map(|length| length.unwrap_or_default().0)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid cell")]
pub(super) struct OldGridCell {
    pub(super) coord_id: Whole,
    /// The value, counted from 0.
    pub(super) v: Whole,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub(super) struct Tile {
    pub(super) px: [Length; 2],
    /// Where its picture is in the tileset's image.
    pub(super) src: Option<[Length; 2]>,
    /// Its flips: 1 is left to right, and 2 is top to bottom.
    pub(super) f: Option<Whole>,
    /// The tile's id. Before LDtk 0.6, the id is the last item of `d`.
    pub(super) t: Option<Whole>,
    #[serde(default)]
    pub(super) d: List<Whole>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct Entity<'a> {
    /// The name is borrowed from the text, so that its address gives the entity's line.
    #[serde(borrow, rename = "__identifier")]
    pub(super) identifier: Cow<'a, str>,
    #[serde(default, rename = "__tags")]
    pub(super) tags: List<String>,
    #[serde(rename = "__grid")]
    pub(super) grid: Option<[Whole; 2]>,
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<[Length; 2]>,
    /// The position of the entity's pivot, in pixels.
    pub(super) px: Option<[Length; 2]>,
    pub(super) width: Option<Length>,
    pub(super) height: Option<Length>,
    pub(super) def_uid: Option<Whole>,
    #[serde(rename = "__tile")]
    pub(super) tile: Option<TileRect>,
}
