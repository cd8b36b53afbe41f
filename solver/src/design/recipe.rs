use std::time::Duration;

use gridwright_rules::{AnyDraft, AnyGenre, Cell, Draft, Genre, GenreKind, with_any_genre};

use super::Design;

/// How a match-3 layout mirrors itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Not at all.
    None,
    /// Left to right.
    #[default]
    Mirror,
    /// Left to right, and top to bottom.
    Both,
}

/// What new levels should be like.
pub type AnyRecipe = Recipe<AnyGenre, Box<dyn AnyDraft>>;

/// The fields of an [`AnyRecipe`]. With its default types, it is limited to the first three genres.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe<K = GenreKind, D = Draft> {
    /// Their genre.
    pub genre: K,
    /// The board's columns and rows, with a Sokoban level's outer wall.
    pub size: [u16; 2],
    /// Sokoban's boxes, match-3's colours, or the pieces of a blocks solution.
    pub amount: usize,
    /// From 0 to 10. For match-3 it is ten times the share of games that the skilled bot loses.
    pub difficulty: f64,
    /// How a match-3 layout mirrors itself.
    pub symmetry: Symmetry,
    /// A level of the same size. New levels copy its pinned cells and, in match-3 and blocks, its rules. If it
    /// has a blocks goal of spins or points, so do they.
    pub template: Option<D>,
    /// The cells to copy from the template.
    pub pinned: Vec<Cell>,
    /// Whether all of a Sokoban template's walls and floor stay as they are.
    pub keeps_walls: bool,
    /// Unless time runs out, the same seed gives the same levels on any number of threads.
    pub seed: u64,
    /// How many to make.
    pub count: usize,
    /// When to stop at the latest.
    pub time: Option<Duration>,
}

impl AnyRecipe {
    /// A recipe for one level of middling size and difficulty.
    pub fn of(genre: AnyGenre) -> Self {
        let (size, amount) = with_any_genre!(genre, |G| (G::USUAL_SIZE, G::USUAL_AMOUNT));
        let (template, pinned, symmetry) = Default::default();
        let recipe = Self {
            genre,
            size,
            amount,
            difficulty: 0.0,
            symmetry,
            template,
            pinned,
            keeps_walls: false,
            seed: 0,
            count: 1,
            time: None,
        };
        Self { difficulty: recipe.usual_difficulties()[1], ..recipe }
    }

    /// The template, if it is a level of `G`.
    pub(super) fn template_of<G: Genre>(&self) -> Option<&G::Draft> {
        self.template.as_ref()?.downcast::<G>()
    }
}

impl<K: Copy + Into<AnyGenre>, D> Recipe<K, D> {
    /// The difficulties that count as easy, medium and hard for this genre and amount.
    pub fn usual_difficulties(&self) -> [f64; 3] {
        with_any_genre!(self.genre.into(), |G| G::usual_difficulties(self.amount as f64))
    }
}
