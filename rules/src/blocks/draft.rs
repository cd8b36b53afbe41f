//! A level as it is edited and saved.

use std::num::NonZeroU32;

use super::{Curve, Goals, Kicks, Queue, Tile};
use crate::Grid;
use crate::choice::choice;

choice! {
    /// Where a piece may end up.
    Descent {
        Soft "soft" "Wherever moves, turns and soft drops can take it.",
        Hard "hard" "Only straight down from above: it never moves or turns to under a cell.",
    }
}

/// The choices among the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Whether a piece can be put aside.
    pub hold: bool,
    /// Where a piece may end up.
    pub drop: Descent,
    /// The wall kicks that a turn tries.
    pub kicks: Kicks,
    /// How many of the next pieces show, up to [`Self::MOST_PREVIEWS`].
    pub previews: u8,
    /// Whether one key turns a piece upside down.
    pub half_turns: bool,
}

impl Rules {
    /// The most next pieces that can show.
    pub const MOST_PREVIEWS: u8 = 7;
}

impl Default for Rules {
    fn default() -> Self {
        Self { hold: true, drop: Descent::Soft, kicks: Kicks::Srs, previews: 5, half_turns: false }
    }
}

/// A blocks level, which may be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draft {
    /// The bottom rows of the well, which is as wide as they are.
    pub board: Grid<Tile>,
    /// The visible rows. Default: 20, or as many as the board has.
    pub height: Option<NonZeroU32>,
    /// A [`Queue`](super::Queue) as text.
    pub queue: String,
    /// The goals.
    pub goals: Goals,
    /// How pieces move.
    pub rules: Rules,
    /// How the game gets harder.
    pub curve: Curve,
}

impl Draft {
    /// The longest queue of a [puzzle](Self::is_puzzle) that is not a perfect clear.
    pub const MOST_PUZZLE_PIECES: usize = 12;

    /// An endless level with the bag and the usual rules. A board without cells stands for an empty well.
    pub fn new(board: Grid<Tile>) -> Self {
        Self {
            board: if board.cells().next().is_some() {
                board
            } else {
                Grid::from_fn(10, 20, |_| Tile::Empty)
            },
            height: None,
            queue: "bag".into(),
            goals: Goals::default(),
            rules: Rules::default(),
            curve: Curve::default(),
        }
    }

    /// Whether it is won by thought and not by speed: a perfect clear, or a goal for a few pieces.
    pub fn is_puzzle(&self) -> bool {
        let length = || self.queue.parse::<Queue>().ok()?.length();
        self.goals.perfect_clear.is_some()
            || !self.goals.is_empty() && length().is_some_and(|own| own <= Self::MOST_PUZZLE_PIECES)
    }

    /// How many rows of the well show.
    pub fn visible_rows(&self) -> u32 {
        self.height.map_or(self.board.height().max(20).into(), NonZeroU32::get)
    }
}
