//! Finds every legal swap at once, on bitboards with one word for each row.

use gridwright_rules::match3::{Color, Piece, Slot, Swap, Tile};
use gridwright_rules::{Cell, Grid, Symbol};

/// Empty rows above and below the board, so that patterns may look past its edge.
const MARGIN: usize = 2;

type Rows = [u32; Tile::MAX_SIDE as usize + 2 * MARGIN + 1];
const NO_CELLS: Rows = [0; _];

/// Every legal swap on `board`, in reading order.
///
/// # Panics
/// If the board is past the size limit, which no puzzle's is.
pub fn available_moves(board: &Grid<Slot>) -> Vec<Swap> {
    assert!(board.width().max(board.height()) <= Tile::MAX_SIDE, "the board is too large");
    let mut colors = [NO_CELLS; Color::ALL.len()];
    let [mut pieces, mut specials, mut rainbows] = [NO_CELLS; 3];
    for (cell, slot) in board.iter() {
        let Some(piece) = slot.piece() else { continue };
        let (row, bit) = (usize::from(cell.y) + MARGIN, 1 << cell.x);
        pieces[row] |= bit;
        specials[row] |= if piece.is_special() { bit } else { 0 };
        rainbows[row] |= if piece == Piece::Rainbow { bit } else { 0 };
        if let Some(color) = piece.color() {
            colors[color as usize][row] |= bit;
        }
    }

    let mut swaps = Vec::new();
    for y in 0..board.height() {
        let row = usize::from(y) + MARGIN;
        // A bit stands for the swap of that cell with its right, or its lower, neighbour.
        let mut across = rainbows[row] | rainbows[row] >> 1 | specials[row] & specials[row] >> 1;
        let mut down = rainbows[row] | rainbows[row + 1] | specials[row] & specials[row + 1];
        for color in &colors {
            let (here, below) = (Wanted::in_row(color, row), Wanted::in_row(color, row + 1));
            across |= here.from_right & color[row] >> 1 | here.from_left >> 1 & color[row];
            down |= here.from_below & color[row + 1] | below.from_above & color[row];
        }
        across &= pieces[row] & pieces[row] >> 1;
        down &= pieces[row] & pieces[row + 1];
        for x in (0..board.width()).filter(|x| (across | down) >> x & 1 == 1) {
            let partners = [(across, Cell::new(x + 1, y)), (down, Cell::new(x, y + 1))];
            let legal = partners.into_iter().filter(|(set, _)| set >> x & 1 == 1);
            swaps.extend(legal.filter_map(|(_, partner)| Swap::new(Cell::new(x, y), partner)));
        }
    }
    swaps
}

/// The cells of a row where one colour would complete a run, by the side that it arrives from.
/// The cell that it leaves can't be part of that run.
struct Wanted {
    from_left: u32,
    from_right: u32,
    from_above: u32,
    from_below: u32,
}

impl Wanted {
    fn in_row(color: &Rows, row: usize) -> Self {
        let here = color[row];
        let (left, right) = (here << 1 & here << 2, here >> 1 & here >> 2);
        let (above, below) = (color[row - 1] & color[row - 2], color[row + 1] & color[row + 2]);
        let horizontal = left | right | here << 1 & here >> 1;
        let vertical = above | below | color[row - 1] & color[row + 1];
        Self {
            from_left: (right | vertical) & !here,
            from_right: (left | vertical) & !here,
            from_above: (below | horizontal) & !here,
            from_below: (above | horizontal) & !here,
        }
    }
}
