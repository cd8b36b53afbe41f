use std::ops::{Index, IndexMut};

use crate::{Cell, Direction};

/// A rectangle with a value in every cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: u16,
    height: u16,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid filled in reading order with what `value` gives for each cell.
    pub fn from_fn(width: u16, height: u16, value: impl FnMut(Cell) -> T) -> Self {
        Self { width, height, values: cells(width, height).map(value).collect() }
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// Whether `cell` is on the grid.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The value at `cell`, if that is on the grid.
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.contains(cell).then(|| &self[cell])
    }

    /// The next cell in `direction`, if that is on the grid.
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        cell.step(direction).filter(|&next| self.contains(next))
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<T> {
        Direction::ALL.map(|direction| self.neighbour(cell, direction)).into_iter().flatten()
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        cells(self.width, self.height)
    }

    /// Every cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.cells().zip(&self.values)
    }

    /// The cells whose value passes `test`, in reading order.
    pub fn find(&self, test: impl Fn(&T) -> bool) -> Vec<Cell> {
        self.iter().filter(|(_, value)| test(value)).map(|(cell, _)| cell).collect()
    }

    /// A grid of the same size with `change` applied to every value.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        let values = self.values.iter().map(change).collect();
        Grid { width: self.width, height: self.height, values }
    }

    /// Exchanges two cells' values.
    ///
    /// # Panics
    /// If either is off the grid.
    pub fn swap(&mut self, a: Cell, b: Cell) {
        let (a, b) = (self.position(a), self.position(b));
        self.values.swap(a, b);
    }

    /// The cells that can be reached from any of `starts` through values that pass `open`.
    pub fn regions(
        &self,
        starts: impl IntoIterator<Item = Cell>,
        open: impl Fn(&T) -> bool,
    ) -> Grid<bool> {
        let mut reached = self.map(|_| false);
        let mut pending = Vec::from_iter(starts);
        while let Some(cell) = pending.pop() {
            if self.get(cell).is_some_and(&open) && !reached[cell] {
                reached[cell] = true;
                pending.extend(self.neighbours(cell));
            }
        }
        reached
    }

    fn position(&self, cell: Cell) -> usize {
        assert!(self.contains(cell), "{cell} is off the grid");
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }
}

fn cells(width: u16, height: u16) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.position(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let position = self.position(cell);
        &mut self.values[position]
    }
}
