//! Moves levels by dragging them along the list.

use egui::style::ScrollAnimation;
use egui::{DragAndDrop, Response, Ui, vec2};

use super::rows::{Row, RowKind};
use crate::document::Document;
use crate::theme;

/// A drag within this many points of the list's top or bottom scrolls it.
const EDGE: f32 = 36.0;
/// Points a second, for each point that the drag has gone into the edge.
const SPEED: f32 = 22.0;

/// The chosen levels, while they are dragged.
struct Dragged;

pub(super) fn scroll_at_edges(ui: &Ui) {
    let Some(pointer) =
        ui.pointer_latest_pos().filter(|_| DragAndDrop::has_payload_of_type::<Dragged>(ui))
    else {
        return;
    };
    let calm = ui.clip_rect().y_range().shrink(EDGE);
    let depth = (calm.min - pointer.y).max(0.0) - (pointer.y - calm.max).max(0.0);
    if depth != 0.0 {
        let seconds = ui.input(|input| input.stable_dt).min(0.1);
        ui.scroll_with_delta_animation(vec2(0.0, depth * SPEED * seconds), ScrollAnimation::none());
        ui.request_repaint();
    }
}

/// Makes a row a source and a target of drags. If levels were dropped on it, returns the index that they go
/// in front of, and their world.
pub(super) fn drop_on(
    ui: &Ui,
    document: &Document,
    row: &Row,
    response: &Response,
) -> Option<(usize, Option<String>)> {
    if row.kind == RowKind::Level {
        response.dnd_set_drag_payload(Dragged);
    }
    response.dnd_hover_payload::<Dragged>()?;
    let (world, rect, stroke) =
        (document.world_of(row.index), response.rect, (2.0, theme::accent(ui)));
    let before = if row.kind == RowKind::Level {
        // In the middle of a row, the levels pass it.
        let share = (ui.pointer_latest_pos()?.y - rect.top()) / rect.height();
        let is_after = share > 0.7 || share > 0.3 && row.index > document.selected();
        ui.painter().hline(
            rect.x_range(),
            if is_after { rect.bottom() } else { rect.top() },
            stroke,
        );
        row.index + usize::from(is_after)
    } else {
        ui.painter().rect_stroke(rect, 5.0, stroke, egui::StrokeKind::Inside);
        document.end_of(world)
    };
    response.dnd_release_payload::<Dragged>().map(|_| (before, world.map(str::to_owned)))
}
