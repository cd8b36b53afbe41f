//! The middle of the window: the board, and all that is drawn over it.

use egui::Ui;

use super::Editor;
use crate::canvas::Canvas;
use crate::commands::Command;
use crate::geometry::coord;
use crate::play::Stage;
use crate::shortcuts::Focus;
use crate::{catalogue, theme};

impl Editor {
    pub(super) fn board(&mut self, ui: &mut Ui) {
        let Some(before) = self.document.current().cloned() else { return };
        let (takes_input, dressed) =
            (!self.is_asking() && self.focus != Focus::Text, self.looks.dressed(&before));
        self.view.crisp_side = self.looks.sprites.artwork().crisp_side();
        if let Some(session) = &mut self.playing {
            let (view, sprites, hint_delay) =
                (&mut self.view, &mut self.looks.sprites, self.preferences.hint_delay);
            let may_shake = !self.preferences.is_steady;
            session.board(
                ui,
                Stage {
                    view,
                    sprites,
                    costume: &dressed.costume,
                    takes_input,
                    hint_delay,
                    may_shake,
                },
            );
            return self.sound_cues();
        }
        if let Some(assistant) = &self.assistant
            && let Some(offer) = &assistant.hovered
        {
            let scene = assistant.dressed(offer, &self.looks);
            let canvas = Canvas::new(ui, &scene, &mut self.view);
            canvas.draw(&mut self.looks.sprites, &scene.items);
            canvas.describe(ui, || offer.suggestion.draft.rows());
            offer.suggestion.cells.iter().for_each(|&cell| canvas.outline(cell, theme::accent(ui)));
            let text = match assistant.search.task.adds_level() {
                true if assistant.has_kept(offer) => "This level has been added",
                true => "Click to add this level",
                false => "Click to take this suggestion",
            };
            return canvas.banner(ui, text, theme::accent(ui));
        }
        let mut canvas = Canvas::new(ui, &dressed.scene, &mut self.view);
        if self.takes_keys() {
            self.painting.take_keys(ui, &mut self.document);
        }
        self.painting.interact(ui, &canvas, &mut self.view, &mut self.document);
        let current = self.document.current().unwrap_or(&before);
        let Some(draft) = current.level.any_draft() else {
            return canvas.banner(
                ui,
                "This level can't be read. It is saved as it is, until it is mended in its file.",
                theme::accent(ui),
            );
        };
        let dressed = self.looks.dressed(current);
        canvas.lay_out(ui, &dressed.scene, &self.view);
        canvas.draw(&mut self.looks.sprites, &dressed.scene.items);
        canvas.describe(ui, || draft.rows());
        if let Some(analysis) = current.analysis() {
            catalogue::overlays_of(draft.genre())
                .iter()
                .filter(|overlay| self.overlays.contains(overlay))
                .for_each(|&overlay| analysis.draw(ui, &canvas, overlay));
        }

        current.level.pinned.iter().for_each(|&cell| canvas.pin(cell, theme::accent(ui)));

        // The cells of every error are outlined, unless one problem has been picked.
        let report = current.report();
        let errors = report
            .iter()
            .flat_map(|report| &report.problems)
            .filter(|problem| problem.is_error() && self.picked_problem.is_none());
        for problem in errors.chain(&self.picked_problem) {
            problem
                .cells
                .iter()
                .for_each(|&cell| canvas.outline(cell, theme::severity(ui, problem.severity)));
        }
        if let Some(problem) = &self.picked_problem {
            canvas.announce(
                ui,
                &format!("Marked: {}", gridwright_rules::listed_cells(&problem.cells)),
            );
            let corners = problem.cells.iter().map(|&cell| canvas.geometry.corner(coord(cell)));
            if self.view.chosen.is_some()
                && !corners.into_iter().any(|corner| canvas.response.rect.contains(corner))
            {
                self.asked.push(Command::Fit);
            }
        }
        self.painting.draw(ui, &canvas, draft, &dressed.costume, &mut self.looks.sprites);
    }
}
