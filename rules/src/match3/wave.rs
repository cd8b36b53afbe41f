use super::matches::find_matches;
use super::{Event, Layers, Piece, Slot, Swap, specials};
use crate::{Cell, Grid};

/// Clears every match at once, with all that they set off, and returns the pieces cleared.
/// `swap` is the move just made, for a move's first wave.
pub(super) fn clear(
    board: &mut Grid<Slot>,
    swap: Option<Swap>,
    makes_specials: bool,
    events: &mut Vec<Event>,
) -> Vec<Piece> {
    let mut hit = board.map(|_| false);
    let mut pending: Vec<Cell> = Vec::new();
    let mut made = Vec::new();

    // 1. Swapped specials fire as a pair, and not again on their own.
    if let Some(swap) = swap
        && let Some(blast) = specials::swap_blast(board, swap)
    {
        let has_rainbow = swap.cells().iter().any(|&cell| board[cell].color().is_none());
        for cell in swap.cells() {
            // A rainbow's partner fires with the rest of its colour instead.
            hit[cell] = !has_rainbow || board[cell].color().is_none();
        }
        events.push(Event::Fired { cell: swap.cells()[0], hits: blast.clone() });
        pending = blast;
    }

    // 2. Matches clear their pieces and hit the boxes beside them.
    for found in find_matches(board) {
        let cells = found.cells();
        let beside = cells.iter().flat_map(|&cell| board.neighbours(cell));
        pending.extend(beside.filter(|&cell| matches!(board[cell], Slot::Box(_))));
        pending.extend(&cells);
        made.extend(specials::made_by(&found, swap).filter(|_| makes_specials));
        events.push(Event::Matched { cells });
    }

    // 3. Specials that are hit fire in turn. Each cell is hit once, on the board as it stood.
    while let Some(cell) = pending.pop() {
        if !std::mem::replace(&mut hit[cell], true)
            && let Some(special) = board[cell].piece().filter(|piece| piece.is_special())
        {
            let hits = specials::blast(board, cell, special);
            pending.extend(&hits);
            events.push(Event::Fired { cell, hits });
        }
    }

    // 4. What was hit goes, and the new specials take their places.
    let mut cleared = Vec::new();
    for cell in hit.find(|&hit| hit) {
        match board[cell] {
            Slot::Piece(piece) => {
                cleared.push(piece);
                board[cell] = Slot::Empty;
            }
            Slot::Box(layers) => {
                board[cell] = Layers::new(layers.get() - 1).map_or(Slot::Empty, Slot::Box);
                events.push(Event::Cracked { cell });
            }
            Slot::Empty | Slot::Obstacle | Slot::Hole => {}
        }
    }
    for (cell, piece) in made {
        board[cell] = Slot::Piece(piece);
        events.push(Event::Made { cell, piece });
    }
    cleared
}
