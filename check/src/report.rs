use std::time::Duration;

use gridwright_formats::Level;
use gridwright_rules::Problem;
use gridwright_solver::Limit;

use crate::{Estimate, Playtest, Solution};

/// Whether a level works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// A winning line was found and replayed; or the level has no goal, and can be played.
    Solvable,
    /// It is proved that no moves win; [`Report::reason`] says how.
    Unsolvable,
    /// A limit ran out; [`Report::limit`] says which.
    Unknown,
    /// The level is malformed; [`Report::problems`] say where.
    Invalid,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 4] = [Self::Solvable, Self::Unsolvable, Self::Unknown, Self::Invalid];

    /// The word used in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Solvable => "solvable",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
            Self::Invalid => "invalid",
        }
    }
}

/// What checking one level found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Whether the level works.
    pub verdict: Verdict,
    /// How it is won.
    pub solution: Option<Solution>,
    /// For a solvable level with chance, the seed of the game that the verdict is about.
    pub seed: Option<u64>,
    /// Why it is unsolvable. One of the problems says the same, with cells.
    pub reason: Option<String>,
    /// Why the verdict is unknown.
    pub limit: Option<Limit>,
    /// The limit that ended some other work early, so that a figure is missing or from a smaller sample.
    pub cut_short: Option<Limit>,
    /// For a solvable Sokoban level, the two numbers that its fewest pushes are proved to lie between.
    pub fewest_pushes: Option<[usize; 2]>,
    /// For a Sokoban level whose difficulty was measured: its box lines, box changes and search effort.
    pub(crate) measures: Option<[u64; 3]>,
    /// For a fully painted match-3 board, its legal moves.
    pub available_moves: Option<Vec<String>>,
    /// For a match-3 level with chance, how its boards behave.
    pub survey: Option<gridwright_solver::match3::Survey>,
    /// For a blocks level whose goal can be searched, the queues that can be solved.
    pub queues: Option<gridwright_solver::blocks::Queues>,
    /// For such a level, the queues that can be won by what its previews show.
    pub previewed: Option<gridwright_solver::blocks::Previewed>,
    /// For a solved scripted level, the rules that its solution uses, as `needs` would name them.
    pub rules_used: Option<Vec<String>>,
    /// How hard the level is, if the settings or its policy asked for that.
    pub difficulty: Option<Estimate>,
    /// A bot's games, if the settings or the level's policy asked for them.
    pub playtest: Option<Playtest>,
    /// Errors, then warnings.
    pub problems: Vec<Problem>,
    /// How many positions the search expanded.
    pub nodes: u64,
    /// How long the check took.
    pub time: Duration,
}

impl Report {
    pub(crate) fn invalid(problems: Vec<Problem>) -> Self {
        Self {
            verdict: Verdict::Invalid,
            solution: None,
            seed: None,
            reason: None,
            limit: None,
            cut_short: None,
            fewest_pushes: None,
            measures: None,
            available_moves: None,
            survey: None,
            queues: None,
            previewed: None,
            rules_used: None,
            difficulty: None,
            playtest: None,
            problems,
            nodes: 0,
            time: Duration::ZERO,
        }
    }

    /// Puts each problem on its line, and the errors first.
    pub(crate) fn arrange(&mut self, level: &Level) {
        for problem in &mut self.problems {
            let row_line = problem.cells.first().and_then(|cell| level.row_line(cell.y));
            problem.line = problem
                .line
                .or(row_line)
                .or(problem.key.and_then(|key| level.key_line(key)))
                .or(level.line());
        }
        self.problems.sort_by_key(|problem| !problem.is_error());
    }

    /// Whether the level is unsolvable, is invalid or has another error.
    pub fn fails(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }
}
