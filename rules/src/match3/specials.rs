use super::matches::Match;
use super::{Color, Piece, Slot, Swap};
use crate::{Cell, Grid};

/// The special that a match makes, and where.
pub(super) fn made_by(found: &Match, swap: Option<Swap>) -> Option<(Cell, Piece)> {
    let longest = found.runs.iter().max_by_key(|run| run.len())?;
    let cells = found.cells();
    let runs_through = |cell| found.runs.iter().filter(|run| run.contains(cell)).count();
    let crossing = cells.iter().find(|cell| runs_through(cell) > 1).copied();
    let piece = match longest.len() {
        5.. => Piece::Rainbow,
        _ if crossing.is_some() => Piece::Bomb(found.color),
        4 if longest[0].y == longest[1].y => Piece::Row(found.color),
        4 => Piece::Column(found.color),
        _ => return None,
    };
    let swapped = swap.into_iter().flat_map(Swap::cells).find(|cell| cells.contains(cell));
    Some((swapped.or(crossing).unwrap_or(longest[(longest.len() - 1) / 2]), piece))
}

/// The cells that `piece` hits when it fires at `centre`.
pub(super) fn blast(board: &Grid<Slot>, centre: Cell, piece: Piece) -> Vec<Cell> {
    match piece {
        Piece::Plain(_) => Vec::new(),
        Piece::Row(_) => around(board, centre, |_, dy| dy == 0),
        Piece::Column(_) => around(board, centre, |dx, _| dx == 0),
        Piece::Bomb(_) => around(board, centre, |dx, dy| dx.max(dy) <= 1),
        Piece::Rainbow => {
            // Reversed, so that the earliest colour wins a tie.
            let by_color = Color::ALL.into_iter().rev().map(|color| of_color(board, color));
            by_color.max_by_key(Vec::len).unwrap_or_default()
        }
    }
}

/// The cells that a swap of specials hits, or `None` if it is an ordinary swap. `board` is as it
/// stands after the swap; a rainbow's partner turns pieces on it into its own kind.
pub(super) fn swap_blast(board: &mut Grid<Slot>, swap: Swap) -> Option<Vec<Cell>> {
    use Piece::{Bomb, Column, Plain, Rainbow, Row};
    let [centre, other] = swap.cells();
    Some(match (board[centre].piece()?, board[other].piece()?) {
        (Rainbow, Rainbow) => board.cells().collect(),
        (Rainbow, partner) | (partner, Rainbow) => {
            let cells = of_color(board, partner.color()?);
            for &cell in &cells {
                if board[cell].piece().is_some_and(|piece| !piece.is_special()) {
                    board[cell] = Slot::Piece(partner);
                }
            }
            cells
        }
        (Plain(_), _) | (_, Plain(_)) => return None,
        (Bomb(_), Bomb(_)) => around(board, centre, |dx, dy| dx.max(dy) <= 2),
        (Bomb(_), _) | (_, Bomb(_)) => around(board, centre, |dx, dy| dx.min(dy) <= 1),
        (Row(_) | Column(_), Row(_) | Column(_)) => around(board, centre, |dx, dy| dx.min(dy) == 0),
    })
}

/// The cells whose distances from `centre`, in columns and rows, pass `within`.
fn around(board: &Grid<Slot>, centre: Cell, within: impl Fn(u16, u16) -> bool) -> Vec<Cell> {
    board
        .cells()
        .filter(|cell| within(cell.x.abs_diff(centre.x), cell.y.abs_diff(centre.y)))
        .collect()
}

fn of_color(board: &Grid<Slot>, color: Color) -> Vec<Cell> {
    board.find(|slot| slot.color() == Some(color))
}
