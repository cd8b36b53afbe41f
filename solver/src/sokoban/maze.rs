//! A level on bitboards.

use gridwright_rules::sokoban::{Puzzle, Tile};
use gridwright_rules::{Cell, Direction};

use super::bits::{Bits, PerSquare, Square, Stride};
use super::layout::Layout;

/// Where the boxes and the player stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position<const N: usize> {
    pub(super) boxes: Bits<N>,
    pub(super) player: Square,
}

/// One box moved by one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Push {
    pub(super) from: Square,
    pub(super) direction: Direction,
}

/// The player's area of a level. What is walled off is left out.
pub(super) struct Maze<const N: usize> {
    pub(super) layout: Layout,
    pub(super) stride: Stride,
    pub(super) floor: Bits<N>,
    pub(super) targets: Bits<N>,
    pub(super) start: Position<N>,
}

impl<const N: usize> Maze<N> {
    pub(super) fn new(puzzle: &Puzzle, layout: Layout) -> Self {
        let squares = |test: fn(Tile) -> bool| {
            let tiles = puzzle.start().board().iter();
            let found = tiles.filter(|&(cell, &tile)| puzzle.area()[cell] && test(tile));
            found.map(|(cell, _)| layout.square(cell)).collect()
        };
        let player = layout.square(puzzle.start().player());
        Self {
            layout,
            stride: layout.stride,
            floor: squares(|_| true),
            targets: squares(Tile::has_target),
            start: Position { boxes: squares(Tile::has_box), player },
        }
    }

    #[inline]
    pub(super) fn step(&self, square: Square, direction: Direction) -> Square {
        self.stride.step(square, direction)
    }

    /// Where the player can walk without pushing.
    #[inline]
    pub(super) fn reach(&self, position: &Position<N>) -> Bits<N> {
        Bits::single(position.player).flooded(&(self.floor - position.boxes), self.stride)
    }

    /// The position after a push.
    #[inline]
    pub(super) fn pushed(&self, boxes: Bits<N>, push: Push) -> Position<N> {
        let boxes = boxes.moved(push.from, self.step(push.from, push.direction));
        Position { boxes, player: push.from }
    }

    pub(super) fn per_square<T: Clone>(&self, value: T) -> PerSquare<T> {
        PerSquare(vec![value; self.layout.squares])
    }

    pub(super) fn cells(&self, squares: impl IntoIterator<Item = Square>) -> Vec<Cell> {
        squares.into_iter().map(|square| self.layout.cell(square)).collect()
    }
}
