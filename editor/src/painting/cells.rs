//! Moves and compares whole cells, with their tiles on every layer, for a level of any genre.

use gridwright_rules::{AnyDraft, Cell, Genre, Grid, Symbol, with_draft_mut};

use crate::geometry::{Area, Coord, Transform, Turn, cell_within, coord};

/// Makes `area` the whole board, and returns how that has moved the cells. Where the area reaches
/// past the board, the new cells are blank. Its size is limited to what the genre allows.
pub(crate) fn crop(draft: &mut dyn AnyDraft, area: Area) -> Transform {
    let (old_size, most) = (draft.size(), draft.genre().max_side());
    let size = area.size.map(|side| side.clamp(1, most.into()) as u16);
    rearrange(draft, size, |cell| {
        cell_within(old_size, Transform::shift(area.min).apply(coord(cell)))
    });
    Transform::shift(area.min.map(|start| -start))
}

/// Rotates or flips the board, and returns how that has moved the cells.
pub(super) fn turn(draft: &mut dyn AnyDraft, turn: Turn) -> Transform {
    let [width, height] = draft.size();
    let size = if turn == Turn::Clockwise { [height, width] } else { [width, height] };
    rearrange(draft, size, |Cell { x, y }| {
        Some(match turn {
            Turn::Clockwise => Cell::new(y, height - 1 - x),
            Turn::LeftRight => Cell::new(width - 1 - x, y),
            Turn::UpDown => Cell::new(x, height - 1 - y),
        })
    });
    Transform::turn(turn, [width, height].map(i32::from))
}

/// Gives the board a new size. Each new cell is a copy of the old cell that `source` names, or blank.
fn rearrange(
    draft: &mut dyn AnyDraft,
    [width, height]: [u16; 2],
    source: impl Fn(Cell) -> Option<Cell>,
) {
    let old = draft.to_owned();
    let further_sheets = || old.tiles().sheets().iter().copied().filter(|sheet| !sheet.is_board());
    // These would outlast the old board if they were not cleared first.
    for sheet in further_sheets() {
        old.cells().for_each(|cell| _ = draft.set_symbol(sheet, cell, sheet.nothing));
    }
    with_draft_mut!(draft, |own: G| {
        let blank = Symbol::from_symbol(old.tiles().blank().symbol)
            .expect("the table's blank tile is written on the board");
        let board = G::board_mut(own);
        *board =
            Grid::from_fn(width, height, |cell| source(cell).map_or(blank, |from| board[from]));
    });
    for sheet in further_sheets() {
        for (cell, from) in draft.cells().filter_map(|cell| Some((cell, source(cell)?))) {
            draft.set_symbol(sheet, cell, old.symbol(sheet, from));
        }
    }
}

/// Copies a board of the same genre onto this one, with its top left corner at `corner`.
pub(super) fn stamp(draft: &mut dyn AnyDraft, part: &dyn AnyDraft, corner: Coord) {
    let (size, shift) = (draft.size(), Transform::shift(corner));
    for from in part.cells() {
        if let Some(cell) = cell_within(size, shift.apply(coord(from))) {
            draft.copy_cell(cell, part, from);
        }
    }
}

/// The cells that hold the same tiles as `start`, and are connected to it by such cells.
pub(super) fn region(draft: &dyn AnyDraft, start: Cell) -> Vec<Cell> {
    let [width, height] = draft.size();
    let sheets = draft.tiles().sheets().iter();
    let wanted: Vec<_> = sheets.map(|&sheet| (sheet, draft.symbol(sheet, start))).collect();
    let is_alike = |cell| wanted.iter().all(|&(sheet, symbol)| draft.symbol(sheet, cell) == symbol);
    Grid::from_fn(width, height, is_alike).regions([start], |&alike| alike).find(|&is_in| is_in)
}

/// The cells of the board that are not empty.
pub(super) fn used(draft: &dyn AnyDraft) -> impl Iterator<Item = Cell> {
    let board = draft.tiles().board();
    draft.cells().filter(move |&cell| draft.symbol(board, cell) != board.nothing)
}
