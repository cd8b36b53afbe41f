//! A stack as one bitboard for each column.

use gridwright_rules::blocks::{Facing, Piece, Position, Stack, Tile};

pub(super) const MOST_COLUMNS: usize = 16;

/// Bit y of a column is row y, from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Well {
    pub(super) columns: [u64; MOST_COLUMNS],
    pub(super) width: usize,
}

/// The indices of the set bits, from the lowest.
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// `bits` without `rows`, and with what is above them moved down.
pub(super) fn without_rows(mut bits: u64, mut rows: u64) -> u64 {
    while rows != 0 {
        let below = (1 << rows.ilog2()) - 1;
        (bits, rows) = (bits & below | bits >> 1 & !below, rows & below);
    }
    bits
}

/// Sets every bit below the highest set bit.
pub(super) fn fill_down(bits: u64) -> u64 {
    u64::MAX.checked_shr(bits.leading_zeros()).unwrap_or(0)
}

/// The facings that give the piece distinct shapes.
pub(super) fn shapes(piece: Piece) -> &'static [Facing] {
    match piece {
        Piece::O => &Facing::ALL[..1],
        Piece::I | Piece::S | Piece::Z => &Facing::ALL[..2],
        _ => &Facing::ALL,
    }
}

impl Well {
    pub(super) fn of(stack: &Stack, width: u8) -> Self {
        let mut well = Self { columns: [0; MOST_COLUMNS], width: width.into() };
        for (y, row) in stack.rows().iter().enumerate() {
            well.columns
                .iter_mut()
                .zip(row)
                .for_each(|(column, &tile)| *column |= u64::from(tile != Tile::Empty) << y);
        }
        well
    }

    pub(super) fn columns(&self) -> &[u64] {
        &self.columns[..self.width]
    }

    /// The rows that have a filled cell, one bit for each row.
    pub(super) fn occupied_rows(&self) -> u64 {
        self.columns().iter().fold(0, |rows, column| rows | column)
    }

    /// The height of the stack: the number of rows up to the highest filled cell.
    pub(super) fn top(&self) -> u32 {
        64 - self.occupied_rows().leading_zeros()
    }

    pub(super) fn cells(&self) -> u32 {
        self.columns().iter().map(|column| column.count_ones()).sum()
    }

    pub(super) fn fits(&self, at: Position) -> bool {
        at.cells().into_iter().all(|[x, y]| {
            y >= 0 && self.columns().get(x as usize).is_some_and(|column| column >> y & 1 == 0)
        })
    }

    /// How many rows a piece that fits can fall.
    pub(super) fn room_under(&self, at: Position) -> i8 {
        let room = |[x, y]: [i8; 2]| {
            y - (64 - (self.columns[x as usize] & ((1 << y) - 1)).leading_zeros()) as i8
        };
        at.cells().into_iter().map(room).min().unwrap_or(0)
    }

    /// Locks a piece, and returns the rows that it clears.
    pub(super) fn lock(&mut self, at: Position) -> u64 {
        at.cells().into_iter().for_each(|[x, y]| self.columns[x as usize] |= 1 << y);
        let full = self.columns().iter().fold(u64::MAX, |rows, column| rows & column);
        if full != 0 {
            self.columns.iter_mut().for_each(|column| *column = without_rows(*column, full));
        }
        full
    }

    /// Whether any empty cell lies under a filled one.
    pub(super) fn has_overhang(&self) -> bool {
        self.columns().iter().any(|&column| column & column.wrapping_add(1) != 0)
    }

    pub(super) fn is_open_above(&self, at: Position) -> bool {
        at.cells().into_iter().all(|[x, y]| self.columns[x as usize] >> y == 0)
    }
}
