//! Turns key presses into commands.

mod pacing;

pub(crate) use pacing::Pacing;

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use crate::commands::Command;
use crate::menus;

/// How many brushes have a key: those from 1 to 9.
pub(crate) const KEYED_BRUSHES: usize = 9;

/// The keys that other Sokoban games have, which apply while a level is played.
const GAME_KEYS: [(Key, Command); 5] = [
    (Key::Z, Command::Undo),
    (Key::U, Command::Undo),
    (Key::Backspace, Command::Undo),
    (Key::Y, Command::Redo),
    (Key::R, Command::Restart),
];

/// What has the keyboard.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Focus {
    #[default]
    Nothing,
    /// A button, a list or a menu.
    Widget,
    Text,
}

impl Focus {
    pub(crate) fn of(context: &egui::Context) -> Self {
        if context.text_edit_focused() {
            Self::Text
        } else if context.memory(|memory| memory.focused().is_some())
            || egui::Popup::is_any_open(context)
        {
            Self::Widget
        } else {
            Self::Nothing
        }
    }

    fn allows(self, command: Command) -> bool {
        use Command::*;
        match command {
            NewPack | Open | OpenFolder | Save | SaveAs | Export | ExportAgain | Quit | Palette
            | Show(_) | NewEmpty | NewWorld | Find | Rename | Keys => true,
            // The window turns these keys into events of their own.
            Cut | Copy | Paste => false,
            _ if command.shortcut().is_some_and(|keys| keys.modifiers.command) => {
                self != Self::Text
            }
            _ => self == Self::Nothing,
        }
    }
}

/// Takes this frame's shortcuts out of the input. A widget keeps the keys that it may use, and a game that
/// is being played keeps its `own_keys`.
pub(crate) fn take_pressed(
    context: &egui::Context,
    focus: Focus,
    own_keys: Option<&[Key]>,
    is_possible: impl Fn(Command) -> bool,
) -> Vec<Command> {
    let command_of = |event: &Event| match *event {
        Event::Cut if focus != Focus::Text => Some(Command::Cut),
        Event::Copy if focus != Focus::Text => Some(Command::Copy),
        Event::Key { key, modifiers, pressed: true, .. } => {
            let is_free = own_keys.is_some_and(|own| !own.contains(&key))
                && modifiers.is_none()
                && focus != Focus::Text;
            let of_game = GAME_KEYS
                .iter()
                .find(|(own, _)| is_free && *own == key)
                .map(|&(_, command)| command);
            let (key, modifiers) = canonical(key, modifiers);
            let is_pressed = |own: KeyboardShortcut| {
                own.logical_key == key && modifiers.matches_exact(own.modifiers)
            };
            let mut all = menus::commands().chain((0..KEYED_BRUSHES).map(Command::Brush));
            of_game.or_else(|| {
                all.find(|&command| {
                    command.shortcut().is_some_and(is_pressed)
                        && focus.allows(command)
                        && is_possible(command)
                })
            })
        }
        _ => None,
    };
    let mut pressed = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| {
            let found = command_of(event);
            pressed.extend(found);
            found.is_none()
        });
    });
    pressed
}

/// Maps the alternative keys of a shortcut to those that the menus show.
fn canonical(key: Key, modifiers: Modifiers) -> (Key, Modifiers) {
    match key {
        Key::Equals | Key::Plus => (Key::Plus, Modifiers { shift: false, ..modifiers }),
        Key::Y if modifiers.command => (Key::Z, modifiers | Modifiers::SHIFT),
        // A Mac labels its backspace key "delete".
        Key::Backspace => (Key::Delete, modifiers),
        _ => (key, modifiers),
    }
}
