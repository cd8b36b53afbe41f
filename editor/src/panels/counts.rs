//! How many levels have each badge, as buttons that filter the level list.

use egui::{Button, Rect, Role, Ui, Vec2, WidgetInfo};

use crate::badge::{self, Badge};
use crate::widgets::progress;

pub(super) fn show(ui: &mut Ui, badges: &[Option<Badge>], filter: &mut Option<Badge>) {
    let mut counts = [0; Badge::Invalid as usize + 1];
    badges.iter().flatten().for_each(|badge| counts[badge.group() as usize] += 1);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for group in Badge::GROUPS {
            let (is_on, text) = (*filter == Some(group), counts[group as usize].to_string());
            let size = Vec2::new(28.0 + 8.0 * text.len() as f32, 22.0);
            let name = format!("{text} {}", group.adjective());
            let response = ui.add(Button::selectable(is_on, "").right_text(text).min_size(size));
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on, &name));
            badge::draw(
                ui,
                Rect::from_center_size(
                    response.rect.left_center() + Vec2::new(11.0, 0.0),
                    Vec2::splat(14.0),
                ),
                Some(group),
            );
            if response.on_hover_text(format!("{name}. Click to list only these.")).clicked() {
                *filter = Some(group).filter(|_| !is_on);
            }
        }
    });
    let (checked, all) = (counts.iter().sum::<usize>(), badges.len());
    // The level that is being painted is often unchecked, so one such level needs no progress bar.
    if checked + 1 < all {
        progress(ui, "Checked", checked, all);
    }
}
