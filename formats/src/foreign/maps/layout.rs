//! A map in a form that does not depend on its editor: named tiles and objects on layers. Lengths
//! are in pixels.

use std::collections::HashMap;

use toml::Table;

use super::art::MapArt;
use super::budget::{Budget, OBJECT_COST};
use super::names::Names;
use super::shape::{Bounds, Place, Point};
use super::visibility::{Label, Visibility};
use crate::ParseError;

#[derive(Default)]
pub(super) struct Layout {
    /// The map's size. Without one, the map is only as large as its content.
    pub(super) size: Option<Point>,
    /// The size of a cell, unless each layer has its own.
    pub(super) side: Option<Point>,
    pub(super) line: Option<usize>,
    pub(super) properties: Table,
    /// The layers, from the bottom up.
    pub(super) layers: Vec<Layer>,
    pub(super) kinds: Kinds,
    pub(super) art: MapArt,
}

/// A kind of tile or object, as an index into [`Kinds`].
#[derive(Clone, Copy)]
pub(super) struct Kind(pub(super) usize);

/// The names of each kind of tile or object on a map.
#[derive(Default)]
pub(super) struct Kinds(HashMap<Names, Kind>);

impl Kinds {
    pub(super) fn of(&mut self, names: Names, budget: &Budget) -> Result<Kind, ParseError> {
        budget.spend(OBJECT_COST * (1 + names.len()))?;
        let next = Kind(self.0.len());
        Ok(*self.0.entry(names).or_insert(next))
    }

    pub(super) fn in_order(&self) -> Vec<&Names> {
        let mut kinds: Vec<_> = self.0.iter().collect();
        kinds.sort_by_key(|(_, kind)| kind.0);
        kinds.into_iter().map(|(names, _)| names).collect()
    }
}

pub(super) struct Layer {
    /// Its place among the file's layers, apart from groups and pictures.
    pub(super) index: usize,
    pub(super) label: Label,
    pub(super) visibility: Visibility,
    /// The size of its own cells.
    pub(super) side: Point,
    pub(super) offset: Point,
    pub(super) tiles: Vec<(Kind, Place)>,
    pub(super) objects: Vec<Object>,
}

/// An item that is placed freely, and not in a cell of its layer.
pub(super) struct Object {
    /// Its place among the objects of its layer in the file.
    pub(super) index: usize,
    pub(super) kind: Kind,
    pub(super) visibility: Visibility,
    pub(super) line: Option<usize>,
    pub(super) form: Form,
    /// Its outline.
    pub(super) points: Vec<Point>,
    /// If the object takes only one cell, that is the cell within `footprint` that is nearest to
    /// `anchor`.
    pub(super) footprint: Bounds,
    pub(super) anchor: Point,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A shape that was drawn over cells.
    Area,
    /// An outline that is not closed.
    Line,
    /// A picture at its own size, which may overhang its cell.
    Picture,
    StretchedPicture,
}
