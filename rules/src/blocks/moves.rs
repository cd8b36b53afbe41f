use std::fmt;

use super::{Award, Facing, Position};
use crate::MoveTextError;

/// A key press, or time that passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// One column to the left.
    Left,
    /// One column to the right.
    Right,
    /// A quarter turn clockwise.
    Clockwise,
    /// A quarter turn the other way.
    Anticlockwise,
    /// One row down.
    Down,
    /// All the way down, without locking.
    Sink,
    /// All the way down, and lock.
    Drop,
    /// Exchange the piece with the one held.
    Hold,
    /// Let this many milliseconds pass.
    Wait(u32),
    /// A half turn.
    Flip,
}

impl Move {
    /// The facing that it turns a piece to, if it is a turn.
    pub const fn turns(self, from: Facing) -> Option<Facing> {
        match self {
            Self::Clockwise => Some(from.turned(true)),
            Self::Anticlockwise => Some(from.turned(false)),
            Self::Flip => Some(from.turned(true).turned(true)),
            _ => None,
        }
    }
}

const WORDS: [(Move, &str); 9] = [
    (Move::Left, "left"),
    (Move::Right, "right"),
    (Move::Clockwise, "cw"),
    (Move::Anticlockwise, "ccw"),
    (Move::Flip, "flip"),
    (Move::Down, "down"),
    (Move::Sink, "sink"),
    (Move::Drop, "drop"),
    (Move::Hold, "hold"),
];

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wait(milliseconds) => write!(f, "{milliseconds}ms"),
            _ => {
                f.write_str(WORDS.iter().find(|(own, _)| own == self).map_or("", |(_, word)| word))
            }
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Move>, MoveTextError> {
    let read = |(number, word): (usize, &str)| {
        let key = WORDS.iter().find(|(_, own)| own.eq_ignore_ascii_case(word)).map(|&(key, _)| key);
        key.or_else(|| word.strip_suffix("ms")?.parse().ok().map(Move::Wait)).ok_or_else(|| {
            let (word, keys) =
                (&word[..word.floor_char_boundary(40)], WORDS.map(|(_, word)| word).join(", "));
            MoveTextError(format!(
                "move {number} ({word:?}) is not one of {keys}, or a wait like 250ms"
            ))
        })
    };
    (1..)
        .zip(text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()))
        .map(read)
        .collect()
}

/// What happens because of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The piece is now here.
    Moved(Position),
    /// The piece has become part of the stack.
    Locked(Position),
    /// These rows were full, and have gone. Bit 0 is the bottom row.
    Cleared(u64),
    /// A row of garbage has come in at the bottom.
    Rose {
        /// Its empty column.
        hole: u8,
    },
    /// This level has begun.
    Promoted(u8),
    /// The piece that has locked has earned this.
    Scored(Award),
}
