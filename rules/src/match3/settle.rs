use super::turn::Turn;
use super::{Event, Piece, Slide, Slot};
use crate::Cell;

impl Turn<'_> {
    /// Lets pieces fall, slide, enter and leave until the board is at rest.
    pub(super) fn settle(&mut self) {
        loop {
            if self.puzzle.draft().rules.slide == Slide::BesideObstacle {
                while self.tick() | self.refill(true) {}
            } else {
                self.fall_straight();
                while self.slide_one() || self.refill(false) {
                    self.fall_straight();
                }
            }
            if !self.collect() {
                return self.happen(Event::Settled);
            }
        }
    }

    /// Takes the ingredients that rest on exits, and returns whether there were any.
    fn collect(&mut self) -> bool {
        let mut arrived = self.state.board.find(|&slot| slot == Slot::Piece(Piece::Ingredient));
        arrived.retain(|&cell| self.puzzle.is_exit(cell));
        self.state.counts.ingredients += arrived.len() as u32;
        arrived.iter().for_each(|&cell| self.happen(Event::Collected { cell }));
        !arrived.is_empty()
    }

    fn fall_straight(&mut self) {
        for from in self.bottom_up() {
            if self.state.board[from].piece().is_some()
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
            let mut above = (0..cell.y).rev().map(|y| self.state.board[Cell::new(cell.x, y)]);
            above
                .find(|slot| !matches!(slot, Slot::Empty | Slot::Hole))
                .is_some_and(Slot::is_blocker)
        };
        self.is_empty(cell)
            && match self.puzzle.draft().rules.slide {
                Slide::Anywhere => true,
                Slide::Shadowed => shadowed(),
                Slide::None | Slide::BesideObstacle => false,
            }
    }

    /// Moves each piece by at most one cell, and returns whether any moved.
    fn tick(&mut self) -> bool {
        let mut moved = false;
        for from in self.bottom_up() {
            if self.state.board[from].piece().is_none() {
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

    /// Fills the empty spawners, and unless `is_one_deep` the empty cells straight below them.
    /// Returns whether there were any.
    fn refill(&mut self, is_one_deep: bool) -> bool {
        let draft = self.puzzle.draft();
        let spawner = |cell: Cell| {
            let above = (0..=cell.y)
                .rev()
                .map(|y| Cell::new(cell.x, y))
                .filter(|&at| self.slot(at) != Slot::Hole);
            let mut open =
                above.take_while(|&at| self.is_empty(at) && (at == cell || !is_one_deep));
            open.find_map(|at| Some((cell, at, self.puzzle.spawner(at)?)))
        };
        let empty = super::in_column_order(&self.state.board)
            .filter(|&cell| draft.rules.refill && self.is_empty(cell));
        let fed: Vec<_> = empty.filter_map(spawner).collect();
        if fed.is_empty() {
            return false;
        }
        let is_ingredient = |slot: &Slot| {
            matches!(slot, Slot::Piece(Piece::Ingredient) | Slot::Locked(Piece::Ingredient))
        };
        let is_due = draft
            .goals
            .ingredients
            .is_some_and(|wanted| self.state.counts.ingredients < wanted.get())
            && !self.state.board.iter().any(|(_, slot)| is_ingredient(slot));
        let ingredient = is_due.then(|| self.state.rng.below(fed.len()));
        for (index, (cell, spawner, kind)) in fed.into_iter().enumerate() {
            let colors = self.puzzle.spawn_table(kind);
            let piece = if ingredient == Some(index) {
                Piece::Ingredient
            } else {
                Piece::Plain(colors[self.state.rng.below(colors.len())])
            };
            self.happen(Event::Spawned { cell, spawner, piece });
        }
        true
    }

    fn shift(&mut self, from: Cell, to: Cell) {
        self.happen(Event::Fell { from, to });
    }

    /// Rows from the bottom, each from the left.
    fn bottom_up(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.state.board.width();
        (0..self.state.board.height())
            .rev()
            .flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// The cells under `cell`, without the holes.
    fn below(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let cells = (cell.y + 1..self.state.board.height()).map(move |y| Cell::new(cell.x, y));
        cells.filter(|&cell| self.state.board[cell] != Slot::Hole)
    }

    fn slot(&self, cell: Cell) -> Slot {
        self.state.board.get(cell).copied().unwrap_or(Slot::Hole)
    }

    fn is_empty(&self, cell: Cell) -> bool {
        self.slot(cell) == Slot::Empty
    }
}
