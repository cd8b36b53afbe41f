use super::{Color, Layers, Tile};
use crate::Symbol;

/// Something that falls and swaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// An ordinary piece.
    Plain(Color),
    /// Clears its row.
    Row(Color),
    /// Clears its column.
    Column(Color),
    /// Clears 3×3.
    Bomb(Color),
    /// Clears a colour, and has none itself.
    Rainbow,
}

impl Piece {
    /// The colour that it matches as.
    pub const fn color(self) -> Option<Color> {
        match self {
            Self::Plain(color) | Self::Row(color) | Self::Column(color) | Self::Bomb(color) => {
                Some(color)
            }
            Self::Rainbow => None,
        }
    }

    /// Whether it fires when it clears.
    pub const fn is_special(self) -> bool {
        !matches!(self, Self::Plain(_))
    }
}

/// What stands in one cell of a match-3 board in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slot {
    /// A piece.
    Piece(Piece),
    /// Room for a piece.
    Empty,
    /// See [`Tile::Obstacle`].
    Obstacle,
    /// See [`Tile::Box`].
    Box(Layers),
    /// See [`Tile::Hole`].
    Hole,
}

impl Slot {
    /// The piece here.
    pub const fn piece(self) -> Option<Piece> {
        match self {
            Self::Piece(piece) => Some(piece),
            _ => None,
        }
    }

    /// The colour of the piece here.
    pub fn color(self) -> Option<Color> {
        self.piece()?.color()
    }

    pub(super) const fn is_blocker(self) -> bool {
        matches!(self, Self::Obstacle | Self::Box(_))
    }

    /// A special is written as its colour, and a rainbow as `*`.
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Piece(piece) => piece.color().map_or('*', |color| Tile::Piece(color).symbol()),
            Self::Empty => Tile::Empty.symbol(),
            Self::Obstacle => Tile::Obstacle.symbol(),
            Self::Box(layers) => Tile::Box(layers).symbol(),
            Self::Hole => Tile::Hole.symbol(),
        }
    }
}

impl From<Color> for Slot {
    fn from(color: Color) -> Self {
        Self::Piece(Piece::Plain(color))
    }
}

/// The cell before the deal, when a random piece is still missing.
impl From<Tile> for Slot {
    fn from(tile: Tile) -> Self {
        match tile {
            Tile::Piece(color) => color.into(),
            Tile::Random | Tile::Empty => Self::Empty,
            Tile::Obstacle => Self::Obstacle,
            Tile::Box(layers) => Self::Box(layers),
            Tile::Hole => Self::Hole,
        }
    }
}
