//! The side of a check that belongs to falling blocks: pieces, queues and bots' games.

mod legend;
mod previews;
mod queues;

use std::any::Any;
use std::time::Instant;

use gridwright_formats::Survey;
use gridwright_rules::blocks::{self, Blocks, Move};
use gridwright_rules::{Code, Game, Genre, Problem};
use gridwright_solver::blocks::{Previewed, Profile, Queues, difficulty};
use gridwright_solver::{self as solver, Bot, Control, Share};
use serde_json::{Value, json};

use crate::checked::Checked;
use crate::formula::Formula;
use crate::guess::Guess;
use crate::playtest::BotGames;
use crate::policy::PolicyCheck;
use crate::policy::shortcuts::{SHORTCUT_NODES, Shortcut};
use crate::settings::repeatable;
use crate::{Playtest, Report, Settings, Solution, Verdict};

/// How many positions may be expanded to find a queue that can be won, for the difficulty.
const QUEUE_NODES: u64 = 1_000_000;

fn pieces_placed(puzzle: &blocks::Puzzle, seed: u64, moves: &str) -> Option<usize> {
    let mut game = Game::<Blocks>::new(puzzle.clone(), seed);
    game.play_text(moves).ok().map(|()| game.state().counts().pieces as usize)
}

/// Keys take no time by the rules, so a level with a time limit can be solvable and still too fast for anyone.
fn too_fast(puzzle: &blocks::Puzzle, win: &Solution) -> Option<Problem> {
    let (limit, expert) = (puzzle.draft().goals.seconds?.get(), Profile::of(Bot::Expert));
    let moves = Blocks::parse_moves(&win.text).ok()?;
    let keys = moves.iter().filter(|key| !matches!(key, Move::Wait(_) | Move::Drop)).count();
    let needed = (win.pieces? as f64 * f64::from(expert.reaction)
        + keys as f64 * f64::from(expert.key_interval))
        / 1e3;
    let message = format!(
        "the win's keys would take the expert bot {needed:.1} s, and the level allows {limit} s"
    );
    (needed > limit).then(|| Problem::new(Code::TooFast, message).about("goals"))
}

impl Checked for Blocks {
    const FORMULA: Option<&'static Formula> = None;
    const PREDICTION_GAMES: u64 = 200;

    fn is_puzzle(puzzle: &blocks::Puzzle) -> bool {
        puzzle.draft().is_puzzle()
    }

    fn winnable_share(puzzle: &blocks::Puzzle, control: &Control) -> f64 {
        let limits = repeatable(QUEUE_NODES);
        let queues =
            Self::has_chance(puzzle).then(|| Queues::count(puzzle, &limits, control)).flatten();
        // Where only a sample of the queues could be counted, the longer search has no hope.
        let counted = queues.as_ref().filter(|own| !own.is_sample);
        let previewed =
            counted.and_then(|own| Previewed::count(puzzle, Some(own), &limits, control));
        previewed.map(|own| own.bounds()[1]).or(queues.map(|own| own.share.rate())).unwrap_or(1.0)
    }

    fn is_lost(game: &Game<Self>, _: &Control) -> Option<bool> {
        solver::blocks::is_open(game.puzzle(), game.state()).map(|is_open| !is_open)
    }

    fn last_move(game: &Game<Self>) -> String {
        let locked = game.events().iter().rev().find_map(|event| match event {
            blocks::Event::Locked(at) => Some(*at),
            _ => None,
        });
        locked.map_or_else(
            || format!("move {}", game.moves().len()),
            |at| format!("locking the {} in column {}", at.piece.letter(), at.x),
        )
    }

    fn table_figures(_: &blocks::Draft, report: &Report) -> Vec<(&'static str, Option<f64>)> {
        vec![
            ("Pieces", report.solution.as_ref().and_then(|solution| Some(solution.pieces? as f64))),
            ("Solvable queues %", report.queues.as_ref().map(|queues| 100.0 * queues.share.rate())),
            (
                "With previews %",
                report
                    .previewed
                    .filter(|own| own.undecided == 0)
                    .map(|own| 100.0 * own.share.rate()),
            ),
        ]
    }

    fn guess_legends(survey: &Survey, _: &Control) -> Vec<Guess> {
        Vec::from_iter(legend::guess(survey))
    }

    fn size(draft: &blocks::Draft) -> [u32; 2] {
        [draft.board.width().into(), draft.visible_rows()]
    }

    fn shortcut(
        draft: &blocks::Draft,
        intended: &Solution,
        seed: u64,
        control: &Control,
    ) -> Shortcut {
        let Some((puzzle, pieces)) = Self::validate(draft).puzzle.zip(intended.pieces) else {
            return Shortcut::Undecided;
        };
        let limits = repeatable(SHORTCUT_NODES);
        let found = solver::blocks::shorter_win(&puzzle, seed, pieces, &limits, control);
        Shortcut::of(found, |moves| {
            let solution = Solution::of::<Self>(moves, false);
            Solution { pieces: pieces_placed(&puzzle, seed, &solution.text), ..solution }
        })
    }

    fn refine(puzzle: &blocks::Puzzle, _: &Settings, _: Instant, _: &Control, report: &mut Report) {
        if let Some(solution) = &mut report.solution {
            solution.pieces = pieces_placed(puzzle, report.seed.unwrap_or(0), &solution.text);
            report.problems.extend(too_fast(puzzle, solution));
        }
        report.queues = match report.verdict {
            Verdict::Unsolvable => Queues::all(puzzle, false),
            Verdict::Solvable if puzzle.queue().is_fixed() => Queues::all(puzzle, true),
            _ => None,
        };
    }

    fn playtest(draft: &blocks::Draft, bot: Bot, first_seed: u64) -> Option<Playtest> {
        let puzzle = Self::validate(draft).puzzle?;
        let figures = solver::blocks::Playtest::new(&puzzle, bot, first_seed);
        Some(Playtest(Box::new(Games { puzzle, figures })))
    }

    /// The difficulty of the first queue that a search on one thread wins.
    fn exact_difficulty(draft: &blocks::Draft, control: &Control) -> Option<f64> {
        let puzzle = &Self::validate(draft).puzzle?;
        let first = difficulty(puzzle, 0, control)?;
        let answer = Self::has_chance(puzzle)
            .then(|| solver::solve::<Self>(puzzle, 0, &repeatable(QUEUE_NODES), control).ok());
        match answer.flatten().map(|answer| answer.verdict) {
            Some(solver::Verdict::Solvable(found)) if found.seed != 0 => {
                difficulty(puzzle, found.seed, control)
            }
            _ => Some(first),
        }
    }

    fn apply_own_demands(draft: &blocks::Draft, check: &mut PolicyCheck<'_>) {
        queues::apply_demand(draft, check);
        previews::apply_demand(draft, check);
    }

    fn details(report: &Report) -> Vec<String> {
        let queues = report.queues.iter().filter(|queues| queues.share.total > 1);
        let previewed =
            report.previewed.iter().filter(|own| own.hides_pieces && own.bounds()[1] > 0.0);
        queues.map(ToString::to_string).chain(previewed.map(ToString::to_string)).collect()
    }

    fn json_figures(report: &Report) -> Vec<(&'static str, Value)> {
        let Some(queues) = &report.queues else { return Vec::new() };
        let mut counts = json!({ "solved": queues.share.count, "total": queues.share.total });
        if queues.is_sample {
            counts["sample"] = true.into();
        }
        let previewed = report.previewed.map(|own| {
            ("queues_with_previews", json!({ "solved": own.share.count, "undecided": own.undecided, "total": own.share.total }))
        });
        [("queues", counts), ("unsolved_queues", queues.unsolved.clone().into())]
            .into_iter()
            .chain(previewed)
            .collect()
    }
}

#[derive(Clone, Debug)]
struct Games {
    puzzle: blocks::Puzzle,
    figures: solver::blocks::Playtest,
}

impl BotGames for Games {
    fn cloned(&self) -> Playtest {
        Playtest(Box::new(self.clone()))
    }

    fn bot(&self) -> Bot {
        self.figures.bot
    }

    fn play(&mut self, games: u64, control: &Control) {
        self.figures.play(&self.puzzle, games, control);
    }

    fn has_goals(&self) -> bool {
        !self.puzzle.draft().goals.is_empty()
    }

    fn wins(&self) -> Share {
        self.figures.wins
    }

    fn curve(&self) -> (&'static str, Value) {
        ("survival", json!(self.figures.survival()))
    }

    fn figures(&self) -> &dyn Any {
        &self.figures
    }
}
