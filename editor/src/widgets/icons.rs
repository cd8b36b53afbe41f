//! Icons as strokes, since the bundled fonts have no arrows or ticks.

use egui::{Button, Color32, Painter, Pos2, Rect, Response, Role, Shape, Stroke, Ui, Vec2};
use egui::{WidgetInfo, vec2};

/// Polylines on a grid of 16 by 16, separated by commas. Each pair of hexadecimal digits is a
/// point's x and y.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Icon(&'static str);

impl Icon {
    pub(crate) const UNDO: Self = Self("63 27 6b, 27 a7 d9 dd");
    pub(crate) const REDO: Self = Self("a3 e7 ab, e7 67 39 3d");
    pub(crate) const RESTART: Self = Self("43 4d, c3 68 cd c3");
    pub(crate) const RUN: Self = Self("53 d8 5d 53");
    pub(crate) const PAUSE: Self = Self("53 5d, b3 bd");
    pub(crate) const BACK: Self = Self("a4 68 ac");
    pub(crate) const FORWARD: Self = Self("64 a8 6c");
    pub(crate) const UP: Self = Self("4a 86 ca");
    pub(crate) const DOWN: Self = Self("46 8a c6");
    pub(crate) const BRUSH: Self = Self("2e 3a b2 e5 6d 2e, 94 c7");
    pub(crate) const ERASER: Self = Self("1a 92 e7 8d 4d 1a, 56 ab, 8d ed");
    pub(crate) const LINE: Self = Self("2e e2");
    pub(crate) const RECTANGLE: Self = Self("23 e3 ed 2d 23");
    pub(crate) const FILL: Self = Self("72 c8 7d 28 72, 28 c8, ea ee");
    pub(crate) const PICKER: Self = Self("2e 3b 95 b7 5d 2e, 73 d9, a6 e2");
    pub(crate) const SELECT: Self =
        Self("25 22 52, b2 e2 e5, eb ee be, 5e 2e 2b, 72 92, 7e 9e, 27 29, e7 e9");
    pub(crate) const MIRROR_SIDES: Self = Self("81 8f, 54 5c 1c 54, b4 fc bc b4");
    pub(crate) const MIRROR_ENDS: Self = Self("18 f8, 45 c5 c1 45, 4b cf cb 4b");
    pub(crate) const ROTATE: Self = Self("db ae 6e 3b 36 63 a3 d6, d2 d6 96");
    pub(crate) const FIT: Self = Self("25 22 52, b2 e2 e5, eb ee be, 5e 2e 2b, 66 a6 aa 6a 66");
    pub(crate) const TICK: Self = Self("48 7b c5");
    pub(crate) const CROSS: Self = Self("55 bb, b5 5b");
    pub(crate) const QUESTION: Self = Self("55 63 a3 b5 b6 88 89, 8b 8d");
    pub(crate) const BAR: Self = Self("48 c8");
    pub(crate) const BANG: Self = Self("83 89, 8b 8d");

    pub(crate) fn paint(self, painter: &Painter, rect: Rect, color: Color32) {
        let unit = rect.size().min_elem() / 16.0;
        let point = |pair: &str| {
            let both = u8::from_str_radix(pair, 16).ok()?;
            Some(
                rect.center() + vec2(f32::from(both >> 4) - 8.0, f32::from(both & 15) - 8.0) * unit,
            )
        };
        let stroke = Stroke::new((unit * 1.4).max(1.4), color);
        for path in self.0.split(',') {
            let mut points: Vec<Pos2> = path.split_whitespace().filter_map(point).collect();
            if points.len() > 2 && points.first() == points.last() {
                points.pop();
                painter.add(Shape::closed_line(points, stroke));
            } else {
                painter.add(Shape::line(points, stroke));
            }
        }
    }

    pub(crate) fn button(self, ui: &mut Ui, name: &str, is_selected: bool) -> Response {
        self.sized_button(ui, name, is_selected, 28.0)
    }

    /// A button that is no higher than a form's field.
    pub(crate) fn small_button(self, ui: &mut Ui, name: &str) -> Response {
        self.sized_button(ui, name, false, 22.0)
    }

    fn sized_button(self, ui: &mut Ui, name: &str, is_selected: bool, side: f32) -> Response {
        let response = ui.add(Button::selectable(is_selected, "").min_size(Vec2::splat(side)));
        response
            .widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_selected, name));
        let rect = Rect::from_center_size(response.rect.center(), Vec2::splat(17.0));
        self.paint(ui.painter(), rect, ui.style().interact(&response).text_color());
        response
    }
}
