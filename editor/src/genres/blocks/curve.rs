//! The plot on which the designer shapes a speed curve. Its y axis is logarithmic, and up is
//! faster.

use egui::{Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo};
use egui_plot::{Line, PlotPoint};
use gridwright_rules::blocks::{Curve, CurveKind, Decimal, LAST_LEVEL, Points};

use crate::theme;
use crate::widgets::plots;

/// The range of the y axis, in powers of ten of rows a second: from one row in three seconds to the
/// whole well in one frame.
const SPEEDS: [f64; 2] = [-0.5, 3.4];
const LEVELS_SHOWN: u8 = 30;

/// The first and last level that the plots of a curve show.
pub(super) fn span(curve: &Curve) -> [u8; 2] {
    let last_point = curve.points.keys().next_back().filter(|_| curve.kind == CurveKind::Points);
    [
        curve.first_level(),
        (curve.first_level() + LEVELS_SHOWN).max(last_point.copied().unwrap_or(0)).min(LAST_LEVEL),
    ]
}

/// The points that can be dragged. A curve that is a formula is sampled at every fifth level.
pub(super) fn handles(curve: &Curve) -> Points {
    if curve.kind == CurveKind::Points && !curve.points.is_empty() {
        return curve.points.clone();
    }
    let [first, last] = span(curve);
    let levels = (first..=last).filter(|&level| level == first || level % 5 == 0);
    levels
        .filter_map(|level| Some((level, Decimal::new(curve.pace(level).fall.as_secs_f64())?)))
        .collect()
}

pub(super) fn show(ui: &mut Ui, curve: &mut Curve) {
    ui.weak("Rows a second, by level")
        .on_hover_text("Drag a point. A double click adds one, and a right click removes it.");
    let ([first, last], accent) = (span(curve), theme::accent(ui));
    let spot = |level: u8, seconds: f64| {
        [f64::from(level), (-seconds.log10()).clamp(SPEEDS[0], SPEEDS[1])]
    };
    let line: Vec<_> =
        (first..=last).map(|level| spot(level, curve.pace(level).fall.as_secs_f64())).collect();
    let plot = plots::fixed("Curve")
        .grid_color(ui.visuals().widgets.inactive.bg_fill)
        .y_axis_formatter(|mark, _| {
            if mark.value.fract() == 0.0 {
                format!("{}", 10f64.powf(mark.value))
            } else {
                String::new()
            }
        });
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds_x(f64::from(first) - 0.8..=f64::from(last) + 0.8);
        plot.set_plot_bounds_y(SPEEDS[0] - 0.15..=SPEEDS[1] + 0.15);
        plot.line(Line::new("", line).color(accent).width(2.0));
    });
    shown.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Curve"));
    let point_at = |position: Pos2, [lowest, highest]: [u8; 2]| {
        let PlotPoint { x, y } = shown.transform.value_from_position(position);
        // Three digits keep the file tidy.
        let seconds = format!("{:.2e}", 10f64.powf(-y.clamp(SPEEDS[0], SPEEDS[1])))
            .parse()
            .ok()
            .and_then(Decimal::new)?;
        Some(((x.round() as u8).min(highest).max(lowest), seconds))
    };

    let before = handles(curve);
    let (list, mut points): (Vec<_>, _) = (before.clone().into_iter().collect(), before.clone());
    for (index, &(level, seconds)) in
        list.iter().enumerate().filter(|(_, (level, _))| *level >= first)
    {
        let centre = shown.transform.position_from_point(&spot(level, seconds.get()).into());
        let handle = ui.interact(
            Rect::from_center_size(centre, Vec2::splat(16.0)),
            shown.response.id.with(index),
            Sense::CLICK | Sense::DRAG,
        );
        handle.widget_info(|| {
            WidgetInfo::labeled(Role::Slider, true, format!("Speed at level {level}"))
        });
        ui.painter().circle(
            centre,
            if handle.hovered() || handle.dragged() { 6.0 } else { 4.5 },
            ui.visuals().extreme_bg_color,
            (2.0, accent),
        );
        let room = [
            index.checked_sub(1).map_or(first, |before| first.max(list[before].0 + 1)),
            list.get(index + 1).map_or(last, |next| next.0 - 1),
        ];
        let moved = handle
            .interact_pointer_pos()
            .filter(|_| handle.dragged())
            .and_then(|position| point_at(position, room));
        if moved.is_some() || handle.secondary_clicked() && list.len() > 1 {
            points.remove(&level);
            points.extend(moved);
        }
        handle.on_hover_text(format!("Level {level}: {} s a row", seconds.get()));
    }
    points.extend(
        shown
            .response
            .interact_pointer_pos()
            .filter(|_| shown.response.double_clicked())
            .and_then(|position| point_at(position, [first, last])),
    );
    if points != before {
        curve.set_points(points, before);
    }
}
