//! Whether the level works, and why not.

use std::time::Duration;

use egui::{Frame, RichText, Sense, Ui, Vec2};
use gridwright_check::{Report, Verdict};

use crate::commands::Command;
use crate::genres::capitalised;
use crate::revision::{Effort, Revision};
use crate::{icons, theme};

pub(crate) fn show(ui: &mut Ui, revision: &Revision, nodes: u64, asked: &mut Vec<Command>) {
    let report = revision.report().filter(|_| !revision.would_gain_from(Effort::Full));
    let verdict = report.as_ref().map(|report| report.verdict);
    let color = theme::verdict(ui, verdict.unwrap_or(Verdict::Unknown));
    Frame::new().fill(color.gamma_multiply(0.12)).corner_radius(8).inner_margin(12).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
                icons::badge(ui, rect, verdict);
                let word =
                    verdict.map_or("Checking…".into(), |verdict| capitalised(verdict.name()));
                ui.label(RichText::new(word).heading().color(color));
            });
            match &report {
                Some(report) => details(ui, report, asked),
                None => {
                    ui.weak(format!("{nodes} positions tried"));
                    ui.request_repaint_after(Duration::from_millis(100));
                }
            }
        },
    );
    for problem in report.iter().flat_map(|report| &report.problems) {
        ui.colored_label(
            theme::severity(ui, problem.code.severity()),
            capitalised(&problem.message),
        );
    }
}

fn details(ui: &mut Ui, report: &Report, asked: &mut Vec<Command>) {
    let facts = report.details();
    if !facts.is_empty() {
        ui.label(capitalised(&facts.join(", ")));
    }
    if report.solution.is_some() {
        let watch = ui.button(Command::Watch.name()).on_hover_text(Command::Watch.hint(ui));
        asked.extend(watch.clicked().then_some(Command::Watch));
    }
}
