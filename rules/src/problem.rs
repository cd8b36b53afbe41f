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
    ($($variant:ident $name:literal $severity:ident $meaning:literal $advice:literal,)*) => {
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

            /// What to do about it.
            pub const fn advice(self) -> &'static str {
                match self { $(Self::$variant => $advice,)* }
            }

            /// The code with this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|code| code.name() == name)
            }

            /// How much a problem of this kind matters, unless a policy says otherwise.
            pub const fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    BadSyntax "bad-syntax" Error "The level's part of the file is not TOML, or has a misspelt heading."
        "mend the heading, or look for a missing quote, comma or bracket",
    BadBoard "bad-board" Error "An unknown symbol, a short row, or a board past the size limit."
        "mend the row, or the game's description if it has one; the genre's page in the manual has its symbols and limits",
    BadValue "bad-value" Error "A key is missing, or holds the wrong kind of value."
        "give the key a value of the kind that it needs",
    UnknownRule "unknown-rule" Error "A key that would change the game is misspelt or unknown."
        "mend the spelling, or remove the key",
    UnknownKey "unknown-key" Warning "A key that Gridwright keeps but does not use."
        "mend the spelling, or move the game's own data into `meta`",
    UnmappedTile "unmapped-tile" Warning "A map has tiles or objects whose names mean nothing."
        "name the tiles in the map, or give --legend",
    DuplicateId "duplicate-id" Error "An earlier level of the pack has the same id."
        "give one of the two another id",
    BrokenSolution "broken-solution" Error "The stored solution does not win."
        "`gridwright solve --write` stores one that wins",
    SolverFault "solver-fault" Error "The solver failed, which is a bug in Gridwright."
        "please report it, with the level",
    AlreadyWon "already-won" Warning "The level is won before the first move."
        "move a box off its target, or raise a goal",
    Trivial "trivial" Warning "One push wins the level."
        "move the box further from its target",
    PlayerCount "player-count" Error "There is no player, or more than one."
        "leave exactly one player",
    BoxCount "box-count" Error "There is no box, or boxes and targets differ in number."
        "add or remove boxes or targets",
    OpenEdge "open-edge" Warning "The player can walk to the board's edge."
        "close the gap with walls",
    WalledOff "walled-off" Error "A box off target, or an empty target, is out of the player's area."
        "open a way to it, or remove it",
    DeadBox "dead-box" Error "A box can reach no target."
        "move the box, or give the player room to push it",
    FrozenBoxes "frozen-boxes" Error "Boxes block each other for good, off their targets."
        "move the boxes apart, or away from the wall",
    TooFewTargets "too-few-targets" Error "Some boxes can reach fewer targets than they need."
        "move a box or a target, or open a way between them",
    Exhausted "exhausted" Error "Every position was tried, and none wins."
        "give the player more room, moves or pieces",
    CannotDeal "cannot-deal" Error "Random pieces can't be dealt with a move and without a match."
        "add a colour, or join up the random cells",
    StartsWithMatch "starts-with-match" Warning "Painted pieces already make a match."
        "recolour one of the pieces",
    NoMove "no-move" Error "The opening board has no legal move."
        "recolour a piece, or make some random",
    NeverFilled "never-filled" Warning "No refill reaches some cells, so they stay empty once cleared."
        "open a way down to the cells, add a spawner, or let pieces slide",
    NeverMatched "never-matched" Warning "Some cells can never be part of a match."
        "make room for three in a line, or turn the cells into holes",
    ImpossibleGoal "impossible-goal" Error "A goal can't be met."
        "lower the goal, or change the board so that it can be met",
    BlastOnly "blast-only" Warning "Only specials can reach some jelly or boxes that a goal needs."
        "make room for a match there",
    DiesOften "dies-often" Warning "Over one random move in ten leaves a board with no move."
        "take away a colour, or open up the board",
    CascadesOften "cascades-often" Warning "Random moves set off over six waves each."
        "add a colour",
    CapReached "cap-reached" Warning "Waves, shuffles or deals ran to their cap."
        "change the number of colours, or open up the board",
    Duplicate "duplicate" Warning "An earlier level plays the same."
        "change or remove one of the two",
    SizeOutOfBounds "size-out-of-bounds" Error "The board's size is outside the policy's bounds."
        "resize the board",
    PushesOutOfBounds "pushes-out-of-bounds" Error "The fewest pushes are outside the policy's bounds."
        "change how far the boxes have to go",
    DifficultyOutOfBounds "difficulty-out-of-bounds" Error "The difficulty is outside the policy's bounds."
        "make the level harder or easier, or give it a bound of its own",
    DifficultyJump "difficulty-jump" Error "The level is much harder than the one before it."
        "put a level between the two, or reorder the pack",
    WinRateOutOfBounds "win-rate-out-of-bounds" Error "A bot's win rate is outside the policy's band."
        "change the move limit, the goals or the curve",
    TooManyShuffles "too-many-shuffles" Error "Games are shuffled more often than the policy allows."
        "take away a colour, or open up the board",
    TooFewQueues "too-few-queues" Error "Fewer queues can be solved than the policy demands."
        "make the gap plainer, or deal one more piece",
    Shortcut "shortcut" Error "A solution is shorter than the stored one."
        "close the shortcut, or store it as the solution",
    PolicyUndecided "policy-undecided" Warning "A demand could be neither confirmed nor refuted."
        "raise the limit if one ran out; `deny` makes this a failure, and `allow` hides it",
    TrappedIngredient "trapped-ingredient" Warning "Ingredients can enter where they can reach no exit."
        "add an exit below them, or keep them from entering there",
    BuriedLayer "buried-layer" Warning "A layer is painted on a cell that can't hold it, and plays no part."
        "rub out the mark, or take away what covers it",
    HiddenLayer "hidden-layer" Warning "A map has a hidden layer with tiles or objects that mean something."
        "show the layer, or say in --legend what becomes of it",
    UnreadBoard "unread-board" Error "Something in the file looks like a board, and could not be read as one."
        "mend its rows, or give --legend for its symbols",
    AssumedField "assumed-field" Warning "A game's file was read by what its fields seem to mean."
        "describe the file in gridwright.toml; `gridwright init` proposes a description",
    UnmatchedPath "unmatched-path" Error "A path in a game's description leads to nothing in any level of a file."
        "mend the path in gridwright.toml, or end it with `?` if a file may lack the field",
    OrphanNote "orphan-note" Warning "The notes beside a game's description are about a level that is gone."
        "give the note the level's new id in gridwright-notes.toml, or remove it",
    MovesOutOfBounds "moves-out-of-bounds" Error "The level can't be won within its par, or within the policy's `max_moves`."
        "raise the par, or shorten the way to win",
    BadScript "bad-script" Error "The level's script has a mistake, or can't be read."
        "mend the script at the place that the message gives",
    EndlessRules "endless-rules" Error "Rules never come to rest."
        "make sure that each rule stops matching once it has been applied, and that `again` ends",
    PortalCount "portal-count" Error "Portals of one colour are not a pair."
        "paint two portals of each colour, or none",
    NotNeeded "not-needed" Error "The level can be won without a mechanic or a rule that it `needs`."
        "watch the win that avoids it, and close that way",
    BadElement "bad-element" Error "A match-3 element is defined or painted in a way that can't be played."
        "mend the element's definition, or paint it whole",
    BadPortal "bad-portal" Error "A match-3 portal lacks an end, or has one on an obstacle or a hole."
        "give each portal a way in and a way out, both on cells that can hold a piece",
    GravityLoop "gravity-loop" Error "Gravity or portals lead pieces round in a loop."
        "point one cell of the loop elsewhere, or put an obstacle in it",
    IdleSetting "idle-setting" Warning "A goal, a weight or a booster has no effect in this level."
        "remove the setting, or add what it needs",
    UnfairSeed "unfair-seed" Warning "One of the level's `fair_seeds` is far from the level's win rate, or is never won."
        "`gridwright tune --fair-seeds N` chooses them anew",
    MissingField "missing-field" Error "The level lacks a field that its pack requires."
        "give the field a value in the level's `meta`, or a `default` in the pack",
    BadField "bad-field" Error "A field's value is not of its type, not among its choices, or out of its range."
        "mend the value in the level's `meta`, or the pack's definition of the field",
    BadSkin "bad-skin" Warning "A skin's image is missing, damaged or too large, or a picture is not in it."
        "mend the image or the skin; until then Gridwright draws its own art",
    ParUnproved "par-unproved" Warning "The pack wants par to be the fewest moves or pushes, and no proof was found in time."
        "raise the time limit, or export with the best par that is known",
    TooFast "too-fast" Warning "The win that is known takes more keys than an expert can press in the level's time."
        "allow more time, or store a quicker win",
}

/// Something wrong or doubtful in a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Its kind.
    pub code: Code,
    /// How much it matters: as its kind does, unless a policy has changed that.
    pub severity: Severity,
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
    /// A problem with no cells, key or line yet.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            code,
            severity: code.severity(),
            message: message.into(),
            cells: Vec::new(),
            line: None,
            column: None,
            key: None,
        }
    }

    /// Sets the cells that the problem is about.
    #[must_use]
    pub fn at(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    /// Sets the level's key that the problem is about.
    #[must_use]
    pub fn about(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Sets the problem's line.
    #[must_use]
    pub fn on_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    /// Sets the problem's place in its line.
    #[must_use]
    pub fn in_column(self, column: Option<usize>) -> Self {
        Self { column, ..self }
    }

    /// Whether it fails the level.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// `text` with its first letter in upper case, to start a label or a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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

/// A short list, for messages: "a, b and c". A long one ends in how many more there are.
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

/// Cells for messages. Several are each in brackets, so that their commas can't be mistaken for the
/// list's: "(1,2), (3,2) and (4,2)".
pub fn listed_cells(cells: &[Cell]) -> String {
    match cells {
        [only] => only.to_string(),
        _ => listed(&Vec::from_iter(cells.iter().map(|cell| format!("({cell})")))),
    }
}
