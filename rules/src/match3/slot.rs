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
    /// Clears 3×3 when it is swapped with anything.
    ColorlessBomb,
    /// Never clears, and is collected at an exit.
    Ingredient,
}

impl Piece {
    /// The colour that it matches as.
    pub const fn color(self) -> Option<Color> {
        match self {
            Self::Plain(color) | Self::Row(color) | Self::Column(color) | Self::Bomb(color) => {
                Some(color)
            }
            Self::Rainbow | Self::ColorlessBomb | Self::Ingredient => None,
        }
    }

    /// Whether it fires when it clears.
    pub const fn is_special(self) -> bool {
        !matches!(self, Self::Plain(_) | Self::Ingredient)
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
    /// A piece that matches, but neither falls nor swaps until a match or a blast frees it.
    Locked(Piece),
    /// See [`Tile::Spreader`].
    Spreader,
}

impl Slot {
    /// The piece here, unless it is locked.
    pub const fn piece(self) -> Option<Piece> {
        match self {
            Self::Piece(piece) => Some(piece),
            _ => None,
        }
    }

    /// The colour of the piece here, locked or not.
    pub const fn color(self) -> Option<Color> {
        match self {
            Self::Piece(piece) | Self::Locked(piece) => piece.color(),
            _ => None,
        }
    }

    /// The hits that the box or spreader here still takes.
    pub const fn layers(self) -> u8 {
        match self {
            Self::Box(layers) => layers.get(),
            Self::Spreader => 1,
            _ => 0,
        }
    }

    pub(super) const fn is_blocker(self) -> bool {
        matches!(self, Self::Obstacle | Self::Box(_) | Self::Spreader | Self::Locked(_))
    }

    /// Its character in a board's rows. A special or locked piece is written as its colour, and a
    /// colourless bomb as `@`.
    pub fn symbol(self) -> char {
        let tile = match self {
            Self::Piece(piece) | Self::Locked(piece) => match (piece, piece.color()) {
                (_, Some(color)) => Tile::Piece(color),
                (Piece::Rainbow, _) => Tile::Rainbow,
                (Piece::Ingredient, _) => Tile::Ingredient,
                _ => return '@',
            },
            Self::Empty => Tile::Empty,
            Self::Obstacle => Tile::Obstacle,
            Self::Box(layers) => Tile::Box(layers),
            Self::Hole => Tile::Hole,
            Self::Spreader => Tile::Spreader,
        };
        tile.symbol()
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
            Tile::Rainbow => Self::Piece(Piece::Rainbow),
            Tile::Ingredient => Self::Piece(Piece::Ingredient),
            Tile::Spreader => Self::Spreader,
        }
    }
}
