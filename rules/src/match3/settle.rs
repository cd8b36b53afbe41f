use super::{Color, Event, Rules, Slide, Slot};
use crate::{Cell, Grid, Rng};

/// Lets pieces fall, slide and enter until the board is at rest.
pub(super) struct Settling<'a> {
    pub(super) board: &'a mut Grid<Slot>,
    pub(super) rules: Rules,
    pub(super) colors: &'a [Color],
    pub(super) rng: &'a mut Rng,
    pub(super) events: &'a mut Vec<Event>,
}

impl Settling<'_> {
    pub(super) fn run(mut self) {
        if self.rules.slide == Slide::BesideObstacle {
            while self.tick() | self.refill(1) {}
            return;
        }
        loop {
            self.fall_straight();
            if !self.slide_one() && !self.refill(usize::MAX) {
                return;
            }
        }
    }

    fn fall_straight(&mut self) {
        for from in self.bottom_up() {
            if self.board[from].piece().is_some()
                && let Some(to) = self.below(from).take_while(|&cell| self.is_empty(cell)).last()
            {
                self.shift(from, to);
            }
        }
    }

    fn slide_one(&mut self) -> bool {
        let slide = self.bottom_up().filter(|&to| self.takes_slides(to)).find_map(|to| {
            let mut sources = [-1, 1].into_iter().filter_map(|dx| to.offset(dx, -1));
            let has_piece = |&from: &Cell| self.slot(from).piece().is_some();
            Some((sources.find(has_piece)?, to))
        });
        slide.inspect(|&(from, to)| self.shift(from, to)).is_some()
    }

    fn takes_slides(&self, cell: Cell) -> bool {
        let shadowed = || {
            let mut above = (0..cell.y).rev().map(|y| self.board[Cell::new(cell.x, y)]);
            above
                .find(|slot| !matches!(slot, Slot::Empty | Slot::Hole))
                .is_some_and(Slot::is_blocker)
        };
        self.is_empty(cell)
            && match self.rules.slide {
                Slide::Anywhere => true,
                Slide::Shadowed => shadowed(),
                Slide::None | Slide::BesideObstacle => false,
            }
    }

    /// Moves each piece by at most one cell, and returns whether any moved.
    fn tick(&mut self) -> bool {
        let mut moved = false;
        for from in self.bottom_up() {
            if self.board[from].piece().is_none() {
                continue;
            }
            let sides = |dy| [-1, 1].into_iter().filter_map(move |dx| from.offset(dx, dy));
            let beside_blocker = sides(0).any(|cell| self.slot(cell).is_blocker());
            let diagonals = sides(1).filter(|_| beside_blocker);
            let to = self.below(from).take(1).chain(diagonals).find(|&cell| self.is_empty(cell));
            if let Some(to) = to {
                self.shift(from, to);
                moved = true;
            }
        }
        moved
    }

    /// Fills up to `depth` empty cells from each spawner down, and returns whether there were any.
    /// Draws go column by column from the left, and within a column from the lowest cell up.
    fn refill(&mut self, depth: usize) -> bool {
        if !self.rules.refill {
            return false;
        }
        let mut filled = false;
        for x in 0..self.board.width() {
            let open = self.column_from(x, 0).take(depth).take_while(|&cell| self.is_empty(cell));
            for cell in open.collect::<Vec<_>>().into_iter().rev() {
                let color = self.colors[self.rng.below(self.colors.len())];
                self.board[cell] = color.into();
                self.events.push(Event::Spawned { cell, color });
                filled = true;
            }
        }
        filled
    }

    fn shift(&mut self, from: Cell, to: Cell) {
        self.board.swap(from, to);
        self.events.push(Event::Fell { from, to });
    }

    /// Rows from the bottom, each from the left.
    fn bottom_up(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.board.width();
        (0..self.board.height()).rev().flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    fn below(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.column_from(cell.x, cell.y + 1)
    }

    /// The cells of a column from row `top` down, without its holes.
    fn column_from(&self, x: u16, top: u16) -> impl Iterator<Item = Cell> {
        let cells = (top..self.board.height()).map(move |y| Cell::new(x, y));
        cells.filter(|&cell| self.board[cell] != Slot::Hole)
    }

    fn slot(&self, cell: Cell) -> Slot {
        self.board.get(cell).copied().unwrap_or(Slot::Hole)
    }

    fn is_empty(&self, cell: Cell) -> bool {
        self.slot(cell) == Slot::Empty
    }
}
