//! A run's results, for programs. Fields may be added here, but never changed or removed.

use std::borrow::Cow;
use std::path::Path;

use gridwright_check::Report;
use gridwright_formats::{FileError, Level};
use gridwright_rules::Problem;
use gridwright_solver::Limit;
use serde::Serialize;
use serde_json::{Value, json};

use crate::run::Run;

const VERSION: u32 = 1;

pub(super) fn text(run: &Run) -> serde_json::Result<String> {
    let mut levels: Vec<_> =
        run.levels().map(|(path, level, report)| LevelJson::new(path, level, report)).collect();
    for (level, playtest) in levels.iter_mut().zip(&run.playtests) {
        level.playtest = playtest.as_ref().map(super::playtest::json);
    }
    let errors = run.errors.iter().map(ErrorJson::new).collect();
    Ok(serde_json::to_string(&RunJson { report: VERSION, levels, errors })? + "\n")
}

#[derive(Serialize)]
struct RunJson<'a> {
    report: u32,
    levels: Vec<LevelJson<'a>>,
    errors: Vec<ErrorJson<'a>>,
}

#[derive(Serialize)]
struct LevelJson<'a> {
    file: Cow<'a, str>,
    line: Option<usize>,
    id: &'a str,
    title: &'a str,
    genre: &'a str,
    verdict: &'static str,
    seconds: f64,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pushes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    available_moves: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deals: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pieces: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    queues: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unsolved_queues: Option<&'a [String]>,
    #[serde(flatten)]
    playtest: Option<Value>,
    problems: Vec<ProblemJson<'a>>,
}

impl<'a> LevelJson<'a> {
    fn new(path: &'a Path, level: &'a Level, report: &'a Report) -> Self {
        let solution = report.solution.as_ref();
        Self {
            file: path.to_string_lossy(),
            line: level.line(),
            id: &level.id,
            title: level.title.as_deref().unwrap_or_default(),
            genre: level.genre_name().unwrap_or_default(),
            verdict: report.verdict.name(),
            seconds: report.time.as_secs_f64(),
            nodes: report.nodes,
            solution: solution.map(|solution| solution.text.as_str()),
            pushes: solution.and_then(|solution| solution.pushes),
            moves: solution.map(|solution| solution.moves),
            optimal: solution.and_then(|solution| Some(solution.optimal?.name())),
            seed: report.seed,
            reason: report.reason.as_deref(),
            limit: report.limit.map(Limit::name),
            available_moves: report.available_moves.as_deref(),
            deals: report.survey.as_ref().map(|survey| {
                json!({
                    "count": survey.opening_moves.len(),
                    "mean_moves": survey.mean_opening_moves(),
                    "fewest_moves": survey.opening_moves.iter().min(),
                    "most_moves": survey.opening_moves.iter().max(),
                    "dead_deal_rate": survey.dead_deals.rate(),
                    "dead_board_rate": survey.dead_boards.rate(),
                })
            }),
            pieces: solution.and_then(|solution| solution.pieces),
            queues: report.queues.as_ref().map(|queues| {
                let mut counts =
                    json!({ "solved": queues.share.count, "total": queues.share.total });
                if queues.is_sample {
                    counts["sample"] = true.into();
                }
                counts
            }),
            unsolved_queues: report.queues.as_ref().map(|queues| &queues.unsolved[..]),
            playtest: None,
            problems: report.problems.iter().map(ProblemJson::new).collect(),
        }
    }
}

#[derive(Serialize)]
struct ProblemJson<'a> {
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    line: Option<usize>,
    cells: Vec<[u16; 2]>,
}

impl<'a> ProblemJson<'a> {
    fn new(problem: &'a Problem) -> Self {
        Self {
            code: problem.code.name(),
            severity: problem.code.severity().name(),
            message: &problem.message,
            line: problem.line,
            cells: problem.cells.iter().map(|cell| [cell.x, cell.y]).collect(),
        }
    }
}

/// A file that could not be read or written.
#[derive(Serialize)]
struct ErrorJson<'a> {
    file: Cow<'a, str>,
    line: Option<usize>,
    message: &'a str,
}

impl<'a> ErrorJson<'a> {
    fn new(error: &'a FileError) -> Self {
        Self { file: error.path.to_string_lossy(), line: error.line, message: &error.cause }
    }
}
