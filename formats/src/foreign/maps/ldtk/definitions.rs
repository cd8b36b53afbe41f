//! A project's definitions, indexed by the ids with which its levels refer to them.

use std::collections::HashMap;
use std::path::Path;

use gridwright_rules::Cutout;

use super::schema::{self, Entity, EntityDefinition, TileRect, Whole};
use crate::foreign::maps::art::image_name;
use crate::foreign::maps::names::Names;

/// What an IntGrid value is called.
#[derive(Clone, Copy, Default)]
pub(super) struct ValueNames<'a> {
    pub(super) own: Option<&'a str>,
    pub(super) group: Option<&'a str>,
}

#[derive(Default)]
pub(super) struct Definitions<'a> {
    /// The names of IntGrid values, by layer and value.
    values: HashMap<(Whole, Whole), ValueNames<'a>>,
    /// Tags and custom data, by tileset and tile.
    tiles: HashMap<(Whole, Whole), Vec<&'a str>>,
    entities: HashMap<Whole, &'a EntityDefinition>,
    entities_by_name: HashMap<&'a str, &'a EntityDefinition>,
    /// Each tileset's image, and the side of its tiles.
    images: HashMap<Whole, (String, u32)>,
    /// The pictures that entities and IntGrid values are defined with.
    pub(super) pictures: Vec<(Names, Cutout)>,
}

/// The limit on tags of tiles, in all of a project's tilesets together.
const MAX_TAGS: usize = 1_000_000;
const MAX_PICTURES: usize = 100;

impl<'a> Definitions<'a> {
    pub(super) fn new(all: &'a schema::Definitions) -> Result<Self, String> {
        let mut definitions = Self::default();
        for layer in all.layers.iter() {
            let groups = layer.int_grid_values_groups.iter();
            let groups: HashMap<_, _> =
                groups.map(|group| (group.uid, &group.identifier)).collect();
            for (place, value) in (1..).zip(layer.int_grid_values.iter()) {
                let group = value.group_uid.and_then(|uid| groups.get(&uid)?.as_deref());
                let key = (layer.uid, value.value.unwrap_or(Whole(place)));
                definitions
                    .values
                    .insert(key, ValueNames { own: value.identifier.as_deref(), group });
            }
        }
        let names = all.tilesets.iter().flat_map(|tileset| {
            let tags = tileset.enum_tags.iter();
            let tags = tags.flat_map(|tag| tag.tile_ids.iter().map(|&id| (id, &tag.enum_value_id)));
            let data = tileset.custom_data.iter().map(|data| (data.tile_id, &data.data));
            tags.chain(data).map(|(id, name)| ((tileset.uid, id), name))
        });
        for (count, (key, name)) in names.enumerate() {
            if count == MAX_TAGS {
                return Err(format!("the tilesets have more than {MAX_TAGS} tags on their tiles"));
            }
            definitions.tiles.entry(key).or_default().push(name);
        }
        for entity in all.entities.iter() {
            definitions.entities.extend(entity.uid.map(|uid| (uid, entity)));
            definitions
                .entities_by_name
                .extend(entity.identifier.as_deref().map(|name| (name, entity)));
        }
        Ok(definitions)
    }

    /// Finds the tilesets' images from the project's file.
    pub(super) fn locate_images(&mut self, all: &schema::Definitions, path: Option<&Path>) {
        let image = |tileset: &schema::Tileset| {
            let side = tileset.tile_grid_size?.0.try_into().ok()?;
            Some((tileset.uid, (image_name(path, tileset.rel_path.as_ref()?)?, side)))
        };
        self.images = all.tilesets.iter().filter_map(image).collect();
        let values = all.layers.iter().flat_map(|layer| layer.int_grid_values.iter());
        let named = values
            .map(|own| (&own.identifier, &own.tile))
            .chain(all.entities.iter().map(|own| (&own.identifier, &own.tile_rect)));
        let picture = |(name, rect): (&Option<String>, &Option<TileRect>)| {
            Some((Names::default().then([name.as_ref()?]), self.cutout(rect.as_ref()?)?))
        };
        self.pictures = named.filter_map(picture).take(MAX_PICTURES).collect();
    }

    pub(super) fn image(&self, tileset: Whole) -> Option<(&str, u32)> {
        self.images.get(&tileset).map(|(image, side)| (image.as_str(), *side))
    }

    pub(super) fn cutout(&self, rect: &TileRect) -> Option<Cutout> {
        let area = [rect.x?, rect.y?, rect.w?, rect.h?].map(|length| length.0 as u32);
        Some(Cutout::Area(self.image(rect.tileset_uid?)?.0.to_owned(), area))
    }

    pub(super) fn value(&self, layer: Option<Whole>, value: Whole) -> ValueNames<'a> {
        layer.and_then(|layer| self.values.get(&(layer, value))).copied().unwrap_or_default()
    }

    /// The values that an IntGrid layer defines.
    pub(super) fn values_of(&self, layer: Option<Whole>) -> Vec<Whole> {
        let own = self.values.keys().filter(|(own, _)| Some(*own) == layer);
        let mut values: Vec<Whole> = own.map(|&(_, value)| value).collect();
        values.sort_by_key(|value| value.0);
        values
    }

    pub(super) fn tile(&self, tileset: Option<Whole>, id: Whole) -> &[&'a str] {
        tileset.and_then(|tileset| self.tiles.get(&(tileset, id))).map_or(&[], Vec::as_slice)
    }

    pub(super) fn entity(&self, entity: &Entity<'_>) -> Option<&'a EntityDefinition> {
        let by_uid = entity.def_uid.and_then(|uid| self.entities.get(&uid));
        by_uid.or_else(|| self.entities_by_name.get(&*entity.identifier)).copied()
    }
}
