//! The brushes, above the board.

use egui::{Button, Role, Ui, Vec2, WidgetInfo};
use gridwright_art::Item;
use gridwright_rules::Cell;

use crate::commands::Command;
use crate::genres::Editable;
use crate::sprites::Sprites;
use crate::theme;

/// So few brushes have room for their names.
const MOST_NAMED: usize = 6;

pub(crate) fn show<G: Editable>(
    ui: &mut Ui,
    chosen: usize,
    sprites: &mut Sprites,
    asked: &mut Vec<Command>,
) {
    let palette = G::palette();
    let is_named = palette.len() <= MOST_NAMED;
    ui.spacing_mut().item_spacing = Vec2::new(if is_named { 10.0 } else { 2.0 }, 2.0);
    for (index, swatch) in palette.iter().enumerate() {
        let (command, is_chosen) = (Command::Brush(index), index == chosen);
        let caption = if is_named { swatch.name.as_str() } else { "" };
        let text = ui.painter().layout_no_wrap(
            caption.into(),
            egui::TextStyle::Button.resolve(ui.style()),
            ui.visuals().text_color(),
        );
        let size = Vec2::new(if is_named { 45.0 + text.size().x } else { 34.0 }, 34.0);
        let response = ui.add(Button::selectable(is_chosen, "").right_text(caption).min_size(size));
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &swatch.name));
        let corner = (response.rect.min + Vec2::splat(3.0)).round();
        let picture = [gridwright_art::Sprite::Floor { odd: true }, swatch.sprite]
            .map(|sprite| Item::new(sprite, Cell::new(0, 0)));
        sprites.draw(
            ui.painter(),
            theme::art(ui),
            &picture[usize::from(swatch.sprite == gridwright_art::Sprite::Outside)..],
            corner,
            28.0,
        );

        let frame = egui::Rect::from_min_size(corner, Vec2::splat(28.0));
        ui.painter().rect_stroke(
            frame,
            2.0,
            ui.visuals().widgets.noninteractive.bg_stroke,
            egui::StrokeKind::Outside,
        );

        let key = command
            .shortcut()
            .filter(|_| index < 9)
            .map(|key| format!(" ({})", ui.format_shortcut(&key)));
        asked.extend(
            response
                .on_hover_text(format!("{}{}", swatch.name, key.unwrap_or_default()))
                .clicked()
                .then_some(command),
        );
    }
}
