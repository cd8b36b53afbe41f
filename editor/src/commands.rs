//! Everything that a menu, a key or a button can ask for.

use egui::{Key, KeyboardShortcut, Modifiers};
use gridwright_rules::GenreKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    NewPack,
    Open,
    Save,
    SaveAs,
    Quit,
    Undo,
    Redo,
    NewLevel(GenreKind),
    DeleteLevel,
    PreviousLevel,
    NextLevel,
    TogglePlay,
    Watch,
}

/// Each menu's name, and its groups of entries.
pub(crate) const MENUS: &[(&str, &[&[Command]])] = {
    use Command::*;
    &[
        ("File", &[&[NewPack, Open], &[Save, SaveAs], &[Quit]]),
        ("Edit", &[&[Undo, Redo]]),
        (
            "Level",
            &[
                &[NewLevel(GenreKind::Sokoban), NewLevel(GenreKind::Match3), DeleteLevel],
                &[PreviousLevel, NextLevel],
                &[TogglePlay, Watch],
            ],
        ),
    ]
};

impl Command {
    pub(crate) fn name(self) -> &'static str {
        self.entry().0
    }

    pub(crate) fn shortcut(self) -> Option<KeyboardShortcut> {
        self.entry().1.map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key))
    }

    fn entry(self) -> (&'static str, Option<(Modifiers, Key)>) {
        let plain = |key| Some((Modifiers::NONE, key));
        let command = |key| Some((Modifiers::COMMAND, key));
        let shifted = |key| Some((Modifiers::COMMAND | Modifiers::SHIFT, key));
        match self {
            Self::NewPack => ("New pack", command(Key::N)),
            Self::Open => ("Open…", command(Key::O)),
            Self::Save => ("Save", command(Key::S)),
            Self::SaveAs => ("Save as…", shifted(Key::S)),
            Self::Quit => ("Quit", command(Key::Q)),
            Self::Undo => ("Undo", command(Key::Z)),
            Self::Redo => ("Redo", shifted(Key::Z)),
            Self::NewLevel(GenreKind::Sokoban) => ("New Sokoban level", None),
            Self::NewLevel(GenreKind::Match3) => ("New match-3 level", None),
            Self::DeleteLevel => ("Delete level", None),
            Self::PreviousLevel => ("Previous level", plain(Key::PageUp)),
            Self::NextLevel => ("Next level", plain(Key::PageDown)),
            Self::TogglePlay => ("Play or edit", plain(Key::P)),
            Self::Watch => ("Watch the solution", plain(Key::Enter)),
        }
    }

    /// Its name with its key, for a tooltip.
    pub(crate) fn hint(self, context: &egui::Context) -> String {
        match self.shortcut() {
            Some(shortcut) => format!("{} ({})", self.name(), context.format_shortcut(&shortcut)),
            None => self.name().to_owned(),
        }
    }

    /// Takes this frame's shortcuts out of the input. A text field keeps the keys that it uses.
    pub(crate) fn pressed(context: &egui::Context) -> Vec<Self> {
        let is_typing = context.text_edit_focused();
        let has_focus = context.memory(|memory| memory.focused().is_some());
        let applies = |command: &Self| match command {
            Self::NewPack | Self::Open | Self::Save | Self::SaveAs | Self::Quit => true,
            Self::Watch => !has_focus,
            _ => !is_typing,
        };
        let all = || MENUS.iter().flat_map(|(_, groups)| groups.concat()).filter(applies);
        let mut pressed = Vec::new();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let egui::Event::Key { key, modifiers, pressed: true, .. } = event else {
                    return true;
                };
                let is_it = |own: KeyboardShortcut| {
                    own.logical_key == *key && modifiers.matches_exact(own.modifiers)
                };
                let found = all().find(|command| command.shortcut().is_some_and(is_it));
                pressed.extend(found);
                found.is_none()
            });
        });
        pressed
    }
}
