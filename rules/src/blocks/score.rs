//! T-spins, and the guideline's points for a piece.

use std::fmt;

use crate::capitalised;

/// A T that was turned into a place where three corners of its box are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Spin {
    /// One of the corners that it points at is empty.
    Mini,
    /// Both of those are filled, or a quarter turn took its last kick.
    Full,
}

/// What a piece has earned by a spin or by clearing lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Award {
    /// Its spin.
    pub spin: Option<Spin>,
    /// The lines that it cleared.
    pub lines: u32,
    /// If it cleared any: how many pieces in a row did so just before it.
    pub combo: u32,
    /// Whether this clear and the one before were each a spin or four lines.
    pub is_back_to_back: bool,
    /// What it adds to the score.
    pub points: u64,
}

impl Award {
    /// The word for its lines, if it has any.
    pub fn size(&self) -> Option<&'static str> {
        ["single", "double", "triple", "quad"].get(self.lines.checked_sub(1)? as usize).copied()
    }
}

impl fmt::Display for Award {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.is_back_to_back.then_some("back-to-back"),
            (self.spin == Some(Spin::Mini)).then_some("mini"),
            self.spin.map(|_| "T-spin"),
            self.size(),
        ];
        f.write_str(&capitalised(&Vec::from_iter(words.into_iter().flatten()).join(" ")))?;
        if self.combo > 0 { write!(f, ", combo {}", self.combo) } else { Ok(()) }
    }
}

/// What earlier pieces add to the next one's points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Streak {
    /// How many pieces in a row have cleared lines.
    pub clears: u32,
    /// Whether the last clear was a spin or four lines.
    pub was_difficult: bool,
}

impl Streak {
    /// Counts a piece that locks at `level`.
    pub fn award(&mut self, spin: Option<Spin>, lines: u32, level: u8) -> Option<Award> {
        let points: u64 = match (spin, lines) {
            (None, 0) => 0,
            (None, 1..=3) => 200 * u64::from(lines) - 100,
            (None, _) => 800,
            (Some(Spin::Mini), _) => 100 << lines.min(2),
            (Some(Spin::Full), _) => 400 * (u64::from(lines) + 1),
        };
        let is_difficult = lines > 0 && (spin.is_some() || lines >= 4);
        let is_back_to_back = is_difficult && self.was_difficult;
        let combo = if lines > 0 { self.clears } else { 0 };
        *self = match lines {
            0 => Self { clears: 0, ..*self },
            _ => Self { clears: combo + 1, was_difficult: is_difficult },
        };
        let bonus = if is_back_to_back { points / 2 } else { 0 } + 50 * u64::from(combo);
        let points = (points + bonus) * u64::from(level.max(1));
        (points > 0).then_some(Award { spin, lines, combo, is_back_to_back, points })
    }
}
