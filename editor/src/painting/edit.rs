//! Changes to a board of any genre.

use gridwright_formats::Level;
use gridwright_rules::{AnyDraft, Cell, TileId, with_any_genre, with_draft_mut};

use super::cells;
use super::remap::{moved, remap};
use crate::commands::BoardEdit;
use crate::genre_traits::Editable;
use crate::geometry::{Area, Coord, Transform, Turn, cell_within, coord};

#[derive(Clone)]
pub(crate) enum Edit {
    /// Paints these cells with a tile, or erases them if it is `None`.
    Paint(Vec<Coord>, Option<TileId>),
    /// Gives these cells a decoration, or takes theirs away.
    Decorate(Vec<Coord>, Option<String>),
    /// Makes this area the whole board. It may reach past the old board.
    Crop(Area),
    Turn(Turn),
    /// Cuts off the empty rows and columns at the edges.
    Trim,
    /// One of the genre's own edits. It does nothing to a level of another genre.
    Genre(BoardEdit),
}

impl Edit {
    /// Changes a level's board. Its decoration, pins, solution and saved games move with their cells.
    pub(crate) fn apply(&self, level: &mut Level) {
        let Some(draft) = level.any_draft() else { return };
        match self {
            Self::Decorate(coords, name) => {
                let size = draft.size();
                for cell in coords.iter().filter_map(|&at| cell_within(size, at)) {
                    level.decoration.remove(&cell);
                    level.decoration.extend(name.clone().map(|name| (cell, name)));
                }
            }
            Self::Paint(..) => _ = level.any_draft_mut().map(|draft| self.apply_to_board(draft)),
            Self::Trim => {
                let can_trim = with_any_genre!(draft.genre(), |G| G::CAN_TRIM);
                let used = Area::bounding(
                    cells::used(draft).chain(level.decoration.keys().copied()).map(coord),
                );
                used.filter(|_| can_trim).inspect(|&area| Self::Crop(area).apply(level));
            }
            _ => self.move_cells(level),
        }
    }

    fn move_cells(&self, level: &mut Level) {
        let before = level.clone();
        let Some(draft) = level.any_draft_mut() else { return };
        if let Self::Turn(Turn::LeftRight) = self {
            with_draft_mut!(draft, |own: G| G::mirror_pieces(own));
        }
        if let Some(transform) = self.apply_to_board(draft) {
            let size = draft.size();
            level.decoration = moved(&before.decoration, transform, size);
            remap(&before, level, transform, None);
        }
    }

    /// Changes only a board. Returns how the cells have moved, if this edit moves them.
    pub(super) fn apply_to_board(&self, draft: &mut dyn AnyDraft) -> Option<Transform> {
        let size = draft.size();
        let on_board = |coord: &Coord| cell_within(size, *coord);
        match self {
            Self::Paint(coords, tile) => {
                paint(draft, coords.iter().filter_map(on_board), *tile);
                None
            }
            Self::Decorate(..) | Self::Trim => None,
            Self::Crop(area) => Some(cells::crop(draft, *area)),
            Self::Turn(turn) => {
                let transform = cells::turn(draft, *turn);
                with_draft_mut!(draft, |own: G| match turn {
                    Turn::Clockwise => G::rotate_tiles(own),
                    _ => G::flip_tiles(own, *turn == Turn::LeftRight),
                });
                Some(transform)
            }
            Self::Genre(edit) => with_draft_mut!(draft, |own: G| {
                let (_, apply) = G::BOARD_EDITS.iter().find(|(other, _)| other == edit)?;
                apply(own)
            }),
        }
    }
}

fn paint(draft: &mut dyn AnyDraft, cells: impl IntoIterator<Item = Cell>, tile: Option<TileId>) {
    for cell in cells {
        match tile {
            Some(tile) => draft.paint(cell, tile),
            None => draft.erase(cell),
        }
    }
}
