//! A genre's formula for the odds that a person's attempt wins.

/// What a prediction rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// A formula that was fitted to people's play of this genre.
    People,
    /// A formula that was fitted to people's play of another genre, and is untested on this one.
    Borrowed,
    /// Bots alone, which were fitted to nobody.
    Bots,
    /// A fit to the studio's own players.
    Calibration,
}

impl Basis {
    /// The word used in reports.
    pub const fn name(self) -> &'static str {
        ["people", "borrowed", "bots", "calibration"][self as usize]
    }

    /// A sentence for a designer.
    pub const fn explanation(self) -> &'static str {
        [
            "Fitted to people who chose to play small Sokoban levels online.",
            "A guess from the difficulty, by a formula that was fitted to Sokoban.",
            "Only the mean of the casual and the skilled bot. It is not fitted to people.",
            "Fitted to your own players.",
        ][self as usize]
    }
}

/// The log odds of a win are `base`, plus each figure times its weight.
pub(crate) struct Formula {
    pub(crate) basis: Basis,
    pub(crate) base: f64,
    pub(crate) terms: &'static [Term],
    /// The standard error of the log odds, on levels that the fit left out.
    pub(crate) error: f64,
}

pub(crate) struct Term {
    pub(crate) name: &'static str,
    pub(crate) weight: f64,
    /// The figure of an easy level. What a level loses against that is put down to this term.
    pub(crate) easy: f64,
    /// Says why a level with this figure is hard.
    pub(crate) cause: fn(f64) -> String,
}

/// For a genre that has a difficulty, and no data on people. It is the fit of Sokoban's difficulty alone, with
/// twice the error.
pub(crate) const BY_DIFFICULTY: Formula = Formula {
    basis: Basis::Borrowed,
    base: 3.59,
    terms: &[Term {
        name: "difficulty",
        weight: -0.68,
        easy: 3.0,
        cause: |difficulty| {
            format!(
                "The solution is long, or takes much searching: the difficulty is {difficulty:.1}."
            )
        },
    }],
    error: 1.4,
};
