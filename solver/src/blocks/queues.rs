//! The share of a level's queues that can be won.

use gridwright_rules::blocks::{Piece, Puzzle};

use super::exact::{Exact, SHORT_HORIZON};
use super::forward;
use super::state_space::StateSpace;
use super::timing::is_timeless;
use crate::budget::Budget;
use crate::{Control, Limits, Share};

/// If a level has more queues than this, only a sample of them is searched.
pub(super) const MOST_QUEUES: u64 = 250_000;
const SAMPLE: u64 = 300;
const EXAMPLES: usize = 5;

/// How many queues can be won by a player who knows the whole queue in advance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Queues {
    /// The queues that can be won, out of all queues or out of a sample.
    pub share: Share,
    /// Whether there were too many queues to try them all within the limits.
    pub is_sample: bool,
    /// A few queues that can't be won, each cut to the pieces that can matter.
    pub unsolved: Vec<String>,
}

impl Queues {
    /// The count for a level whose queues are known to be all solvable or all unsolvable.
    pub fn all(puzzle: &Puzzle, is_solved: bool) -> Option<Self> {
        let horizon = Exact::new(puzzle).map_or(usize::MAX, |exact| exact.horizon);
        let total = puzzle.queue().ways(usize::MAX).or(puzzle.queue().ways(horizon))?;
        let examples =
            if is_solved { 0 } else { puzzle.queue().ways(horizon)?.min(EXAMPLES as u64) };
        let unsolved = (0..examples)
            .map(|seed| {
                puzzle.queue().pieces(seed).take(horizon.max(1)).map(Piece::letter).collect()
            })
            .collect();
        Some(Self {
            share: Share { count: if is_solved { total } else { 0 }, total },
            is_sample: false,
            unsolved,
        })
    }

    /// Searches each queue, on the current rayon pool. There is no answer if the goals are too long
    /// to search, if time matters in the level, or if a limit runs out before the first queue is
    /// decided.
    pub fn count(puzzle: &Puzzle, limits: &Limits, control: &Control) -> Option<Self> {
        let exact = Exact::new(puzzle)
            .filter(|_| is_timeless(puzzle) && !puzzle.draft().goals.is_empty())?;
        let ways = puzzle.queue().ways(exact.horizon).filter(|&ways| ways <= MOST_QUEUES);
        let solved = exact
            .search_seeds(0, ways.unwrap_or(SAMPLE), false, &Budget::new(limits, control))
            .solved;
        let (count, total) =
            (solved.iter().filter(|&&is_solved| is_solved).count() as u64, solved.len() as u64);
        let is_sample = ways != Some(total);
        // Each searched queue stands for the same number of whole queues, which differ only past
        // the horizon.
        let alike =
            puzzle.queue().ways(usize::MAX).filter(|_| !is_sample).map_or(1, |all| all / total);
        let failures = (0..).zip(solved).filter(|(_, is_solved)| !is_solved).take(EXAMPLES);
        let unsolved = failures
            .map(|(seed, _)| exact.queue(seed).into_iter().map(Piece::letter).collect())
            .collect();
        (total > 0).then_some(Self {
            share: Share { count: count * alike, total: total * alike },
            is_sample,
            unsolved,
        })
    }
}

impl std::fmt::Display for Queues {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Share { count, total }, percent) = (self.share, self.share.rate() * 100.0);
        let sample = if self.is_sample { "a sample of " } else { "" };
        write!(f, "{count} of {sample}{total} queues can be solved: {percent:.1}%")
    }
}

/// A difficulty from 0 to 10, for a puzzle that is short enough to search. It is twice the base-10
/// logarithm of the positions that a depth-first search expands for the queue of `seed`.
pub fn difficulty(puzzle: &Puzzle, seed: u64, control: &Control) -> Option<f64> {
    let goals = puzzle.draft().goals;
    let exact = Exact::new(puzzle).filter(|exact| {
        !goals.is_empty() && (goals.perfect_clear.is_some() || exact.horizon <= SHORT_HORIZON)
    })?;
    let limits = Limits { time: None, nodes: Some(100_000), ..Limits::default() };
    let budget = Budget::new(&limits, control);
    // A search that knew where the slots are would find every spin puzzle easy.
    let queue = exact.queue(seed);
    let ended = forward::search_by(&exact.space(&queue), &StateSpace::shape, &mut budget.meter());
    matches!(ended, Ok(_) | Err(crate::Limit::Nodes))
        .then(|| 2.0 * (budget.nodes().max(1) as f64).log10())
}
