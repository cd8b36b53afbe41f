//! Keys, pasted text and dropped files.

use std::path::PathBuf;

use egui::{Event, Key, Modifiers, Ui};
use gridwright_formats::PlaysFile;

use super::Editor;
use crate::commands::{Command, ImageUse, Page};
use crate::files::CloseAction;
use crate::people::{Source, holds_plays};
use crate::shortcuts::{self, Focus};
use crate::skin::is_image;

impl Editor {
    pub(super) fn take_input(&mut self, ui: &Ui) {
        // Files may have been edited while another program had the focus.
        self.files.may_have_changed |=
            ui.input(|input| input.events.contains(&Event::WindowFocused(true)));
        self.focus = self.focus.max(Focus::of(ui));
        if self.is_asking() {
            return;
        }
        if self.takes_keys()
            && let Some(command) = self.entered()
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
        {
            self.asked.push(command);
        }
        let own_keys = self.playing.as_ref().map(|session| session.own_keys());
        let mut pressed =
            shortcuts::take_pressed(ui, self.focus, own_keys, |command| self.is_possible(command));
        // A designer who presses Enter after a win means to accept it, so the solver's game must
        // not replace it.
        if pressed.contains(&Command::Watch) && self.shows_unstored_win() {
            pressed.retain(|&command| command != Command::Watch);
            self.message = Some("Your win is not stored. Store it, or press P to edit.".into());
        }
        self.asked.extend(pressed);

        let pasted =
            |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
        let (pasted, mut dropped) = ui.input(|input| {
            (
                input.events.iter().find_map(pasted),
                Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned())),
            )
        });
        if let Some(text) =
            pasted.filter(|_| !ui.text_edit_focused() && ui.current_pass_index() == 0)
        {
            match PlaysFile::is_recording(&text).then(|| PlaysFile::parse(&text)) {
                Some(Ok(_)) => {
                    let folder = self.stored.as_ref().map(|(folder, _)| &**folder);
                    self.take_plays(ui, vec![Source::pasted(&text, folder)])
                }
                Some(Err(error)) => {
                    self.message = Some(format!("The pasted plays can't be read: {error}."))
                }
                None => self.paste(&text),
            }
        }
        let plays =
            Vec::from_iter(dropped.extract_if(.., |path| holds_plays(path)).map(Source::Path));
        (!plays.is_empty()).then(|| self.take_plays(ui, plays));
        let images = Vec::from_iter(dropped.extract_if(.., |path| is_image(path)));
        match dropped.into_iter().next() {
            Some(path) => self.files.close(&self.document, CloseAction::OpenFile(path)),
            None if !images.is_empty() => self.take_images(&images, None),
            None => {}
        }
    }

    /// What Enter does, where it doesn't show the solution.
    fn entered(&self) -> Option<Command> {
        let goes_on = self.playing.as_ref().is_some_and(|session| session.own_win().is_some())
            && self.is_possible(Command::NextLevel);
        goes_on
            .then_some(Command::NextLevel)
            .or((self.page != Page::Level).then_some(Command::Show(Page::Level)))
    }

    /// Whether the arrow keys and Space are for the page, and not for a widget or a dialog.
    pub(super) fn takes_keys(&self) -> bool {
        self.focus == Focus::Nothing && !self.is_asking()
    }

    pub(super) fn take_images(&mut self, paths: &[PathBuf], purpose: Option<ImageUse>) {
        (self.page, self.playing) = (Page::Skin, None);
        let (Ok(message) | Err(message)) =
            self.skin_page.take_images(&mut self.document, paths, purpose);
        self.message = Some(message).filter(|text| !text.is_empty());
    }
}
