//! The difficulty or the predicted win rate of each level, from the pack's first to its last.

use std::sync::Arc;

use egui::{Align2, Color32, Rect, Role, Sense, TextStyle, Ui, WidgetInfo, pos2};
use egui_plot::{Line, PlotPoint, Points, VLine};
use gridwright_rules::Severity;

use crate::badge::Badge;
use crate::checking::Badges;
use crate::commands::Command;
use crate::document::{Document, Revision};
use crate::theme;
use crate::widgets::paint_line;
use crate::widgets::plots::Axes;

/// In a pack with more levels than this, each point is the mean of several levels.
const MOST_POINTS: usize = 250;
/// A world that is narrower than this many points gets no name, and one under a third of it no boundary.
const NARROWEST_WORLD: f32 = 24.0;

/// Returns the index of the level that was clicked.
pub(super) fn show(
    ui: &mut Ui,
    document: &Document,
    badges: &Badges,
    shows_prediction: &mut bool,
) -> Option<usize> {
    let is_predicted = *shows_prediction;
    let figure = |own: &Arc<Revision>| match is_predicted {
        true => Some(own.prediction.lock().as_ref()?.as_ref().ok()?.win_rate * 100.0),
        false => own.rated_difficulty(),
    };
    let levels = document.levels();
    let group = levels.len().div_ceil(MOST_POINTS).max(1);
    let worlds = Vec::from_iter(levels.chunk_by(|one, next| one.shares_world_with(next)).scan(
        0,
        |next, run| {
            *next += run.len();
            Some(*next - run.len()..*next)
        },
    ));
    let point = |range: std::ops::Range<usize>| {
        let rated = levels[range.clone()].iter().filter_map(figure);
        let (sum, count) = rated.fold((0.0, 0.0), |(sum, count), own| (sum + own, count + 1.0));
        (count > 0.0).then(|| [(range.start + range.end + 1) as f64 / 2.0, sum / count])
    };
    // The line is broken between worlds, unless they are too many to tell apart.
    let whole = std::iter::once(0..levels.len()).collect();
    let parts: &Vec<_> = if worlds.len() > MOST_POINTS { &whole } else { &worlds };
    let line = |part: &std::ops::Range<usize>| {
        Vec::from_iter(
            part.clone()
                .step_by(group)
                .filter_map(|first| point(first..part.end.min(first + group))),
        )
    };
    let lines = Vec::from_iter(parts.iter().map(line));
    let badges = badges.all();
    let is_failing = |&index: &usize| {
        badges.get(index).copied().flatten().is_some_and(|badge| badge.group() != Badge::Passes)
    };
    let mut failing = Vec::from_iter((0..levels.len()).filter(is_failing));
    failing.dedup_by_key(|index| *index / group);

    let top = lines.iter().flatten().map(|[_, y]| (y / 2.0).ceil() * 2.0).fold(10.0, f64::max);
    let (top, unit) = if is_predicted { (100.0, "%") } else { (top, "") };
    let axes = Axes { x: [1.0, levels.len().max(2) as f64], top, unit, height: 150.0 };
    let (accent, error, faint) =
        (theme::accent(ui), theme::severity(ui, Severity::Error), ui.visuals().weak_text_color());
    ui.horizontal(|ui| {
        for own in [false, true] {
            ui.selectable_value(shows_prediction, own, Command::ShowPrediction(own).name());
        }
        ui.weak("Click the curve to open a level.");
        (!failing.is_empty()).then(|| ui.colored_label(error, "Red: doesn't pass its check."));
    });
    let shown = axes.plot("Difficulty curve").show(ui, |plot| {
        axes.hold(plot);
        plot.vline(
            VLine::new("", document.selected() as f64 + 1.0)
                .color(accent.gamma_multiply(0.35))
                .width(3.0),
        );
        for points in lines {
            plot.line(Line::new("", points.clone()).color(accent).width(1.5));
            plot.points(Points::new("", points).color(accent).radius(if levels.len() > 100 {
                1.5
            } else {
                3.5
            }));
        }
        let marks = failing
            .iter()
            .map(|&index| [index as f64 + 1.0, figure(&levels[index]).unwrap_or(0.0)]);
        plot.points(Points::new("", Vec::from_iter(marks)).color(error).radius(3.5));
    });
    let (response, transform) = (shown.response, shown.transform);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Difficulty curve"));
    for world in &worlds {
        let [left, right] = [world.start, world.end]
            .map(|edge| transform.position_from_point(&PlotPoint::new(edge as f64 + 0.5, 0.0)).x);
        let area = Rect::from_x_y_ranges(left..=right, transform.frame().y_range());
        boundary(ui, area, document.world_of(world.start), world.start > 0, faint);
    }
    let index = |position| {
        (transform.value_from_position(position).x.round() as usize).clamp(1, levels.len()) - 1
    };
    let clicked = response.interact_pointer_pos().filter(|_| response.clicked()).map(index);
    if let Some(index) = response.hover_pos().map(index) {
        let difficulty =
            figure(&levels[index]).map(|own| format!(": {own:.1}{unit}")).unwrap_or_default();
        response.on_hover_text_at_pointer(format!(
            "{}. {}{difficulty}",
            index + 1,
            levels[index].name
        ));
    }
    clicked
}

/// Draws where a world starts, and its name.
fn boundary(ui: &Ui, area: Rect, name: Option<&str>, has_line: bool, color: Color32) {
    if has_line && area.width() > NARROWEST_WORLD / 3.0 {
        ui.painter().vline(area.left(), area.y_range(), (1.0, color));
    }
    if let Some(name) = name.filter(|_| area.width() > NARROWEST_WORLD) {
        let start = pos2(area.left() + 5.0, area.top() + 17.0);
        paint_line(ui, name, start, area.right() - 3.0, TextStyle::Small, color);
        let label = ui.interact(
            Align2::LEFT_CENTER.anchor_size(start, [1.0; 2].into()),
            ui.scope_id().with(area.left().to_bits()),
            Sense::empty(),
        );
        label.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{name} starts here")));
    }
}
