//! The saga's levels, one to a row.

use egui::{Align, Button, Label, Layout, RichText, Role, ScrollArea, Ui, WidgetInfo, vec2};
use gridwright_rules::{Severity, capitalised};

use super::plot::ON_TARGET;
use super::rates::Rate;
use super::stage::{Proposal, Stage, draft_of};
use crate::theme;
use crate::widgets::form;

const ROW_HEIGHT: f32 = 22.0;
const COLUMNS: [(&str, f32); 5] =
    [("Level", 170.0), ("Moves", 44.0), ("Target", 54.0), ("Before", 48.0), ("Win rate", 60.0)];

pub(super) enum Action {
    Select(usize),
    /// For the stage at this index.
    Target(usize, Option<u8>),
}

fn cell<T>(ui: &mut Ui, column: usize, show: impl FnOnce(&mut Ui) -> T) -> T {
    let size = vec2(COLUMNS[column].1, ROW_HEIGHT);
    let show = |ui: &mut Ui| {
        ui.set_min_size(size);
        show(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), show).inner
}

pub(super) fn show(ui: &mut Ui, stages: &[Stage], selected: usize) -> Option<Action> {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.horizontal(|ui| {
        COLUMNS
            .iter()
            .enumerate()
            .for_each(|(column, (name, _))| _ = cell(ui, column, |ui| ui.weak(*name)))
    });
    let rows = ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        stages.len(),
        |ui, rows| {
            rows.filter_map(|at| {
                ui.push_id(at, |ui| ui.horizontal(|ui| row(ui, at, &stages[at], selected)).inner)
                    .inner
            })
            .last()
        },
    );
    rows.inner
}

fn row(ui: &mut Ui, at: usize, stage: &Stage, selected: usize) -> Option<Action> {
    let name = format!("{}. {}", at + 1, stage.revision.name);
    let is_clicked = cell(ui, 0, |ui| {
        ui.add(Button::selectable(stage.index == selected, &name).truncate()).clicked()
    });
    let limit = draft_of(&stage.revision).and_then(|draft| draft.move_limit);
    cell(ui, 1, |ui| ui.label(limit.map_or("none".into(), |limit| limit.to_string())));
    let mut target = stage.target();
    cell(ui, 2, |ui| ui.add(form::percent(&mut target)))
        .widget_info(|| WidgetInfo::labeled(Role::SpinButton, true, format!("Target of {name}")));

    let shown = |rate: &Rate| {
        rate.percent().map_or("–".into(), |percent| {
            format!("{}{percent:.0}%", if rate.is_rough() { "~" } else { "" })
        })
    };
    let (before, now) = stage.rates();
    cell(ui, 3, |ui| ui.weak(before.map(|before| shown(before)).unwrap_or_default()));
    let is_far = now
        .percent()
        .zip(target)
        .is_some_and(|(rate, target)| (rate - f64::from(target)).abs() > ON_TARGET);
    let text = RichText::new(shown(now));
    cell(ui, 4, |ui| {
        ui.label(if is_far { text.color(theme::severity(ui, Severity::Error)) } else { text })
    });
    let remark = match stage.proposal.as_ref().map(|slot| slot.get()) {
        None => String::new(),
        Some(None) => "…".into(),
        Some(Some(Proposal::Keep)) => "On target already".into(),
        Some(Some(Proposal::OutOfReach)) => "No change brings it nearer".into(),
        Some(Some(Proposal::Change(level, _))) => capitalised(&level.changes.join("; ")),
    };
    ui.add(Label::new(remark).truncate());
    is_clicked
        .then_some(Action::Select(stage.index))
        .or((target != stage.target()).then_some(Action::Target(at, target)))
}
