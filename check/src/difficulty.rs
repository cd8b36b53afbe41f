use gridwright_formats::Level;
use gridwright_rules::blocks::Blocks;
use gridwright_rules::sokoban::Sokoban;
use gridwright_rules::{Draft, Genre};
use gridwright_solver::sokoban::measure;
use gridwright_solver::{Bot, Control, blocks};

use crate::{Playtest, Report, Verdict};

const GAMES: u64 = 200;

/// A figure that may come from a sample.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// Its 95% interval, which is the figure alone if it is exact.
    pub interval: [f64; 2],
}

/// An estimate from 0 to about 10 for a level that can be won, given its report. For Sokoban it is
/// [`Measures::difficulty`](gridwright_solver::sokoban::Measures::difficulty), for a blocks puzzle
/// [its own](blocks::difficulty), and otherwise ten times the share of 200 games that the skilled
/// bot loses. `None` too if it is cancelled.
pub fn difficulty(level: &Level, report: &Report, control: &Control) -> Option<f64> {
    estimate(level, report, control).map(|estimate| estimate.value)
}

pub(crate) fn estimate(level: &Level, report: &Report, control: &Control) -> Option<Estimate> {
    let solution = report.solution.as_ref().filter(|_| report.verdict == Verdict::Solvable)?;
    let exact = match level.draft.as_ref()? {
        Draft::Sokoban(board) => {
            let known = Sokoban::parse_moves(&solution.text).ok()?;
            Some(measure(&Sokoban::validate(board).puzzle?, &known, control).ok()?.difficulty())
        }
        Draft::Blocks(draft) => {
            blocks::difficulty(&Blocks::validate(draft).puzzle?, report.seed.unwrap_or(0), control)
        }
        Draft::Match3(_) => None,
    };
    exact.map(|value| Estimate { value, interval: [value; 2] }).or_else(|| {
        let mut playtest = Playtest::new(level, Bot::Skilled, 0)?;
        playtest.play(GAMES, control);
        let (wins, scale) = (playtest.wins(), |rate: f64| 10.0 * (1.0 - rate));
        let [low, high] = wins.interval();
        (wins.total > 0)
            .then(|| Estimate { value: scale(wins.rate()), interval: [high, low].map(scale) })
    })
}
