//! The middle of the window, where a board is drawn and pointed at.

use egui::{Color32, Painter, Pos2, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo};
use gridwright_art::{Item, Scene, Theme};
use gridwright_rules::Cell;

use crate::sprites::Sprites;
use crate::theme;

const LARGEST_FITTED_CELL: f32 = 72.0;
const MARGIN: f32 = 28.0;

/// A column and a row, which may lie off the board.
pub(crate) type Place = [i32; 2];

/// A board laid out for this frame.
pub(crate) struct Canvas {
    pub(crate) response: Response,
    painter: Painter,
    theme: Theme,
    board: Rect,
    side: f32,
    size: [u16; 2],
}

impl Canvas {
    /// Takes the rest of `ui` for a board of the scene's size.
    pub(crate) fn new(ui: &mut Ui, scene: &Scene) -> Self {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let theme = theme::art(ui);
        painter.rect_filled(response.rect, 0.0, theme::color(theme.backdrop()));

        // Cells are whole pixels, so that their edges are sharp and meet without seams.
        let cells = Vec2::new(scene.width.max(1).into(), scene.height.max(1).into());
        let fitting = (response.rect.shrink(MARGIN).size() / cells).min_elem();
        let scale = ui.pixels_per_point();
        let side = (fitting.min(LARGEST_FITTED_CELL) * scale).floor().max(1.0) / scale;
        let origin = ((response.rect.center() - cells * side / 2.0) * scale).round() / scale;
        let board = Rect::from_min_size(origin, cells * side);
        Self { response, painter, theme, board, side, size: [scene.width, scene.height] }
    }

    /// Tells screen readers what the board holds.
    pub(crate) fn describe(&self, ui: &Ui, rows: impl Fn() -> Vec<String>) {
        let response = ui.interact(self.board, self.response.id.with("board"), Sense::empty());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(rows().join("\n")),
            ..WidgetInfo::labeled(Role::Image, true, "Board")
        });
    }

    pub(crate) fn place_at(&self, position: Pos2) -> Place {
        let cells = ((position - self.board.min) / self.side).floor();
        [cells.x as i32, cells.y as i32]
    }

    pub(crate) fn cell(&self, [x, y]: Place) -> Option<Cell> {
        let cell = Cell::new(x.try_into().ok()?, y.try_into().ok()?);
        (cell.x < self.size[0] && cell.y < self.size[1]).then_some(cell)
    }

    pub(crate) fn cell_at(&self, position: Pos2) -> Option<Cell> {
        self.cell(self.place_at(position))
    }

    pub(crate) fn hovered(&self) -> Option<Cell> {
        self.cell_at(self.response.hover_pos()?)
    }

    pub(crate) fn draw(&self, sprites: &mut Sprites, items: &[Item]) {
        sprites.draw(&self.painter, self.theme, items, self.board.min, self.side);
    }

    pub(crate) fn outline(&self, cell: Cell, color: Color32) {
        let corner = self.board.min + Vec2::new(cell.x.into(), cell.y.into()) * self.side;
        let rect = Rect::from_min_size(corner, Vec2::splat(self.side));
        let stroke = ((self.side * 0.06).clamp(1.0, 3.0), color);
        let fill = color.gamma_multiply(0.15);
        self.painter.rect(rect, self.side * 0.12, fill, stroke, StrokeKind::Inside);
    }
}
