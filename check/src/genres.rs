//! What each genre adds to a report.

use std::time::Instant;

use gridwright_rules::blocks::{self, Blocks};
use gridwright_rules::match3::{self, Match3};
use gridwright_rules::sokoban::{self, Sokoban, Tile};
use gridwright_rules::{Code, Game, Genre, Problem};
use gridwright_solver::blocks::Queues;
use gridwright_solver::match3::{available_moves, opening_moves, survey};
use gridwright_solver::sokoban::{Metric, measure, shorten};
use gridwright_solver::{self as solver, Control, Limits, Solve};

use crate::{Report, Settings, Shortening, Solution, Verdict};

/// Nodes times cells, since a node of a larger board takes longer.
const REPEATABLE_EFFORT: u64 = 20_000_000;

pub(crate) trait Checked: Solve {
    /// The pushes among `moves`, if the genre has such a thing.
    fn pushes(_moves: &[Self::Move]) -> Option<usize> {
        None
    }

    /// The columns and rows that a player sees.
    fn size(draft: &Self::Draft) -> [u32; 2] {
        [Self::board(draft).width(), Self::board(draft).height()].map(Into::into)
    }

    /// The shortest win of the game of `seed` that a fixed effort finds, which may be no better than the one `known`.
    fn shortest(
        draft: &Self::Draft,
        _known: &Solution,
        seed: u64,
        control: &Control,
    ) -> Option<Solution> {
        win::<Self>(&Self::validate(draft).puzzle?, seed, control)
            .map(|moves| Solution::of::<Self>(&moves, false))
    }

    /// Improves on the verdict or the solution, in a check that began at `started`.
    fn refine(_: &Self::Puzzle, _: &Settings, _started: Instant, _: &Control, _: &mut Report) {}

    /// Adds to a report that has its verdict. There is a puzzle unless that is `invalid`.
    fn complete(_: &Self::Draft, _: Option<&Self::Puzzle>, _: &mut Report) {}
}

/// Limits that end a search at the same point on every machine.
fn repeatable(nodes: u64) -> Limits {
    let mut limits = Limits::default();
    (limits.time, limits.nodes, limits.threads) =
        (None, Some(nodes), Some(std::num::NonZeroUsize::MIN));
    limits
}

fn win<G: Solve>(puzzle: &G::Puzzle, seed: u64, control: &Control) -> Option<Vec<G::Move>> {
    match solver::solve::<G>(puzzle, seed, &repeatable(1_000_000), control).ok()?.verdict {
        solver::Verdict::Solvable(found) if found.seed == seed => Some(found.moves),
        _ => None,
    }
}

fn shortening_effort(puzzle: &sokoban::Puzzle) -> u64 {
    REPEATABLE_EFFORT
        / (u64::from(puzzle.area().width()) * u64::from(puzzle.area().height())).max(100)
}

/// What a check may still spend.
fn left(settings: &Settings, started: Instant, nodes: u64) -> Limits {
    let mut limits = settings.limits.clone();
    limits.time = limits.time.map(|time| time.saturating_sub(started.elapsed()));
    limits.nodes = limits.nodes.map(|most| most.saturating_sub(nodes));
    limits
}

impl Checked for Sokoban {
    fn pushes(moves: &[sokoban::Move]) -> Option<usize> {
        Some(moves.iter().filter(|step| step.push).count())
    }

    fn shortest(
        board: &Self::Draft,
        known: &Solution,
        _: u64,
        control: &Control,
    ) -> Option<Solution> {
        let puzzle = Self::validate(board).puzzle?;
        let measures = measure(&puzzle, &Self::parse_moves(&known.text).ok()?, control).ok()?;
        let (moves, is_optimal) = match measures.is_optimal {
            true => (measures.solution, true),
            false => {
                let shortened = shorten(
                    &puzzle,
                    &measures.solution,
                    Metric::Pushes,
                    &repeatable(5 * shortening_effort(&puzzle)),
                    control,
                )
                .ok()?;
                (shortened.moves, shortened.is_optimal)
            }
        };
        Some(Solution {
            optimal: is_optimal.then_some(Metric::Pushes),
            ..Solution::of::<Self>(&moves, false)
        })
    }

    fn refine(
        puzzle: &sokoban::Puzzle,
        settings: &Settings,
        started: Instant,
        control: &Control,
        report: &mut Report,
    ) {
        let Some(solution) = &mut report.solution else { return };
        let mut limits = left(settings, started, report.nodes);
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
                *solution = Solution::of::<Self>(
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
        if report.solution.as_ref().is_some_and(|solution| solution.pushes == Some(1)) {
            let problem = Problem::new(Code::Trivial, "one push wins the level");
            report.problems.push(problem.at(board.find(|&tile| tile == Tile::Box)));
        }
    }
}

impl Checked for Match3 {
    fn refine(
        puzzle: &match3::Puzzle,
        settings: &Settings,
        _: Instant,
        control: &Control,
        report: &mut Report,
    ) {
        // The survey has the time limit to itself, since a search that used it up says the least.
        if Self::has_chance(puzzle)
            && let Ok(mut survey) = survey(puzzle, &settings.limits, control)
        {
            report.problems.append(&mut survey.problems);
            report.survey = Some(survey);
        }
    }

    fn complete(draft: &match3::Draft, puzzle: Option<&match3::Puzzle>, report: &mut Report) {
        let is_painted = draft.board.iter().all(|(_, &tile)| tile != match3::Tile::Random);
        let is_board = report.problems.iter().all(|problem| problem.code != Code::BadBoard);
        if is_painted && is_board {
            let as_painted = || available_moves(&draft.painted());
            let moves = puzzle.and_then(opening_moves).unwrap_or_else(as_painted);
            report.available_moves = Some(moves.iter().map(ToString::to_string).collect());
        }
    }
}

impl Checked for Blocks {
    fn size(draft: &blocks::Draft) -> [u32; 2] {
        [draft.board.width().into(), draft.visible_rows()]
    }

    /// The solver settles for any win, so it is dealt only as many pieces as would make a shorter one.
    fn shortest(
        draft: &blocks::Draft,
        known: &Solution,
        seed: u64,
        control: &Control,
    ) -> Option<Solution> {
        let (puzzle, stored) = (Self::validate(draft).puzzle?, known.pieces?);
        [stored.checked_sub(1)?, stored].into_iter().find_map(|length| {
            let mut shorter = draft.clone();
            shorter.queue =
                puzzle.queue().pieces(seed).take(length).map(blocks::Piece::letter).collect();
            let found = Solution::of::<Self>(
                &win::<Self>(&Self::validate(&shorter).puzzle?, seed, control)?,
                false,
            );
            let mut game = Game::<Self>::new(puzzle.clone(), seed);
            game.play_text(&found.text)
                .ok()
                .filter(|()| game.outcome() == gridwright_rules::Outcome::Won)?;
            let pieces = game.state().counts().pieces as usize;
            (pieces < stored).then_some(Solution { pieces: Some(pieces), ..found })
        })
    }

    fn refine(
        puzzle: &blocks::Puzzle,
        settings: &Settings,
        started: Instant,
        control: &Control,
        report: &mut Report,
    ) {
        if let Some(solution) = &mut report.solution {
            let mut game = Game::<Self>::new(puzzle.clone(), report.seed.unwrap_or(0));
            solution.pieces =
                game.play_text(&solution.text).ok().map(|()| game.state().counts().pieces as usize);
        }
        report.queues = match report.verdict {
            Verdict::Unsolvable => Queues::all(puzzle, false),
            Verdict::Solvable if puzzle.queue().is_fixed() => Queues::all(puzzle, true),
            Verdict::Solvable if !settings.is_brief => {
                Queues::count(puzzle, &left(settings, started, report.nodes), control)
            }
            _ => None,
        };
    }
}
