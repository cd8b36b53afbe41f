//! The dialog in which any command can be found by typing a part of its name.

use egui::{Button, Key, Modifiers, Ui};

use crate::commands::Command;
use crate::theme;
use crate::widgets::typing;

const MOST_SHOWN: usize = 12;

pub(crate) struct CommandPalette {
    /// Each command with its name, and that name in small letters.
    entries: Vec<(Command, String, String)>,
    words: String,
    /// The entries that have the words, the best first.
    found: Vec<usize>,
    /// The place in `found` that Enter takes.
    marked: usize,
}

impl CommandPalette {
    pub(crate) fn new(entries: impl Iterator<Item = (Command, String)>) -> Self {
        let entries = Vec::from_iter(
            entries.map(|(command, name)| (command, name.clone(), name.to_lowercase())),
        );
        Self { found: Vec::from_iter(0..entries.len()), entries, words: String::new(), marked: 0 }
    }

    fn search(&mut self) {
        let text = self.words.trim().to_lowercase();
        let rank = |(index, (.., name)): (usize, &(Command, String, String))| {
            let starts_a_word = |word: &str| {
                name.split(|letter: char| !letter.is_alphanumeric())
                    .any(|own| own.starts_with(word))
            };
            let fit = [
                !name.starts_with(&text),
                !name.contains(&text),
                !text.split_whitespace().all(starts_a_word),
            ];
            text.split_whitespace().all(|word| name.contains(word)).then_some((
                fit,
                if text.is_empty() { 0 } else { name.len() },
                index,
            ))
        };
        let mut ranked = Vec::from_iter(self.entries.iter().enumerate().filter_map(rank));
        ranked.sort_unstable();
        (self.found, self.marked) = (ranked.into_iter().map(|(.., index)| index).collect(), 0);
    }

    /// Once the dialog has ended, returns the command that was chosen, if any.
    pub(crate) fn show(&mut self, context: &egui::Context) -> Option<Option<Command>> {
        let area = egui::Modal::default_area(egui::Id::unique("commands"))
            .anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]);
        let modal =
            theme::modal(context, "commands").area(area).show(context, |ui| self.content(ui));
        modal.inner.map(Some).or(modal.should_close().then_some(None))
    }

    fn content(&mut self, ui: &mut Ui) -> Option<Command> {
        ui.set_width(460.0);
        let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = typing::wide(&mut self.words)
            .hint_text("Type a command, a brush, a field or a level")
            .lock_focus(true);
        let field = ui.add(field).accessible_name("Command");
        (!field.has_focus()).then(|| field.request_focus());
        field.changed().then(|| self.search());
        self.marked =
            (self.marked + down).saturating_sub(up).min(self.found.len().saturating_sub(1));
        let first = (self.marked + 1).saturating_sub(MOST_SHOWN);
        let mut chosen = self.found.get(self.marked).filter(|_| enter > 0).copied();
        ui.spacing_mut().item_spacing.y = 1.0;
        for (place, &index) in self.found.iter().enumerate().skip(first).take(MOST_SHOWN) {
            let (command, name, _) = &self.entries[index];
            let keys = command.shortcut().map(|keys| ui.format_shortcut(&keys)).unwrap_or_default();
            let button = Button::selectable(place == self.marked, name)
                .right_text(keys)
                .truncate()
                .min_size([ui.available_width(), 24.0].into());
            chosen = chosen.or(ui.add(button).accessible_name(name).clicked().then_some(index));
        }
        match self.found.len().saturating_sub(first + MOST_SHOWN) {
            _ if self.found.is_empty() => {
                _ = ui.weak("Nothing that can be done now has that name.")
            }
            0 => {}
            more => _ = ui.weak(format!("And {more} more.")),
        }
        chosen.map(|index| self.entries[index].0)
    }
}
