//! The pictures of an LDtk level: its tiles, its automatic tiles and its entities.

use std::collections::HashMap;

use gridwright_rules::Cutout;

use super::definitions::Definitions;
use super::schema::{self, Whole};
use crate::foreign::maps::art::{MapArt, Placing};
use crate::foreign::maps::layout::Layer;

/// Adds a layer's pictures. `read` is the layer as the board has it, unless it is left out.
pub(super) fn add_layer(
    art: &mut MapArt,
    own: &schema::Layer<'_>,
    read: Option<&Layer>,
    definitions: &Definitions<'_>,
) {
    let side = f64::from(own.grid_size.0.max(1));
    let offset = own.offset();
    let place = |tile: &schema::Tile| tile.px.map(|length| (length.0 / side).round() as i32);
    // Hand-placed tiles come last among the layer's kinds, in their own order.
    let kinds = read.map_or(&[][..], |layer| &layer.tiles);
    let (of_values, of_tiles) = kinds.split_at(kinds.len().saturating_sub(own.grid_tiles.len()));
    let mut values: HashMap<_, _> = of_values.iter().map(|&(kind, at)| (at, kind.0)).collect();
    // The topmost automatic tile on an IntGrid's cell is the picture of that cell's value.
    let mut automatic = Vec::from_iter(
        own.auto_layer_tiles.iter().rev().map(|tile| (tile, values.remove(&place(tile)))),
    );
    automatic.reverse();
    let by_hand = own
        .grid_tiles
        .iter()
        .enumerate()
        .map(|(index, tile)| (tile, of_tiles.get(index).map(|(kind, _)| kind.0)));
    let mut numbers = HashMap::new();
    for (tile, kind) in automatic.into_iter().chain(by_hand) {
        let Some(source) = tile.src.map(|pair| pair.map(|length| length.0 as u32)) else {
            continue;
        };
        let number = *numbers.entry(source).or_insert_with(|| {
            let (image, side) = definitions.image(own.tileset?)?;
            art.number(Cutout::Area(image.to_owned(), [source[0], source[1], side, side]))
        });
        let bits = tile.f.map_or(0, |Whole(bits)| bits);
        let foot = [tile.px[0].0 + offset[0], tile.px[1].0 + offset[1] + side];
        art.place(
            number,
            Placing { foot, width: side, flips: [false, bits & 1 != 0, bits & 2 != 0], kind },
        );
    }
    for (index, entity) in own.entity_instances.iter().enumerate() {
        let object = read.and_then(|layer| layer.objects.get(index));
        let Some((object, cutout)) =
            object.zip(entity.tile.as_ref().and_then(|rect| definitions.cutout(rect)))
        else {
            continue;
        };
        let (low, high) = (object.footprint.low, object.footprint.high);
        let placing = Placing {
            foot: [low[0] + offset[0], high[1] + offset[1]],
            width: high[0] - low[0],
            flips: [false; 3],
            kind: Some(object.kind.0),
        };
        let number = art.number(cutout);
        art.place(number, placing);
    }
}
