//! What each genre adds to a report.

use gridwright_rules::match3::{self, Match3, Slot};
use gridwright_rules::sokoban::{self, Sokoban, Tile};
use gridwright_rules::{Code, Problem};
use gridwright_solver::Solve;
use gridwright_solver::match3::{available_moves, opening_moves};

use crate::Report;

pub(crate) trait Checked: Solve {
    /// The pushes among `moves`, if the genre has such a thing.
    fn pushes(_moves: &[Self::Move]) -> Option<usize> {
        None
    }

    /// Adds to a report that has its verdict. There is a puzzle unless that is `invalid`.
    fn complete(draft: &Self::Draft, puzzle: Option<&Self::Puzzle>, report: &mut Report);
}

impl Checked for Sokoban {
    fn pushes(moves: &[sokoban::Move]) -> Option<usize> {
        Some(moves.iter().filter(|step| step.push).count())
    }

    fn complete(board: &Self::Draft, _: Option<&sokoban::Puzzle>, report: &mut Report) {
        if report.solution.as_ref().is_some_and(|solution| solution.pushes == Some(1)) {
            let problem = Problem::new(Code::Trivial, "one push wins the level");
            report.problems.push(problem.at(board.find(|&tile| tile == Tile::Box)));
        }
    }
}

impl Checked for Match3 {
    fn complete(draft: &match3::Draft, puzzle: Option<&match3::Puzzle>, report: &mut Report) {
        let is_painted = draft.board.iter().all(|(_, &tile)| tile != match3::Tile::Random);
        let is_board = report.problems.iter().all(|problem| problem.code != Code::BadBoard);
        if is_painted && is_board {
            let as_painted = || available_moves(&draft.board.map(|&tile| Slot::from(tile)));
            let moves = puzzle.and_then(opening_moves).unwrap_or_else(as_painted);
            report.available_moves = Some(moves.iter().map(ToString::to_string).collect());
        }
    }
}
