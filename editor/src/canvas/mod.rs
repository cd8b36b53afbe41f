//! The middle of the window, where a board is drawn and pointed at.

mod view;

pub(crate) use view::View;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, Role, Sense, Shape};
use egui::{StrokeKind, Ui, Vec2, WidgetInfo};
use gridwright_art::{Item, Scene, Theme};
use gridwright_rules::Cell;

use crate::geometry::{Area, Coord, Geometry, cell_within, coord};
use crate::sprites::Sprites;
use crate::theme;

const LARGEST_FITTED_CELL: f32 = 72.0;
const MARGIN: f32 = 26.0;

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
        let (whole, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        // The edges of the panels around it must be easy to grab.
        let inner = whole.rect.shrink(ui.style().interaction.resize_grab_radius_side + 1.0);
        let response = ui.interact(inner, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);
        let theme = theme::art(ui);
        painter.rect_filled(whole.rect, 0.0, theme::color(theme.backdrop()));
        let mut canvas =
            Self { response, geometry: Geometry::default(), painter, theme, size: [0; 2] };
        canvas.lay_out(ui, scene, view);
        view.zoom_and_pan(ui, &canvas.response, canvas.geometry);
        canvas.lay_out(ui, scene, view);
        canvas
    }

    /// Positions the board again, after the scene or the view has changed.
    pub(crate) fn lay_out(&mut self, ui: &Ui, scene: &Scene, view: &View) {
        // Cells are whole pixels, so that their edges are sharp and meet without seams.
        let scale = ui.pixels_per_point();
        let whole = |length: f32| (length * scale).floor().max(1.0) / scale;
        let cells = Vec2::new(scene.width.max(1).into(), scene.height.max(1).into());
        let side = whole(
            (self.response.rect.shrink(MARGIN).size() / cells).min_elem().min(LARGEST_FITTED_CELL),
        );
        let unit =
            view.crisp_side.map(|pixels| pixels as f32 / scale).filter(|unit| side >= 2.0 * unit);
        let side = unit.map_or(side, |unit| (side / unit).floor() * unit);
        let Geometry { origin, side } = view
            .chosen
            .unwrap_or(Geometry { origin: self.response.rect.center() - cells * side / 2.0, side });
        self.geometry = Geometry { origin: (origin * scale).round() / scale, side: whole(side) };
        self.size = [scene.width, scene.height];
    }

    pub(crate) fn whole(&self) -> Area {
        Area::of_size(self.size)
    }

    pub(crate) fn rect(&self, area: Area) -> Rect {
        Rect::from_min_max(self.geometry.corner(area.min), self.geometry.corner(area.end()))
    }

    fn cell_rect(&self, cell: Cell) -> Rect {
        self.rect(Area::spanning(coord(cell), coord(cell)))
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
        cell_within(self.size, self.geometry.coord_at(position))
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
        self.frame(Area::spanning(coord(cell), coord(cell)), color);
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

    /// Draws the keyboard's place, so that it can be seen on any art.
    pub(crate) fn cursor(&self, ui: &Ui, at: Coord) {
        let rect = self.rect(Area::spanning(at, at));
        for stroke in [(4.5, Color32::BLACK), (2.5, theme::MARKER)] {
            self.painter.rect_stroke(rect, 3.0, stroke, StrokeKind::Middle);
        }
        self.announce(ui, &format!("Cursor at {},{}", at[0], at[1]));
    }

    /// Numbers the columns and the rows, as messages do.
    pub(crate) fn rulers(&self, ui: &Ui) {
        let (side, color) = (self.geometry.side, ui.visuals().weak_text_color());
        let step =
            [1, 5, 10, 50].into_iter().find(|&step| step as f32 * side >= 22.0).unwrap_or(500);
        for (axis, index) in [0, 1]
            .into_iter()
            .flat_map(|axis| (0..self.size[axis]).step_by(step).map(move |index| (axis, index)))
        {
            let mut at = self.geometry.origin - Vec2::splat(20.0);
            at[axis] = self.geometry.origin[axis] + (f32::from(index) + 0.5) * side;
            if self.response.rect.contains(at) {
                self.painter.text(
                    at,
                    Align2::CENTER_CENTER,
                    index,
                    FontId::proportional(11.0),
                    color,
                );
            }
        }
    }

    /// Marks a pinned cell with a dot in its corner.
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

    /// Writes a few characters in the middle of a cell, in white on `color`.
    pub(crate) fn tag(&self, cell: Cell, text: &str, color: Color32) {
        let font = FontId::proportional((self.geometry.side * 0.3).clamp(7.0, 18.0));
        let galley = self.painter.layout_no_wrap(text.to_owned(), font, Color32::WHITE);
        let rect = Align2::CENTER_CENTER.anchor_size(self.cell_rect(cell).center(), galley.size());
        self.painter.rect_filled(rect.expand2(Vec2::new(4.0, 1.0)), 5.0, color);
        self.painter.galley(rect.min, galley, Color32::WHITE);
    }

    /// Says under the board what its colours mean.
    pub(crate) fn legend(&self, ui: &Ui, title: &str, entries: &[(&str, Color32)]) {
        self.announce(ui, title);
        let mut corner = self.response.rect.left_bottom() + Vec2::new(10.0, -22.0);
        for &(text, fill) in [(title, Color32::TRANSPARENT)].iter().chain(entries) {
            let ink = if fill == Color32::TRANSPARENT {
                ui.visuals().text_color()
            } else {
                Color32::WHITE
            };
            let galley =
                self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(13.0), ink);
            let rect = Rect::from_min_size(corner, galley.size());
            self.painter.rect_filled(rect.expand2(Vec2::new(4.0, 1.0)), 5.0, fill);
            self.painter.galley(corner, galley, ink);
            corner.x = rect.right() + 12.0;
        }
    }

    /// Draws a line through the centres of cells, with an arrowhead or a dot at its end. `lane`
    /// shifts it by that fraction of a cell, so that lines through the same cells can be told
    /// apart.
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

    /// Gives screen readers a text for something that is only drawn.
    pub(crate) fn announce(&self, ui: &Ui, text: &str) {
        let response = ui.interact(self.response.rect, self.response.id.with(text), Sense::empty());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, text));
    }

    /// Shows a message over the top of the board.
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
            theme::apart_from(Color32::WHITE, color),
        );
        self.painter.galley(rect.min, galley, Color32::WHITE);
    }
}
