//! The editor's state, and the steps of a frame.

mod actions;
mod availability;
mod board;
mod copying;
mod dialogs;
mod input;
mod inspector;
mod layout;
mod pack_actions;
mod playing;
mod remembering;
mod sharing;
mod status_bar;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Ui, UserAttentionType, ViewportCommand};
use gridwright_formats::Pack;
use gridwright_rules::Problem;

use self::dialogs::Dialog;
use self::inspector::Inspector;
use crate::assistant::Assistant;
use crate::canvas::View;
use crate::checking::{Badges, Checker};
use crate::commands::{Command, Overlay, Page};
use crate::document::{Document, Revision};
use crate::files::{CloseAction, Files, Next, PathRequest, system_dialog};
use crate::genres::{RulesPane, Saga};
use crate::overview::Overview;
use crate::painting::Painting;
use crate::panels::levels::LevelList;
use crate::people::{People, Source};
use crate::play::Session;
use crate::preferences::Preferences;
use crate::shortcuts::{Focus, Pacing};
use crate::skin::{Looks, SkinPage};
use crate::sound::{Speaker, system_speaker};
use crate::theme;

/// The editor, to run in a window or in a test harness.
pub struct Editor {
    document: Document,
    checker: Checker,
    badges: Badges,
    files: Files,
    preferences: Preferences,
    /// The folder that the preferences are saved in, and their value when they were last saved.
    stored: Option<(PathBuf, Preferences)>,
    painting: Painting,
    playing: Option<Box<dyn Session>>,
    assistant: Option<Assistant>,
    /// The level that the view, the selection and the game belong to, and its index in the pack.
    shown: Option<(Arc<Revision>, usize)>,
    view: View,
    overlays: HashSet<Overlay>,
    picked_problem: Option<Problem>,
    list: LevelList,
    looks: Looks,
    page: Page,
    overview: Overview,
    skin_page: SkinPage,
    people: People,
    inspector: Inspector,
    speaker: Option<Speaker>,
    /// The pack that the editor was started with, once something else has been opened in its place.
    starter: Option<Pack>,
    pacing: Pacing,
    /// What had the keyboard in the last frame or has it now. A field gives it up as soon as Escape is pressed.
    focus: Focus,
    /// The commands that were asked for in this frame and have not been performed yet.
    asked: Vec<Command>,
    /// The status bar's message, which is cleared at the next change.
    message: Option<String>,
    title: String,
    /// The pane with the level's rules, while it is open.
    rules_pane: Option<RulesPane>,
    shows_elements: bool,
    /// While it is open, it takes the place of the level.
    saga: Saga,
    dialog: Option<Dialog>,
    is_quitting: bool,
    /// How the window was asked for, until it has appeared.
    opening_window: Option<crate::preferences::Window>,
}

impl Editor {
    /// An editor on `pack`, which asks for paths in its own window. It keeps its preferences, and a
    /// copy of unsaved work, in `state_folder`.
    pub fn new(context: &egui::Context, pack: Pack, state_folder: Option<&Path>) -> Self {
        let preferences = state_folder.map(Preferences::load).unwrap_or_default();
        theme::install(context);
        context.set_theme(preferences.theme());
        Self {
            document: Document::new(pack),
            checker: Checker::new(context),
            badges: Badges::default(),
            files: Files::new(context, state_folder),
            stored: state_folder.map(|folder| (folder.to_owned(), preferences.clone())),
            preferences,
            painting: Painting::default(),
            playing: None,
            assistant: None,
            shown: None,
            view: View::default(),
            overlays: HashSet::new(),
            picked_problem: None,
            list: LevelList::default(),
            looks: Looks::default(),
            page: Page::default(),
            overview: Overview::default(),
            skin_page: SkinPage::default(),
            people: People::default(),
            inspector: Inspector::default(),
            speaker: None,
            starter: None,
            pacing: Pacing::default(),
            focus: Focus::default(),
            asked: Vec::new(),
            message: None,
            title: String::new(),

            rules_pane: None,
            shows_elements: false,
            saga: Saga::default(),
            dialog: None,
            is_quitting: false,
            opening_window: None,
        }
    }

    /// Makes the editor ask for paths with `show`, which runs on its own thread and returns `None`
    /// if the dialog is cancelled. If it returns `None` at once, the editor assumes that the system
    /// has no dialog, and asks for a typed path.
    pub fn set_file_dialog(
        &mut self,
        show: impl Fn(&PathRequest) -> Option<PathBuf> + Send + Sync + 'static,
    ) {
        self.files.show_dialog = Some(Arc::new(show));
    }

    /// Has the sounds of games played by `play`, which gets each as 48,000 samples a second.
    pub fn set_speaker(&mut self, play: impl Fn(&[f32]) + Send + Sync + 'static) {
        self.speaker = Some(Arc::new(play));
    }

    pub(crate) fn start_in_window(&mut self, path: Option<&Path>) {
        self.set_file_dialog(system_dialog);
        (self.files.watches, self.speaker) = (true, Some(system_speaker()));
        self.opening_window = Some(self.preferences.window);
        self.resume(path);
    }

    /// Lets the window close if no work would be lost. Otherwise raises it, to ask about saving.
    fn answer_close_request(&mut self, context: &egui::Context) {
        self.files.close(&self.document, CloseAction::Quit);
        self.update(context);
        if !self.is_quitting {
            // Some desktops don't let a window raise itself, and only highlight it.
            let commands = [
                ViewportCommand::CancelClose,
                ViewportCommand::Minimized(false),
                ViewportCommand::Focus,
                ViewportCommand::RequestUserAttention(UserAttentionType::Informational),
            ];
            commands.into_iter().for_each(|command| context.send_viewport_cmd(command));
        }
    }

    fn is_asking(&self) -> bool {
        self.files.is_asking() || self.dialog.is_some() || self.skin_page.is_asking()
    }

    /// Performs the pending commands, and updates everything that depends on the document.
    fn update(&mut self, context: &egui::Context) {
        self.keep_win();
        for command in std::mem::take(&mut self.asked) {
            if self.is_possible(command) {
                self.perform(context, command);
                self.sync_with_level();
                context.request_repaint();
            } else if command == Command::OrderWorld {
                self.message = Some(
                    "A world can be ordered once it has several levels, and all are rated.".into(),
                );
            }
        }
        match self.files.take_next() {
            Some(Next::Show(document)) => {
                (self.saga, self.overview, self.skin_page, self.page) = Default::default();
                (self.document, self.list, self.shown, self.assistant) =
                    (*document, LevelList::default(), None, None);
                self.files.habit = self.preferences.export_habit(self.document.path());
                self.reopen_plays(context);
            }
            Some(Next::UseImage(purpose, path)) => self.take_images(&[path], Some(purpose)),
            Some(Next::UsePlays(path)) => self.take_plays(context, vec![Source::Path(path)]),
            Some(Next::Quit) => {
                self.is_quitting = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
        self.files.follow_disk(&mut self.document);
        self.people.finish_fit(&mut self.document);
        self.remember_plays();
        self.sync_with_level();
        self.message = self.files.take_notice().or(self.message.take());
        self.checker.sync(&self.document);
        self.badges.sync(&self.document);
        self.looks.sync(context, &self.document);
        self.badges.set_skin_problems(self.looks.problems());
        self.files.sync(Some(&self.document).filter(|_| !self.is_quitting));

        let mark = if self.document.has_unsaved_changes() { "*" } else { "" };
        let title = format!("{}{mark} – Gridwright", self.document.name());
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.update_preferences(context);
    }

    /// Resets the view, game, selection and suggestions if they belong to another level or an older
    /// board.
    fn sync_with_level(&mut self) {
        let (current, index) = (self.document.current(), self.document.selected());
        if self.shown.as_ref().map(|(shown, _)| Arc::as_ptr(shown)) == current.map(Arc::as_ptr)
            && current.is_some()
        {
            return;
        }
        let pair = self.shown.as_ref().zip(current);
        if !pair.is_some_and(|((old, at), new)| *at == index && old.level.id == new.level.id) {
            (self.view, self.playing) = (View::default(), None);
            self.painting.deselect();
        }
        if !pair.is_some_and(|((old, _), new)| old.level.any_draft() == new.level.any_draft()) {
            (self.playing, self.picked_problem) = (None, None);
        }
        let is_about = |assistant: &Assistant| {
            current.is_some_and(|current| {
                let (old, new) = (&assistant.revision.level, &current.level);
                // Generated levels stay on offer while some of them are added.
                assistant.search.task.adds_level() && old.genre_name() == new.genre_name()
                    || (&old.id, old.any_draft(), &old.pinned)
                        == (&new.id, new.any_draft(), &new.pinned)
            })
        };
        self.assistant.take_if(|assistant| !is_about(assistant));
        if self.shown.is_some() || current.is_some() {
            self.message = None;
        }
        let names = self.document.decorations();
        self.painting.decoration.take_if(|name| !names.contains(&&*name));
        self.painting.sync(current.map(|current| &current.level));
        self.shown = current.map(|current| (Arc::clone(current), index));
    }
}

impl eframe::App for Editor {
    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        if self.pacing.pace(&mut input.events, self.focus == Focus::Text || self.playing.is_some())
        {
            context.request_repaint();
        }
    }

    /// While the window is minimised or covered, eframe calls only this method.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.files.take_answer(&mut self.document);
        if context.input(|input| input.viewport().close_requested()) && !self.is_quitting {
            self.answer_close_request(context);
        } else {
            self.update(context);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.take_input(ui);
        self.update(ui);
        let on_show = |document: &Document| (document.check_version(), document.selected());
        let before = on_show(&self.document);
        self.lay_out(ui);
        self.files.show(&mut self.document);
        self.show_dialog(ui);
        self.update(ui);
        self.focus = Focus::of(ui);
        // The verdict was laid out before the board changed, so this pass must not be shown.
        if before != on_show(&self.document) {
            ui.request_discard("the level changed");
            ui.request_repaint();
        }
    }
}
