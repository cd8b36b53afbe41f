//! A scripted level's side of a check: the fewest moves, and the rules that a win must use.

use std::time::Instant;

use gridwright_formats::Demand;
use gridwright_rules::script::{Draft, Puzzle, Script};
use gridwright_rules::{Code, Game, Genre, Problem, counted};
use gridwright_solver::script::{Effort, avoiding, shorter};
use gridwright_solver::{Control, Limits, Metric, Shorter, Verdict};

use crate::checked::{Checked, is_unsolvable};
use crate::policy::PolicyCheck;
use crate::policy::shortcuts::{MOST_SHOWN, SHORTCUT_NODES, Shortcut};
use crate::settings::repeatable;
use crate::{Report, Settings, Shortening, Solution};

/// The node limit of a shortening that must end alike on every machine.
const REPEATABLE_NODES: u64 = 200_000;

/// For a search that only its handle stops.
fn unlimited() -> Limits {
    let mut limits = Limits::default();
    limits.time = None;
    limits
}

impl Checked for Script {
    const PROVES_SHORTEST: bool = true;

    fn is_lost(game: &Game<Self>, control: &Control) -> Option<bool> {
        (!Self::has_chance(game.puzzle()))
            .then(|| is_unsolvable::<Self>(&Puzzle::resumed(game.state()), control))?
    }

    fn refine(
        puzzle: &Puzzle,
        settings: &Settings,
        started: Instant,
        control: &Control,
        report: &mut Report,
    ) {
        let mut limits = settings.limits_left(started, report.nodes);
        let Some(solution) = report.solution.as_mut().filter(|own| own.optimal.is_none()) else {
            return;
        };
        match settings.shortening {
            Shortening::For(time) if !solution.is_stored && !time.is_zero() => {
                limits.time = Some(limits.time.map_or(time, |left| left.min(time)))
            }
            Shortening::Repeatable if !solution.is_stored => limits = repeatable(REPEATABLE_NODES),
            Shortening::Optimal(_) => {}
            _ => return,
        }
        match shorter(puzzle, report.seed.unwrap_or(0), solution.moves, &limits, control) {
            Ok((found, is_proved)) => {
                if let Shorter::Win(moves) = found {
                    *solution = Self::solution(&moves, false);
                }
                solution.optimal = is_proved.then_some(Metric::Moves);
            }
            Err(fault) => report.problems.push(Problem::new(Code::SolverFault, fault.to_string())),
        }
    }

    fn complete(_: &Draft, puzzle: Option<&Puzzle>, report: &mut Report) {
        let moves =
            report.solution.as_ref().and_then(|solution| Self::parse_moves(&solution.text).ok());
        report.rules_used = puzzle
            .zip(moves)
            .map(|(puzzle, moves)| puzzle.rules_used(report.seed.unwrap_or(0), &moves));
    }

    fn json_figures(report: &Report) -> Vec<(&'static str, serde_json::Value)> {
        Vec::from_iter(report.rules_used.clone().map(|topics| ("rules_used", topics.into())))
    }

    fn exact_difficulty(draft: &Draft, control: &Control) -> Option<f64> {
        Effort::of(&Self::validate(draft).puzzle?, control).map(Effort::difficulty)
    }

    fn shortcut(draft: &Draft, intended: &Solution, seed: u64, control: &Control) -> Shortcut {
        let Some(puzzle) = Self::validate(draft).puzzle else { return Shortcut::Undecided };
        let mut limits = unlimited();
        limits.nodes = Some(10 * SHORTCUT_NODES);
        let found = shorter(&puzzle, seed, intended.moves, &limits, control);
        Shortcut::of(found.map(|(found, _)| found), |moves| Self::solution(moves, false))
    }

    fn has_own_demands(draft: &Draft) -> bool {
        !draft.needs.is_empty()
    }

    fn apply_own_demands(draft: &Draft, check: &mut PolicyCheck<'_>) {
        let is_asked = Self::has_own_demands(draft) || check.has_any(&[Demand::MaxMoves]);
        let is_open = is_asked && check.report.verdict != crate::Verdict::Unsolvable;
        let Some(puzzle) = is_open.then(|| Self::validate(draft).puzzle).flatten() else { return };
        draft.needs.iter().for_each(|topic| apply_need(&puzzle, topic, check));
        apply_move_limit(&puzzle, check);
    }
}

fn apply_need(puzzle: &Puzzle, topic: &str, check: &mut PolicyCheck<'_>) {
    let Some(lines) = puzzle.rules().lines_about(topic) else { return };
    let name = if topic.parse::<usize>().is_ok() {
        format!("the rule on line {topic}")
    } else {
        format!("{topic:?}")
    };
    match avoiding(puzzle, check.report.seed.unwrap_or(0), &lines, &unlimited(), &check.control)
        .map(|answer| answer.verdict)
    {
        Ok(Verdict::Solvable(found)) => {
            let shown = Some(format!(": {}", Script::write_moves(&found.moves)))
                .filter(|text| text.len() <= MOST_SHOWN);
            let message = format!(
                "the level needs {name}, but is won without it in {}{}",
                counted(found.moves.len(), "move"),
                shown.unwrap_or_default()
            );
            check.problems.push(Problem::new(Code::NotNeeded, message).about("needs"));
        }
        Ok(Verdict::Unknown(limit)) => check.undecided(
            &["needs"],
            &format!("no win without {name} was found, but {}", limit.explanation()),
        ),
        Ok(_) => {}
        Err(fault) => check.problems.push(Problem::new(Code::SolverFault, fault.to_string())),
    }
}

fn apply_move_limit(puzzle: &Puzzle, check: &mut PolicyCheck<'_>) {
    let known = check.report.solution.as_ref().map_or(f64::MAX, |own| own.moves as f64);
    let Some(&most) = check.policy.bounds.get(&Demand::MaxMoves).filter(|&&most| known > most)
    else {
        return;
    };
    match shorter(
        puzzle,
        check.report.seed.unwrap_or(0),
        (most as usize).saturating_add(1),
        &unlimited(),
        &check.control,
    ) {
        Ok((Shorter::Impossible, _)) => {
            let finding =
                || format!("no win takes fewer than {}", counted(most as usize + 1, "move"));
            check.hold_to_bounds(
                Code::MovesOutOfBounds,
                [None, Some(Demand::MaxMoves)],
                [most + 1.0; 2],
                finding,
            );
        }
        Ok((Shorter::Undecided(limit), _)) => check.cut_short(&[Demand::MaxMoves], limit),
        Ok(_) => {}
        Err(fault) => check.problems.push(Problem::new(Code::SolverFault, fault.to_string())),
    }
}
