//! The commands that copy and paste.

use gridwright_rules::counted;

use super::Editor;
use crate::clipboard;
use crate::commands::{Command, Page};

impl Editor {
    /// Copies the selection, or else the chosen levels.
    pub(super) fn copy(&mut self, context: &egui::Context, command: Command) {
        let mut levels = Vec::from_iter(
            self.document
                .chosen()
                .into_iter()
                .map(|index| self.document.levels()[index].level.clone()),
        );
        for level in levels.iter_mut().filter(|_| command == Command::CopyUnsolved) {
            (level.solution, level.saved_games) = (None, Vec::new());
        }
        let is_part = matches!(command, Command::Cut | Command::Copy) && self.page == Page::Level;
        let (text, what) = match (is_part.then(|| self.painting.copy()).flatten(), command) {
            (Some(part), _) => (part, "selection".into()),
            (None, Command::CopyPlain(plain)) => {
                (clipboard::plain_text_of(&levels, plain), "plain text".into())
            }
            (None, _) => {
                let what =
                    if levels.len() == 1 { "level".into() } else { counted(levels.len(), "level") };
                (clipboard::text_of(&levels, self.document.header()), what + " as text")
            }
        };
        if text.is_empty() {
            return self.message = Some("This board has too little in it for plain text.".into());
        }
        self.message = Some(format!("Copied the {what}."));
        context.copy_text(text);
        if command == Command::Cut {
            self.painting.delete(&mut self.document);
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        let remark = if self.painting.paste(text, &mut self.document) {
            (self.playing, self.page) = (None, Page::Level);
            None
        } else if let Some(remark) = self.play_pasted(clipboard::moves_in(text)) {
            Some(remark)
        } else {
            match clipboard::levels_in(text, self.document.header()) {
                Ok((levels, remark)) => {
                    self.document.insert(levels);
                    remark
                }
                Err(cause) => Some(cause),
            }
        };
        self.sync_with_level();
        self.message = remark;
    }

    /// Plays the text, if it is moves of the current level's genre. Returns what to tell the designer.
    fn play_pasted(&mut self, text: &str) -> Option<String> {
        if let Some(session) = &mut self.playing {
            return session.paste(text);
        }
        let mut session = self.new_game(None, None)?;
        let remark = session.paste(text)?;
        self.show_game(Some(session));
        Some(remark)
    }
}
