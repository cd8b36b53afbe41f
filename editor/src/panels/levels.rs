//! The list of the pack's levels.

use egui::{Button, Rect, Role, ScrollArea, Sense, TextStyle, TextWrapMode, Ui, Vec2, WidgetInfo};
use egui::{WidgetText, vec2};
use gridwright_rules::GenreKind;

use crate::commands::Command;
use crate::document::Document;
use crate::revision::Revision;
use crate::sprites::Sprites;
use crate::{icons, theme};

const ROW_HEIGHT: f32 = 52.0;

pub(crate) fn show(
    ui: &mut Ui,
    document: &mut Document,
    sprites: &mut Sprites,
    asked: &mut Vec<Command>,
) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.menu_button("Add level", |ui| {
            for command in GenreKind::ALL.iter().copied().map(Command::NewLevel) {
                asked.extend(ui.add(Button::new(command.name())).clicked().then_some(command));
            }
        });
        ui.weak(gridwright_rules::counted(document.levels().len(), "level"));
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    // Only the rows in sight are built, so a pack's size costs nothing.
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        document.levels().len(),
        |ui, rows| {
            for index in rows {
                if row(ui, &document.levels()[index], index == document.selected(), sprites) {
                    document.select(index);
                }
            }
        },
    );
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, revision: &Revision, is_selected: bool, sprites: &mut Sprites) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let name = revision.name();
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &name));
    if is_selected || response.hovered() {
        let fill =
            if is_selected { ui.visuals().selection.bg_fill } else { ui.visuals().faint_bg_color };
        ui.painter().rect_filled(rect, 6.0, fill);
    }
    let picture = Rect::from_min_size(rect.min, Vec2::splat(ROW_HEIGHT)).shrink(4.0);
    sprites.draw_fitted(ui.painter(), theme::art(ui), revision.scene(), picture);
    let badge = Rect::from_center_size(rect.right_center() - vec2(16.0, 0.0), Vec2::splat(16.0));
    icons::badge(ui, badge, revision.report().map(|report| report.verdict));

    let room = badge.left() - picture.right() - 14.0;
    let text =
        WidgetText::from(name).into_galley(ui, Some(TextWrapMode::Truncate), room, TextStyle::Body);
    let corner = picture.right_center() + vec2(8.0, -text.size().y / 2.0);
    ui.painter().galley(corner, text, ui.visuals().text_color());
    response.clicked()
}
