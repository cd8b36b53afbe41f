//! The rows of the list: the headings of worlds, and levels.

use egui::{Align2, Rect, Response, Role, Sense, TextStyle, Ui, Vec2, WidgetInfo, vec2};
use gridwright_rules::{capitalised, counted};

use crate::badge::{self, Badge};
use crate::checking::LevelStatus;
use crate::document::Document;
use crate::skin::Looks;
use crate::theme;
use crate::widgets::{Icon, paint_line};

const GAP: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowKind {
    Level,
    /// The heading of a run of levels in one world.
    World {
        count: usize,
        is_folded: bool,
    },
}

pub(super) struct Row {
    pub(super) kind: RowKind,
    /// The index of the level, or of the first under the heading.
    pub(super) index: usize,
    pub(super) top: f32,
}

impl Row {
    pub(super) fn height(&self) -> f32 {
        if self.kind == RowKind::Level { 48.0 } else { 26.0 }
    }

    pub(super) fn bottom(&self) -> f32 {
        self.top + self.height() + GAP
    }
}

/// A pack without worlds has no headings.
pub(super) fn lay_out(
    document: &Document,
    matching: &[usize],
    is_folded: impl Fn(&Option<String>) -> bool,
) -> Vec<Row> {
    let has_worlds = document.levels().iter().any(|own| own.level.world.is_some());
    let mut rows = Vec::with_capacity(matching.len());
    let mut add =
        |kind, index| rows.push(Row { kind, index, top: rows.last().map_or(0.0, Row::bottom) });
    for run in matching
        .chunk_by(|&one, &next| document.levels()[one].shares_world_with(&document.levels()[next]))
    {
        let is_folded = has_worlds && is_folded(&document.levels()[run[0]].level.world);
        has_worlds.then(|| add(RowKind::World { count: run.len(), is_folded }, run[0]));
        run.iter().filter(|_| !is_folded).for_each(|&index| add(RowKind::Level, index));
    }
    rows
}

/// `badges` start with that of the world's first level.
pub(super) fn world(
    ui: &mut Ui,
    name: Option<&str>,
    badges: &[Option<Badge>],
    count: usize,
    is_folded: bool,
    is_current: bool,
) -> Response {
    let (rect, name) = (ui.max_rect(), name.unwrap_or("No world"));
    let response = ui.interact(rect, ui.scope_id(), Sense::CLICK);
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(if is_folded { "Folded" } else { "Open" }.into()),
        ..WidgetInfo::labeled(Role::Button, true, format!("World {name}"))
    });
    let (visuals, style) = (ui.visuals(), ui.style().interact(&response));
    ui.painter().rect_filled(
        rect,
        5.0,
        if is_folded && is_current { visuals.selection.bg_fill } else { style.weak_bg_fill },
    );
    let arrow = Rect::from_center_size(rect.left_center() + vec2(13.0, 0.0), Vec2::splat(14.0));
    if is_folded { Icon::FORWARD } else { Icon::DOWN }.paint(
        ui.painter(),
        arrow,
        visuals.text_color(),
    );
    let right = rect.right_center() - vec2(30.0, 0.0);
    let number = ui.painter().text(
        right,
        Align2::RIGHT_CENTER,
        counted(count, "level"),
        TextStyle::Small.resolve(ui.style()),
        visuals.text_color(),
    );
    paint_line(
        ui,
        name,
        arrow.right_center() + vec2(6.0, 0.0),
        number.left() - 8.0,
        TextStyle::Body,
        visuals.strong_text_color(),
    );
    // A folded world must not hide a level that fails.
    let worst = badges.iter().take(count).flatten().find(|own| own.group() != Badge::Passes);
    worst.inspect(|&&own| {
        badge::draw(
            ui,
            Rect::from_center_size(right + vec2(14.0, 0.0), Vec2::splat(14.0)),
            Some(own),
        )
    });
    response
}

pub(super) fn level(
    ui: &mut Ui,
    document: &Document,
    index: usize,
    status: &LevelStatus,
    looks: &mut Looks,
) -> Response {
    let (rect, revision, is_chosen) =
        (ui.max_rect(), &document.levels()[index], document.is_chosen(index));
    let response = ui.interact(rect, ui.scope_id(), Sense::CLICK | Sense::DRAG);
    let result = status.badge.map_or("Being checked", Badge::description);
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(result.into()),
        ..WidgetInfo::selected(Role::Button, true, is_chosen, &revision.name)
    });
    let visuals = ui.visuals();
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(
            rect,
            6.0,
            if is_chosen { visuals.selection.bg_fill } else { visuals.faint_bg_color },
        );
    }
    let (ink, faint) = (
        visuals.text_color(),
        if is_chosen { visuals.text_color() } else { visuals.weak_text_color() },
    );
    let column = 8.0 + 6.5 * document.levels().len().to_string().len() as f32;
    let small = TextStyle::Small.resolve(ui.style());
    let number = ui.painter().text(
        rect.left_center() + vec2(column - 2.0, 0.0),
        Align2::RIGHT_CENTER,
        index + 1,
        small,
        faint,
    );
    ui.interact(number, ui.scope_id().with("number"), Sense::empty())
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("No. {}", index + 1)));
    let picture =
        Rect::from_min_size(rect.min + vec2(column, 0.0), Vec2::splat(rect.height())).shrink(3.0);
    looks.thumbnail(ui, revision, picture);
    let disc = Rect::from_center_size(rect.right_center() - vec2(16.0, 0.0), Vec2::splat(16.0));
    badge::draw(ui, disc, status.badge);

    let (tags, start) = (revision.level.tags.join(", "), picture.right_center() + vec2(8.0, 0.0));
    let lift = vec2(0.0, if tags.is_empty() { 0.0 } else { 8.0 });
    paint_line(ui, &revision.name, start - lift, disc.left() - 6.0, TextStyle::Body, ink);
    paint_line(ui, &tags, start + lift, disc.left() - 6.0, TextStyle::Small, faint);
    if status.badge == Some(Badge::Passes) {
        return response;
    }
    response.on_hover_ui(|ui| {
        ui.set_max_width(320.0);
        ui.label(result);
        if let Some(limit) = revision.report().and_then(|report| report.limit) {
            ui.weak(capitalised(limit.explanation()));
        }
        for problem in &status.problems {
            ui.colored_label(theme::severity(ui, problem.severity), capitalised(&problem.message));
        }
    })
}
