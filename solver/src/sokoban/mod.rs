//! Sokoban: a search over pushes that finds a solution or proves that there is none.

mod bits;
mod distances;
mod exact;
mod freeze;
mod layout;
mod matching;
mod maze;
mod positions;
mod reasons;
mod walk;

use gridwright_rules::Problem;
use gridwright_rules::sokoban::{Move, Puzzle, Sokoban};

use self::distances::Distances;
use self::layout::Layout;
use self::maze::Maze;
use crate::budget::Budget;
use crate::{Limit, Solution, Solve, Verdict};

impl Solve for Sokoban {
    fn search(
        puzzle: &Puzzle,
        seed: u64,
        budget: &Budget<'_>,
        _: &mut Vec<Problem>,
    ) -> Verdict<Move> {
        if let Some(reason) = reasons::walled_off(puzzle) {
            return Verdict::Unsolvable(reason);
        }
        let layout = Layout::of(puzzle);
        // The search is compiled for several sizes, so that small boards don't pay for large ones.
        let search = match layout.squares.div_ceil(64) {
            _ if layout.stride.0 >= 64 => search::<1040>,
            ..=2 => search::<2>,
            3..=6 => search::<6>,
            7..=16 => search::<16>,
            _ => search::<1040>,
        };
        match search(puzzle, layout, budget) {
            Ok(Ok(moves)) => Verdict::Solvable(Solution { moves, seed }),
            Ok(Err(reason)) => Verdict::Unsolvable(reason),
            Err(limit) => Verdict::Unknown(limit),
        }
    }
}

fn search<const N: usize>(
    puzzle: &Puzzle,
    layout: Layout,
    budget: &Budget<'_>,
) -> Result<Result<Vec<Move>, Problem>, Limit> {
    let meter = &mut budget.meter();
    let maze = Maze::<N>::new(puzzle, layout);
    let distances = Distances::new(&maze, meter)?;
    if let Some(reason) = reasons::lost_at_start(&maze, &distances) {
        return Ok(Err(reason));
    }
    Ok(match exact::search(&maze, &distances, meter)? {
        Some(pushes) => Ok(walk::moves_for(&maze, &pushes, meter)?),
        None => Err(reasons::exhausted()),
    })
}
