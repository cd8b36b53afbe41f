//! What only programs written against the first release need. Its enums are exhaustive, so they can
//! never hold a later genre. New code uses [`AnyGenre`] and [`AnyDraft`].

use crate::{AnyDraft, AnyGenre, Grid, Likeness, blocks, match3, sokoban};

/// One of the first three genres. [`AnyGenre`] has them all.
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
    /// All three.
    pub const ALL: &[Self] = &[Self::Sokoban, Self::Match3, Self::Blocks];

    /// The word used in packs and reports.
    pub const fn name(self) -> &'static str {
        self.to_any().name()
    }

    const fn to_any(self) -> AnyGenre {
        match self {
            Self::Sokoban => AnyGenre::Sokoban,
            Self::Match3 => AnyGenre::Match3,
            Self::Blocks => AnyGenre::Blocks,
        }
    }
}

impl From<GenreKind> for AnyGenre {
    fn from(genre: GenreKind) -> Self {
        genre.to_any()
    }
}

/// A level of one of the first three genres, as it is edited and saved. It may be wrong. An
/// [`AnyDraft`] can be of any genre.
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
        self.as_any().rows()
    }

    /// The same level as an open value.
    pub fn as_any(&self) -> &dyn AnyDraft {
        match self {
            Self::Sokoban(board) => board,
            Self::Match3(draft) => draft,
            Self::Blocks(draft) => draft,
        }
    }

    /// The same, to change.
    pub fn as_any_mut(&mut self) -> &mut dyn AnyDraft {
        match self {
            Self::Sokoban(board) => board,
            Self::Match3(draft) => draft,
            Self::Blocks(draft) => draft,
        }
    }

    /// Takes a level in.
    ///
    /// # Errors
    /// Gives back a level of a later genre.
    pub fn from_any(draft: Box<dyn AnyDraft>) -> Result<Self, Box<dyn AnyDraft>> {
        fn take<D: AnyDraft>(draft: Box<dyn std::any::Any>) -> D {
            *draft.downcast().expect("a draft is of its own genre")
        }
        match draft.genre() {
            AnyGenre::Sokoban => Ok(Self::Sokoban(take(draft))),
            AnyGenre::Match3 => Ok(Self::Match3(take(draft))),
            AnyGenre::Blocks => Ok(Self::Blocks(take(draft))),
            #[allow(unreachable_patterns, reason = "it is there for the next genre")]
            _ => Err(draft),
        }
    }
}

impl Likeness {
    /// There is none for an invalid Sokoban level, or for a board with nothing on it.
    pub fn of(draft: &Draft) -> Option<Self> {
        draft.as_any().likeness()
    }
}
