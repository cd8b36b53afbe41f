//! The levels as a sheet of thumbnails, world by world.

use egui::{Rect, Role, ScrollArea, Sense, TextStyle, Ui, Vec2, WidgetInfo, vec2};
use gridwright_rules::counted;

use super::Subject;
use crate::badge;
use crate::commands::{Command, Page};
use crate::panels::levels::LevelList;
use crate::skin::Looks;
use crate::widgets::arrow_steps;
use crate::widgets::paint_line;

const CARD: Vec2 = vec2(140.0, 138.0);
const HEADING: f32 = 28.0;

#[derive(Default)]
pub(super) struct Sheet {
    /// The level that was last scrolled to.
    shown: Option<usize>,
}

/// A row of cards, with the number of levels in the world if it is that world's first row.
struct Row<'a> {
    top: f32,
    levels: &'a [usize],
    heading: Option<usize>,
}

impl Sheet {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        subject: &mut Subject<'_>,
        looks: &mut Looks,
        list: &mut LevelList,
        takes_keys: bool,
    ) {
        let (columns, matching) =
            ((((ui.available_width() - 14.0) / CARD.x) as usize).max(1), subject.matching);
        let (mut rows, mut height) = (Vec::new(), 0.0);
        for run in matching.chunk_by(|&one, &next| {
            subject.document.world_of(one) == subject.document.world_of(next)
        }) {
            let mut heading = (run.len() < matching.len()
                || subject.document.world_of(run[0]).is_some())
            .then_some(run.len());
            height += heading.map_or(0.0, |_| HEADING);
            for levels in run.chunks(columns) {
                rows.push(Row { top: height, levels, heading: heading.take() });
                height += CARD.y;
            }
        }
        let place = |index: usize| {
            rows.iter()
                .enumerate()
                .find_map(|(y, row)| Some([row.levels.iter().position(|&own| own == index)?, y]))
        };
        for [dx, dy] in if takes_keys { arrow_steps(ui) } else { Vec::new() } {
            let [x, y] = place(subject.document.selected()).unwrap_or_default();
            let beside = matching
                .binary_search(&subject.document.selected())
                .ok()
                .and_then(|at| matching.get(at.checked_add_signed(dx as isize)?));
            let row = y.checked_add_signed(dy as isize).and_then(|y| rows.get(y));
            let next = if dy == 0 {
                beside
            } else {
                row.and_then(|row| row.levels.get(x).or(row.levels.last()))
            };
            next.into_iter().for_each(|&index| subject.document.select(index));
        }

        ScrollArea::vertical().id_salt("thumbnails").auto_shrink(false).show_viewport(
            ui,
            |ui, seen| {
                ui.set_height(height);
                let corner = ui.max_rect().min;
                let rect_of = |row: &Row<'_>, x: usize| {
                    Rect::from_min_size(corner + vec2(x as f32 * CARD.x, row.top), CARD).shrink(3.0)
                };
                if self.shown.replace(subject.document.selected())
                    != Some(subject.document.selected())
                {
                    place(subject.document.selected())
                        .inspect(|&[x, y]| ui.scroll_to_rect(rect_of(&rows[y], x), None));
                }
                let first = rows.partition_point(|row| row.top + CARD.y < seen.top());
                for row in rows[first..].iter().take_while(|row| row.top - HEADING < seen.bottom())
                {
                    if let Some(count) = row.heading {
                        let text = format!(
                            "{}: {}",
                            subject.document.world_of(row.levels[0]).unwrap_or("No world"),
                            counted(count, "level")
                        );
                        let start = rect_of(row, 0).min - vec2(-2.0, HEADING / 2.0);
                        paint_line(
                            ui,
                            &text,
                            start,
                            ui.max_rect().right(),
                            TextStyle::Body,
                            ui.visuals().strong_text_color(),
                        );
                    }
                    for (x, &index) in row.levels.iter().enumerate() {
                        let response = card(ui, rect_of(row, x), subject, index, looks);
                        response
                            .clicked()
                            .then(|| list.click(ui, subject.document, matching, index));
                        subject.asked.extend(
                            response.double_clicked().then_some(Command::Show(Page::Level)),
                        );
                    }
                }
            },
        );
    }
}

fn card(
    ui: &Ui,
    rect: Rect,
    subject: &Subject<'_>,
    index: usize,
    looks: &mut Looks,
) -> egui::Response {
    let (revision, is_chosen) =
        (&subject.document.levels()[index], subject.document.is_chosen(index));
    let (name, visuals) = (format!("{}. {}", index + 1, revision.name), ui.visuals());
    let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
    let fill = match (is_chosen, response.hovered()) {
        (true, _) => visuals.selection.bg_fill,
        (_, true) => visuals.widgets.inactive.bg_fill,
        _ => visuals.faint_bg_color,
    };
    ui.painter().rect_filled(rect, 6.0, fill);
    looks.thumbnail(ui, revision, rect.with_max_y(rect.bottom() - 22.0).shrink(5.0));
    let disc = Rect::from_center_size(rect.right_bottom() - vec2(13.0, 13.0), Vec2::splat(14.0));
    badge::draw(ui, disc, subject.badges.badge(index, revision));
    paint_line(
        ui,
        &name,
        rect.left_bottom() + vec2(6.0, -13.0),
        disc.left() - 3.0,
        TextStyle::Body,
        visuals.text_color(),
    );
    response
}
