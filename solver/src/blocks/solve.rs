//! The verdict on a level: counting first, and then the exact search and the bots.

use gridwright_rules::blocks::{Blocks, Move, Puzzle, State};
use gridwright_rules::{Code, Genre, Outcome, Problem};

use super::counting::impossible_goal;
use super::exact::{Exact, SHORT_HORIZON};
use super::line::keys;
use super::state_space::StateSpace;
use super::timing::{is_timeless, needs_time};
use super::{beam, bots, queues};
use crate::budget::Budget;
use crate::{Limit, Solution, Solve, Verdict};

/// How many seeds the bots try.
const BOT_GAMES: u64 = 30;
/// How far a beam goes into the queue.
const BEAM_PIECES: usize = 200;

impl Solve for Blocks {
    fn search(
        puzzle: &Puzzle,
        seed: u64,
        budget: &Budget<'_>,
        _: &mut Vec<Problem>,
    ) -> Verdict<Move> {
        let (opening, goals) = (Self::start(puzzle, seed), puzzle.draft().goals);
        if goals.is_empty() {
            return Verdict::Endless { seed };
        }
        if Self::outcome(puzzle, &opening) == Outcome::Won {
            return Verdict::Solvable(Solution { moves: Vec::new(), seed, is_shortest: false });
        }
        if let Some(reason) = impossible_goal(puzzle, puzzle.queue().length()) {
            return Verdict::Unsolvable(reason);
        }
        let exact = Exact::new(puzzle);
        let is_short = exact.as_ref().is_some_and(|exact| {
            exact.is_tiled() || exact.horizon <= SHORT_HORIZON || goals.perfect_clear.is_some()
        });
        let by_bot = || {
            bots::witness(
                puzzle,
                (0..BOT_GAMES).map(|game| seed.wrapping_add(game)),
                &mut budget.meter(),
            )
        };
        let by_search = || match &exact {
            Some(exact) => exact_verdict(puzzle, exact, seed, budget),
            None if goals.has_spins() && !needs_time(puzzle) => {
                beam_verdict(puzzle, &opening, seed, budget)
            }
            None => Verdict::Unknown(Limit::Games),
        };
        let methods: [&dyn Fn() -> Verdict<Move>; 2] = if is_short && is_timeless(puzzle) {
            [&by_search, &by_bot]
        } else {
            [&by_bot, &by_search]
        };
        match methods[0]() {
            Verdict::Unknown(Limit::Games) => methods[1](),
            verdict => verdict,
        }
    }
}

/// For spins that no bot has managed to build, in a queue that is too long for the exact search.
fn beam_verdict(puzzle: &Puzzle, opening: &State, seed: u64, budget: &Budget<'_>) -> Verdict<Move> {
    let queue = Vec::from_iter(puzzle.queue().pieces(seed).take(BEAM_PIECES + 1));
    match beam::quick_win(
        &StateSpace::new(puzzle, opening, &queue, BEAM_PIECES),
        &mut budget.meter(),
    ) {
        Ok(Some(line)) => Verdict::Solvable(Solution {
            moves: keys(puzzle, seed, &line),
            seed,
            is_shortest: false,
        }),
        Ok(None) => Verdict::Unknown(Limit::Games),
        Err(limit) => Verdict::Unknown(limit),
    }
}

fn exact_verdict(
    puzzle: &Puzzle,
    exact: &Exact<'_>,
    seed: u64,
    budget: &Budget<'_>,
) -> Verdict<Move> {
    let ways = puzzle.queue().ways(exact.horizon);
    // The given seed is searched first and alone, so that it is the seed reported if it can be won.
    let mut results = exact.search_seeds(seed, 1, true, budget);
    if results.win.is_none() && results.limit.is_none() && ways != Some(1) {
        results = exact.search_seeds(0, ways.unwrap_or(queues::MOST_QUEUES), true, budget);
    }
    match (results.win, results.limit, ways) {
        (Some((seed, line)), ..) => Verdict::Solvable(Solution {
            moves: keys(puzzle, seed, &line),
            seed,
            is_shortest: false,
        }),
        (_, None, Some(ways)) if is_timeless(puzzle) => {
            let queues =
                if ways == 1 { "the queue".into() } else { format!("any of the {ways} queues") };
            Verdict::Unsolvable(Problem::new(
                Code::Exhausted,
                format!("no placements of {queues} reach the goal"),
            ))
        }
        (_, limit, _) => Verdict::Unknown(limit.unwrap_or(Limit::Games)),
    }
}
