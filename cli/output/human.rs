//! A run's results, for people.

use std::path::Path;

use gridwright_check::{Report, Verdict};
use gridwright_formats::Level;
use gridwright_rules::{Problem, counted};

use super::plain;
use crate::run::Run;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Solutions {
    Shown,
    Hidden,
}

pub(super) fn text(run: &Run, solutions: Solutions) -> String {
    let mut lines = Vec::new();
    for (index, (path, level, report)) in run.levels().enumerate() {
        lines.push(verdict_line(path, level, report));
        if let Some(solution) = report.solution.as_ref().filter(|_| solutions == Solutions::Shown) {
            lines.push(format!("  {}", solution.text));
        }
        let unsolved = report
            .queues
            .as_ref()
            .filter(|queues| queues.share.total > 1 && !queues.unsolved.is_empty());
        lines.extend(unsolved.map(|queues| {
            format!("  queues that can't be solved: {}", queues.unsolved.join(", "))
        }));
        let input = &run.inputs[run.reports[index].0.input];
        lines.extend(
            report
                .problems
                .iter()
                .flat_map(|problem| input.describe(problem))
                .map(|line| format!("  {line}")),
        );
        let playtest = run.playtests.get(index).and_then(Option::as_ref);
        lines.extend(
            playtest.into_iter().flat_map(super::playtest::lines).map(|line| format!("  {line}")),
        );
    }
    if run.playtests.iter().any(Option::is_some) {
        lines.push(
            "These are a bot's figures. People's will differ: compare levels by them.".into(),
        );
    }
    lines.push(summary(run));
    lines.iter().map(|line| plain(line) + "\n").collect()
}

pub(crate) fn problem_line(path: &Path, problem: &Problem) -> String {
    let (severity, code) = (problem.code.severity().name(), problem.code.name());
    format!("{}: {severity}[{code}]: {}", place(path, problem.line), problem.message)
}

fn place(path: &Path, line: Option<usize>) -> String {
    format!("{}{}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())
}

fn verdict_line(path: &Path, level: &Level, report: &Report) -> String {
    let title = level.title.as_ref().filter(|&title| *title != level.id);
    let title = title.map(|title| format!(" \"{title}\"")).unwrap_or_default();
    let details = report.details();
    let details =
        if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
    format!(
        "{}: level {}{title}: {}{details}",
        place(path, level.line()),
        level.id,
        report.verdict.name()
    )
}

fn summary(run: &Run) -> String {
    let reports = || run.reports.iter().map(|(_, report)| report);
    let mut parts = Vec::new();
    for verdict in Verdict::ALL {
        let count = reports().filter(|report| report.verdict == verdict).count();
        if count > 0 || verdict == Verdict::Solvable {
            parts.push(format!("{count} {}", verdict.name()));
        }
    }
    let problems = || reports().flat_map(|report| &report.problems);
    let errors = problems().filter(|problem| problem.is_error()).count();
    for (count, noun) in
        [(errors + run.errors.len(), "error"), (problems().count() - errors, "warning")]
    {
        parts.extend((count > 0).then(|| counted(count, noun)));
    }
    let (levels, seconds) = (counted(run.reports.len(), "level"), run.time.as_secs_f64());
    format!("{levels} in {seconds:.2} s: {}", parts.join(", "))
}
