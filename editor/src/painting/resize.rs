//! Resizing the board by its edges.

use egui::{CursorIcon, Pos2, Rect, Vec2};
use gridwright_rules::AnyDraft;

use crate::canvas::Canvas;
use crate::geometry::{Area, Geometry};

/// How far outside the board, in points, an edge can be grabbed.
pub(super) const GRIP: f32 = 18.0;

/// For each axis: -1 for the low edge, 1 for the high one, and 0 for neither.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Edges([i32; 2]);

impl Edges {
    pub(super) fn at(canvas: &Canvas, position: Pos2) -> Option<Self> {
        let board = canvas.rect(canvas.whole());
        let edges = [0, 1].map(|axis| {
            i32::from(position[axis] > board.max[axis])
                - i32::from(position[axis] < board.min[axis])
        });
        (board.expand(GRIP).contains(position) && edges != [0, 0]).then_some(Self(edges))
    }

    pub(super) fn cursor(self) -> CursorIcon {
        match self.0 {
            [_, 0] => CursorIcon::ResizeHorizontal,
            [0, _] => CursorIcon::ResizeVertical,
            [x, y] if x == y => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        }
    }

    /// The new extent of the board `base`, in its old coordinates, after these edges are dragged by
    /// `drag`.
    pub(super) fn dragged(self, base: &dyn AnyDraft, geometry: Geometry, drag: Vec2) -> Area {
        let most = i32::from(base.genre().max_side());
        let old = base.size().map(i32::from);
        let size = [0, 1].map(|axis| {
            (old[axis] + self.0[axis] * (drag[axis] / geometry.side).round() as i32).clamp(1, most)
        });
        Area {
            min: [0, 1].map(|axis| if self.0[axis] < 0 { old[axis] - size[axis] } else { 0 }),
            size,
        }
    }

    /// Draws a handle outside the middle of each edge.
    pub(super) fn draw_handles(ui: &egui::Ui, canvas: &Canvas, held: Option<Self>) {
        let board = canvas.rect(canvas.whole()).expand(GRIP / 2.0);
        for (axis, sign) in [(0, -1), (0, 1), (1, -1), (1, 1)] {
            let (mut centre, mut size) = (board.center(), Vec2::splat(28.0));
            (centre[axis], size[axis]) =
                (if sign < 0 { board.min[axis] } else { board.max[axis] }, 4.0);
            let is_held = held.is_some_and(|held| held.0[axis] == sign);
            let color = if is_held {
                crate::theme::accent(ui)
            } else {
                ui.visuals().weak_text_color().gamma_multiply(0.45)
            };
            canvas.painter().rect_filled(Rect::from_center_size(centre, size), 2.0, color);
        }
    }
}
