//! Sending the pack to people, and taking in what they send back.

use super::Editor;
use crate::commands::Tab;
use crate::people::{People, Source};

impl Editor {
    pub(super) fn share(&mut self) {
        let name = self.document.path().and_then(|path| path.file_stem());
        let name = name.map_or_else(|| self.document.name(), |own| own.display().to_string());
        let page = gridwright_share::Page::of(&self.document.pack(), &name);
        match page.levels {
            0 => self.message = Some("No level is valid, so there is nothing to share.".into()),
            _ => self.files.share(&self.document, page),
        }
    }

    pub(super) fn take_plays(&mut self, context: &egui::Context, sources: Vec<Source>) {
        self.people.add(context, sources);
        (self.inspector.tab, self.playing, self.page) = (Tab::People, None, Default::default());
    }

    /// Reads the plays that were open with this pack the last time.
    pub(super) fn reopen_plays(&mut self, context: &egui::Context) {
        let known =
            self.document.path().and_then(|path| self.preferences.plays.get(path.to_str()?));
        self.people = People::default();
        self.people.add(context, known.into_iter().flatten().cloned().map(Source::Path));
    }

    pub(super) fn remember_plays(&mut self) {
        if let Some(pack) = self.document.path().and_then(|path| path.to_str()) {
            match self.people.paths() {
                paths if paths.is_empty() => self.preferences.plays.remove(pack),
                paths => self.preferences.plays.insert(pack.into(), paths),
            };
        }
    }
}
