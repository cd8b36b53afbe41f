use std::cmp::Reverse;

use super::matches::Match;
use super::{Bombs, Color, Lines, MoveKind, Piece, Rules, Slot, Swap};
use crate::{Cell, Grid};

/// The special that a match makes, and where.
pub(super) fn made_by(found: &Match, swap: Option<Swap>, rules: Rules) -> Option<(Cell, Piece)> {
    let run = found.runs.first().filter(|_| rules.specials)?;
    let is_level = run[0].y == run[1].y;
    let piece = match found.kind() {
        MoveKind::Five => Piece::Rainbow,
        MoveKind::Crossing if rules.bombs == Bombs::Colorless => Piece::ColorlessBomb,
        MoveKind::Crossing => Piece::Bomb(found.color),
        MoveKind::Four if is_level == (rules.lines == Lines::Along) => Piece::Row(found.color),
        MoveKind::Four => Piece::Column(found.color),
        _ => return None,
    };
    let cells = found.cells();
    let swapped = swap.into_iter().flat_map(Swap::cells).find(|cell| cells.contains(cell));
    let is_crossing = |cell: &&Cell| found.runs.iter().filter(|run| run.contains(cell)).count() > 1;
    let crossing = cells.iter().filter(is_crossing).min_by_key(|cell| (cell.x, Reverse(cell.y)));
    Some((swapped.or(crossing.copied()).unwrap_or(run[(run.len() - 1) / 2]), piece))
}

/// The cells that `piece` hits when it fires at `centre`.
pub(super) fn blast(board: &Grid<Slot>, centre: Cell, piece: Piece) -> Vec<Cell> {
    match piece {
        Piece::Plain(_) | Piece::Ingredient => Vec::new(),
        Piece::Row(_) => around(board, centre, |_, dy| dy == 0),
        Piece::Column(_) => around(board, centre, |dx, _| dx == 0),
        Piece::Bomb(_) | Piece::ColorlessBomb => around(board, centre, |dx, dy| dx.max(dy) <= 1),
        Piece::Rainbow => of_color(board, commonest(board)),
    }
}

/// What a swap of specials does.
#[derive(Default)]
pub(super) struct Pair {
    /// Specials that go without firing on their own.
    pub(super) spent: Vec<Cell>,
    pub(super) hits: Vec<Cell>,
    pub(super) turned: Vec<(Cell, Piece)>,
    pub(super) wipes_all: bool,
}

/// `None` for an ordinary swap. `board` is as it stands after the swap.
pub(super) fn pair(board: &Grid<Slot>, swap: Swap) -> Option<Pair> {
    let [a, b] = swap.cells();
    let pieces = [board[a].piece()?, board[b].piece()?];
    let both = |hits| Pair { spent: vec![a, b], hits, ..Pair::default() };
    let with_rainbow = |rainbow, other, partner: Piece| {
        let color = partner.color().unwrap_or_else(|| commonest(board));
        let piece = if partner == Piece::ColorlessBomb { Piece::Bomb(color) } else { partner };
        let mut hits = of_color(board, color);
        let is_turned = |cell: &&Cell| piece.is_special() && board[**cell] == color.into();
        let turned = hits.iter().filter(is_turned).map(|&cell| (cell, piece)).collect();
        hits.push(other);
        Pair { spent: vec![rainbow], hits, turned, wipes_all: false }
    };
    Some(match pieces {
        [Piece::Rainbow, Piece::Rainbow] => {
            Pair { wipes_all: true, ..both(board.cells().collect()) }
        }
        [Piece::Rainbow, partner] => with_rainbow(a, b, partner),
        [partner, Piece::Rainbow] => with_rainbow(b, a, partner),
        _ if pieces.iter().all(|piece| piece.is_special()) => {
            let is_bomb = |piece: &&Piece| matches!(piece, Piece::Bomb(_) | Piece::ColorlessBomb);
            both(match pieces.iter().filter(is_bomb).count() {
                0 => around(board, a, |dx, dy| dx.min(dy) == 0),
                1 => around(board, a, |dx, dy| dx.min(dy) <= 1),
                _ => around(board, a, |dx, dy| dx.max(dy) <= 2),
            })
        }
        [Piece::ColorlessBomb, _] => Pair { hits: vec![a], ..Pair::default() },
        [_, Piece::ColorlessBomb] => Pair { hits: vec![b], ..Pair::default() },
        _ => return None,
    })
}

/// The cells whose distances from `centre`, in columns and rows, pass `within`.
fn around(board: &Grid<Slot>, centre: Cell, within: impl Fn(u16, u16) -> bool) -> Vec<Cell> {
    board
        .cells()
        .filter(|cell| within(cell.x.abs_diff(centre.x), cell.y.abs_diff(centre.y)))
        .collect()
}

/// The earliest colour wins a tie.
fn commonest(board: &Grid<Slot>) -> Color {
    Color::ALL
        .into_iter()
        .min_by_key(|&color| Reverse(of_color(board, color).len()))
        .unwrap_or(Color::Red)
}

fn of_color(board: &Grid<Slot>, color: Color) -> Vec<Cell> {
    board.find(|slot| slot.color() == Some(color))
}
