use egui::{Key, PointerButton, Response, Ui, Vec2};

use crate::geometry::Geometry;

const LARGEST_CELL: f32 = 200.0;

/// How the board is zoomed and panned.
#[derive(Default)]
pub(crate) struct View {
    /// The position that the designer has zoomed or panned to. `None` fits the board to the window.
    pub(crate) chosen: Option<Geometry>,
    /// A zoom factor that a command has asked for, to apply in the next frame.
    pub(crate) zoom: Option<f32>,
    /// The pixels of a picture's side, of which a fitted cell has a whole multiple so that they are all alike.
    pub(crate) crisp_side: Option<u32>,
}

impl View {
    pub(super) fn zoom_and_pan(&mut self, ui: &Ui, response: &Response, fitted: Geometry) {
        let (pinch, scroll, is_grabbing) = ui.input(|input| {
            (input.zoom_delta(), input.smooth_scroll_delta(), input.key_down(Key::Space))
        });
        let (mut zoom, mut pan) = (self.zoom.take().unwrap_or(1.0), Vec2::ZERO);
        if response.hovered() {
            (zoom, pan) = (zoom * pinch, scroll);
        }
        if response.dragged_by(PointerButton::Middle) || is_grabbing {
            pan += response.drag_delta();
        }
        if zoom != 1.0 || pan != Vec2::ZERO {
            let old = self.chosen.unwrap_or(fitted);
            let side = (old.side * zoom).clamp(1.0, LARGEST_CELL);
            let pivot = response.hover_pos().unwrap_or(response.rect.center());
            self.chosen = Some(Geometry {
                origin: pivot + (old.origin - pivot) * side / old.side + pan,
                side,
            });
        }
    }
}
