//! Sokoban: a portfolio of searches that finds a solution or proves that there is none.
//!
//! `docs/solver.md` has a diagram of the searches, and a glossary that names the file for each term.

/// Picks the instance of a generic function whose bitboards are just large enough for a layout, so
/// that small boards are not slowed down by room for large ones.
macro_rules! sized {
    ($layout:expr, $function:ident) => {
        match $layout.squares.div_ceil(64) {
            _ if $layout.stride.0 >= 64 => $function::<1040>,
            ..=2 => $function::<2>,
            3 => $function::<3>,
            4..=5 => $function::<5>,
            6..=8 => $function::<8>,
            9..=16 => $function::<16>,
            17..=40 => $function::<40>,
            _ => $function::<1040>,
        }
    };
}

mod astar;
mod board;
mod canonical;
mod deadlock;
mod decision;
mod fess;
mod fixed_effort;
mod greedy;
mod hardness;
mod lanes;
mod lessons;
mod lineup;
mod locks;
mod measures;
mod old_solution;
mod outlook;
mod pi_corral;
mod pincer;
mod portfolio;
mod progress;
mod reachability;
mod reasons;
mod route;
mod scaling;
mod shards;
mod shared;
mod shorten;
mod strategy;
mod sweep;
#[cfg(test)]
mod tests;
mod tidy;
mod transposition;
mod vicinity;
mod walk;
mod work;

pub use fixed_effort::polish;
pub use hardness::{Hardness, hardness};
pub use measures::{Measures, measure};
pub use outlook::{Outlook, outlook};
pub use reachability::dead_squares;
pub(crate) use reachability::stranded_boxes;
pub use route::route;
pub use scaling::{time_waited_for_locks, work_per_worker};
pub use shorten::{Metric, Shortened, shorten};

use gridwright_rules::Problem;
use gridwright_rules::sokoban::{Move, Puzzle, Sokoban};

use self::decision::Decision;
use crate::budget::Budget;
use crate::{Experience, Solve, Verdict};

impl Solve for Sokoban {
    fn search(
        puzzle: &Puzzle,
        seed: u64,
        budget: &Budget<'_>,
        _: &mut Vec<Problem>,
    ) -> Verdict<Move> {
        let experience = budget.experience();
        Decision { seed, experience, ..Decision::afresh(puzzle, budget) }
            .verdict(&mut budget.meter())
    }

    fn keep_solution(experience: &Experience, puzzle: &Puzzle, moves: &[Move]) {
        lessons::keep_solution(experience, puzzle, moves);
    }
}
