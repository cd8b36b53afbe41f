use gridwright_formats::Level;
use gridwright_rules::blocks::Blocks;
use gridwright_rules::sokoban::Sokoban;
use gridwright_rules::{Draft, Genre};
use gridwright_solver::sokoban::measure;
use gridwright_solver::{Bot, Control};

use crate::{Playtest, Report, Verdict};

const GAMES: u64 = 200;

/// An estimate from 0 to about 10 for a level that can be won, given its report. For Sokoban it is
/// [`Measures::difficulty`](gridwright_solver::sokoban::Measures::difficulty), for a blocks
/// puzzle [its own](gridwright_solver::blocks::difficulty), and otherwise ten
/// times the share of 200 games that the skilled bot loses. `None` too if it is cancelled.
pub fn difficulty(level: &Level, report: &Report, control: &Control) -> Option<f64> {
    let solution = report.solution.as_ref().filter(|_| report.verdict == Verdict::Solvable)?;
    if let Some(Draft::Sokoban(board)) = &level.draft {
        let known = Sokoban::parse_moves(&solution.text).ok()?;
        return Some(
            measure(&Sokoban::validate(board).puzzle?, &known, control).ok()?.difficulty(),
        );
    }
    if let Some(Draft::Blocks(draft)) = &level.draft
        && let Some(estimate) = gridwright_solver::blocks::difficulty(
            &Blocks::validate(draft).puzzle?,
            report.seed.unwrap_or(0),
            control,
        )
    {
        return Some(estimate);
    }
    let mut playtest = Playtest::new(level, Bot::Skilled, 0)?;
    playtest.play(GAMES, control);
    (playtest.wins().total > 0).then(|| 10.0 * (1.0 - playtest.wins().rate()))
}
