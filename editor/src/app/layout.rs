//! Where everything is in the window.

use egui::{Button, CentralPanel, Frame, Panel, Ui};
use gridwright_rules::{with_draft, with_draft_mut};

use super::Editor;
use crate::commands::{Command, Page, Tool};
use crate::genre_traits::Editable;
use crate::geometry::Turn;
use crate::overview::Subject;
use crate::panels::palette::Brushes;
use crate::widgets::Icon;
use crate::{genres, menus, panels};

impl Editor {
    pub(super) fn lay_out(&mut self, ui: &mut Ui) {
        let mut asked = Vec::new();
        Panel::top("menus").show(ui, |ui| {
            panels::menu_bar::show(
                ui,
                &self.preferences.recent,
                |command| self.applies(command),
                |command| self.state(command),
                &mut asked,
            )
        });
        self.asked.append(&mut asked);
        Panel::bottom("status").show(ui, |ui| ui.horizontal(|ui| self.status_bar(ui)));
        let additions = Vec::from_iter(menus::new_levels().filter(|&own| self.is_possible(own)));
        let (mut matching, takes_keys) = (Vec::new(), self.takes_keys());
        self.resizable(ui, ("levels", 0, 232), Panel::left, |own, ui| {
            matching = own.list.show(
                ui,
                &mut own.document,
                &own.badges,
                &mut own.looks,
                &additions,
                &mut own.asked,
            )
        });
        match self.page {
            Page::Skin => self.skin_page.show(
                ui,
                &mut self.document,
                &mut self.looks,
                takes_keys,
                &mut self.asked,
            ),
            _ if self.document.current().is_none() => {
                _ = CentralPanel::default_margins().show(ui, |ui| self.welcome(ui, &additions))
            }
            Page::Overview => {
                self.overview
                    .shows_prediction
                    .then(|| self.people.predict(ui, &self.document, None));
                let subject = Subject {
                    document: &mut self.document,
                    badges: &self.badges,
                    matching: &matching,
                    asked: &mut self.asked,
                };
                self.overview.show(ui, subject, &mut self.looks, &mut self.list, takes_keys)
            }
            Page::Level if self.saga.is_open() => {
                self.saga.show(ui, &mut self.document, &mut self.asked)
            }
            Page::Level => self.level_page(ui),
        }
    }

    fn level_page(&mut self, ui: &mut Ui) {
        self.resizable(ui, ("inspector", 0, 324), Panel::right, Self::inspector);
        if self.rules_pane.is_some() && self.is_possible(Command::ShowRules) {
            self.resizable(ui, ("rules", 0, 340), Panel::right, |own, ui| {
                own.rules_pane.iter_mut().for_each(|pane| pane.show(ui, &mut own.document))
            });
        }
        if self.shows_elements && self.is_possible(Command::ShowElements) {
            let panel = Panel::right("elements").exact_size(290.0).resizable(false);
            panel.show(ui, |ui| genres::show_elements(ui, &mut self.document, &mut self.asked));
        }
        Panel::top("toolbar").min_size(46.0).resizable(false).show(ui, |ui| self.toolbar(ui));
        if self.playing.is_none() {
            let frame = Frame::side_top_panel(ui.style()).inner_margin(5);
            Panel::left("tools")
                .exact_size(38.0)
                .resizable(false)
                .frame(frame)
                .show(ui, |ui| self.tools(ui));
            if let Some(assistant) = &mut self.assistant {
                let panel = Panel::bottom("suggestions")
                    .exact_size(panels::suggestions::HEIGHT)
                    .resizable(false);
                panel.show(ui, |ui| {
                    panels::suggestions::show(ui, assistant, &mut self.looks, &mut self.asked)
                });
            } else if self
                .document
                .draft()
                .is_some_and(|draft| with_draft!(draft, |draft: G| G::has_plot(draft)))
            {
                self.resizable(ui, ("plots", 1, 170), Panel::bottom, Self::plots);
            }
        }
        CentralPanel::no_frame().show(ui, |ui| self.board(ui));
    }

    fn welcome(&mut self, ui: &mut Ui, additions: &[Command]) {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() / 4.0);
            ui.heading("This pack is empty");
            ui.weak("Start from one of these, paste a level as text, or drop a file or a game's folder here.");
            ui.add_space(8.0);
            panels::levels::new_levels(ui, additions, &mut self.asked);
            ui.add_space(8.0);
            let others = Vec::from_iter([Command::Open, Command::OpenStarter].into_iter().filter(|&own| self.is_possible(own)));
            panels::levels::new_levels(ui, &others, &mut self.asked);
        });
    }

    fn icon(&mut self, ui: &mut Ui, icon: Icon, command: Command) {
        let state = self.state(command);
        let response = ui
            .add_enabled_ui(state.is_possible, |ui| icon.button(ui, command.name(), state.is_on))
            .inner;
        self.asked.extend(response.on_hover_text(command.tooltip(ui)).clicked().then_some(command));
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            ui.set_min_height(34.0);
            let play = Button::new(if self.playing.is_some() { "Edit" } else { "Play" })
                .selected(true)
                .min_size([56.0, 30.0].into());
            let play = ui
                .add_enabled(self.is_possible(Command::TogglePlay), play)
                .on_hover_text(Command::TogglePlay.tooltip(ui));
            self.asked.extend(play.clicked().then_some(Command::TogglePlay));
            ui.separator();
            if let Some(session) = &mut self.playing {
                session.timeline(ui);
            } else if let Some((current, draft)) =
                self.document.current().zip(self.document.draft())
                && let Some(tile) = self.painting.brush(draft)
            {
                let (costume, decorations) =
                    (&*self.looks.dressed(current).costume, &self.document.decorations());
                let brushes = Brushes {
                    table: draft.tiles(),
                    costume,
                    tile,
                    decorations,
                    decoration: self.painting.decoration.as_deref(),
                };
                ui.vertical(|ui| {
                    panels::palette::show(ui, &brushes, &mut self.looks.sprites, &mut self.asked)
                });
            }
        });
    }

    fn tools(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        Tool::ALL.into_iter().for_each(|tool| self.icon(ui, tool.info().icon, Command::Tool(tool)));
        let groups = [
            [(Icon::MIRROR_SIDES, Command::Mirror(0)), (Icon::MIRROR_ENDS, Command::Mirror(1))],
            [(Icon::ROTATE, Command::Turn(Turn::Clockwise)), (Icon::FIT, Command::Fit)],
            [(Icon::UNDO, Command::Undo), (Icon::REDO, Command::Redo)],
        ];
        for group in groups {
            ui.separator();
            group.into_iter().for_each(|(icon, command)| self.icon(ui, icon, command));
        }
    }

    fn plots(&mut self, ui: &mut Ui) {
        let analysis = self.document.current().and_then(|current| current.analysis());
        let gesture = ui.dragged_id().map(|widget| widget.with(self.document.selected()));
        ui.add_space(4.0);
        self.document
            .edit_draft(gesture, |draft| with_draft_mut!(draft, |draft: G| G::plot(ui, draft)));
        if let Some(edit) = analysis.and_then(|analysis| analysis.plot(ui)) {
            self.document.edit_draft(None, edit);
        }
    }
}
