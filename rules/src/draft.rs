use crate::{Grid, blocks, match3, sokoban};

/// Which genre a level belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GenreKind {
    /// See [`sokoban`].
    Sokoban,
    /// See [`match3`].
    Match3,
    /// See [`blocks`].
    Blocks,
}

impl GenreKind {
    /// Every genre.
    pub const ALL: &[Self] = &[Self::Sokoban, Self::Match3, Self::Blocks];

    /// The word used in packs and reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sokoban => "sokoban",
            Self::Match3 => "match3",
            Self::Blocks => "blocks",
        }
    }
}

/// A level of any genre, as it is edited and saved. It may be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Draft {
    /// A Sokoban level is its board.
    Sokoban(Grid<sokoban::Tile>),
    /// A match-3 board with its rules and goals.
    Match3(match3::Draft),
    /// A well with its queue, goals and curve.
    Blocks(blocks::Draft),
}

/// Runs generic code on a [`Draft`]: binds its inside to a pattern, and its
/// [`Genre`](crate::Genre) to a type name.
///
/// ```
/// use gridwright_rules::{Draft, Genre, Grid, with_genre};
///
/// let draft = Draft::Sokoban(Grid::parse(&["@$."])?);
/// assert!(with_genre!(&draft, |inner: G| G::validate(inner).puzzle.is_some()));
/// # Ok::<(), gridwright_rules::BoardError>(())
/// ```
#[macro_export]
macro_rules! with_genre {
    ($draft:expr, |$inner:tt: $genre:ident| $body:expr) => {
        match $draft {
            $crate::Draft::Sokoban($inner) => {
                type $genre = $crate::sokoban::Sokoban;
                $body
            }
            $crate::Draft::Match3($inner) => {
                type $genre = $crate::match3::Match3;
                $body
            }
            $crate::Draft::Blocks($inner) => {
                type $genre = $crate::blocks::Blocks;
                $body
            }
        }
    };
}

impl Draft {
    /// Its genre.
    pub fn genre(&self) -> GenreKind {
        match self {
            Self::Sokoban(_) => GenreKind::Sokoban,
            Self::Match3(_) => GenreKind::Match3,
            Self::Blocks(_) => GenreKind::Blocks,
        }
    }

    /// The painted board, as text.
    pub fn rows(&self) -> Vec<String> {
        with_genre!(self, |draft: G| <G as crate::Genre>::board(draft).rows())
    }
}
