//! The brushes, above the board.

use egui::{Button, Key, Modifiers, Role, Ui, Vec2, WidgetInfo};
use gridwright_art::Item;
use gridwright_rules::Cell;

use crate::genres::Editable;
use crate::sprites::Sprites;
use crate::theme;

const KEYS: [Key; 9] = {
    use Key::*;
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9]
};

pub(crate) fn show<G: Editable>(
    ui: &mut Ui,
    chosen: &mut usize,
    sprites: &mut Sprites,
    takes_keys: bool,
) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for (index, swatch) in G::palette().into_iter().enumerate() {
        let is_chosen = index == *chosen;
        let response = ui.add(Button::selectable(is_chosen, "").min_size(Vec2::splat(36.0)));
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &swatch.name));
        let picture = [Item::new(swatch.sprite, Cell::new(0, 0))];
        let corner = (response.rect.center() - Vec2::splat(14.0)).round();
        sprites.draw(ui.painter(), theme::art(ui), &picture, corner, 28.0);

        let key = KEYS.get(index).copied();
        let hint = key.map(|key| format!(" ({})", key.name())).unwrap_or_default();
        let is_pressed =
            |key| takes_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if response.on_hover_text(swatch.name + &hint).clicked() || key.is_some_and(is_pressed) {
            *chosen = index;
        }
    }
}
