//! Assistants that try edits to a level: to repair it, simplify it, change its difficulty, or make a
//! new one. They are seeded and bounded, and all that they suggest has been solved and replayed.

mod blocks;
mod edit;
mod generate;
mod match3;
mod proof;
mod recipe;
mod released;
mod script;
mod search;
mod sokoban;

use std::time::Duration;

pub use generate::generate_any;
use gridwright_rules::{AnyDraft, Cell, Draft, Game, Genre, Likeness, Listed, Problem, with_draft};
pub use match3::tune::{Tuned, Tuning, tune};
pub use recipe::{AnyRecipe, Recipe, Symmetry};
pub use released::{generate, suggest};

use self::edit::Edit;
use self::proof::Clock;
use self::search::Plan;
use crate::{Control, Share, Solve};

/// What edits are wanted for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Purpose {
    /// The fewest edits that make a broken level solvable, without making it trivial.
    Repair,
    /// Edits that remove whatever the puzzle does not need.
    Simplify,
    /// A small rise in difficulty.
    Harder,
    /// A small fall in difficulty.
    Easier,
    /// Edits that bring the level to this difficulty.
    Aim(f64),
}

/// What to search for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// What the edits should achieve.
    pub purpose: Purpose,
    /// Cells that must stay as they are.
    pub pinned: Vec<Cell>,
    /// Picks the edits to try where there are too many. Unless time runs out, the same seed gives
    /// the same suggestions on any number of threads.
    pub seed: u64,
    /// How many suggestions to give at most.
    pub count: usize,
    /// When to stop at the latest.
    pub time: Option<Duration>,
}

impl Request {
    /// For one suggestion within ten seconds.
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, pinned: Vec::new(), seed: 0, count: 1, time: Some(Duration::from_secs(10)) }
    }
}

/// How hard a level is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// From 0 to about 10, by the genre's own estimate.
    pub difficulty: f64,
    /// A solution's length and its unit: "push", "piece" or "move".
    pub length: (usize, &'static str),
    /// The skilled bot's wins, if that is what the difficulty comes from. For a change that only another bot
    /// feels, they are that bot's.
    pub wins: Option<Share>,
}

impl Figures {
    fn of_games(wins: Share, length: (usize, &'static str)) -> Self {
        Self { difficulty: 10.0 * (1.0 - wins.rate()), length, wins: Some(wins) }
    }
}

impl std::fmt::Display for Figures {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.wins {
            Some(wins) => write!(f, "a bot wins {:.0}%", wins.rate() * 100.0),
            None => write!(
                f,
                "{}, difficulty {:.1}",
                gridwright_rules::counted(self.length.0, self.length.1),
                self.difficulty
            ),
        }
    }
}

/// A level that has been solved and replayed.
pub type AnySuggestion = Suggestion<Box<dyn AnyDraft>>;

/// The fields of an [`AnySuggestion`]. With its default type, it is limited to the first three genres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion<D = Draft> {
    /// The level.
    pub draft: D,
    /// A description of each edit that made it.
    pub changes: Vec<String>,
    /// The cells that the edits touch.
    pub cells: Vec<Cell>,
    /// How hard it is, unless it is endless.
    pub figures: Option<Figures>,
    /// Moves that win, unless it is endless.
    pub solution: Option<String>,
    /// The seed of the game that those moves win, if the level has chance.
    pub seed: Option<u64>,
}

/// Searches on the current rayon pool, and returns its suggestions, the best first. `publish` gets
/// the list each time that it improves. A level that needs no repair gets none. For limits on nodes
/// and memory, give a handle from [`Control::within`].
pub fn suggest_any(
    draft: &dyn AnyDraft,
    request: &Request,
    control: &Control,
    publish: &dyn Fn(&[AnySuggestion]),
) -> Vec<AnySuggestion> {
    let (mut plan, clock) = (Plan::of(request), Clock::new(request.time, control));
    let mut first = with_draft!(draft, |own: G| G::adjustments(own, request, &clock));
    // Where several are asked for, the search gets at least one place.
    first.truncate((plan.count - 1).max(1));
    plan.count -= first.len();
    if !first.is_empty() {
        publish(&first);
    }
    if plan.count > 0 {
        let publish = |more: &[AnySuggestion]| publish(&[&first, more].concat());
        let more = with_draft!(draft, |own: G| search::search::<G>(own, &plan, &clock, &publish));
        first.extend(more);
    }
    first
}

/// How many games a bot plays to measure a difficulty.
const GAMES: u64 = 200;
/// A result is confirmed on games from this seed up, which played no part in choosing it.
const FRESH_SEED: u64 = 1 << 32;

/// A level that is known to work, with the moves that show it.
struct Proof<G: Genre> {
    puzzle: G::Puzzle,
    /// None for an endless level.
    moves: Option<Vec<G::Move>>,
    seed: u64,
}

impl<G: Genre> Proof<G> {
    fn end(&self) -> Option<Game<G>> {
        let mut game = Game::new(self.puzzle.clone(), self.seed);
        game.play_all(self.moves.as_ref()?).ok().map(|()| game)
    }
}

/// What a genre supplies to the assistants. With the defaults, they suggest and generate nothing.
trait Design: Solve + Listed {
    /// The size of a generated board, unless its recipe says otherwise.
    const USUAL_SIZE: [u16; 2] = [8, 8];
    /// The same for [`Recipe::amount`].
    const USUAL_AMOUNT: usize = 1;

    /// The difficulties that count as easy, medium and hard.
    fn usual_difficulties(_amount: f64) -> [f64; 3] {
        [2.0, 5.0, 8.0]
    }

    /// The single edits that could serve a purpose, the gentlest first.
    fn edits(_: &Self::Draft, _: Purpose, _: &Control) -> Vec<Edit<Self::Draft>> {
        Vec::new()
    }

    /// Suggestions that the genre works out for itself. They come before those of the search over edits.
    fn adjustments(_: &Self::Draft, _: &Request, _: &Clock<'_>) -> Vec<AnySuggestion> {
        Vec::new()
    }

    /// About how many edits a level needs in order to work, as far as that shows without a search.
    fn faults(_: &Self::Puzzle, _warnings: &[Problem]) -> f64 {
        0.0
    }

    /// How hard a level is. A bot's games start at `first_seed`. There are no figures for an endless
    /// level, or if the work is cancelled.
    fn measure(_: &Proof<Self>, _first_seed: u64, _: &Control) -> Option<Figures> {
        None
    }

    /// Whether the level takes some thought to win.
    fn is_puzzle(proof: &Proof<Self>) -> bool {
        proof.moves.as_ref().is_none_or(|moves| !moves.is_empty())
    }

    /// Whether the level meets the demands that are a part of its draft.
    fn keeps_demands(_: &Self::Draft, _: &Proof<Self>, _: &Control) -> bool {
        true
    }

    /// Whether a simpler level still asks the same of a player.
    fn is_as_good(simpler: &Figures, original: &Figures) -> bool {
        simpler.length >= original.length && (simpler.difficulty - original.difficulty).abs() <= 0.5
    }

    /// One try at a new level.
    fn invent(_: &AnyRecipe, _seed: u64, _: &Clock<'_>) -> Option<AnySuggestion> {
        None
    }

    /// Of generated levels that agree in this, only the first is kept.
    fn generated_likeness(draft: &Self::Draft, _: &AnyRecipe) -> Option<Likeness> {
        Self::likeness(draft)
    }
}
