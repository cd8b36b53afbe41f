//! The seven pieces, and how they turn. In this genre's engine, y runs up from the well's floor.

use crate::Symbol;

/// A shape of four cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each is named for its shape")]
pub enum Piece {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

impl Piece {
    /// Every piece, in the order of their discriminants.
    pub const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];

    /// Its capital letter.
    pub const fn letter(self) -> char {
        b"IJLOSTZ"[self as usize] as char
    }

    /// The piece with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// Its cells, as offsets from its pivot.
    pub const fn cells(self, facing: Facing) -> [[i8; 2]; 4] {
        let [a, b, c] = match self {
            Self::I => [[-1, 0], [1, 0], [2, 0]],
            Self::J => [[-1, 0], [1, 0], [-1, 1]],
            Self::L => [[-1, 0], [1, 0], [1, 1]],
            Self::O => [[1, 0], [0, 1], [1, 1]],
            Self::S => [[-1, 0], [0, 1], [1, 1]],
            Self::T => [[-1, 0], [1, 0], [0, 1]],
            Self::Z => [[1, 0], [0, 1], [-1, 1]],
        };
        [[0, 0], facing.apply(a), facing.apply(b), facing.apply(c)]
    }

    /// The SRS wall kicks: the offsets of the pivot that a turn tries, in order. The first turns the piece in place.
    #[inline]
    pub const fn kicks(self, from: Facing, to: Facing) -> [[i8; 2]; 5] {
        let (from, to) = (self.offsets(from), self.offsets(to));
        let (mut kicks, mut index) = ([[0; 2]; 5], 0);
        while index < 5 {
            kicks[index] = [from[index][0] - to[index][0], from[index][1] - to[index][1]];
            index += 1;
        }
        kicks
    }

    const fn offsets(self, facing: Facing) -> [[i8; 2]; 5] {
        match (self, facing) {
            (Self::I, Facing::Up) => [[0, 0], [-1, 0], [2, 0], [-1, 0], [2, 0]],
            (Self::I, Facing::Right) => [[-1, 0], [0, 0], [0, 0], [0, 1], [0, -2]],
            (Self::I, Facing::Down) => [[-1, 1], [1, 1], [-2, 1], [1, 0], [-2, 0]],
            (Self::I, Facing::Left) => [[0, 1], [0, 1], [0, 1], [0, -1], [0, 2]],
            (Self::O, Facing::Right) => [[0, -1]; 5],
            (Self::O, Facing::Down) => [[-1, -1]; 5],
            (Self::O, Facing::Left) => [[-1, 0]; 5],
            (_, Facing::Right) => [[0, 0], [1, 0], [1, -1], [0, 2], [1, 2]],
            (_, Facing::Left) => [[0, 0], [-1, 0], [-1, -1], [0, 2], [-1, 2]],
            (_, Facing::Up | Facing::Down) => [[0, 0]; 5],
        }
    }
}

/// Which way a piece's top points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facing {
    /// As it spawns.
    Up,
    /// Turned clockwise.
    Right,
    /// Turned twice.
    Down,
    /// Turned anticlockwise.
    Left,
}

impl Facing {
    /// Every facing, clockwise, in the order of their discriminants.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The facing after a quarter turn.
    pub const fn turned(self, is_clockwise: bool) -> Self {
        Self::ALL[(self as usize + if is_clockwise { 1 } else { 3 }) % 4]
    }

    pub(super) const fn apply(self, [x, y]: [i8; 2]) -> [i8; 2] {
        match self {
            Self::Up => [x, y],
            Self::Right => [y, -x],
            Self::Down => [-x, -y],
            Self::Left => [-y, x],
        }
    }
}

/// A piece somewhere in a well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Which piece.
    pub piece: Piece,
    /// How it is turned.
    pub facing: Facing,
    /// Its pivot's column, from 0 at the left.
    pub x: i8,
    /// Its pivot's row, from 0 at the bottom.
    pub y: i8,
}

impl Position {
    /// The columns and rows that it covers.
    #[inline]
    pub fn cells(self) -> [[i8; 2]; 4] {
        self.piece
            .cells(self.facing)
            .map(|[x, y]| [self.x.saturating_add(x), self.y.saturating_add(y)])
    }

    /// The same piece, moved right and up by these amounts.
    #[inline]
    #[must_use]
    pub fn moved(self, [dx, dy]: [i8; 2]) -> Self {
        Self { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy), ..self }
    }

    /// Whether both cover the same cells, however they are turned.
    pub fn covers(self, other: Self) -> bool {
        self.cells().iter().all(|cell| other.cells().contains(cell))
    }
}

/// What a cell of the well holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Nothing.
    Empty,
    /// A grey cell, which a goal may ask to clear.
    Garbage,
    /// A cell in a piece's colour.
    Block(Piece),
}

impl Symbol for Tile {
    const MAX_SIDE: u16 = 40;
    const PADDING: Option<Self> = None;
    const LEGEND: &'static str = ". # I J L O S T Z";

    fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '.' => Some(Self::Empty),
            '#' => Some(Self::Garbage),
            _ => Piece::from_letter(symbol).map(Self::Block),
        }
    }

    fn symbol(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Garbage => '#',
            Self::Block(piece) => piece.letter(),
        }
    }
}
