//! Falling blocks: which queues can be won, and how long bots survive.

mod advice;
mod bots;
mod clear;
mod exact;
mod features;
mod forward;
mod playtest;
mod queues;
#[cfg(test)]
mod tests;
mod well;

pub use advice::advice;
pub use bots::{Profile, bot_game};
pub use playtest::{Luck, Playtest};
pub use queues::{Queues, difficulty};

use gridwright_rules::blocks::{Advance, Blocks, Loss, Move, Position, Puzzle, Tile};
use gridwright_rules::{Code, Game, Genre, Outcome, Problem, counted};

use self::exact::Exact;
use crate::budget::Budget;
use crate::{Limit, Solution, Solve, Verdict};

/// With more pieces than this, a bot gets the first try.
const SHORT: usize = 12;
const BOT_GAMES: u64 = 30;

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
        if let Some(reason) = impossible_goal(puzzle) {
            return Verdict::Unsolvable(reason);
        }
        let exact = Exact::new(puzzle);
        let is_short = exact.as_ref().is_some_and(|exact| {
            exact.is_tiled() || exact.horizon <= SHORT || goals.perfect_clear.is_some()
        });
        let by_bot = || {
            bots::witness(
                puzzle,
                (0..BOT_GAMES).map(|game| seed.wrapping_add(game)),
                &mut budget.meter(),
            )
        };
        let by_search = || {
            exact
                .as_ref()
                .map_or(Verdict::Unknown(Limit::Games), |exact| settle(puzzle, exact, seed, budget))
        };
        let ways: [&dyn Fn() -> Verdict<Move>; 2] = if is_short && is_timeless(puzzle) {
            [&by_search, &by_bot]
        } else {
            [&by_bot, &by_search]
        };
        match ways[0]() {
            Verdict::Unknown(Limit::Games) => ways[1](),
            verdict => verdict,
        }
    }
}

/// Whether waiting can't help a player.
fn is_timeless(puzzle: &Puzzle) -> bool {
    let draft = puzzle.draft();
    !puzzle.has_rising_garbage()
        && (draft.goals.level.is_none() || matches!(draft.curve.advance, Advance::Lines(_)))
}

fn settle(puzzle: &Puzzle, exact: &Exact<'_>, seed: u64, budget: &Budget<'_>) -> Verdict<Move> {
    let ways = puzzle.queue().ways(exact.horizon);
    // The level's own seed has the first try to itself, so that it is the one reported if it can be.
    let mut tally = exact.tally(seed, 1, true, budget);
    if tally.win.is_none() && tally.limit.is_none() && ways != Some(1) {
        tally = exact.tally(0, ways.unwrap_or(queues::MOST_QUEUES), true, budget);
    }
    match (tally.win, tally.limit, ways) {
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

/// A line that can't be played comes out short, which the replay of every solution reports.
fn keys(puzzle: &Puzzle, seed: u64, line: &[Position]) -> Vec<Move> {
    let mut game = Game::<Blocks>::new(puzzle.clone(), seed);
    let _ =
        line.iter().try_for_each(|&goal| game.play_all(&game.state().keys_to(puzzle, goal)?).ok());
    game.moves().to_vec()
}

/// What counting alone rules out.
fn impossible_goal(puzzle: &Puzzle) -> Option<Problem> {
    let (draft, opening) = (puzzle.draft(), Blocks::start(puzzle, 0));
    let problem =
        |message: String| Some(Problem::new(Code::ImpossibleGoal, message).about("goals"));
    let (rows, width) = (opening.stack().rows(), u64::from(puzzle.width()));
    let cells = rows.iter().flatten().filter(|&&tile| tile != Tile::Empty).count() as u64;
    if let Some(most) = draft.goals.perfect_clear {
        let within = format!("a perfect clear within {}", counted(most.get() as usize, "row"));
        if opening.loss() == Some(Loss::TooHigh) {
            let mut above = draft.board.find(|&tile| tile != Tile::Empty);
            above.retain(|cell| u32::from(draft.board.height() - cell.y) > most.get());
            return problem(format!("the stack is too high for {within}"))
                .map(|problem| problem.at(above));
        }
        // The empty cells of four more rows always come in fours.
        let heights = (rows.len().max(1) as u64
            ..=u64::from(most.get() - opening.counts().painted_lines))
            .take(4);
        let fewest = heights
            .map(|rows| rows * width - cells)
            .find(|empty| empty % 4 == 0)
            .map(|empty| empty as usize / 4);
        match (fewest, puzzle.queue().length()) {
            _ if puzzle.has_rising_garbage() => {}
            (None, _) => {
                return problem(format!("the empty cells don't come in fours, as {within} needs"));
            }
            (Some(fewest), Some(length)) if length < fewest => {
                return problem(format!(
                    "{within} takes {}, and the queue has {length}",
                    counted(fewest, "piece")
                ));
            }
            _ => {}
        }
    }
    let length = puzzle.queue().length()? as u64;
    let lines = (cells + 4 * length) / width;
    match (draft.goals.survive, draft.goals.lines) {
        (Some(goal), _) if u64::from(goal.get()) > length => {
            problem(format!("the goal is {goal} pieces, and the queue has {length}"))
        }
        (_, Some(goal)) if u64::from(goal.get()) > lines && !puzzle.has_rising_garbage() => {
            problem(format!(
                "the board and the queue have cells for only {}",
                counted(lines as usize, "line")
            ))
        }
        _ => None,
    }
}

/// What a search has found out about a batch of queues.
struct Findings {
    solved: Vec<bool>,
    /// One queue, and placements that win it.
    win: Option<(usize, Vec<Position>)>,
    is_one_enough: bool,
}

impl Findings {
    fn new(queues: usize, is_one_enough: bool) -> Self {
        Self { solved: vec![false; queues], win: None, is_one_enough }
    }

    fn solve(&mut self, queue: usize, line: impl FnOnce() -> Vec<Position>) {
        self.solved[queue] = true;
        self.win.get_or_insert_with(|| (queue, line()));
    }

    fn is_enough(&self) -> bool {
        self.is_one_enough && self.win.is_some()
    }
}
