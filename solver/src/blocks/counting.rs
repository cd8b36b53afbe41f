//! Proofs that need no search.

use std::time::Duration;

use gridwright_rules::blocks::{Advance, Blocks, Loss, Piece, Puzzle, Tile};
use gridwright_rules::{Code, Genre, Problem, counted};

/// A goal that counting cells or pieces rules out, in every game that locks at most `length`
/// pieces.
pub(super) fn impossible_goal(puzzle: &Puzzle, length: Option<usize>) -> Option<Problem> {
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
        // Every row that has a filled cell must be cleared, but an empty row below one need not be.
        // Four more rows add a multiple of four empty cells, so only four heights need trying.
        let occupied = rows.iter().filter(|row| row.iter().any(|&tile| tile != Tile::Empty));
        let heights = (occupied.count().max(1) as u64
            ..=u64::from(most.get() - opening.counts().painted_lines))
            .take(4);
        let fewest = heights
            .map(|rows| rows * width - cells)
            .find(|empty| empty % 4 == 0)
            .map(|empty| empty as usize / 4);
        match (fewest, length) {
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
    if let (Advance::Seconds(_), Some(level), Some(limit)) =
        (draft.curve.advance, draft.goals.level, draft.goals.seconds)
    {
        let earlier = draft.curve.first_level()..level.get() as u8;
        let start = Duration::from_micros(earlier.map(|level| puzzle.pace(level).length).sum());
        if start > limit.as_seconds() {
            return problem(format!(
                "level {level} begins after {} s, and the time is {} s",
                start.as_secs_f64(),
                limit.get()
            ));
        }
    }
    let spins: usize = draft.goals.missing_spins([0; 3]).map(|count| count as usize).iter().sum();
    if let Some(most) = puzzle.queue().most_of(Piece::T).filter(|&most| most < spins) {
        let has = if most == 0 { "none".into() } else { format!("only {most}") };
        return problem(format!(
            "the goal takes {}, and the queue has {has}",
            counted(spins, "T piece")
        ));
    }
    let length = length? as u64;
    let lines = length.saturating_mul(4).saturating_add(cells) / width;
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
