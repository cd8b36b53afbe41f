//! What the painting tools draw over the board.

use egui::Ui;
use gridwright_art::{Costume, Item};
use gridwright_rules::{AnyDraft, Cell};

use super::Painting;
use super::pointer::{DragKind, reflections};
use super::resize::Edges;
use crate::canvas::Canvas;
use crate::commands::Tool;
use crate::geometry::Area;
use crate::sprites::Sprites;
use crate::theme;

impl Painting {
    /// Draws the resize handles, the mirror axes, the selection, and a preview of the brush.
    pub(crate) fn draw(
        &self,
        ui: &Ui,
        canvas: &Canvas,
        draft: &dyn AnyDraft,
        costume: &Costume,
        sprites: &mut Sprites,
    ) {
        let (accent, board) = (theme::accent(ui), canvas.rect(canvas.whole()));
        let edges = match self.drag.as_ref().map(|drag| &drag.kind) {
            Some(DragKind::Resize(edges)) => Some(*edges),
            Some(_) => None,
            None => canvas.response.hover_pos().and_then(|position| Edges::at(canvas, position)),
        };
        Edges::draw_handles(ui, canvas, edges);
        canvas.rulers(ui);
        edges.inspect(|edges| ui.set_cursor_icon(edges.cursor()));
        let axes = [
            [board.center_top(), board.center_bottom()],
            [board.left_center(), board.right_center()],
        ];
        for (ends, _) in axes.iter().zip(self.mirrors).filter(|&(_, is_on)| is_on) {
            canvas.painter().extend(egui::Shape::dashed_line(ends, (1.5, accent), 6.0, 5.0));
        }
        let beyond =
            canvas.response.hover_pos().and_then(|position| self.beyond_edge(canvas, position));
        if let Some(selection) = &self.selection {
            canvas.frame(selection.area(), accent);
        } else if let Some(at) = self.hovered().or(beyond) {
            let paints = self.drag.is_none()
                && matches!(self.tool, Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Fill);
            let picture = match &self.decoration {
                Some(name) => Some(costume.decoration_sprite(name)),
                None => self.brush(draft).and_then(|tile| {
                    Some(costume.swatch(tile, draft.tiles()).items.last()?.sprite)
                }),
            };
            if let Some(sprite) = picture.filter(|_| paints) {
                let mut ghost = Item::new(sprite, Cell::new(0, 0));
                (ghost.at, ghost.opacity, ghost.scale) = (at.map(|own| own as f32), 0.55, 0.6);
                canvas.draw(sprites, &[ghost]);
            }
            let (mirrors, size) = (
                if self.tool == Tool::Select { [false; 2] } else { self.mirrors },
                self.brush_size(draft),
            );
            reflections(at, size, mirrors, canvas.whole())
                .for_each(|min| canvas.frame(Area { min, size }, accent));
            self.cursor.anchor.inspect(|&first| canvas.frame(Area::spanning(first, at), accent));
        }
        self.cursor.shown().inspect(|&at| canvas.cursor(ui, at));
    }
}
