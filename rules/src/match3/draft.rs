use std::collections::BTreeMap;
use std::num::NonZeroU32;

use super::{Color, ColorCount, Tile};
use crate::Grid;

/// A match-3 level as it is edited and saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draft {
    /// The painted board.
    pub board: Grid<Tile>,
    /// The colours of random pieces. `None` means 5, or as many as the painted pieces need.
    pub colors: Option<ColorCount>,
    /// The game is lost after this many moves without a win.
    pub move_limit: Option<NonZeroU32>,
    /// What wins. With none, the level is endless.
    pub goals: Goals,
    /// How the board behaves.
    pub rules: Rules,
}

impl Draft {
    /// An endless level under the default rules.
    pub fn new(board: Grid<Tile>) -> Self {
        let (goals, rules) = Default::default();
        Self { board, colors: None, move_limit: None, goals, rules }
    }

    /// The colours of random pieces, with the default worked out.
    pub fn color_count(&self) -> ColorCount {
        self.colors.unwrap_or_else(|| {
            let painted = self.board.iter().filter_map(|(_, tile)| match tile {
                Tile::Piece(color) => Some(*color),
                _ => None,
            });
            ColorCount::up_to(painted.fold(Color::Purple, Ord::max))
        })
    }
}

/// What a game must achieve: all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goals {
    /// The score to reach.
    pub score: Option<NonZeroU32>,
    /// How many pieces of each colour to clear.
    pub colors: BTreeMap<Color, NonZeroU32>,
    /// Whether every box must break.
    pub boxes: bool,
}

impl Goals {
    /// Whether there are none, which makes a level endless.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// The choices on which match-3 games differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// When pieces move diagonally. Default: [`Slide::Shadowed`].
    pub slide: Slide,
    /// Whether new pieces enter. Default: they do.
    pub refill: bool,
    /// Whether large matches make special pieces. Default: they do.
    pub specials: bool,
    /// What happens when no move is left. Default: [`DeadBoard::Shuffle`].
    pub dead_board: DeadBoard,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            slide: Slide::Shadowed,
            refill: true,
            specials: true,
            dead_board: DeadBoard::Shuffle,
        }
    }
}

/// When pieces move diagonally.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slide {
    /// Never.
    None,
    /// Into any empty cell.
    Anywhere,
    /// Into empty cells that have a blocker over them.
    Shadowed,
    /// When they rest beside a blocker.
    BesideObstacle,
}

impl Slide {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::None, Self::Anywhere, Self::Shadowed, Self::BesideObstacle];

    /// The word used in packs.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Anywhere => "anywhere",
            Self::Shadowed => "shadowed",
            Self::BesideObstacle => "beside-obstacle",
        }
    }
}

/// What happens when no move is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeadBoard {
    /// The pieces change places.
    Shuffle,
    /// The plain pieces are dealt anew.
    Regenerate,
    /// The game ends.
    Lose,
}

impl DeadBoard {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::Shuffle, Self::Regenerate, Self::Lose];

    /// The word used in packs.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Shuffle => "shuffle",
            Self::Regenerate => "regenerate",
            Self::Lose => "lose",
        }
    }
}
