//! A button that shows a tile.

use egui::{Button, Response, Role, Ui, Vec2, WidgetInfo};
use gridwright_art::Scene;

use crate::sprites::Sprites;
use crate::theme;

pub(crate) struct TileButton<'a> {
    /// A scene of one cell.
    pub(crate) scene: Scene,
    pub(crate) label: &'a str,
    pub(crate) shows_label: bool,
    pub(crate) is_chosen: bool,
}

impl TileButton<'_> {
    pub(crate) fn show(self, ui: &mut Ui, sprites: &mut Sprites) -> Response {
        let caption = if self.shows_label { self.label } else { "" };
        let font = egui::TextStyle::Button.resolve(ui.style());
        let text = ui.painter().layout_no_wrap(caption.into(), font, ui.visuals().text_color());
        let size = Vec2::new(if self.shows_label { 45.0 + text.size().x } else { 34.0 }, 34.0);
        let response =
            ui.add(Button::selectable(self.is_chosen, "").right_text(caption).min_size(size));
        response
            .widget_info(|| WidgetInfo::selected(Role::Button, true, self.is_chosen, self.label));

        let corner = (response.rect.min + Vec2::splat(3.0)).round();
        sprites.draw(
            &ui.painter().with_clip_rect(response.rect),
            theme::art(ui),
            &self.scene.items,
            corner,
            28.0,
        );
        let frame = egui::Rect::from_min_size(corner, Vec2::splat(28.0));
        let stroke = ui.visuals().widgets.noninteractive.bg_stroke;
        ui.painter().rect_stroke(frame, 2.0, stroke, egui::StrokeKind::Outside);
        response
    }
}
