//! The window: its layout, and what each command does.

use std::path::Path;
use std::sync::Arc;

use egui::{CentralPanel, Panel, ScrollArea, Ui, ViewportCommand};
use gridwright_check::Verdict;
use gridwright_formats::Pack;
use gridwright_rules::with_genre;

use crate::canvas::Canvas;
use crate::checker::Checker;
use crate::commands::Command;
use crate::document::Document;
use crate::files::{self, Files, Leaving};
use crate::icons::Icon;
use crate::painting::Painting;
use crate::play::{self, Session};
use crate::revision::Revision;
use crate::sprites::Sprites;
use crate::{genres, panels, theme};

/// The editor, to run in a window or in a test harness.
pub struct Editor {
    document: Document,
    checker: Checker,
    files: Files,
    painting: Painting,
    /// The game being played, and the level that it is of.
    playing: Option<(Arc<Revision>, Box<dyn Session>)>,
    sprites: Sprites,
    asked: Vec<Command>,
    title: String,
    is_quitting: bool,
}

impl Editor {
    /// An editor on `pack`, which asks for paths in its own window.
    pub fn new(context: &egui::Context, pack: Pack) -> Self {
        theme::install(context);
        Self {
            document: Document::new(pack),
            checker: Checker::new(context),
            files: Files::new(context),
            painting: Painting::default(),
            playing: None,
            sprites: Sprites::default(),
            asked: Vec::new(),
            title: String::new(),
            is_quitting: false,
        }
    }

    pub(crate) fn with_system_dialogs(mut self) -> Self {
        self.files.has_system_dialogs = true;
        self
    }

    pub(crate) fn open(&mut self, path: &Path) {
        self.files.open(path);
    }

    fn is_possible(&self, command: Command) -> bool {
        let report = self.document.current().and_then(|current| current.report());
        match command {
            Command::Undo => self.playing.is_some() || self.document.history().can_undo(),
            Command::Redo => self.playing.is_some() || self.document.history().can_redo(),
            Command::DeleteLevel => self.document.current().is_some(),
            Command::TogglePlay => {
                self.document.current().is_some()
                    && report.is_none_or(|report| report.verdict != Verdict::Invalid)
            }
            Command::Watch => report.is_some_and(|report| report.solution.is_some()),
            _ => true,
        }
    }

    fn perform(&mut self, command: Command) {
        let document = &mut self.document;
        match (command, &mut self.playing) {
            (Command::NewPack, _) => self.files.leave(document, Leaving::New),
            (Command::Open, _) => self.files.leave(document, Leaving::Open),
            (Command::Quit, _) => self.files.leave(document, Leaving::Quit),
            (Command::Save, _) => self.files.save(document, None),
            (Command::SaveAs, _) => self.files.save_as(document),
            (Command::Undo, Some((_, session))) => session.step(-1),
            (Command::Redo, Some((_, session))) => session.step(1),
            (Command::Undo, None) => document.undo(),
            (Command::Redo, None) => document.redo(),
            (Command::NewLevel(genre), _) => document.add(genres::blank(genre)),
            (Command::DeleteLevel, _) => document.delete(),
            (Command::PreviousLevel, _) => document.select(document.selected().saturating_sub(1)),
            (Command::NextLevel, _) => document.select(document.selected() + 1),
            (Command::TogglePlay, Some(_)) => self.playing = None,
            (Command::TogglePlay, None) => self.playing = self.session(false),
            (Command::Watch, _) => self.playing = self.session(true),
        }
    }

    fn session(&self, watches: bool) -> Option<(Arc<Revision>, Box<dyn Session>)> {
        let current = self.document.current()?;
        let report = current.report();
        let seed = report.as_ref().and_then(|report| report.seed).or(current.level.seed);
        let solution =
            report.as_ref().and_then(|report| report.solution.as_ref()).filter(|_| watches);
        let solution = solution.map(|solution| solution.text.as_str());
        Some((
            Arc::clone(current),
            play::start(current.level.draft.as_ref()?, seed.unwrap_or(0), solution)?,
        ))
    }

    /// Carries out what was asked for, and brings all that follows the document up to date.
    fn catch_up(&mut self, context: &egui::Context) {
        for command in std::mem::take(&mut self.asked) {
            if self.is_possible(command) {
                self.perform(command);
                context.request_repaint();
            }
        }
        match self.files.take_result() {
            Some(files::Result::Replace(document)) => {
                (self.document, self.checker) = (*document, Checker::new(context));
            }
            Some(files::Result::Quit) => {
                self.is_quitting = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
        let current = self.document.current().map(Arc::as_ptr);
        self.playing.take_if(|(revision, _)| Some(Arc::as_ptr(revision)) != current);
        self.checker.follow(&self.document);

        let mark = if self.document.has_unsaved_changes() { "*" } else { "" };
        let title = format!("{}{mark} – Gridwright", self.document.name());
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, takes_keys: bool) {
        let play = egui::Button::new(if self.playing.is_some() { "Edit" } else { "Play" });
        let play = ui
            .add_enabled(self.is_possible(Command::TogglePlay), play.min_size([56.0, 28.0].into()));
        let mut buttons = vec![(Command::TogglePlay, play)];
        for (command, icon) in [(Command::Undo, Icon::UNDO), (Command::Redo, Icon::REDO)] {
            let button = |ui: &mut Ui| icon.button(ui, command.name(), false);
            buttons.push((command, ui.add_enabled_ui(self.is_possible(command), button).inner));
        }
        for (command, response) in buttons {
            self.asked
                .extend(response.on_hover_text(command.hint(ui)).clicked().then_some(command));
        }
        ui.separator();
        let draft = self.document.current().and_then(|current| current.level.draft.as_ref());
        if let Some((_, session)) = &mut self.playing {
            session.timeline(ui);
        } else if let Some(draft) = draft {
            let brush = self.painting.brush(draft.genre());
            with_genre!(draft, |_: G| panels::palette::show::<G>(
                ui,
                brush,
                &mut self.sprites,
                takes_keys
            ));
        }
    }

    fn board(&mut self, ui: &mut Ui, takes_keys: bool) {
        if let Some((_, session)) = &mut self.playing {
            return session.board(ui, &mut self.sprites, takes_keys);
        }
        let Some(before) = self.document.current().cloned() else {
            ui.centered_and_justified(|ui| ui.weak("This pack is empty. Add a level on the left."));
            return;
        };
        let canvas = Canvas::new(ui, before.scene());
        self.painting.interact(ui, &canvas, &mut self.document);
        let current = self.document.current().unwrap_or(&before);
        canvas.draw(&mut self.sprites, &current.scene().items);
        canvas.describe(ui, || {
            current.level.draft.as_ref().map(|draft| draft.rows()).unwrap_or_default()
        });
        for problem in current.report().iter().flat_map(|report| report.problems.iter().rev()) {
            let color = theme::severity(ui, problem.code.severity());
            problem.cells.iter().for_each(|&cell| canvas.outline(cell, color));
        }
        if let Some(cell) = canvas.hovered() {
            canvas.outline(cell, theme::accent(ui));
        }
    }

    fn inspector(&mut self, ui: &mut Ui) {
        ui.add_space(8.0);
        let Some(current) = self.document.current() else { return };
        panels::verdict::show(ui, current, self.checker.nodes(), &mut self.asked);
        ui.separator();
        match &self.playing {
            Some((_, session)) => session.status(ui),
            None => panels::properties::show(ui, &mut self.document),
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if ui.input(|input| input.viewport().close_requested()) && !self.is_quitting {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
            self.asked.push(Command::Quit);
        }
        let takes_keys = !self.files.is_asking() && !ui.text_edit_focused();
        if !self.files.is_asking() {
            self.asked.extend(Command::pressed(ui));
        }
        self.catch_up(ui);

        let mut asked = Vec::new();
        Panel::top("menus").show(ui, |ui| {
            panels::menus::show(ui, |command| self.is_possible(command), &mut asked)
        });
        Panel::left("levels").default_size(230.0).show(ui, |ui| {
            panels::levels::show(ui, &mut self.document, &mut self.sprites, &mut asked);
        });
        self.asked.append(&mut asked);
        let before = self.document.current().map(Arc::as_ptr);
        Panel::right("inspector").default_size(280.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.inspector(ui));
        });
        Panel::top("toolbar").show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.toolbar(ui, takes_keys));
        });
        CentralPanel::no_frame().show(ui, |ui| self.board(ui, takes_keys));
        self.files.show(&mut self.document);
        // The verdict was laid out before the board changed, so this pass must not be shown.
        if before != self.document.current().map(Arc::as_ptr) {
            ui.request_discard("the level changed");
            ui.request_repaint();
        }
        self.catch_up(ui);
    }
}
