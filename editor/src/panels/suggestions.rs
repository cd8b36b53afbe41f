//! The row of suggestions under the board.

use std::sync::Arc;

use egui::{
    Align, Button, DragValue, Layout, Rect, Response, Role, ScrollArea, Sense, StrokeKind,
    TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText, vec2,
};
use gridwright_rules::{Severity, capitalised, counted, with_draft};

use crate::assistant::{Assistant, MOST_SUGGESTIONS, Offer, Search, is_offered};
use crate::commands::{Command, Difficulty, Task, TaskKind};
use crate::genre_traits::Assisted;
use crate::geometry::coord;
use crate::skin::Looks;
use crate::widgets::form;
use crate::{catalogue, theme};

pub(crate) const HEIGHT: f32 = 222.0;
const CARD: [f32; 2] = [152.0, 138.0];

pub(crate) fn show(
    ui: &mut Ui,
    assistant: &mut Assistant,
    looks: &mut Looks,
    asked: &mut Vec<Command>,
) {
    ui.add_space(4.0);
    ui.horizontal(|ui| heading(ui, assistant, asked));
    ui.horizontal(|ui| {
        ui.set_min_height(24.0);
        settings(ui, assistant, asked);
        state(ui, assistant);
    });
    let is_pointed_at = ui.rect_contains_pointer(ui.available_rect_before_wrap());
    assistant.refresh(is_pointed_at || assistant.hovered.is_some() || !assistant.kept.is_empty());
    let mut hovered = None;
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            for (index, offer) in assistant.shown.offers.iter().enumerate() {
                let response = card(ui, assistant, offer, index, looks);
                response.gained_focus().then(|| response.scroll_to_me(None));
                asked.extend(response.clicked().then_some(Command::TakeSuggestion(index)));
                if response.hovered() || response.has_focus() {
                    hovered = Some(Arc::clone(offer));
                }
            }
        })
    });
    let before = std::mem::replace(&mut assistant.hovered, hovered);
    if before.as_ref().map(Arc::as_ptr) != assistant.hovered.as_ref().map(Arc::as_ptr) {
        ui.request_repaint();
    }
}

fn heading(ui: &mut Ui, assistant: &Assistant, asked: &mut Vec<Command>) {
    let mut button = |ui: &mut Ui, name: &str, is_on: bool, command| {
        let response = ui.add(Button::selectable(is_on, name));
        asked.extend(response.clicked().then_some(command));
        response
    };
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;
    let current = assistant.search.task;
    let is_listed = |&task: &Task| task == current || is_offered(task, &assistant.revision);
    for task in catalogue::tasks().into_iter().filter(is_listed) {
        button(ui, task.name, task == current, Command::Assist(task))
            .on_hover_text(task.description);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        button(ui, "Close", false, Command::CloseSuggestions);
        if assistant.shown.is_finished {
            button(ui, "Again", false, Command::Assist(current))
                .on_hover_text("Search again, with other luck");
        } else {
            button(ui, "Stop", false, Command::StopSuggesting);
        }
    });
}

/// The fields for what is searched for.
fn settings(ui: &mut Ui, assistant: &Assistant, asked: &mut Vec<Command>) {
    let Search { task, difficulty: chosen, win_rate, .. } = assistant.search;
    ui.spacing_mut().item_spacing.x = 4.0;
    let number = |ui: &mut Ui, label: &str, name: &str, old: usize, [least, most]: [usize; 2]| {
        ui.label(label);
        let suffix = if task.kind == TaskKind::Tune { "%" } else { "" };
        form::settled(ui, name, old, |ui, value| {
            ui.add(
                DragValue::new(value)
                    .range(least..=most)
                    .clamp_existing_to_range(false)
                    .speed(0.1)
                    .suffix(suffix),
            )
            .accessible_name(name)
        })
    };
    if task.kind == TaskKind::Tune {
        asked.extend(
            number(ui, "Aim for", "Win rate", win_rate.into(), [1, 99])
                .map(|percent| Command::WinRate(percent as u8)),
        );
    }
    let Some((old, draft)) = assistant.shape.zip(assistant.revision.level.any_draft()) else {
        return;
    };
    let mut new = old;
    for (axis, (label, name)) in [("Size", "Generated columns"), ("×", "Generated rows")]
        .into_iter()
        .enumerate()
        .filter(|_| task.adds_level())
    {
        new.size[axis] = number(ui, label, name, old.size[axis].into(), [2, 32])
            .map_or(old.size[axis], |side| side as u16);
    }
    if let Some((name, range)) = with_draft!(draft, |_own: G| G::AMOUNT) {
        new.amount =
            number(ui, name, &format!("Generated {}", name.to_lowercase()), old.amount, range)
                .unwrap_or(old.amount);
    }
    asked.extend((new != old).then_some(Command::Shape(new)));
    ui.separator();
    for difficulty in Difficulty::ALL {
        asked.extend(
            ui.selectable_label(difficulty == chosen, difficulty.name())
                .clicked()
                .then_some(Command::Difficulty(difficulty)),
        );
    }
    ui.separator();
}

fn state(ui: &mut Ui, assistant: &Assistant) {
    let (findings, generates) = (&assistant.shown, assistant.search.task.generates());
    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
    match (&findings.error, findings.offers.len()) {
        (Some(error), _) => {
            ui.colored_label(theme::severity(ui, Severity::Error), capitalised(error))
        }
        (None, found) if !findings.is_finished => {
            ui.spinner();
            ui.weak(if generates {
                format!("Made {found} of {MOST_SUGGESTIONS}…")
            } else {
                format!("Searching… {found} found")
            })
        }
        (None, 0) if generates => ui.weak("Nothing was found. Try other settings."),
        (None, 0) => ui.weak("Nothing was found."),
        _ if assistant.search.task.adds_level() => ui.weak("Click each that you want to keep."),
        _ => ui.weak("Point at one to see it, and click to take it."),
    };
}

fn card(
    ui: &mut Ui,
    assistant: &Assistant,
    offer: &Offer,
    index: usize,
    looks: &mut Looks,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(CARD.into(), Sense::click());
    let (suggestion, inner) = (&offer.suggestion, rect.shrink(6.0));
    let changes = match suggestion.changes.join("; ") {
        _ if assistant.has_kept(offer) => format!("Card {} is added", index + 1),
        changes if changes.is_empty() => format!("Card {}", index + 1),
        changes => capitalised(&changes),
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &changes));
    let stroke = (
        1.5,
        if response.hovered() || response.has_focus() {
            theme::accent(ui)
        } else {
            egui::Color32::TRANSPARENT
        },
    );
    let fill = if assistant.has_kept(offer) {
        ui.visuals().selection.bg_fill
    } else {
        ui.visuals().faint_bg_color
    };
    ui.painter().rect(rect, 6.0, fill, stroke, StrokeKind::Inside);

    let picture = Rect::from_min_size(inner.min, vec2(inner.width(), 80.0));
    let scene = assistant.dressed(offer, looks);
    let board = looks.sprites.draw_fitted(ui.painter(), theme::art(ui), &scene, picture);
    for cell in &suggestion.cells {
        let corner = board.corner(coord(*cell));
        ui.painter().rect_stroke(
            Rect::from_min_size(corner, vec2(board.side, board.side)),
            1.0,
            (1.5, theme::accent(ui)),
            StrokeKind::Middle,
        );
    }
    let mut words = egui::text::LayoutJob::simple(
        changes.clone(),
        TextStyle::Small.resolve(ui.style()),
        ui.visuals().text_color(),
        inner.width(),
    );
    words.wrap.max_rows = 2;
    ui.painter().galley(
        picture.left_bottom() + vec2(0.0, 3.0),
        ui.painter().layout_job(words),
        ui.visuals().text_color(),
    );
    if let Some(figures) = &suggestion.figures {
        let limit = figures
            .wins
            .filter(|_| figures.length.1 == "move")
            .map(|_| format!(" in {}", counted(figures.length.0, "move")));
        let text = capitalised(&format!("{figures}{}", limit.unwrap_or_default()));
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(text.clone()),
            ..WidgetInfo::labeled(Role::Button, true, &changes)
        });
        let text = WidgetText::from(text).into_galley(
            ui,
            Some(TextWrapMode::Truncate),
            inner.width(),
            TextStyle::Small,
        );
        ui.painter().galley(
            inner.left_bottom() - vec2(0.0, text.size().y),
            text,
            ui.visuals().weak_text_color(),
        );
    }
    if !suggestion.changes.is_empty() { response.on_hover_text(changes) } else { response }
}
