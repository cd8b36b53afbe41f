//! Whether the level works, and why not.

use std::time::Duration;

use egui::{Button, Frame, RichText, Sense, Ui, Vec2};
use gridwright_check::{Report, Verdict};
use gridwright_rules::{Code, Problem, capitalised};

use crate::assistant::is_offered;
use crate::badge::{self, Badge};
use crate::checking::LevelStatus;
use crate::commands::{Command, Task};
use crate::document::Revision;
use crate::theme;

/// Shows the verdict and the problems. `progress` is the number of positions that a running search
/// has tried, and `picked` is the problem whose cells are outlined.
pub(crate) fn show(
    ui: &mut Ui,
    revision: &Revision,
    status: &LevelStatus,
    progress: Option<u64>,
    picked: &mut Option<Problem>,
    asked: &mut Vec<Command>,
) {
    let report = revision.report();
    let settled =
        report.as_ref().filter(|report| report.verdict != Verdict::Unknown || progress.is_none());
    let verdict = settled.map(|report| report.verdict);
    let problems = || status.problems.iter();
    let badge = status.badge.filter(|_| settled.is_some());
    // Warnings are listed below, and don't change the verdict's colour.
    let color = badge::color(ui, badge.map_or(Badge::Unknown, Badge::group));
    let mut offer = |ui: &mut Ui, command: Command| {
        asked.extend(
            ui.button(command.name())
                .on_hover_text(command.tooltip(ui))
                .clicked()
                .then_some(command),
        )
    };
    Frame::new().fill(color.gamma_multiply(0.12)).corner_radius(8).inner_margin(12).show(
        ui,
        |ui| {
            ui.set_min_size(Vec2::new(ui.available_width(), 74.0));
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
                badge::draw(ui, rect, badge.map(Badge::group));
                let word =
                    verdict.map_or("Checking…".into(), |verdict| capitalised(verdict.name()));
                ui.label(RichText::new(word).heading().color(color));
                match (verdict, badge) {
                    (Some(_), Some(Badge::Failing)) => {
                        drop(ui.colored_label(color, "but fails its check"))
                    }
                    (Some(_), None)
                        if revision
                            .checked()
                            .is_some_and(|checked| checked.search_time.is_none()) =>
                    {
                        drop(ui.weak("Timing a fresh search…"))
                    }
                    (Some(_), None) => drop(ui.weak("Applying the policy…")),
                    _ => {}
                }
            });
            match (settled, progress) {
                (Some(report), _) => details(ui, revision, report, &mut offer),
                (None, Some(nodes)) => {
                    ui.weak(format!("{nodes} positions tried"));
                    offer(ui, Command::StopSearching);
                    ui.request_repaint_after(Duration::from_millis(100));
                }
                (None, None) => {}
            }
            for problem in problems().filter(|problem| problem.is_error()) {
                problem_line(ui, problem, picked);
                if problem.code == Code::BrokenSolution {
                    if verdict == Some(Verdict::Solvable) {
                        offer(ui, Command::StoreFound);
                    }
                    offer(ui, Command::RemoveSolution);
                }
            }
        },
    );
    for problem in problems().filter(|problem| !problem.is_error()) {
        problem_line(ui, problem, picked);
    }
    if status.needs_solution && problems().all(|problem| problem.code != Code::BrokenSolution) {
        offer(ui, Command::StoreFound);
    }
}

fn problem_line(ui: &mut Ui, problem: &Problem, picked: &mut Option<Problem>) {
    let is_picked = picked.as_ref() == Some(problem);
    let text =
        RichText::new(capitalised(&problem.message)).color(theme::severity(ui, problem.severity));
    let response = ui.add(Button::selectable(is_picked, text).wrap());
    if !problem.cells.is_empty() && response.on_hover_text("Click to show its cells").clicked() {
        *picked = Some(problem.clone()).filter(|_| !is_picked);
    }
}

fn details(
    ui: &mut Ui,
    revision: &Revision,
    report: &Report,
    offer: &mut impl FnMut(&mut Ui, Command),
) {
    let mut facts = report.details();
    if report.solution.as_ref().is_some_and(|solution| solution.is_stored) {
        facts.insert(0, "its stored solution wins".into());
    } else if let Some((first, (_, length))) =
        facts.first_mut().zip(revision.analysis().and_then(|analysis| analysis.solution()))
    {
        *first = length;
    }
    facts.splice(
        ..0,
        revision
            .analysis()
            .and_then(|analysis| analysis.headline())
            .filter(|_| report.playtest.is_none()),
    );
    if !facts.is_empty() {
        ui.label(capitalised(&facts.join(", ")));
    }
    if is_offered(Task::REPAIR, revision) {
        offer(ui, Command::Assist(Task::REPAIR));
    }
    if report.solution.is_some() {
        offer(ui, Command::Watch);
    } else if report.limit.is_some_and(|limit| limit != gridwright_solver::Limit::Games) {
        offer(ui, Command::KeepSearching);
    }
}
