use std::fmt;
use std::str::FromStr;

use crate::{Cell, MoveTextError};

/// An exchange of two cells that share a side, written `2,1-2,2`. Swaps sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Swap([Cell; 2]);

impl Swap {
    /// The swap of `a` and `b`, in either order, if they share a side.
    pub fn new(a: Cell, b: Cell) -> Option<Self> {
        let distance = u32::from(a.x.abs_diff(b.x)) + u32::from(a.y.abs_diff(b.y));
        (distance == 1).then(|| Self([a.min(b), a.max(b)]))
    }

    /// Its cells, the upper or left one first.
    pub const fn cells(self) -> [Cell; 2] {
        self.0
    }
}

impl fmt::Display for Swap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[1])
    }
}

impl FromStr for Swap {
    type Err = MoveTextError;

    fn from_str(text: &str) -> Result<Self, MoveTextError> {
        let cell = |text: &str| {
            let (x, y) = text.split_once(',')?;
            Some(Cell::new(x.parse().ok()?, y.parse().ok()?))
        };
        let cells = text.split_once('-').and_then(|(a, b)| cell(a).zip(cell(b)));
        let malformed = || MoveTextError(format!("{text:?} is not a move like 2,1-2,2"));
        let (a, b) = cells.ok_or_else(malformed)?;
        Self::new(a, b).ok_or_else(|| MoveTextError(format!("{a} and {b} don't share a side")))
    }
}
