//! What a stroke leaves behind, and how the board grows to hold it.

use gridwright_formats::Level;
use gridwright_rules::{AnyDraft, TileId};

use super::cells;
use super::edit::Edit;
use crate::geometry::{Area, Coord, Transform, cell_within, coord};

/// A tile or a decoration. With `None`, it erases one.
#[derive(Clone)]
pub(super) enum Ink {
    Tile(Option<TileId>),
    Decoration(Option<String>),
}

impl Ink {
    pub(super) fn erases(&self) -> bool {
        matches!(self, Self::Tile(None) | Self::Decoration(None))
    }

    fn on(&self, coords: Vec<Coord>) -> Edit {
        match self {
            Self::Tile(tile) => Edit::Paint(coords, *tile),
            Self::Decoration(name) => Edit::Decorate(coords, name.clone()),
        }
    }

    /// Paints all that is alike and joined to one of `starts`.
    pub(super) fn fill(&self, level: &mut Level, starts: &[Coord]) {
        let Some(draft) = level.any_draft() else { return };
        let starts = starts.iter().filter_map(|&start| cell_within(draft.size(), start));
        self.on(starts.flat_map(|start| cells::region(draft, start)).map(coord).collect())
            .apply(level);
    }

    /// Paints these cells, and first grows the board to reach them. Returns the new board's area, in the old
    /// one's coordinates.
    pub(super) fn paint(&self, level: &mut Level, coords: &[Coord]) -> Option<Area> {
        let draft = level.any_draft()?;
        let (old, area) =
            (Area::of_size(draft.size()), grown(draft, if self.erases() { &[] } else { coords }));
        if area != old {
            Edit::Crop(area).apply(level);
        }
        let shift = Transform::shift(area.min.map(|start| -start));
        self.on(coords.iter().map(|&at| shift.apply(at)).collect()).apply(level);
        Some(area)
    }
}

/// The board with as many of `coords` as its genre has room for.
fn grown(draft: &dyn AnyDraft, coords: &[Coord]) -> Area {
    let (whole, most) = (Area::of_size(draft.size()), i32::from(draft.genre().max_side()));
    let Some(wanted) = Area::bounding(coords.iter().copied()) else { return whole };
    let min = [0, 1].map(|axis| wanted.min[axis].max(whole.size[axis] - most).min(0));
    Area {
        min,
        size: [0, 1].map(|axis| (wanted.end()[axis].max(whole.size[axis]) - min[axis]).min(most)),
    }
}
