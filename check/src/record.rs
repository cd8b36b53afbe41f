//! A level's entry in a report, as JSON has it. Fields may be added, but never changed or removed.

use gridwright_formats::Level;
use gridwright_rules::{AnyGenre, Code, Problem, Severity, with_any_genre};
use gridwright_solver::Limit;
use serde::{Deserialize, Serialize};

use crate::checked::Checked;
use crate::{Report, Verdict};

/// What checking a level found, with where the level is. The manual explains each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the manual's page on the command line has them")]
pub struct Record {
    pub file: String,
    pub line: Option<usize>,
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub world: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(default)]
    pub genre: String,
    #[serde(default)]
    pub index: usize,
    pub verdict: Verdict,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub seconds: f64,
    #[serde(default)]
    pub nodes: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cached: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stored: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty_interval: Option<[f64; 2]>,
    /// The fields that only some genres and commands have.
    #[serde(flatten)]
    pub figures: serde_json::Map<String, serde_json::Value>,
    #[serde(default)]
    pub problems: Vec<Note>,
}

/// A [`Problem`] in a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "see `Problem`")]
pub struct Note {
    pub code: String,
    pub severity: String,
    pub message: String,
    pub line: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    #[serde(default)]
    pub cells: Vec<[u16; 2]>,
}

impl From<&Problem> for Note {
    fn from(problem: &Problem) -> Self {
        Self {
            code: problem.code.name().into(),
            severity: problem.severity.name().into(),
            message: problem.message.clone(),
            line: problem.line,
            column: problem.column,
            cells: problem.cells.iter().map(|cell| [cell.x, cell.y]).collect(),
        }
    }
}

impl Note {
    /// Whether it fails its level.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error.name()
    }

    /// What to do about it.
    pub fn advice(&self) -> Option<&'static str> {
        Code::from_name(&self.code).map(Code::advice)
    }
}

impl Record {
    /// The record has no file, line, id or title until [`Self::placed`] gives it them.
    pub(crate) fn of(report: &Report) -> Self {
        let solution = report.solution.as_ref();
        let mut figures = serde_json::Map::new();
        let mut put = |key: &str, value: Option<serde_json::Value>| {
            figures.extend(value.map(|value| (key.to_owned(), value)))
        };
        put("optimal", solution.and_then(|solution| Some(solution.optimal?.name().into())));
        put("fewest_pushes", report.fewest_pushes.map(Into::into));
        put("cut_short", report.cut_short.map(|limit| limit.name().into()));
        for &genre in AnyGenre::ALL {
            let own = with_any_genre!(genre, |G| G::json_figures(report));
            own.into_iter().for_each(|(key, value)| put(key, Some(value)));
        }
        if let Some(playtest) = &report.playtest {
            let (bot, wins, (name, curve)) =
                (playtest.0.bot(), playtest.wins(), playtest.0.curve());
            put("bot", Some(bot.name().into()));
            put("games", Some(wins.total.into()));
            put(name, Some(curve));
            for (key, value) in [
                ("wins", wins.count.into()),
                ("win_rate", wins.rate().into()),
                ("win_rate_interval", wins.interval().into()),
            ] {
                put(key, playtest.has_goals().then_some(value));
            }
        }
        Self {
            file: String::new(),
            line: None,
            id: String::new(),
            title: String::new(),
            world: String::new(),
            tags: Vec::new(),
            genre: String::new(),
            index: 0,
            verdict: report.verdict,
            summary: report.details().join(", "),
            seconds: report.time.as_secs_f64(),
            nodes: report.nodes,
            cached: false,
            solution: solution.map(|solution| solution.text.clone()),
            stored: solution.is_some_and(|solution| solution.is_stored),
            pushes: solution.and_then(|solution| solution.pushes),
            pieces: solution.and_then(|solution| solution.pieces),
            moves: solution.map(|solution| solution.moves),
            seed: report.seed,
            reason: report.reason.clone(),
            limit: report.limit.map(|limit| limit.name().into()),
            difficulty: report.difficulty.map(|estimate| estimate.value),
            difficulty_interval: report.difficulty.map(|estimate| estimate.interval),
            figures,
            problems: report.problems.iter().map(Note::from).collect(),
        }
    }

    pub(crate) fn placed(self, file: &str, index: usize, level: &Level) -> Self {
        let (title, genre) = (
            level.title.clone().unwrap_or_default(),
            level.genre_name().unwrap_or_default().into(),
        );
        Self {
            file: file.into(),
            line: level.line(),
            id: level.id.clone(),
            title,
            world: level.world.clone().unwrap_or_default(),
            tags: level.tags.clone(),
            genre,
            index,
            ..self
        }
    }

    /// Whether the level is unsolvable, is invalid or has another error.
    pub fn fails(&self) -> bool {
        matches!(self.verdict, Verdict::Unsolvable | Verdict::Invalid)
            || self.problems.iter().any(Note::is_error)
    }

    /// Whether the pack wants its par proved, and no proof was found in time.
    pub fn lacks_proof_of_par(&self) -> bool {
        self.problems.iter().any(|note| note.code == Code::ParUnproved.name())
    }

    /// Whether `limit` ended its search, or the work on its figures.
    pub(crate) fn ran_into(&self, limit: Limit) -> bool {
        self.limit.as_deref() == Some(limit.name())
            || self.figures.get("cut_short").is_some_and(|name| name == limit.name())
    }

    /// Whether another run would give the same result: no limit cut it short, and no demand is undecided.
    pub(crate) fn is_final(&self) -> bool {
        let limits = [Limit::Time, Limit::Nodes, Limit::Memory, Limit::Cancelled];
        !limits.into_iter().any(|limit| self.ran_into(limit))
            && self.problems.iter().all(|note| note.code != Code::PolicyUndecided.name())
    }

    /// The share of games that a bot won, if one played.
    pub fn win_rate(&self) -> Option<f64> {
        self.figures.get("win_rate")?.as_f64()
    }
}
