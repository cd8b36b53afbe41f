//! Match-3: which moves a board offers, and whether a level can be won.

mod bot;
mod moves;

pub use moves::available_moves;

use gridwright_rules::match3::{Match3, Puzzle, Swap};
use gridwright_rules::{Code, Genre, Outcome, Problem};

use crate::budget::Budget;
use crate::{Solve, Verdict};

impl Solve for Match3 {
    fn search(
        puzzle: &Puzzle,
        seed: u64,
        budget: &Budget<'_>,
        notes: &mut Vec<Problem>,
    ) -> Verdict<Swap> {
        let opening = Self::start(puzzle, seed);
        let is_fixed = !opening.opened_by_chance();
        if is_fixed && Self::outcome(puzzle, &opening) == Outcome::Lost {
            let message = "no swap on the opening board makes a match";
            return Verdict::Unsolvable(Problem::new(Code::NoMove, message));
        }
        bot::find_win(puzzle, seed, &mut budget.meter(), notes).unwrap_or_else(Verdict::Unknown)
    }
}

/// The moves on a puzzle's opening board, if that is the same in every game.
pub fn opening_moves(puzzle: &Puzzle) -> Option<Vec<Swap>> {
    let opening = Match3::start(puzzle, 0);
    (!opening.opened_by_chance()).then(|| available_moves(opening.board()))
}
