//! The pictures on a map, and the scenery that they give its level.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use gridwright_rules::{AnyDraft, Cell, Cutout, Grid, Scenery, Stamp, TileKind};

use super::names::{Meaning, Names};
use super::references::References;
use super::shape::{Place, Point};
use crate::Legend;
use crate::disk::rooted;

/// A map with more pictures than this, or more different ones, is drawn without the rest.
const MAX_PLACED: usize = 300_000;
const MAX_CUTOUTS: usize = 4096;

/// The name under which a [`Cutout`] has the image that the file `referrer` calls `name`.
pub(super) fn image_name(referrer: Option<&Path>, name: &str) -> Option<String> {
    Some(rooted(&References::locate(referrer, name).ok()?).to_str()?.to_owned())
}

/// A picture on a map. Lengths are in pixels.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    /// Its bottom left corner.
    pub(super) foot: Point,
    pub(super) width: f64,
    pub(super) flips: [bool; 3],
    /// The index of the kind of tile or object that it shows, unless it is mere decoration.
    pub(super) kind: Option<usize>,
}

#[derive(Default)]
pub(super) struct MapArt {
    cutouts: Vec<Cutout>,
    indices: HashMap<Cutout, u32>,
    placed: Vec<(u32, Placing)>,
    /// Named pictures that need not be on the map.
    pub(super) offered: Vec<(Names, Cutout)>,
}

/// How often each picture has been seen for each tile.
#[derive(Default)]
struct Votes<'a>(BTreeMap<&'a str, BTreeMap<u32, usize>>);

impl<'a> Votes<'a> {
    fn add(&mut self, tile: &'a str, cutout: u32) {
        *self.0.entry(tile).or_default().entry(cutout).or_default() += 1;
    }

    fn winners(&self) -> BTreeMap<&'a str, u32> {
        let winner = |counts: &BTreeMap<u32, usize>| {
            counts.iter().rev().max_by_key(|(_, count)| **count).map(|(&cutout, _)| cutout)
        };
        self.0.iter().filter_map(|(&tile, counts)| Some((tile, winner(counts)?))).collect()
    }
}

/// The one tile that a meaning stands for.
fn only_tile(meaning: Meaning) -> Option<&'static TileKind> {
    meaning.tile.filter(|_| meaning.with_companions().count() == 1)
}

impl MapArt {
    /// The number by which a picture is placed.
    pub(super) fn number(&mut self, cutout: Cutout) -> Option<u32> {
        if !self.indices.contains_key(&cutout) && self.cutouts.len() < MAX_CUTOUTS {
            self.indices.insert(cutout.clone(), self.cutouts.len() as u32);
            self.cutouts.push(cutout.clone());
        }
        self.indices.get(&cutout).copied()
    }

    pub(super) fn place(&mut self, number: Option<u32>, placing: Placing) {
        self.placed.extend(
            number.filter(|_| self.placed.len() < MAX_PLACED).map(|number| (number, placing)),
        );
    }

    /// The scenery of `draft`, whose first cell is at `low` on a grid of cells with this `side`.
    pub(super) fn scenery(
        &self,
        draft: &dyn AnyDraft,
        (low, side): (Place, Point),
        meanings: &[Option<Meaning>],
        legend: &Legend,
    ) -> Option<Scenery> {
        (!self.placed.is_empty() || !self.offered.is_empty()).then_some(())?;
        let ([width, height], table) = (draft.size(), draft.genre().usual_tiles());
        let terrain = |cell| Some(table.named(&draft.terrain_at(cell)?.name)?.name.as_str());
        let mut scenery =
            Scenery::new(Grid::from_fn(width, height, |cell| terrain(cell).unwrap_or_default()));
        let (mut named, mut topmost) = (Votes::default(), BTreeMap::new());
        for &(cutout, Placing { foot, width, flips, kind }) in &self.placed {
            let meaning = kind.and_then(|kind| meanings[kind]);
            meaning.and_then(only_tile).inspect(|tile| named.add(&tile.name, cutout));
            if meaning
                .into_iter()
                .flat_map(Meaning::with_companions)
                .filter_map(|own| own.tile)
                .any(|tile| !tile.layer.is_ground())
            {
                continue;
            }
            let cells = width / side[0];
            let at = [
                foot[0] / side[0] - f64::from(low[0]),
                foot[1] / side[1] - f64::from(low[1]) - cells,
            ];
            scenery.stamps.push(Stamp::new(cutout, at.map(|own| own as f32), cells as f32, flips));
            if cells == 1.0 && at.iter().all(|own| own.fract() == 0.0 && *own >= 0.0) {
                topmost.insert(Cell::new(at[0] as u16, at[1] as u16), cutout);
            }
        }
        // Terrain without pictures of its own may be drawn by another layer, such as one of automatic tiles.
        let mut covering = Votes::default();
        for (cell, cutout) in topmost {
            scenery.terrain.get(cell).inspect(|tile| covering.add(tile, cutout));
        }
        let (mut covering, bare) = (covering.winners(), table.bare_ground().name.as_str());
        let backdrop = covering.get(bare).copied();
        let is_ground = |name: &str| table.named(name).is_some_and(|tile| tile.layer.is_ground());
        covering
            .retain(|&name, cutout| is_ground(name) && (name == bare || Some(*cutout) != backdrop));

        let offered = self.offered.iter().filter_map(|(names, cutout)| {
            Some((
                only_tile(names.reading(draft.genre(), legend).meaning()?)?.name.as_str(),
                cutout,
            ))
        });
        let used = covering
            .into_iter()
            .chain(named.winners())
            .map(|(name, number)| (name, &self.cutouts[number as usize]));
        scenery.tiles = offered
            .rev()
            .chain(used)
            .map(|(name, cutout)| (name.to_owned(), cutout.clone()))
            .collect();
        scenery.cutouts.clone_from(&self.cutouts);
        Some(scenery)
    }
}
