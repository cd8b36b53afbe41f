//! What a genre supplies to a check.

use std::time::Instant;

use gridwright_formats::{Level, Survey};
use gridwright_rules::{Game, with_draft};
use gridwright_solver::{Bot, Control, Limit, Solve, Verdict, solve};

use crate::formula::{BY_DIFFICULTY, Formula};
use crate::guess::Guess;
use crate::policy::shortcuts::{self, Shortcut};
use crate::policy::{PolicyCheck, figures};
use crate::settings::repeatable;
use crate::{Estimate, Playtest, Report, Settings, Solution};

/// How many games the skilled bot plays to estimate a difficulty.
const DIFFICULTY_GAMES: u64 = 200;

/// With the defaults, a genre's levels get verdicts, problems and solutions, and no further figures.
pub(crate) trait Checked: Solve {
    /// Whether levels that are won show that their legend is right.
    const TESTS_LEGENDS: bool = false;

    /// Whether [`Self::refine`] can prove that no win is shorter.
    const PROVES_SHORTEST: bool = false;

    /// Whether two games whose boards have the same text are in the same position.
    const ROWS_TELL_ALL: bool = false;

    /// What predicts how people fare. With `None`, a mix of the genre's bots does.
    const FORMULA: Option<&'static Formula> = Some(&BY_DIFFICULTY);

    /// How many games each bot plays for such a prediction.
    const PREDICTION_GAMES: u64 = 1000;

    /// The level's figure for each of the formula's terms, and whether the level is larger than they are good for.
    fn formula_figures(
        draft: &Self::Draft,
        _solution: Option<&str>,
        control: &Control,
    ) -> Option<(Vec<f64>, bool)> {
        Some((vec![Self::exact_difficulty(draft, control)?], false))
    }

    /// Whether a level has to be thought through, which the bots don't do.
    fn is_puzzle(puzzle: &Self::Puzzle) -> bool {
        !Self::has_chance(puzzle)
    }

    /// The share of such a puzzle's games that can be won at all.
    fn winnable_share(_: &Self::Puzzle, _: &Control) -> f64 {
        1.0
    }

    /// Whether a game in progress can no longer be won, if a short search proves it either way.
    fn is_lost(_: &Game<Self>, _: &Control) -> Option<bool> {
        None
    }

    /// Words for a game's last move, which can follow "lost by".
    fn last_move(game: &Game<Self>) -> String {
        format!(
            "move {} ({})",
            game.moves().len(),
            game.moves().last().map(ToString::to_string).unwrap_or_default()
        )
    }

    /// Moves that win, with what the genre counts in them.
    fn solution(moves: &[Self::Move], is_stored: bool) -> Solution {
        Solution::of::<Self>(moves, is_stored)
    }

    /// The columns and rows that a player sees.
    fn size(draft: &Self::Draft) -> [u32; 2] {
        [Self::board(draft).width(), Self::board(draft).height()].map(Into::into)
    }

    /// Improves on the verdict or the solution, in a check that began at `started`.
    fn refine(_: &Self::Puzzle, _: &Settings, _started: Instant, _: &Control, _: &mut Report) {}

    /// Adds to a report that has its verdict. There is a puzzle unless the level is invalid.
    fn complete(_: &Self::Draft, _: Option<&Self::Puzzle>, _: &mut Report) {}

    /// Words for the fields of a report that only this genre fills in. Any report may be given.
    fn details(_: &Report) -> Vec<String> {
        Vec::new()
    }

    /// The same fields as JSON, with their keys.
    fn json_figures(_: &Report) -> Vec<(&'static str, serde_json::Value)> {
        Vec::new()
    }

    /// The genre's own figures for a table of levels, each with its column's heading.
    fn table_figures(_: &Self::Draft, _: &Report) -> Vec<(&'static str, Option<f64>)> {
        Vec::new()
    }

    /// A playtest with no games yet, if the level is valid and the genre has bots.
    fn playtest(_: &Self::Draft, _: Bot, _first_seed: u64) -> Option<Playtest> {
        None
    }

    /// The difficulty, where the genre can compute it without a bot's games.
    fn exact_difficulty(_: &Self::Draft, _: &Control) -> Option<f64> {
        None
    }

    /// The exact difficulty if there is one, and otherwise that which a bot's games show.
    fn estimate_difficulty(
        draft: &Self::Draft,
        control: &Control,
    ) -> Result<Option<Estimate>, Limit> {
        let control = &control.part();
        let estimate = Self::exact_difficulty(draft, control).map(Estimate::exact).or_else(|| {
            let mut playtest = Self::playtest(draft, Bot::Skilled, 0)?;
            playtest.play(DIFFICULTY_GAMES, control);
            let (wins, scale) = (playtest.wins(), |rate: f64| 10.0 * (1.0 - rate));
            let [low, high] = wins.interval();
            (wins.total > 0)
                .then(|| Estimate { value: scale(wins.rate()), interval: [high, low].map(scale) })
        });
        control.reached().map_or(Ok(estimate), Err)
    }

    /// Looks in the game of `seed` for a win that is shorter than the `intended` one.
    fn shortcut(_: &Self::Draft, _intended: &Solution, _seed: u64, _: &Control) -> Shortcut {
        Shortcut::Undecided
    }

    /// Applies the policy's demands on the difficulty and on the lengths of solutions.
    fn apply_solution_demands(draft: &Self::Draft, check: &mut PolicyCheck<'_>) {
        figures::difficulty(check, |control| Self::estimate_difficulty(draft, control));
        let shortcut = |check: &mut PolicyCheck<'_>, known: &Solution| {
            Self::shortcut(draft, known, check.report.seed.unwrap_or(0), &check.control)
        };
        if shortcuts::is_to_be_stored(check) {
            shortcuts::take_all(check, shortcut);
        }
        if let Some(intended) = shortcuts::intended(check) {
            let found = shortcut(check, &intended);
            shortcuts::report(check, &intended, found);
        }
    }

    /// Whether the draft itself makes demands, beside those of the policy.
    fn has_own_demands(_: &Self::Draft) -> bool {
        false
    }

    /// Applies the demands that only this genre has. They come last, and may use all the time left.
    fn apply_own_demands(_: &Self::Draft, _: &mut PolicyCheck<'_>) {}

    /// The legends under which a game's files could hold levels of this genre, the likeliest first.
    fn guess_legends(_: &Survey, _: &Control) -> Vec<Guess> {
        Vec::new()
    }
}

/// What a search of a small, fixed effort proves of a puzzle.
pub(crate) fn is_unsolvable<G: Solve>(puzzle: &G::Puzzle, control: &Control) -> Option<bool> {
    match solve::<G>(puzzle, 0, &repeatable(20_000), control).ok()?.verdict {
        Verdict::Solvable(_) => Some(false),
        Verdict::Unsolvable(_) => Some(true),
        _ => None,
    }
}

impl Playtest {
    /// A playtest with no games yet, which will start at `seed`. There is none for an invalid level,
    /// or for a genre without bots.
    pub fn new(level: &Level, bot: Bot, seed: u64) -> Option<Self> {
        with_draft!(level.any_draft()?, |own: G| G::playtest(own, bot, seed))
    }
}
