//! Every level's figures and fields, in a table that can be sorted and edited.

use std::time::Duration;

use egui::{Align, Button, Layout, Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};
use gridwright_rules::Severity;

use super::Subject;
use super::columns::{Column, Entry};
use crate::checking::Badges;
use crate::commands::{Command, Page};
use crate::document::Document;
use crate::panels::values::{self, Shown};
use crate::panels::worlds;
use crate::widgets::{Icon, typing};
use crate::{badge, theme};

const ROW: f32 = 26.0;
/// While levels are still being checked, the order is worked out again this often.
const REFRESH: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Table {
    /// The column to sort by, and whether the order is descending.
    sort: Option<(Column, bool)>,
    columns: Vec<Column>,
    order: Vec<usize>,
    /// What the columns and the order were worked out from, and when.
    basis: Option<(Basis, f64)>,
}

#[derive(PartialEq)]
struct Basis {
    version: u64,
    matching: Vec<usize>,
    /// Grows as levels get their verdicts and difficulties.
    progress: usize,
}

impl Table {
    /// Levels that have nothing in the column come last, whichever way it is sorted.
    pub(super) fn sorted(
        &self,
        document: &Document,
        badges: &Badges,
        matching: &[usize],
    ) -> Vec<usize> {
        let Some((column, is_descending)) = &self.sort else { return matching.to_vec() };
        let mut entries = Vec::from_iter(
            matching.iter().map(|&index| (column.entry(document, badges, index), index)),
        );
        entries.sort_by(|(one, _), (other, _)| match one.compare(other) {
            order if *is_descending && *one != Entry::Nothing && *other != Entry::Nothing => {
                order.reverse()
            }
            order => order,
        });
        entries.into_iter().map(|(_, index)| index).collect()
    }

    fn sync(&mut self, ui: &Ui, Subject { document, badges, matching, .. }: &Subject<'_>) {
        let steps = document
            .levels()
            .iter()
            .map(|own| usize::from(own.difficulty.get().is_some()) + own.progress() as usize);
        let (new, now) = (
            Basis {
                version: document.version(),
                matching: matching.to_vec(),
                progress: steps.sum(),
            },
            ui.input(|input| input.time),
        );
        if let Some((old, then)) =
            self.basis.as_ref().filter(|(old, _)| old.matching == new.matching)
        {
            // A row must not move away while it is being edited.
            if *old == new || ui.text_edit_focused() {
                return;
            }
            if old.version == new.version && now - then < REFRESH.as_secs_f64() {
                return ui.request_repaint_after(REFRESH);
            }
        }
        self.columns = Column::all(document);
        self.sort = self.sort.take().and_then(|(old, is_descending)| {
            Some((
                self.columns.iter().find(|own| own.heading() == old.heading())?.clone(),
                is_descending,
            ))
        });
        (self.order, self.basis) = (self.sorted(document, badges, matching), Some((new, now)));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) {
        self.sync(ui, subject);
        let width = self.columns.iter().map(Column::width).sum();
        ScrollArea::both().id_salt("table").auto_shrink(false).show_viewport(ui, |ui, seen| {
            ui.set_min_size(vec2(width, ROW * (self.order.len() + 1) as f32));
            let (corner, window) = (ui.max_rect().min, ui.clip_rect());
            let lefts = self.columns.iter().scan(0.0, |next, column| {
                Some((std::mem::replace(next, *next + column.width()), column.clone()))
            });
            let visible = Vec::from_iter(lefts.filter(|(left, column)| {
                *left < seen.right() + 300.0 && left + column.width() > seen.left() - 300.0
            }));
            let cell =
                |ui: &mut Ui, top: f32, (left, column): &(f32, Column), salt: Option<usize>| {
                    let rect =
                        Rect::from_min_size(corner + vec2(*left, top), vec2(column.width(), ROW))
                            .shrink2(vec2(3.0, 1.0));
                    let id = egui::Id::unique(("table", salt, left.to_bits()));
                    ui.new_child(
                        UiBuilder::new()
                            .scope_id(id)
                            .max_rect(rect)
                            .layout(Layout::left_to_right(Align::Center)),
                    )
                };
            for place in &visible {
                self.heading(&mut cell(ui, seen.top(), place, None), &place.1);
            }
            ui.shrink_clip_rect(window.with_min_y(corner.y + seen.top() + ROW));
            let rows = (seen.top() / ROW) as usize
                ..self.order.len().min((seen.bottom() / ROW) as usize + 2);
            for row in rows {
                let (index, top) = (self.order[row], ROW * (row + 1) as f32);
                let fill = match subject.document.is_chosen(index) {
                    true => Some(ui.visuals().selection.bg_fill),
                    false => (row % 2 == 0).then_some(ui.visuals().faint_bg_color),
                };
                fill.map(|fill| {
                    ui.painter().rect_filled(
                        Rect::from_min_size(corner + vec2(0.0, top), vec2(width, ROW)),
                        0.0,
                        fill,
                    )
                });
                visible.iter().for_each(|place| {
                    show_entry(
                        &mut cell(ui, top, place, Some(index)),
                        subject,
                        &place.1,
                        index,
                        self.order.get(row + 1),
                    )
                });
            }
        });
    }

    fn heading(&mut self, ui: &mut Ui, column: &Column) {
        let order = self
            .sort
            .as_ref()
            .filter(|(own, _)| own == column)
            .map(|&(_, is_descending)| is_descending);
        ui.spacing_mut().button_padding.x = 4.0;
        let button = Button::new(column.heading())
            .right_text("")
            .truncate()
            .selected(order.is_some())
            .min_size(ui.available_size());
        let response = ui.add(button).accessible_name(format!("Sort by {}", column.heading()));
        if let Some(is_descending) = order {
            let rect = Rect::from_center_size(
                response.rect.right_center() - vec2(9.0, 0.0),
                Vec2::splat(13.0),
            );
            if is_descending { Icon::DOWN } else { Icon::UP }.paint(
                ui.painter(),
                rect,
                ui.visuals().text_color(),
            );
        }
        if response.clicked() {
            (self.sort, self.basis) = (Some((column.clone(), order == Some(false))), None);
            ui.request_repaint();
        }
    }
}

fn show_entry(
    ui: &mut Ui,
    Subject { document, badges, asked, .. }: &mut Subject<'_>,
    column: &Column,
    index: usize,
    below: Option<&usize>,
) {
    let name = |index: usize| format!("{} of no. {}", column.heading(), index + 1);
    let is_readable = document.levels()[index].level.any_draft().is_some();
    let Shown { response, refusal } = match column {
        Column::Number => {
            let button =
                ui.add(Button::new((index + 1).to_string()).small().min_size(vec2(40.0, 0.0)));
            let button = button
                .accessible_name(format!("Open no. {}", index + 1))
                .on_hover_text("Open this level");
            return asked.extend(
                [Command::GoTo(index), Command::Show(Page::Level)]
                    .into_iter()
                    .filter(|_| button.clicked()),
            );
        }
        Column::World if is_readable => {
            Shown { response: worlds::choice(ui, document, index, asked), refusal: None }
        }
        Column::Id if is_readable => values::id(ui, document, index),
        Column::Label(label)
            if is_readable && !label.of(&document.levels()[index].level).contains('\n') =>
        {
            label.show(ui, document, index, false)
        }
        Column::Field(field) if is_readable => values::field(ui, document, index, field),
        _ => {
            if *column == Column::Check {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(14.0), egui::Sense::hover());
                badge::draw(ui, rect, badges.badge(index, &document.levels()[index]));
            }
            let text = column.entry(document, badges, index).text().replace('\n', " ");
            return drop(ui.add(egui::Label::new(text).truncate()));
        }
    };
    let is_wrong = matches!(column, Column::Field(field) if field.value_in(document.levels()[index].meta()).map_or(field.is_required, |value| !field.accepts(value)));
    if is_wrong || refusal.is_some() {
        ui.painter().rect_stroke(
            ui.max_rect(),
            4.0,
            (1.5, theme::severity(ui, Severity::Error)),
            egui::StrokeKind::Inside,
        );
    }
    // As in a spreadsheet, Enter goes down a row.
    if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
        let next = below.filter(|_| refusal.is_none()).unwrap_or(&index);
        typing::ask_for_focus(ui, &name(*next));
    } else {
        typing::answer_focus(&response, &name(index));
    }
    refusal
        .filter(|_| response.has_focus() || response.hovered())
        .into_iter()
        .for_each(|cause| response.show_tooltip_text(cause));
    response.gained_focus().then(|| response.scroll_to_me(None));
    response.accessible_name(name(index));
}
