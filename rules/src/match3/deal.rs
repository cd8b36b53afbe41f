use super::matches::{has_legal_swap, is_in_run};
use super::{Color, Piece, Slot};
use crate::{Cell, Grid, Rng};

/// How often a deal or a shuffle is tried. A board with room for just one move, in eight colours,
/// has it in about one deal of 70, so failing this often is no accident.
pub(super) const MAX_ATTEMPTS: usize = 2000;

/// How many draws one deal may spend on each cell before it starts over.
const DRAWS_PER_CELL: usize = 16;

/// Fills the empty `cells`, in order, so that none of them is in a run. Returns whether it could.
pub(super) fn deal(
    board: &mut Grid<Slot>,
    cells: &[Cell],
    colors: &[Color],
    rng: &mut Rng,
) -> bool {
    // Two colours often leave a cell with no choice, so earlier choices can be taken back.
    let mut untried: Vec<Vec<Color>> = Vec::new();
    let mut dealt = 0;
    for _ in 0..cells.len() * DRAWS_PER_CELL {
        let Some(&cell) = cells.get(dealt) else { break };
        if untried.len() == dealt {
            let fits = |&color: &Color| {
                board[cell] = color.into();
                !is_in_run(board, cell)
            };
            untried.push(colors.iter().copied().filter(fits).collect());
        }
        let choices = &mut untried[dealt];
        if choices.is_empty() {
            board[cell] = Slot::Empty;
            untried.pop();
            let Some(previous) = dealt.checked_sub(1) else { return false };
            dealt = previous;
        } else {
            board[cell] = choices.remove(rng.below(choices.len())).into();
            dealt += 1;
        }
    }
    dealt == cells.len()
}

/// The board with its plain pieces dealt anew, with a move and no match.
pub(super) fn regenerated(
    board: &Grid<Slot>,
    colors: &[Color],
    rng: &mut Rng,
) -> Option<Grid<Slot>> {
    let is_plain = |slot: &Slot| matches!(slot, Slot::Piece(Piece::Plain(_)));
    let cells = board.find(is_plain);
    (0..MAX_ATTEMPTS).find_map(|_| {
        let mut fresh = board.map(|slot| if is_plain(slot) { Slot::Empty } else { *slot });
        (deal(&mut fresh, &cells, colors, rng) && has_legal_swap(&fresh)).then_some(fresh)
    })
}

/// The board with its pieces in other places, with a move and no match.
pub(super) fn shuffled(board: &Grid<Slot>, rng: &mut Rng) -> Option<Grid<Slot>> {
    let cells = board.find(|slot| slot.piece().is_some());
    let mut pieces: Vec<Slot> = cells.iter().map(|&cell| board[cell]).collect();
    let mut mixed = board.clone();
    for _ in 0..MAX_ATTEMPTS {
        rng.shuffle(&mut pieces);
        for (&cell, &piece) in cells.iter().zip(&pieces) {
            mixed[cell] = piece;
        }
        if !cells.iter().any(|&cell| is_in_run(&mixed, cell)) && has_legal_swap(&mixed) {
            return Some(mixed);
        }
    }
    None
}
