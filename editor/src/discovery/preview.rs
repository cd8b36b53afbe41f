//! Draws one of the levels. A click on a cell picks its token.

use egui::{Button, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use gridwright_art::Scene;
use gridwright_rules::{Cell, Severity, capitalised};

use super::proposal::Proposal;
use crate::sprites::Sprites;
use crate::theme;

pub(super) fn show(ui: &mut Ui, proposal: &mut Proposal, size: Vec2, sprites: &mut Sprites) {
    ui.set_min_size(size);
    let Proposal { found, reading, level: index, picked, .. } = proposal;
    let last = reading.levels.len().saturating_sub(1);
    ui.horizontal(|ui| {
        *index = (*index).min(last);
        *index -= usize::from(ui.add_enabled(*index > 0, Button::new("Previous")).clicked());
        *index += usize::from(ui.add_enabled(*index < last, Button::new("Next")).clicked());
        ui.weak(format!("Level {}", *index + 1));
    });
    let level = reading.levels.get(*index);
    let Some(draft) = level.and_then(|level| level.any_draft()) else {
        let problem = level.and_then(|level| level.problems().first());
        let cause = problem.map_or("no level can be read", |problem| &problem.message);
        ui.colored_label(theme::severity(ui, Severity::Error), capitalised(cause));
        return;
    };
    let (rect, response) = ui.allocate_exact_size(size - vec2(0.0, 32.0), Sense::CLICK);
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(draft.rows().join("\n")),
        ..WidgetInfo::labeled(Role::Button, true, "Preview")
    });
    let geometry = sprites.draw_fitted(ui.painter(), theme::art(ui), &Scene::of_any(draft), rect);
    let Some(tokens) = reading.tokens_of(&found.survey, *index) else { return };
    let name = |token: &usize| &found.survey.tokens[*token].name;
    let square = |cell: Cell| {
        Rect::from_min_size(
            geometry.corner([cell.x.into(), cell.y.into()]),
            Vec2::splat(geometry.side),
        )
    };
    let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
    for (cell, stack) in tokens.iter() {
        if stack.iter().any(|token| Some(name(token)) == picked.as_ref()) {
            let stroke = (2.0, theme::accent(ui));
            ui.painter().rect_stroke(square(cell), 0.0, stroke, egui::StrokeKind::Inside);
        }
        if clicked.is_some_and(|position| square(cell).contains(position)) {
            *picked = stack.last().map(name).cloned();
        }
    }
}
