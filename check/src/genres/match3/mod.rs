//! Match-3's side of a check: opening moves, how boards behave, and bots' games.

mod legend;

use std::any::Any;
use std::time::Instant;

use gridwright_formats::Survey;
use gridwright_rules::match3::{self, Match3};
use gridwright_rules::{Code, Genre, counted};
use gridwright_solver::match3::{opening_moves, survey, unfair_seeds};
use gridwright_solver::{self as solver, Bot, Control, Limit, Share};
use serde_json::{Value, json};

use crate::checked::Checked;
use crate::formula::Formula;
use crate::guess::Guess;
use crate::playtest::BotGames;
use crate::policy::PolicyCheck;
use crate::policy::shortcuts::{SHORTCUT_NODES, Shortcut};
use crate::settings::repeatable;
use crate::{Playtest, Report, Settings, Solution};

/// The effort that stands for a difficulty of 10.
const PUZZLE_NODES: u64 = 100_000;

impl Checked for Match3 {
    const FORMULA: Option<&'static Formula> = None;

    /// For a level without chance: a difficulty from the search's effort, on the scale of other puzzles'.
    fn formula_figures(
        draft: &match3::Draft,
        _: Option<&str>,
        control: &Control,
    ) -> Option<(Vec<f64>, bool)> {
        let puzzle = Self::validate(draft).puzzle?;
        let answer = solver::solve::<Self>(&puzzle, 0, &repeatable(PUZZLE_NODES), control).ok()?;
        matches!(answer.verdict, solver::Verdict::Solvable(_))
            .then(|| (vec![2.0 * (answer.nodes.max(1) as f64).log10()], false))
    }

    fn table_figures(draft: &match3::Draft, report: &Report) -> Vec<(&'static str, Option<f64>)> {
        // The difficulty is ten times the share of games that the skilled bot loses.
        let wins = report.difficulty.map(|estimate| 100.0 - 10.0 * estimate.value);
        vec![
            ("Win rate %", wins),
            ("Target %", draft.target_win_rate.map(f64::from)),
            ("Move limit", draft.move_limit.map(|limit| limit.get().into())),
            ("Colours", Some(draft.color_count().get().into())),
        ]
    }

    fn guess_legends(survey: &Survey, _: &Control) -> Vec<Guess> {
        Vec::from_iter(legend::guess(survey))
    }

    fn shortcut(
        draft: &match3::Draft,
        intended: &Solution,
        seed: u64,
        control: &Control,
    ) -> Shortcut {
        let Some(puzzle) = Self::validate(draft).puzzle else { return Shortcut::Undecided };
        let limits = repeatable(SHORTCUT_NODES);
        let found = solver::match3::shorter_win(&puzzle, seed, intended.moves, &limits, control);
        Shortcut::of(found, |moves| Solution::of::<Self>(moves, false))
    }

    fn refine(
        puzzle: &match3::Puzzle,
        settings: &Settings,
        started: Instant,
        control: &Control,
        report: &mut Report,
    ) {
        if !Self::has_chance(puzzle) {
            return;
        }
        match survey(puzzle, &settings.limits_after(started.elapsed()), control) {
            Ok(mut survey) => {
                if !settings.is_brief && report.solution.is_some() {
                    let limits = settings.limits_after(started.elapsed());
                    report.cut_short = survey.count_wins(puzzle, &limits, control).err();
                }
                report.problems.append(&mut survey.problems);
                report.survey = Some(survey);
            }
            Err(limit) => report.cut_short = Some(limit),
        }
    }

    fn complete(draft: &match3::Draft, puzzle: Option<&match3::Puzzle>, report: &mut Report) {
        let is_painted = draft.board.iter().all(|(_, &tile)| tile != match3::Tile::Random);
        let is_board = report.problems.iter().all(|problem| problem.code != Code::BadBoard);
        if is_painted && is_board {
            let as_painted = || draft.rules.legal_moves(&draft.unfolded().painted()).collect();
            let moves = puzzle.and_then(opening_moves).unwrap_or_else(as_painted);
            report.available_moves = Some(moves.iter().map(ToString::to_string).collect());
        }
    }

    fn playtest(draft: &match3::Draft, bot: Bot, first_seed: u64) -> Option<Playtest> {
        let puzzle = Self::validate(draft).puzzle?;
        let figures = solver::match3::Playtest::new(&puzzle, bot, first_seed);
        Some(Playtest(Box::new(Games { puzzle, figures })))
    }

    fn has_own_demands(draft: &match3::Draft) -> bool {
        !draft.fair_seeds.is_empty()
    }

    fn apply_own_demands(draft: &match3::Draft, check: &mut PolicyCheck<'_>) {
        let is_open = Self::has_own_demands(draft) && check.report.solution.is_some();
        let Some(puzzle) = is_open.then(|| Self::validate(draft).puzzle).flatten() else { return };
        match unfair_seeds(&puzzle, &check.control) {
            Some(warnings) => check.problems.extend(warnings),
            None => check.undecided(&["fair_seeds"], Limit::Time.explanation()),
        }
    }

    fn details(report: &Report) -> Vec<String> {
        let moves =
            report.available_moves.as_ref().map(|moves| counted(moves.len(), "opening move"));
        let deals = report.survey.as_ref().and_then(|survey| {
            let dead = survey.dead_deals.rate() * 100.0;
            Some(format!(
                "{:.1} opening moves on average, {dead:.0}% of deals dead",
                survey.mean_opening_moves()?
            ))
        });
        moves.into_iter().chain(deals).collect()
    }

    fn json_figures(report: &Report) -> Vec<(&'static str, Value)> {
        let moves = report.available_moves.clone().map(|moves| ("available_moves", moves.into()));
        let deals = report.survey.as_ref().map(|survey| {
            json!({
                "count": survey.opening_moves.len(),
                "mean_moves": survey.mean_opening_moves(),
                "fewest_moves": survey.opening_moves.iter().min(),
                "most_moves": survey.opening_moves.iter().max(),
                "dead_deal_rate": survey.dead_deals.rate(),
                "dead_board_rate": survey.dead_boards.rate(),
                "skilled_games": survey.wins.total,
                "skilled_wins": survey.wins.count,
            })
        });
        moves.into_iter().chain(deals.map(|deals| ("deals", deals))).collect()
    }
}

#[derive(Clone, Debug)]
struct Games {
    puzzle: match3::Puzzle,
    figures: solver::match3::Playtest,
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
        !self.figures.goals_left.is_empty()
    }

    fn wins(&self) -> Share {
        self.figures.wins()
    }

    fn shuffles(&self) -> Option<u64> {
        Some(self.figures.shuffles)
    }

    fn curve(&self) -> (&'static str, Value) {
        let limits = 0..self.figures.moves_to_win.len() as u32;
        ("win_rate_by_limit", limits.map(|limit| self.figures.wins_within(limit).rate()).collect())
    }

    fn figures(&self) -> &dyn Any {
        &self.figures
    }
}
