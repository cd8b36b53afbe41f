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
    ui.spacing_mut().item_spacing = Vec2::splat(2.0);
    let palette = G::palette();
    for (index, swatch) in palette.iter().enumerate() {
        let (command, is_chosen) = (Command::Brush(index), index == chosen);
        let caption = if palette.len() <= MOST_NAMED { swatch.name.as_str() } else { "" };
        let size = Vec2::new(
            if caption.is_empty() { 34.0 } else { 48.0 + 7.0 * caption.len() as f32 },
            34.0,
        );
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
