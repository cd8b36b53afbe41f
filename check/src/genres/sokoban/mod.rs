//! Sokoban's side of a check: shorter solutions, and bounds on the fewest pushes.

mod formula;
mod legend;
mod moves;
mod pushes;

use std::time::Instant;

use gridwright_formats::Survey;
use gridwright_rules::sokoban::{self, Sokoban, Tile};
use gridwright_rules::{Code, Game, Genre, Problem};
use gridwright_solver::sokoban::{hardness, measure, shorten};
use gridwright_solver::{Control, Metric};

use crate::checked::{Checked, is_unsolvable};
use crate::formula::Formula;
use crate::guess::Guess;
use crate::policy::PolicyCheck;
use crate::settings::repeatable;
use crate::{Report, Settings, Shortening, Solution};

/// The effort of a repeatable shortening, in nodes times cells, since a node of a larger board takes longer.
const REPEATABLE_EFFORT: u64 = 20_000_000;

fn shortening_effort(puzzle: &sokoban::Puzzle) -> u64 {
    REPEATABLE_EFFORT
        / (u64::from(puzzle.area().width()) * u64::from(puzzle.area().height())).max(100)
}

impl Checked for Sokoban {
    const TESTS_LEGENDS: bool = true;
    const PROVES_SHORTEST: bool = true;
    const ROWS_TELL_ALL: bool = true;
    const FORMULA: Option<&'static Formula> = Some(&formula::FORMULA);

    fn formula_figures(
        board: &Self::Draft,
        solution: Option<&str>,
        control: &Control,
    ) -> Option<(Vec<f64>, bool)> {
        let mut game = Game::<Self>::new(Self::validate(board).puzzle?, 0);
        let known =
            solution.filter(|text| game.play_text(text).is_ok()).map_or(&[][..], |_| game.moves());
        let found = hardness(game.puzzle(), known, control)?;
        Some((formula::figures(&found), !found.is_complete))
    }

    fn is_lost(game: &Game<Self>, control: &Control) -> Option<bool> {
        is_unsolvable::<Self>(&game.state().to_puzzle(), control)
    }

    fn last_move(game: &Game<Self>) -> String {
        let way = game.moves().last().map(|step| format!("{:?}", step.direction).to_lowercase());
        format!("pushing the box at {} {}", game.state().player(), way.unwrap_or_default())
    }

    fn table_figures(board: &Self::Draft, report: &Report) -> Vec<(&'static str, Option<f64>)> {
        let measure = |index: usize| report.measures.map(|all| all[index] as f64);
        vec![
            ("Pushes", report.fewest_pushes.map(|[_, best]| best as f64)),
            ("Boxes", Some(board.find(|tile| tile.has_box()).len() as f64)),
            ("Box lines", measure(0)),
            ("Box changes", measure(1)),
            ("Search effort", measure(2)),
        ]
    }

    fn guess_legends(survey: &Survey, control: &Control) -> Vec<Guess> {
        legend::guesses(survey, control)
    }

    fn apply_own_demands(board: &Self::Draft, check: &mut PolicyCheck<'_>) {
        moves::apply_demand(board, check);
    }

    fn solution(moves: &[sokoban::Move], is_stored: bool) -> Solution {
        let pushes = Some(moves.iter().filter(|step| step.push).count());
        Solution { pushes, ..Solution::of::<Self>(moves, is_stored) }
    }

    fn exact_difficulty(board: &Self::Draft, control: &Control) -> Option<f64> {
        Some(measure(&Self::validate(board).puzzle?, &[], control).ok()?.difficulty())
    }

    fn apply_solution_demands(board: &Self::Draft, check: &mut PolicyCheck<'_>) {
        pushes::apply_demands(board, check);
    }

    fn refine(
        puzzle: &sokoban::Puzzle,
        settings: &Settings,
        started: Instant,
        control: &Control,
        report: &mut Report,
    ) {
        let Some(solution) = &mut report.solution else { return };
        let mut limits = settings.limits_left(started, report.nodes);
        let metric = match settings.shortening {
            Shortening::For(time) if !solution.is_stored && !time.is_zero() => {
                limits.time = Some(limits.time.map_or(time, |left| left.min(time)));
                Metric::Pushes
            }
            Shortening::Repeatable if !solution.is_stored => {
                limits = repeatable(shortening_effort(puzzle));
                Metric::Pushes
            }
            Shortening::Optimal(metric) => metric,
            _ => return,
        };
        let moves = Self::parse_moves(&solution.text).unwrap_or_default();
        match shorten(puzzle, &moves, metric, &limits, control) {
            Ok(shortened) => {
                *solution = Self::solution(
                    &shortened.moves,
                    solution.is_stored && shortened.moves == moves,
                );
                solution.optimal = shortened.is_optimal.then_some(metric);
                report.nodes += shortened.nodes;
            }
            Err(fault) => report.problems.push(Problem::new(Code::SolverFault, fault.to_string())),
        }
    }

    fn complete(board: &Self::Draft, _: Option<&sokoban::Puzzle>, report: &mut Report) {
        report.fewest_pushes = report.solution.as_ref().and_then(|solution| {
            let is_fewest = solution.optimal == Some(Metric::Pushes);
            solution
                .pushes
                .map(|pushes| [if is_fewest { pushes } else { pushes::lower_bound(board) }, pushes])
        });
        if report.solution.as_ref().is_some_and(|solution| solution.pushes == Some(1)) {
            let problem = Problem::new(Code::Trivial, "one push wins the level");
            report.problems.push(problem.at(board.find(|&tile| tile == Tile::Box)));
        }
    }
}
