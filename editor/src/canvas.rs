//! The middle of the window, where a board is drawn and pointed at.

use egui::{
    Align2, Color32, FontId, Key, Painter, PointerButton, Pos2, Rect, Response, Role, Sense, Shape,
};
use egui::{StrokeKind, Ui, Vec2, WidgetInfo};
use gridwright_art::{Item, Scene, Theme};
use gridwright_rules::Cell;

use crate::painting::Area;
use crate::sprites::Sprites;
use crate::theme;

const LARGEST_FITTED_CELL: f32 = 72.0;
const LARGEST_CELL: f32 = 200.0;
const MARGIN: f32 = 30.0;

/// A column and a row, which may lie off the board.
pub(crate) type Place = [i32; 2];

pub(crate) fn place(cell: Cell) -> Place {
    [cell.x.into(), cell.y.into()]
}

/// Where a board is on the screen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Geometry {
    pub(crate) origin: Pos2,
    pub(crate) side: f32,
}

impl Geometry {
    pub(crate) fn place_at(self, position: Pos2) -> Place {
        let cells = ((position - self.origin) / self.side).floor();
        [cells.x as i32, cells.y as i32]
    }

    pub(crate) fn corner(self, [x, y]: Place) -> Pos2 {
        self.origin + Vec2::new(x as f32, y as f32) * self.side
    }
}

/// How the board is zoomed and panned.
#[derive(Default)]
pub(crate) struct View {
    /// `None` fits the board to the window.
    pub(crate) chosen: Option<Geometry>,
    /// Zoom that a command has asked for.
    pub(crate) zoom: Option<f32>,
}

impl View {
    fn steer(&mut self, ui: &Ui, response: &Response, fitted: Geometry) {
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

/// A board laid out for this frame.
pub(crate) struct Canvas {
    pub(crate) response: Response,
    pub(crate) geometry: Geometry,
    painter: Painter,
    theme: Theme,
    size: [u16; 2],
}

impl Canvas {
    /// Takes the rest of `ui` for a board of the scene's size.
    pub(crate) fn new(ui: &mut Ui, scene: &Scene, view: &mut View) -> Self {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let theme = theme::art(ui);
        painter.rect_filled(response.rect, 0.0, theme::color(theme.backdrop()));
        let mut canvas =
            Self { response, geometry: Geometry::default(), painter, theme, size: [0; 2] };
        canvas.lay_out(ui, scene, view);
        view.steer(ui, &canvas.response, canvas.geometry);
        canvas.lay_out(ui, scene, view);
        canvas
    }

    /// Places the board anew, for a scene or a view that has changed.
    pub(crate) fn lay_out(&mut self, ui: &Ui, scene: &Scene, view: &View) {
        // Cells are whole pixels, so that their edges are sharp and meet without seams.
        let scale = ui.pixels_per_point();
        let whole = |length: f32| (length * scale).floor().max(1.0) / scale;
        let cells = Vec2::new(scene.width.max(1).into(), scene.height.max(1).into());
        let side = whole(
            (self.response.rect.shrink(MARGIN).size() / cells).min_elem().min(LARGEST_FITTED_CELL),
        );
        let Geometry { origin, side } = view
            .chosen
            .unwrap_or(Geometry { origin: self.response.rect.center() - cells * side / 2.0, side });
        self.geometry = Geometry { origin: (origin * scale).round() / scale, side: whole(side) };
        self.size = [scene.width, scene.height];
    }

    pub(crate) fn whole(&self) -> Area {
        Area { min: [0, 0], size: self.size.map(i32::from) }
    }

    pub(crate) fn rect(&self, area: Area) -> Rect {
        Rect::from_min_max(self.geometry.corner(area.min), self.geometry.corner(area.end()))
    }

    fn cell_rect(&self, cell: Cell) -> Rect {
        self.rect(Area::spanning(place(cell), place(cell)))
    }

    /// Tells screen readers what the board holds.
    pub(crate) fn describe(&self, ui: &Ui, rows: impl Fn() -> Vec<String>) {
        let response =
            ui.interact(self.rect(self.whole()), self.response.id.with("board"), Sense::empty());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(rows().join("\n")),
            ..WidgetInfo::labeled(Role::Image, true, "Board")
        });
    }

    pub(crate) fn cell_at(&self, position: Pos2) -> Option<Cell> {
        let [x, y] = self.geometry.place_at(position);
        self.whole().contains([x, y]).then(|| Cell::new(x as u16, y as u16))
    }

    pub(crate) fn hovered(&self) -> Option<Cell> {
        self.cell_at(self.response.hover_pos()?)
    }

    pub(crate) fn draw(&self, sprites: &mut Sprites, items: &[Item]) {
        sprites.draw(&self.painter, self.theme, items, self.geometry.origin, self.geometry.side);
    }

    pub(crate) fn painter(&self) -> &Painter {
        &self.painter
    }

    pub(crate) fn outline(&self, cell: Cell, color: Color32) {
        self.frame(Area::spanning(place(cell), place(cell)), color);
    }

    pub(crate) fn frame(&self, area: Area, color: Color32) {
        let side = self.geometry.side;
        let stroke = ((side * 0.05).clamp(1.0, 2.5), color);
        self.painter.rect(
            self.rect(area),
            side * 0.1,
            color.gamma_multiply(0.1),
            stroke,
            StrokeKind::Inside,
        );
    }

    /// A pin's head in a cell's corner.
    pub(crate) fn pin(&self, cell: Cell, color: Color32) {
        let side = self.geometry.side;
        self.painter.circle(
            self.cell_rect(cell).right_top() + Vec2::new(-0.2, 0.2) * side,
            side * 0.11,
            color,
            (side * 0.035, Color32::WHITE),
        );
    }

    pub(crate) fn shade(&self, cell: Cell, color: Color32) {
        self.painter.rect_filled(self.cell_rect(cell), 0.0, color);
    }

    /// A line through the middles of cells, with an arrowhead or a dot at its end. `lane` moves it
    /// aside a little, so that lines through the same cells can be told apart.
    pub(crate) fn trace(&self, cells: &[Cell], color: Color32, lane: f32, has_head: bool) {
        let (side, width) = (self.geometry.side, (self.geometry.side * 0.06).max(1.5));
        let points: Vec<Pos2> = cells
            .iter()
            .map(|&cell| self.cell_rect(cell).center() + Vec2::splat(lane * side))
            .collect();
        self.painter
            .extend(points.windows(2).map(|ends| Shape::line(ends.to_vec(), (width, color))));
        let [first, .., last] = points[..] else { return };
        self.painter.circle_filled(first, width * 1.4, color);
        let ahead = (last - points[points.len() - 2]).normalized() * width * 2.2;
        match has_head {
            true => self.painter.add(Shape::convex_polygon(
                vec![last + ahead, last - ahead + ahead.rot90(), last - ahead - ahead.rot90()],
                color,
                egui::Stroke::NONE,
            )),
            false => self.painter.circle_filled(last, width * 1.4, color),
        };
    }

    /// Tells screen readers what is only drawn.
    pub(crate) fn announce(&self, ui: &Ui, text: &str) {
        let response = ui.interact(self.response.rect, self.response.id.with(text), Sense::empty());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, text));
    }

    /// Words over the top of the board.
    pub(crate) fn banner(&self, ui: &Ui, text: &str, color: Color32) {
        self.announce(ui, text);
        let galley = self.painter.layout_no_wrap(
            text.to_owned(),
            FontId::proportional(15.0),
            Color32::WHITE,
        );
        let rect = Align2::CENTER_TOP
            .anchor_size(self.response.rect.center_top() + Vec2::new(0.0, 12.0), galley.size());
        self.painter.rect_filled(
            rect.expand2(Vec2::new(12.0, 6.0)),
            8.0,
            color.lerp_to_gamma(Color32::BLACK, 0.3),
        );
        self.painter.galley(rect.min, galley, Color32::WHITE);
    }
}
