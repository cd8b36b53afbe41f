//! The length of a good win, which games measure their players against.

/// What a level's par is the fewest of, in a pack that wants it proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fewest {
    /// Moves of any kind.
    Moves,
    /// Moves that push.
    Pushes,
}

impl Fewest {
    /// Both.
    pub const ALL: &[Self] = &[Self::Moves, Self::Pushes];

    /// The word for it in packs and exports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Pushes => "pushes",
        }
    }
}

/// The least of each count among a level's known wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Par {
    /// Moves.
    pub moves: Option<usize>,
    /// Pushes, in a genre that has them.
    pub pushes: Option<usize>,
    /// Pieces placed, in a genre that has them.
    pub pieces: Option<usize>,
    /// The count in which it is proved that no win is shorter.
    pub proved: Option<Fewest>,
}
