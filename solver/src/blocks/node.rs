//! A position of the searches, and what counting its cells shows.

use gridwright_rules::blocks::{Piece, Rank};

use super::tally::Tally;
use super::well::{Well, ones};

/// A position between two pieces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub(super) well: Well,
    /// The rows that have garbage, one bit for each row.
    pub(super) garbage: u64,
    pub(super) lines: u32,
    pub(super) pieces: u32,
    pub(super) rank: Rank,
    pub(super) tally: Tally,
    pub(super) held: Option<Piece>,
    /// The index in the queue of the piece in play.
    pub(super) next: usize,
}

/// Everything that distinguishes two nodes, provided that their indices in the queue are less than
/// 256 apart. The count of lines is left out, since it follows from the cells and the pieces.
pub(super) type Key = ([u128; 2], u64, Rank, Tally, [u8; 3]);

impl Node {
    /// The node's key, unless the stack is too tall to pack into one.
    pub(super) fn key(&self) -> Option<Key> {
        let (top, columns) = (self.well.top(), self.well.columns());
        let (left, right) = columns.split_at(columns.len() / 2);
        let pack =
            |half: &[u64]| half.iter().fold(0, |all, &column| all << top | u128::from(column));
        let small = [top as u8, self.next as u8, self.held.map_or(7, |piece| piece as u8)];
        (top * right.len() as u32 <= u128::BITS)
            .then(|| ([pack(left), pack(right)], self.garbage, self.rank, self.tally, small))
    }

    pub(super) fn empty_cells(&self, rows: u64) -> u32 {
        self.well.columns().iter().map(|column| (rows & !column).count_ones()).sum()
    }

    /// The empty cells of each row of the stack, the fewest first.
    fn gaps(&self) -> Vec<u64> {
        let rows = ones((1 << self.well.top()) - 1);
        let mut gaps = Vec::from_iter(rows.map(|y| self.empty_cells(1 << y).into()));
        gaps.sort_unstable();
        gaps
    }

    /// The most lines that this many more cells can clear.
    pub(super) fn most_lines(&self, mut cells: u64) -> u64 {
        let is_filled = |gap: &u64| cells.checked_sub(*gap).inspect(|&left| cells = left).is_some();
        self.gaps().into_iter().take_while(is_filled).count() as u64
            + cells / self.well.width as u64
    }

    /// The fewest cells that must be added to clear this many lines.
    pub(super) fn cells_to_clear(&self, lines: u64) -> u64 {
        if lines == 0 {
            return 0;
        }
        let top = self.well.top();
        self.gaps().iter().take(lines.min(top.into()) as usize).sum::<u64>()
            + lines.saturating_sub(top.into()) * self.well.width as u64
    }

    /// Whether adding at most `cells` cells could empty the well, by clearing at most `rows` rows.
    ///
    /// Every row that has a filled cell must be cleared, but an empty row below one need not be.
    pub(super) fn can_be_emptied(&self, rows: u32, cells: u64) -> bool {
        let (occupied, width) = (self.well.occupied_rows(), self.well.width as u32);
        let least = self.empty_cells(occupied);
        let suffices = |further: u32| match further {
            0 => least > 0 && splits_into_fours(&self.well, occupied),
            _ => (least + further * width).is_multiple_of(4),
        };
        // Four more rows add a multiple of four empty cells, so no more than four need trying.
        self.well.top() <= rows
            && (0..=(rows - occupied.count_ones()).min(4))
                .take_while(|further| u64::from(least + further * width) <= cells)
                .any(suffices)
    }
}

/// Whether the empty cells of `rows` number a multiple of four on each side of every boundary
/// between columns that no piece can cross. Clearing rows can't open such a boundary, since it
/// moves all columns alike.
fn splits_into_fours(well: &Well, rows: u64) -> bool {
    let (columns, mut empty) = (well.columns(), 0);
    columns.iter().enumerate().all(|(x, column)| {
        empty += (rows & !column).count_ones();
        empty % 4 == 0 || columns.get(x + 1).is_some_and(|next| rows & !column & !next != 0)
    })
}
