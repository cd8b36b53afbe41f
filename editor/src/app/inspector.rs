//! The right of the window: the verdict, the analysis and the forms, or the game's counters.

use egui::{Button, Frame, Panel, Ui};
use gridwright_rules::{AnyDraft, with_draft_mut};

use super::Editor;
use crate::commands::{Command, Tab};
use crate::document::Revision;
use crate::genre_traits::Editable;
use crate::genres::mechanics;
use crate::widgets::{scrolling, typing};
use crate::{catalogue, panels};

/// The room that is kept above the tabs: for a verdict, and for a verdict with an analysis.
const LEAST_HEAD: [f32; 2] = [150.0, 280.0];

#[derive(Default)]
pub(super) struct Inspector {
    pub(super) tab: Tab,
    /// The height of what is above the tabs, and the level that it is for. It never shrinks for that level, so
    /// that the forms stay still while verdicts come and go.
    head: (f32, usize),
}

impl Editor {
    pub(super) fn inspector(&mut self, ui: &mut Ui) {
        let Some(current) = self.document.current().cloned() else { return };
        if self.playing.is_some() {
            return scrolling(ui, "game", |ui| self.game(ui, &current)).0;
        }
        let tabs =
            Vec::from_iter(Tab::ALL.into_iter().filter(|&tab| self.applies(Command::ShowTab(tab))));
        let (is_tabbed, index) = (tabs.contains(&Tab::Playtest), self.document.selected());
        let earlier = if self.inspector.head.1 == index { self.inspector.head.0 } else { 0.0 };
        let height =
            earlier.max(LEAST_HEAD[usize::from(!is_tabbed)]).min(ui.available_height() * 0.6);
        let head = Panel::top("verdict")
            .frame(Frame::NONE)
            .exact_size(height)
            .resizable(false)
            .show(ui, |ui| {
                scrolling(ui, "verdict", |ui| {
                    self.verdict(ui, &current);
                    self.overlay_switches(ui, &current);
                    if !is_tabbed {
                        self.rules_buttons(ui);
                        self.playtest(ui, &current);
                    }
                })
            });
        self.inspector.head = (earlier.max(head.inner.1 + 2.0), index);
        (self.inspector.head.0 > earlier).then(|| ui.request_repaint());

        let shown = Some(self.inspector.tab).filter(|tab| tabs.contains(tab)).unwrap_or(Tab::Level);
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for tab in tabs {
                let button = ui.add(Button::selectable(tab == shown, tab.name()));
                typing::answer_focus(&button, tab.name());
                self.asked.extend(button.clicked().then_some(Command::ShowTab(tab)));
            }
        });
        scrolling(ui, shown.name(), |ui| match shown {
            Tab::Playtest => self.playtest(ui, &current),
            Tab::Rules => {
                self.rules_buttons(ui);
                self.form(ui, |ui, draft| with_draft_mut!(draft, |own: G| G::forms(ui, own)))
            }
            Tab::Level => panels::level_form::show(ui, &mut self.document, &mut self.asked),
            Tab::People => {
                if let Some((seed, moves)) = self.people.show(ui, &self.document, &mut self.asked) {
                    self.start_playing(Some(seed), Some(&moves));
                }
            }
            Tab::Pack => panels::pack_form::show(ui, &mut self.document),
        });
    }

    fn verdict(&mut self, ui: &mut Ui, current: &Revision) {
        let status = self.badges.status(self.document.selected(), current);
        ui.add_space(6.0);
        panels::verdict::show(
            ui,
            current,
            &status,
            self.checker.progress(),
            &mut self.picked_problem,
            &mut self.asked,
        );
        let command = Command::StoreOwnWin;
        if self.is_possible(command)
            && !self.shows_unstored_win()
            && ui.button(command.name()).clicked()
        {
            self.asked.push(command);
        }
    }

    fn game(&mut self, ui: &mut Ui, current: &Revision) {
        self.verdict(ui, current);
        ui.separator();
        let (world, index) = (self.document.world(), self.document.selected());
        let place = |name| {
            let (before, all) = (
                self.document.levels_of(world).filter(|&own| own <= index),
                self.document.levels_of(world),
            );
            format!("{name}, level {} of {}: ", before.count(), all.count())
        };
        ui.strong(world.map(place).unwrap_or_default() + &current.name);
        current.level.notes.iter().for_each(|notes| _ = ui.label(notes));
        self.playing.iter_mut().for_each(|session| session.status(ui, &mut self.asked));
        if self.is_possible(Command::StoreWin) {
            let next = self.next_playable(index + 1).map(|next| self.document.world_of(next));
            (next != Some(world)).then(|| {
                ui.strong(format!("That was the last level of {}.", world.unwrap_or("the pack")))
            });
            let name = if next == Some(world) { Command::NextLevel.name() } else { "Next world" };
            let button =
                Button::new(name).selected(true).min_size([ui.available_width(), 32.0].into());
            if next.is_some() && ui.add(button).on_hover_text("N, or Enter").clicked() {
                self.asked.push(Command::NextLevel);
            }
        }
    }

    /// Shows a genre's form. Typing in one field, or dragging one number, is one undo step.
    fn form(&mut self, ui: &mut Ui, show: impl FnOnce(&mut Ui, &mut dyn AnyDraft)) {
        let widget = ui.memory(|memory| memory.focused()).or(ui.dragged_id());
        let gesture = widget.map(|widget| widget.with(self.document.selected()));
        self.document.edit_draft(gesture, |draft| show(ui, draft));
    }

    fn playtest(&mut self, ui: &mut Ui, current: &Revision) {
        self.form(ui, |ui, draft| with_draft_mut!(draft, |own: G| G::goals(ui, own)));
        if let Some(edit) =
            current.analysis().and_then(|analysis| analysis.show(ui, &mut self.asked))
        {
            self.document.edit_draft(None, edit);
        }
    }

    fn overlay_switches(&mut self, ui: &mut Ui, current: &Revision) {
        let overlays = current
            .level
            .any_draft()
            .map_or(&[][..], |draft| catalogue::overlays_of(draft.genre()));
        if overlays.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for &overlay in overlays {
                let switch =
                    ui.add(Button::new(overlay.name).selected(self.overlays.contains(&overlay)));
                self.asked.extend(
                    switch
                        .on_hover_text(overlay.description)
                        .clicked()
                        .then_some(Command::Overlay(overlay)),
                );
            }
        });
    }

    fn rules_buttons(&mut self, ui: &mut Ui) {
        let mut panes = vec![Command::ShowRules, Command::ShowElements, Command::ShowSaga];
        panes.retain(|&pane| self.is_possible(pane));
        if panes.is_empty() {
            return;
        }
        let mut asked = Vec::new();
        ui.horizontal(|ui| {
            let commands = Vec::from_iter(
                mechanics::all().map(Command::Mechanic).filter(|&own| self.is_possible(own)),
            );
            if !commands.is_empty() {
                ui.menu_button("Add a mechanic", |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    commands.into_iter().for_each(|own| {
                        panels::menu_bar::entry(ui, own.name(), own, self.state(own), &mut asked)
                    });
                });
            }
            for pane in panes {
                let button = ui.add(Button::new(pane.name()).selected(self.state(pane).is_on));
                asked.extend(button.on_hover_text(pane.tooltip(ui)).clicked().then_some(pane));
            }
        });
        self.asked.append(&mut asked);
    }
}
