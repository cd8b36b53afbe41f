use egui::Ui;
use gridwright_rules::Listed;

use crate::commands::{BoardEdit, PlainText};
use crate::geometry::Transform;

/// Performs a [`BoardEdit`], and returns how it has moved the cells, if it has.
pub(crate) type BoardEditFn<D> = fn(&mut D) -> Option<Transform>;

/// A level before and after an edit that moved its cells.
pub(crate) struct BoardChange<'a, D> {
    pub(crate) from: &'a D,
    pub(crate) to: &'a D,
    pub(crate) transform: Transform,
    /// The level's seed before the edit.
    pub(crate) seed: u64,
}

/// How a genre's levels are made and changed, apart from painting.
pub(crate) trait Editable: Listed {
    /// The levels that a new level can start as: one or more `[[level]]` tables, each with a title.
    const TEMPLATES: &'static str;

    /// The genre's own entries in the Edit menu.
    const BOARD_EDITS: &'static [(BoardEdit, BoardEditFn<Self::Draft>)] = &[];

    /// The format that a level is copied in, if that loses nothing. Otherwise it is copied as a pack.
    const PLAIN_TEXT: Option<PlainText> = None;

    /// Whether trimming removes the empty rows and columns at the edges of the board.
    const CAN_TRIM: bool = true;

    /// Reads pasted text that is in no file format, such as the bare rows of a board.
    fn parse_pasted(_text: &str) -> Option<Self::Draft> {
        None
    }

    /// Turns the tiles that have a direction, after the board has been rotated clockwise.
    fn rotate_tiles(_draft: &mut Self::Draft) {}

    /// Turns those tiles after the board has been flipped.
    fn flip_tiles(_draft: &mut Self::Draft, _is_left_right: bool) {}

    /// Swaps left-handed and right-handed pieces, when the whole level is flipped left to right.
    fn mirror_pieces(_draft: &mut Self::Draft) {}

    /// The columns and rows that a brush covers, from the cell that is painted.
    fn brush_size(_draft: &Self::Draft, _tile: &gridwright_rules::TileKind) -> [u16; 2] {
        [1, 1]
    }

    /// The seed under which `moves` can be replayed after the change.
    fn remapped_seed(change: &BoardChange<'_, Self::Draft>, _moves: &str) -> u64 {
        change.seed
    }

    /// The moves that play the same game as `moves` on the changed board, under `seed`. If this is
    /// `None`, the stored moves are left as they are.
    fn remapped_moves(
        _change: &BoardChange<'_, Self::Draft>,
        _moves: &str,
        _seed: u64,
    ) -> Option<String> {
        None
    }

    /// Shows the form for the goals, which stays next to the analysis.
    fn goals(_ui: &mut Ui, _draft: &mut Self::Draft) {}

    /// Shows the forms for the rest of what is not painted, in a genre that has bots.
    fn forms(_ui: &mut Ui, _draft: &mut Self::Draft) {}

    /// Whether the level has a plot under its board.
    fn has_plot(_draft: &Self::Draft) -> bool {
        false
    }

    /// Shows a plot in which the designer may change the level. The analysis gets the room that it leaves.
    fn plot(_ui: &mut Ui, _draft: &mut Self::Draft) {}
}
