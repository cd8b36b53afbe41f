//! The moves that wait to be tried, in cells that take turns.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

/// Lower is better. It has 48 bits.
pub(super) type Rank = u64;

/// Packs numbers into a rank, the most important first. Each is given with its width in bits.
#[inline]
pub(super) fn ranked<const PARTS: usize>(parts: [(u32, u32); PARTS]) -> Rank {
    parts
        .into_iter()
        .fold(0, |rank, (value, bits)| rank << bits | u64::from(value.min((1 << bits) - 1)))
}

/// Where a position stands: its cell is that of the best position on the way to it, so that a
/// detour doesn't open cells of its own.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) rank: Rank,
    cell: u32,
    pub(super) weight: u16,
}

struct Entry<T>(u64, T);

impl<T> Ord for Entry<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl<T> PartialOrd for Entry<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Entry<T> {}

pub(super) struct Frontier<T> {
    numbers: FxHashMap<u64, u32>,
    /// Each cell's best rank, and its moves.
    cells: Vec<(Rank, BinaryHeap<Entry<T>>)>,
    next: usize,
    turns: u64,
    best: Option<usize>,
}

impl<T> Frontier<T> {
    pub(super) const ENTRY_BYTES: usize = size_of::<Entry<T>>();

    pub(super) fn new() -> Self {
        Self { numbers: FxHashMap::default(), cells: Vec::new(), next: 0, turns: 0, best: None }
    }

    /// The standing of a position with this rank, cell and weight.
    pub(super) fn admit(
        &mut self,
        parent: Option<Standing>,
        rank: Rank,
        cell: u64,
        weight: u16,
    ) -> Standing {
        if let Some(parent) = parent.filter(|parent| parent.rank <= rank) {
            return Standing { weight, ..parent };
        }
        let cell = *self.numbers.entry(cell).or_insert_with(|| {
            self.next = self.cells.len();
            self.cells.push((rank, BinaryHeap::new()));
            self.next as u32
        });
        let own = &mut self.cells[cell as usize].0;
        *own = rank.min(*own);
        if self.best.is_none_or(|best| rank < self.cells[best].0) {
            self.best = Some(cell as usize);
        }
        Standing { rank, cell, weight }
    }

    pub(super) fn push(&mut self, from: Standing, cost: u16, rank: Rank, item: T) {
        let key = u64::from(from.weight.saturating_add(cost)) << 48 | rank;
        self.cells[from.cell as usize].1.push(Entry(key, item));
    }

    /// The next move, with its weight. The best cell has every other turn.
    pub(super) fn pop(&mut self) -> Option<(u16, T)> {
        self.turns += 1;
        let has_moves = |&cell: &usize| !self.cells[cell].1.is_empty();
        let cell = if self.turns.is_multiple_of(2) {
            let best =
                || (0..self.cells.len()).filter(has_moves).min_by_key(|&cell| self.cells[cell].0);
            self.best = self.best.filter(has_moves).or_else(best);
            self.best?
        } else {
            let cell = (self.next..self.cells.len()).chain(0..self.next).find(has_moves)?;
            self.next = cell + 1;
            cell
        };
        self.cells[cell].1.pop().map(|Entry(key, item)| ((key >> 48) as u16, item))
    }
}
