use std::fmt::Display;

use crate::Cell;

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth a look; the level still passes.
    Warning,
    /// The level fails its check.
    Error,
}

impl Severity {
    /// The word used in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident $meaning:literal,)*) => {
        /// The kind of a [`Problem`]. Its [name](Self::name) is stable, and messages are not.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $meaning] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The word used in reports.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// How much a problem of this kind matters.
            pub const fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    BadSyntax "bad-syntax" Error "The level's part of the file is not TOML.",
    BadBoard "bad-board" Error "An unknown symbol, a short row, or a board past the size limit.",
    BadValue "bad-value" Error "A key is missing, or holds the wrong kind of value.",
    UnknownRule "unknown-rule" Error "A key that would change the game is misspelt or unknown.",
    UnknownKey "unknown-key" Warning "A key that Gridwright keeps but does not use.",
    UnmappedTile "unmapped-tile" Warning "A map has tiles or objects whose names mean nothing.",
    DuplicateId "duplicate-id" Error "An earlier level of the pack has the same id.",
    BrokenSolution "broken-solution" Error "The stored solution does not win.",
    SolverFault "solver-fault" Error "The solver failed, which is a bug in Gridwright.",
    AlreadyWon "already-won" Warning "The level is won before the first move.",
    Trivial "trivial" Warning "One push wins the level.",
    PlayerCount "player-count" Error "There is no player, or more than one.",
    BoxCount "box-count" Error "There is no box, or boxes and targets differ in number.",
    OpenEdge "open-edge" Warning "The player can walk to the board's edge.",
    WalledOff "walled-off" Error "A box off target, or an empty target, is out of the player's area.",
    DeadBox "dead-box" Error "A box can reach no target.",
    FrozenBoxes "frozen-boxes" Error "Boxes block each other for good, off their targets.",
    TooFewTargets "too-few-targets" Error "Some boxes can reach fewer targets than they need.",
    Exhausted "exhausted" Error "Every position was tried, and none wins.",
    CannotDeal "cannot-deal" Error "Random pieces can't be dealt with a move and without a match.",
    StartsWithMatch "starts-with-match" Warning "Painted pieces already make a match.",
    NoMove "no-move" Error "The opening board has no legal move.",
    NeverFilled "never-filled" Warning "No refill reaches some cells, so they stay empty once cleared.",
    NeverMatched "never-matched" Warning "Some cells can never be part of a match.",
    ImpossibleGoal "impossible-goal" Error "A goal can't be met.",
    BlastOnly "blast-only" Warning "Only specials can reach some jelly or boxes that a goal needs.",
    DiesOften "dies-often" Warning "Over one random move in ten leaves a board with no move.",
    CascadesOften "cascades-often" Warning "Random moves set off over six waves each.",
    CapReached "cap-reached" Warning "Waves, shuffles or deals ran to their cap.",
}

/// Something wrong or doubtful in a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Its kind.
    pub code: Code,
    /// What is wrong, for a person.
    pub message: String,
    /// The cells to look at; may be empty.
    pub cells: Vec<Cell>,
    /// The line in the level's file, from 1, once that is known.
    pub line: Option<usize>,
    /// The place in that line, in bytes from 0, if that is known.
    pub column: Option<usize>,
    /// The level's key that it is about, if it is about one.
    pub key: Option<&'static str>,
}

impl Problem {
    /// A problem that points nowhere yet.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            cells: Vec::new(),
            line: None,
            column: None,
            key: None,
        }
    }

    /// Points it at cells.
    #[must_use]
    pub fn at(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    /// Points it at one of the level's keys.
    #[must_use]
    pub fn about(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Points it at a line.
    #[must_use]
    pub fn on_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    /// Points it at a place in its line.
    #[must_use]
    pub fn in_column(self, column: Option<usize>) -> Self {
        Self { column, ..self }
    }

    /// Whether it fails the level.
    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }
}

/// A count with its noun, for messages: "1 box", "2 boxes".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with(['x', 'h', 's']) => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A short list, for messages: "1,2 and 3,2". A long one ends in how many more there are.
pub fn listed(items: &[impl Display]) -> String {
    const SHOWN: usize = 4;
    let mut words: Vec<String> = items.iter().take(SHOWN).map(ToString::to_string).collect();
    if items.len() > SHOWN {
        words.push(format!("{} more", items.len() - SHOWN));
    }
    match words.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}
