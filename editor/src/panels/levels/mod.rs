//! The list of the pack's levels, in their worlds.

mod dragging;
mod filter;
mod rows;

use std::collections::HashSet;

use egui::{Key, Rect, ScrollArea, Ui, UiBuilder, vec2};

use self::filter::Filter;
use self::rows::{Row, RowKind};
use super::menu_bar::entry;
use crate::checking::Badges;
use crate::commands::{Command, CommandState};
use crate::document::Document;
use crate::skin::Looks;
use crate::widgets::typing;

const POSSIBLE: CommandState = CommandState { is_possible: true, is_on: false };

#[derive(Default)]
pub(crate) struct LevelList {
    filter: Filter,
    folded: HashSet<Option<String>>,
    /// The level that was last scrolled to.
    shown: Option<usize>,
    /// Where a selection with Shift starts.
    anchor: Option<usize>,
}

impl LevelList {
    /// The levels that pass the search and the filter.
    pub(crate) fn matching(&self, document: &Document, badges: &Badges) -> Vec<usize> {
        self.filter.matching(document, badges)
    }

    /// Folds the current world, or unfolds it.
    pub(crate) fn fold(&mut self, document: &Document) {
        let world = document.world().map(str::to_owned);
        if !self.folded.remove(&world) {
            self.folded.insert(world);
        }
        self.shown = Some(document.selected());
    }

    /// Selects the listed levels from the anchor to `index`.
    pub(crate) fn extend_to(&mut self, document: &mut Document, matching: &[usize], index: usize) {
        let anchor =
            self.anchor.filter(|&own| document.is_chosen(own)).unwrap_or(document.selected());
        let range = anchor.min(index)..=anchor.max(index);
        document.choose(index, matching.iter().copied().filter(|own| range.contains(own)));
        self.anchor = Some(anchor);
    }

    /// Returns the levels that pass the search and the filter.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        badges: &Badges,
        looks: &mut Looks,
        additions: &[Command],
        asked: &mut Vec<Command>,
    ) -> Vec<usize> {
        ui.add_space(6.0);
        let search = ui.horizontal(|ui| {
            ui.menu_button("Add level", |ui| new_levels(ui, additions, asked));
            let search =
                typing::text_field(ui, ui.scope_id().with("search"), &self.filter.words, |text| {
                    typing::wide(text).hint_text("Search")
                });
            typing::answer_focus(&search.response, "Search");
            search
        });
        let search = search.inner;
        let is_escaped =
            search.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
        search.response.accessible_name("Search").on_hover_text(
            "Titles, ids, authors, worlds, tags, notes and fields, as in music:cave",
        );
        self.filter.words = if is_escaped { String::new() } else { search.text };
        let mut all = badges.all();
        all.resize(document.levels().len(), None);
        super::counts::show(ui, &all, &mut self.filter.badge);

        let matching = self.matching(document, badges);
        match matching.first() {
            None if !document.levels().is_empty() => _ = ui.weak("No level matches."),
            Some(&first) if search.is_entered => document.select(first),
            _ => {}
        }
        let has_moved = self.shown.replace(document.selected()) != Some(document.selected());
        if has_moved {
            self.folded.remove(&document.world().map(str::to_owned));
        }
        let rows = rows::lay_out(document, &matching, |world| {
            self.filter.is_empty() && self.folded.contains(world)
        });
        // Only the rows in sight are built, so a pack's size costs next to nothing.
        ScrollArea::vertical().auto_shrink(false).show_viewport(ui, |ui, seen| {
            ui.set_height(rows.last().map_or(0.0, Row::bottom));
            let (corner, width) = (ui.max_rect().min, ui.available_width());
            let rect_of = |row: &Row| {
                Rect::from_min_size(corner + vec2(0.0, row.top), vec2(width, row.height()))
            };
            let current = rows
                .iter()
                .filter(|_| has_moved)
                .find(|row| row.kind == RowKind::Level && row.index == document.selected());
            current.inspect(|row| ui.scroll_to_rect(rect_of(row), None));
            dragging::scroll_at_edges(ui);
            let first = rows.partition_point(|row| row.bottom() < seen.top());
            let mut dropped = None;
            for row in rows[first..].iter().take_while(|row| row.top < seen.bottom()) {
                let ui = &mut ui.new_child(
                    UiBuilder::new()
                        .id_salt((row.index, row.kind == RowKind::Level))
                        .max_rect(rect_of(row)),
                );
                let response = match row.kind {
                    RowKind::Level => rows::level(
                        ui,
                        document,
                        row.index,
                        &badges.status(row.index, &document.levels()[row.index]),
                        looks,
                    ),
                    RowKind::World { count, is_folded } => rows::world(
                        ui,
                        document.world_of(row.index),
                        &all[row.index..],
                        count,
                        is_folded,
                        document.world() == document.world_of(row.index),
                    ),
                };
                self.react(ui, document, &matching, row, &response, asked);
                dropped = dropped.or(dragging::drop_on(ui, document, row, &response));
            }
            dropped.into_iter().for_each(|(before, world)| document.move_chosen(before, world));
        });
        matching
    }

    fn react(
        &mut self,
        ui: &Ui,
        document: &mut Document,
        matching: &[usize],
        row: &Row,
        response: &egui::Response,
        asked: &mut Vec<Command>,
    ) {
        use Command::*;
        let (index, is_level) = (row.index, row.kind == RowKind::Level);
        let world = document.world_of(index).map(str::to_owned);
        if response.clicked() && is_level {
            self.click(ui, document, matching, index);
        } else if response.clicked() && !self.folded.remove(&world) {
            self.folded.insert(world.clone());
        }
        if (response.secondary_clicked() || is_level && response.drag_started())
            && !(is_level && document.is_chosen(index))
        {
            document.select(index);
            self.shown = Some(index);
        }
        if is_level && response.double_clicked() {
            asked.push(Show(crate::commands::Page::Level));
        }
        response.context_menu(|ui| {
            let commands: &[Command] = match (is_level, world) {
                (true, _) => &[Duplicate, Rename, CopyLevel, CopyUnsolved, NewWorld, DeleteLevel],
                (false, Some(_)) => {
                    &[PlayWorld, RenameWorld, SelectWorld, OrderWorld, MoveWorld(-1), MoveWorld(1)]
                }
                (false, None) => &[PlayWorld, SelectWorld, OrderWorld],
            };
            let several = Some(document.chosen().len()).filter(|&count| count > 1);
            for &command in commands {
                let name = match (command, several) {
                    (Duplicate, Some(count)) => format!("Duplicate {count} levels"),
                    (DeleteLevel, Some(count)) => format!("Delete {count} levels"),
                    _ => command.name().to_string(),
                };
                entry(ui, &name, command, POSSIBLE, asked);
            }
            if is_level {
                super::worlds::menu(ui, document, asked);
            }
        });
    }

    /// Selects a level alone, or with Ctrl beside the others, or with Shift all up to it.
    pub(crate) fn click(
        &mut self,
        ui: &Ui,
        document: &mut Document,
        matching: &[usize],
        index: usize,
    ) {
        let modifiers = ui.input(|input| input.modifiers);
        if modifiers.shift {
            return self.extend_to(document, matching, index);
        }
        let mut chosen = if modifiers.command { document.chosen() } else { Vec::new() };
        let was_chosen = chosen.extract_if(.., |own| *own == index).count() > 0;
        document.choose(chosen.last().copied().filter(|_| was_chosen).unwrap_or(index), chosen);
        self.anchor = Some(document.selected());
    }
}

pub(crate) fn new_levels(ui: &mut Ui, additions: &[Command], asked: &mut Vec<Command>) {
    for &command in additions {
        asked.extend(ui.button(command.name()).clicked().then_some(command));
    }
}
