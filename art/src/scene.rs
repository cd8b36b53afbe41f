use std::sync::Arc;

use gridwright_rules::Cell;

use crate::{Artwork, Point, Sprite};

/// A sprite in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What is drawn.
    pub sprite: Sprite,
    /// Its top left corner, in cells.
    pub at: Point,
    /// Its size, about its centre; 1 fills a cell.
    pub scale: f32,
    /// From 0, unseen, to 1.
    pub opacity: f32,
}

impl Item {
    /// `sprite` at rest in `cell`.
    pub fn new(sprite: impl Into<Sprite>, cell: Cell) -> Self {
        Self { sprite: sprite.into(), at: [cell.x.into(), cell.y.into()], scale: 1.0, opacity: 1.0 }
    }
}

/// A picture of a board.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// In cells.
    pub width: u16,
    /// In cells.
    pub height: u16,
    /// From back to front.
    pub items: Vec<Item>,
    /// Where the items that are a [`Sprite::Picture`] have their pictures.
    pub artwork: Option<Arc<Artwork>>,
    /// Where the first cell of the painted board is.
    pub(crate) origin: Point,
}

impl Scene {
    pub(crate) fn new(width: u16, height: u16) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub(crate) fn put(&mut self, sprite: impl Into<Sprite>, cell: Cell) {
        self.items.push(Item::new(sprite, cell));
    }
}
