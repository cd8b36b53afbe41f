//! The cells that lie in a well, and how a piece moves among them.

use super::{Descent, Facing, Move, Piece, Position, Rules, Spin, Tile};
use crate::{Cell, Grid};

/// How a piece came to where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrival {
    Straight,
    Turn,
    /// By the fifth and last try of a quarter turn.
    LastKick,
}

/// What lies in a well.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    width: usize,
    /// The rows from the bottom, up to the highest that is not empty.
    rows: Vec<Vec<Tile>>,
}

impl Stack {
    pub(super) fn of(board: &Grid<Tile>) -> Self {
        let row = |y| (0..board.width()).map(|x| board[Cell::new(x, y)]).collect();
        let mut stack = Self {
            width: board.width().into(),
            rows: (0..board.height()).rev().map(row).collect(),
        };
        stack.trim();
        stack
    }

    /// The rows from the bottom, up to the highest that is not empty.
    pub fn rows(&self) -> &[Vec<Tile>] {
        &self.rows
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// Whether any garbage is left.
    pub fn has_garbage(&self) -> bool {
        self.rows.iter().any(|row| row.contains(&Tile::Garbage))
    }

    fn is_free(&self, [x, y]: [i8; 2]) -> bool {
        y >= 0
            && (0..self.width as i8).contains(&x)
            && self.rows.get(y as usize).is_none_or(|row| row[x as usize] == Tile::Empty)
    }

    /// Whether a piece is inside the well, and overlaps no filled cell.
    pub fn fits(&self, position: Position) -> bool {
        position.cells().into_iter().all(|cell| self.is_free(cell))
    }

    /// Where a piece would come to rest.
    pub fn landing(&self, mut position: Position) -> Position {
        // No piece reaches more than two rows below its pivot.
        position.y = position.y.min(self.rows.len() as i8 + 2);
        while self.fits(position.moved([0, -1])) {
            position.y -= 1;
        }
        position
    }

    /// Where a key takes a piece, if it moves it.
    pub(super) fn after(
        &self,
        at: Position,
        key: Move,
        rules: Rules,
    ) -> Option<(Position, Arrival)> {
        let straight =
            |to: Position| (to != at && self.fits(to)).then_some((to, Arrival::Straight));
        let moved = match key {
            Move::Down => return straight(at.moved([0, -1])),
            Move::Sink => return straight(self.landing(at)),
            Move::Left => straight(at.moved([-1, 0])),
            Move::Right => straight(at.moved([1, 0])),
            Move::Flip if !rules.half_turns => None,
            _ => {
                let facing = key.turns(at.facing)?;
                let tries = rules.kicks.tries(at.piece, at.facing, facing).iter();
                let places = tries.map(|&kick| Position { facing, ..at }.moved(kick));
                let (index, to) = places.enumerate().find(|&(_, to)| self.fits(to))?;
                let is_last = index == 4 && key != Move::Flip;
                Some((to, if is_last { Arrival::LastKick } else { Arrival::Turn }))
            }
        };
        let is_open = |[x, y]: [i8; 2]| (y..self.rows.len() as i8).all(|y| self.is_free([x, y]));
        moved.filter(|(to, _)| rules.drop == Descent::Soft || to.cells().into_iter().all(is_open))
    }

    /// The spin of a piece that is about to lock. The walls and the floor count as filled.
    pub(super) fn spin(&self, at: Position, arrival: Arrival) -> Option<Spin> {
        if at.piece != Piece::T || arrival == Arrival::Straight {
            return None;
        }
        let filled = |facing: Facing| {
            let corners = [[-1, 1], [1, 1]].map(|corner| at.moved(facing.apply(corner)));
            corners.into_iter().filter(|corner| !self.is_free([corner.x, corner.y])).count()
        };
        let (front, back) = (filled(at.facing), filled(at.facing.turned(true).turned(true)));
        let is_full = front == 2 || arrival == Arrival::LastKick;
        (front + back >= 3).then_some(if is_full { Spin::Full } else { Spin::Mini })
    }

    /// Adds a piece's cells. Any that are outside the well are left out.
    pub fn put(&mut self, position: Position) {
        for [x, y] in position.cells() {
            if self.is_free([x, y]) {
                self.rows.resize_with(self.rows.len().max(y as usize + 1), || {
                    vec![Tile::Empty; self.width]
                });
                self.rows[y as usize][x as usize] = Tile::Block(position.piece);
            }
        }
    }

    /// Removes the full rows, and tells which they were. Bit 0 is the bottom row.
    pub fn clear(&mut self) -> u64 {
        let is_full = |row: &Vec<Tile>| !row.contains(&Tile::Empty);
        let full = self.rows.iter().rev().fold(0, |rows, row| rows << 1 | u64::from(is_full(row)));
        self.rows.retain(|row| !is_full(row));
        self.trim();
        full
    }

    pub(super) fn raise(&mut self, hole: usize) {
        self.rows.insert(
            0,
            (0..self.width).map(|x| if x == hole { Tile::Empty } else { Tile::Garbage }).collect(),
        );
    }

    fn trim(&mut self) {
        while self.rows.pop_if(|row| row.iter().all(|&tile| tile == Tile::Empty)).is_some() {}
    }
}
